"""A run's own copy of its bots, taken as it starts. That is what is compiled, sent, stored and quoted."""

import contextlib
import dis
import gc
import importlib.util
import sys
from collections.abc import Iterator, Sequence
from types import FunctionType

import numpy as np

from cyprus_sim._base import sources
from cyprus_sim._base.errors import InputError
from cyprus_sim._base.origins import is_installed
from cyprus_sim._bots import opened_files
from cyprus_sim._bots.contract import Bot
from cyprus_sim._bots.copying import Copier
from cyprus_sim._bots.handing_back import handing_back
from cyprus_sim._bots.home import Home
from cyprus_sim._native.arrays import end_of_run
from cyprus_sim._native.outline import globals_read, names_in


@contextlib.contextmanager
def snapshot(bots: Sequence[Bot]) -> Iterator[list[Bot]]:
    """The bots, as copies that nothing done later to the caller's data or files can change."""
    if not any(bot._has_outside_code() for bot in bots):
        yield list(bots)
        return
    try:
        copier = Copier()
        subclasses = []
        copies = _copied(bots, copier)
        if _asks_for_subclasses(copier):  # a copy of a class has none, and is a further one of its base
            classes = copier.classes
            copier = Copier(copies_classes=False)
            del copies
            gc.collect()
            subclasses = _with_subclasses(classes)
            copies = _copied(bots, copier)
        inner = [bot for bot in copier.bots if bot._home]
        for function in copier.functions:
            sources.lines_of(function.__code__)  # while its file is as it was
        imports = _imported_later(copier.functions)
        for bot in inner:
            bot._home = _fixed(bot._home or Home(), imports, copier)
            bot._home.subclasses = subclasses
    except RecursionError:
        raise InputError("a bot's data is nested too deeply to be copied: keep it in arrays") from None
    pairs = copier.pairs()
    arrays = [twin for _, twin in pairs if isinstance(twin, np.ndarray)]
    with handing_back(pairs):
        files: opened_files.Files = {}  # so that two bots that read one file get the same version of it
        with opened_files.watching(files, files):
            for bot in inner:
                bot._fix(arrays)
        yield copies
    end_of_run(arrays)


def _copied(bots: Sequence[Bot], copier: Copier) -> list[Bot]:
    return [copier.copy(bot) if bot._has_outside_code() else bot for bot in bots]


def _asks_for_subclasses(copier: Copier) -> bool:
    return any("__subclasses__" in names_in(function.__code__)[1] for function in copier.functions)


def _with_subclasses(classes: Sequence[type]) -> list[type]:
    return [found for kind in classes for found in (kind, *_with_subclasses(type.__subclasses__(kind)))]


def _fixed(home: Home, imports: set[str], copier: Copier) -> Home:
    fixed = home.fixed()
    for name in sorted(imports):
        _import_early(name, fixed)
    modules = fixed.neighbours.modules
    modules.update({name: copier.copy(module) for name, module in modules.items()})
    return fixed


def _imported_later(functions: Sequence[FunctionType]) -> set[str]:
    """The modules that these functions import when they are called."""
    names = set()
    for function in functions:
        for code in sources.codes_in(function.__code__):
            names |= {step.argval for step in dis.get_instructions(code) if step.opname == "IMPORT_NAME"}
        words = names_in(function.__code__)[1]
        if {"import_module", "__import__"}.intersection(words):  # then any text may name one
            texts = [*words, *globals_read(function).values(), *(function.__defaults__ or ())]
            names |= {text for text in texts if isinstance(text, str) and text in sys.modules}
    return names - {""}


def _import_early(name: str, home: Home) -> None:
    """A module of the user's becomes one of the home's. One that fails will fail again in the bot."""
    top = name.partition(".")[0]
    with contextlib.suppress(Exception), home.playing():
        found = None if top in sys.modules else importlib.util.find_spec(top)
        if top in sys.modules or (found and not is_installed(found.origin or "")):
            importlib.import_module(name)
    home.adopt(top)
    home.adopt(name)
