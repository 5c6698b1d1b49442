"""Importing an adapter where its library is not installed."""

import importlib
import sys

import pytest


def import_error(monkeypatch, adapter, library):
    monkeypatch.setitem(sys.modules, library, None)
    monkeypatch.delitem(sys.modules, f"cyprus_sim.adapters.{adapter}")
    with pytest.raises(ModuleNotFoundError) as caught:
        importlib.import_module(f"cyprus_sim.adapters.{adapter}")
    assert caught.value.__suppress_context__
    return str(caught.value)
