"""The modules beside a bot's file. They are in `sys.modules` only while that bot runs.

So two bots may each have a module of one name, and no later load finds an old copy.
"""

import contextlib
import importlib.abc
import importlib.util
import os
import sys
import threading
import traceback
from collections import Counter
from collections.abc import Iterator, Sequence
from contextvars import ContextVar
from dataclasses import dataclass, field
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple

from cyprus_sim._base import sources
from cyprus_sim._base.files import read_text
from cyprus_sim._base.origins import is_installed, is_users, is_users_scope
from cyprus_sim._bots import opened_files

_IMPORTING = (__name__, "importlib", "importlib._bootstrap", "_frozen_importlib")

_one_bot_at_a_time = threading.RLock()  # as `sys.modules` is the whole process's
_current: ContextVar["Neighbours | None"] = ContextVar("neighbours", default=None)
_path_before: ContextVar[Counter[str] | None] = ContextVar("path_before", default=None)  # while a file loads


class Script(NamedTuple):
    """A module's source."""

    path: str
    text: str


@dataclass(eq=False)
class Neighbours:
    folder: Path | None = None
    modules: dict[str, ModuleType] = field(default_factory=dict)  # those that have been imported
    scripts: dict[str, Script] = field(default_factory=dict)  # by module: what is run in place of its file
    roots: list[str] = field(default_factory=list)  # further folders, which the bot has put on `sys.path`
    of_main: dict[str, object] = field(default_factory=dict)  # what its pickles need of a script or notebook

    def __setstate__(self, state: dict[str, Any]) -> None:
        """Another process has another `__main__`."""
        vars(self).update(state)
        if self.of_main:
            self.modules["__main__"] = ModuleType("__main__")
            vars(self.modules["__main__"]).update(self.of_main)

    def note_class(self, module: str, name: str) -> None:
        outermost = name.partition(".")[0]
        if module == "__main__" and hasattr(sys.modules[module], outermost):
            self.of_main[outermost] = getattr(sys.modules[module], outermost)

    @contextlib.contextmanager
    def following_the_path(self) -> Iterator[None]:
        """A folder that the bot's file puts on `sys.path`, and takes modules from, is for it alone."""
        token = _path_before.set(Counter(sys.path))
        try:
            yield
        finally:
            _path_before.reset(token)
            for root in set(self.roots) & set(sys.path):
                sys.path.remove(root)

    @contextlib.contextmanager
    def in_place(self, may_grow: bool) -> Iterator[None]:
        takes_turns = self.modules or self.scripts or (self.folder and may_grow)
        with _one_bot_at_a_time if takes_turns else contextlib.nullcontext():
            if _Finder not in sys.meta_path:  # after Python's built-in modules, like a script's folder
                sys.meta_path.insert(sys.meta_path.index(PathFinder), _Finder)
            names = {*self.modules, *self.scripts}
            hidden = {name: sys.modules.pop(name) for name in names if name in sys.modules}
            token = _current.set(self)
            try:
                sys.modules.update(self.modules)
                yield
            finally:
                _current.reset(token)
                for name in list(self.modules):
                    sys.modules.pop(name, None)
                sys.modules.update(hidden)

    def hide_clashing_modules(self) -> None:
        """A module of the caller's is shared only if it is the very file beside the bot, and unedited."""
        assert self.folder is not None
        beside = {path.stem for path in self.folder.glob("*")} - {"__main__"}
        for name, module in list(sys.modules.items()):
            if name.partition(".")[0] in beside and isinstance(module, ModuleType) and is_users(module):
                stem = self.folder.joinpath(*name.split("."))
                for path in (stem / "__init__.py", stem.with_name(f"{stem.name}.py")):
                    if path.is_file() and not _is_as_imported(module, path):
                        self.scripts.setdefault(name, _read(path))

    def find(self, name: str, places: Sequence[str] | None) -> ModuleSpec | None:
        if name not in self.scripts:
            found = self._find_beside(name, places)
            if found is None or (found.origin and not found.origin.endswith(".py")):
                return found
            if found.origin:
                self.scripts[name] = _read(Path(found.origin))
            else:  # a plain folder
                self.scripts[name] = Script(str(_location(found) / "__init__.py"), "")
        path = Path(self.scripts[name].path)
        inside = [str(path.parent)] if path.stem == "__init__" else None
        return importlib.util.spec_from_file_location(
            name, path, loader=_Loader(), submodule_search_locations=inside
        )

    def _find_beside(self, name: str, places: Sequence[str] | None) -> ModuleSpec | None:
        if self.folder is None:
            return None
        found = PathFinder.find_spec(name, places or [str(self.folder), *self.roots, *sys.path])
        if found is None or is_installed(str(_location(found))) or _would_hide_a_library(name):
            return None
        added = Counter(sys.path) - (_path_before.get() or Counter(sys.path))
        location = _location(found)
        for root in [*self.roots, *added]:
            if location.is_relative_to(Path(root).absolute()) and location.suffix in (".py", ""):
                if root not in self.roots:
                    self.roots.append(root)
                return found
        return found if location.is_relative_to(self.folder) else None


class _Finder:
    @staticmethod
    def find_spec(name: str, path: Sequence[str] | None = None, target: object = None) -> ModuleSpec | None:
        neighbours = _current.get()
        return neighbours.find(name, path) if neighbours else None


class _Loader(importlib.abc.Loader):
    def exec_module(self, module: ModuleType) -> None:
        name = module.__name__
        neighbours = _current.get()
        assert neighbours is not None
        path, text = neighbours.scripts[name]
        neighbours.modules[name] = module
        try:
            exec(sources.compile_file(text, path), vars(module))
        except BaseException:
            del neighbours.modules[name]
            raise


def _location(found: ModuleSpec) -> Path:
    return Path(found.origin or next(iter(found.submodule_search_locations or [""])))


def _read(path: Path) -> Script:
    with opened_files.unwatched():
        return Script(str(path), read_text(path))


def _is_as_imported(module: ModuleType, path: Path) -> bool:
    file, bytecode = (vars(module).get(key) or "" for key in ("__file__", "__cached__"))
    if Path(file).resolve() != path:
        return False
    if Path(bytecode).is_file() and Path(bytecode).stat().st_mtime < path.stat().st_mtime:
        return False
    text = _read(path).text
    return bool(vars(module).setdefault("__text_when_first_seen__", text) == text)


def _would_hide_a_library(name: str) -> bool:
    """A file such as `random.py` beside a bot is for the bot alone."""
    usual = None if "." in name else PathFinder.find_spec(name)
    if usual is None or not is_installed(usual.origin or ""):
        return False
    frames = (frame for frame, _ in traceback.walk_stack(sys._getframe()))
    importer = next(frame for frame in frames if frame.f_globals.get("__name__") not in _IMPORTING)
    return not is_users_scope(importer.f_globals)


def _free_the_lock() -> None:
    """The thread that held it is not in the new process."""
    global _one_bot_at_a_time
    _one_bot_at_a_time = threading.RLock()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_free_the_lock)
