import importlib
import sys

import pytest


@pytest.fixture
def importing(tmp_path, monkeypatch):
    """Imports a module from the folder as a caller would, and forgets it afterwards."""
    monkeypatch.syspath_prepend(tmp_path)
    before = set(sys.modules)
    yield importlib.import_module
    for name in set(sys.modules) - before:
        if str(tmp_path) in str(getattr(sys.modules[name], "__file__", "")):
            del sys.modules[name]
