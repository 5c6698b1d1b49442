"""Whose code something is: the package's, a library's or the user's. That depends on where it lies."""

import csv
import functools
import os
import sys
import sysconfig
from collections.abc import Mapping
from pathlib import Path
from types import FunctionType, ModuleType
from typing import Any

PACKAGE_FOLDER = Path(__file__).parent.parent
# Any other module that lies beside these is a user's.
SHIPPED_STRATEGIES = {
    *("club_player", "draw_counting", "end_tracking", "heavy_first", "keep_arm", "least_flexible"),
    *("master", "partner", "point_grabber", "random", "rules_of_thumb", "search"),
}
AS_A_BOT_FILE = "__is_a_bot_file__"  # marks a module that was run from its path, wherever that is

_STRATEGY_FOLDERS = (PACKAGE_FOLDER / "strategies", PACKAGE_FOLDER.parent / "strategies")
_STANDARD_LIBRARY = {Path(sysconfig.get_path("stdlib")), Path(os.__file__).parent}
_SITES = {"site-packages", "dist-packages"}
_HEAP_TYPE = 1 << 9  # in `__flags__`: not a static class of a C library


@functools.lru_cache(maxsize=4096)
def is_ours(file: str) -> bool:
    path = Path(file)
    if path.parent in _STRATEGY_FOLDERS:
        return path.stem in SHIPPED_STRATEGIES or path.stem == "__init__" or path.suffix in (".toml", ".npz")
    return path.is_relative_to(PACKAGE_FOLDER)


@functools.lru_cache(maxsize=4096)
def is_installed(file: str) -> bool:
    """Whether a file belongs to this package, to Python, or to a library that an installer put anywhere."""
    path = Path(file)
    if is_ours(file) or _SITES.intersection(path.parts) or _STANDARD_LIBRARY.intersection(path.parents):
        return True
    return path.is_absolute() and any(_is_in_a_record(path, folder) for folder in path.parents)


def _is_in_a_record(path: Path, folder: Path) -> bool:
    """`pip install --target` lists what it has put into a folder. An editable install lists no source."""
    if not any(Path(entry) == folder for entry in sys.path):
        return False
    name = path.relative_to(folder).as_posix()
    for record in folder.glob("*.dist-info/RECORD"):
        rows = csv.reader(record.read_text("utf-8", "replace").splitlines())
        if any(row[:1] == [name] for row in rows):
            return True
    return False


def is_our_code(value: FunctionType | type) -> bool:
    """Whether a function or a class is the package's. A user's wrapper may have taken over `__module__`."""
    name = value.__globals__.get("__name__") if isinstance(value, FunctionType) else value.__module__
    return is_ours(getattr(sys.modules.get(str(name)), "__file__", None) or "")


def is_users(value: object) -> bool:
    """Whether a module, a function or a class is written by the user, in a file or in a notebook."""
    if isinstance(value, ModuleType):
        return is_users_scope(vars(value))
    if isinstance(value, FunctionType):
        return is_users_scope(value.__globals__)
    if not isinstance(value, type):
        return False
    module = sys.modules.get(value.__module__)
    if module is None:
        return bool(value.__flags__ & _HEAP_TYPE) and not _is_in_a_library(value.__module__)
    if is_users(module):
        return True
    # Its module may have been forgotten, and a library of the same name imported.
    methods = [member for member in vars(value).values() if isinstance(member, FunctionType)]
    return any(method.__module__ == value.__module__ and is_users(method) for method in methods)


def is_users_scope(scope: Mapping[str, Any]) -> bool:
    """The same for the globals of a module or a function."""
    name, file = scope.get("__name__"), scope.get("__file__")
    if name == "__main__" or AS_A_BOT_FILE in scope:
        return True
    if isinstance(file, str):
        return file.lower().endswith(".py") and not is_installed(file)
    if folders := list(scope.get("__path__", ())):
        return not is_installed(folders[0])
    return scope.get("__spec__") is None and not _is_in_a_library(str(name))


def _is_in_a_library(name: str) -> bool:
    """For code that lies nowhere, as a library has generated it or written it in C."""
    package = sys.modules.get(name.partition(".")[0])
    return getattr(package, "__spec__", None) is not None and not is_users(package)
