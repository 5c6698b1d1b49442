"""A run's own copy of its bots, taken as it starts. That is what is compiled, sent, stored and quoted."""

import contextlib
import dis
import importlib.util
import sys
from collections.abc import Iterator, Sequence
from dataclasses import replace
from types import FunctionType

import numpy as np

from cyprus_sim._base import sources
from cyprus_sim._base.errors import InputError
from cyprus_sim._base.files import read_text
from cyprus_sim._base.origins import is_installed, is_users
from cyprus_sim._bots import opened_files
from cyprus_sim._bots.contract import Bot
from cyprus_sim._bots.copying import Copier
from cyprus_sim._bots.handing_back import handing_back
from cyprus_sim._bots.home import Home
from cyprus_sim._bots.neighbours import Script
from cyprus_sim._native.arrays import end_of_run


@contextlib.contextmanager
def snapshot(bots: Sequence[Bot]) -> Iterator[list[Bot]]:
    """The bots, as copies that nothing done later to the caller's data or files can change."""
    if not any(bot._has_outside_code() for bot in bots):
        yield list(bots)
        return
    copier, homes = Copier(), {}
    try:
        copies = [copier.copy(bot) if bot._has_outside_code() else bot for bot in bots]
        inner = [bot for bot in copier.bots if bot._home]
        for function in copier.functions:
            sources.lines_of(function.__code__)  # while its file is as it was
        imports = _imported_later(copier.functions)
        for bot in inner:
            homes[id(bot)] = _fixed(bot._home or Home(), imports, copier)
    except RecursionError:
        raise InputError("a bot's data is nested too deeply to be copied: keep it in arrays") from None
    pairs = copier.pairs()
    arrays = [twin for _, twin in pairs if isinstance(twin, np.ndarray)]
    with handing_back(pairs):
        files: opened_files.Files = {}  # so that two bots that read one file get the same version of it
        with opened_files.watching(files, files):
            for bot in inner:
                bot._home = homes[id(bot)]
                bot._fix(arrays)
        yield copies
    end_of_run(arrays)


def _fixed(home: Home, imports: set[str], copier: Copier) -> Home:
    neighbours = replace(
        home.neighbours, modules=dict(home.neighbours.modules), scripts=dict(home.neighbours.scripts)
    )
    fixed = replace(home, neighbours=neighbours, served=dict(home.served), is_fixed=True)
    for name in sorted(imports):
        _import_early(name, fixed)
    neighbours.modules = {name: copier.copy(module) for name, module in neighbours.modules.items()}
    return fixed


def _imported_later(functions: Sequence[FunctionType]) -> set[str]:
    """The modules that these functions import when they are called."""
    codes = (code for function in functions for code in sources.codes_in(function.__code__))
    steps = (step for code in codes for step in dis.get_instructions(code))
    return {step.argval for step in steps if step.opname == "IMPORT_NAME" and step.argval}


def _import_early(name: str, home: Home) -> None:
    """A module of the user's becomes one of the home's. One that fails will fail again in the bot."""
    top = name.partition(".")[0]
    with contextlib.suppress(Exception), home.making():
        found = None if top in sys.modules else importlib.util.find_spec(top)
        if top in sys.modules or (found and not is_installed(found.origin or "")):
            importlib.import_module(name)
    for each in {top, name} - {"__main__"}:
        module = home.neighbours.modules.get(each) or sys.modules.get(each)
        if module and is_users(module):
            home.neighbours.modules[each] = module
            with contextlib.suppress(InputError), home.making():  # no fingerprint holds it, so it is noted
                file = getattr(module, "__file__", None) or ""
                text = read_text(file)
                home.neighbours.scripts.setdefault(each, Script(file, text))
