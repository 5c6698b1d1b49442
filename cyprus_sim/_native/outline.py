"""Everything that a user's function depends on: its code, its helpers, and the constants that they read."""

import dis
import enum
import functools
import hashlib
import sys
from dataclasses import dataclass, field
from types import BuiltinFunctionType, CodeType, FunctionType, ModuleType
from typing import Any

import numpy as np
from numba.core.dispatcher import Dispatcher

from cyprus_sim._base.origins import is_users
from cyprus_sim._base.sources import codes_in
from cyprus_sim._native.arrays import pieces_of
from cyprus_sim._native.structs import is_struct

_LIBRARIES = sys.stdlib_module_names | {"numba", "numpy", "scipy"}  # Numba knows them, or never will
_MOST_FUNCTIONS = 200
_PLAIN = int | float | complex | str | bytes | range | enum.Enum | np.generic | np.dtype | None


def is_library(value: object) -> bool:
    """Whether a module, function or class comes from the standard library, NumPy, SciPy or Numba."""
    name = value.__name__ if isinstance(value, ModuleType) else getattr(value, "__module__", None) or ""
    return name.partition(".")[0] in _LIBRARIES and not is_users(value)


def as_helper(value: Any) -> FunctionType | None:
    """The plain function behind a helper of the user's, a jitted one, or a bot called as one."""
    if isinstance(value, Dispatcher):
        value = value.py_func
    elif hasattr(type(value), "_as_function"):
        value = value._as_function()
    if not isinstance(value, FunctionType) or is_library(value) or "_compiled_form" in vars(value):
        return None
    return value


@functools.lru_cache(maxsize=1024)
def names_in(code: CodeType) -> tuple[list[str], list[str]]:
    """The global names that some code reads, and every name and text in it."""
    codes = list(codes_in(code))
    steps = [step for inner in codes for step in dis.get_instructions(inner)]
    read = {step.argval for step in steps if step.opname == "LOAD_GLOBAL"}
    words = {word for inner in codes for word in inner.co_names + inner.co_consts if isinstance(word, str)}
    return sorted(read), sorted(words)


def globals_read(function: FunctionType) -> dict[str, Any]:
    scope = function.__globals__
    return {name: scope[name] for name in names_in(function.__code__)[0] if name in scope}


def cells_read(function: FunctionType) -> list[Any]:
    """The values that a closure holds; `None` for one that is not yet set."""
    return [cell.cell_contents if cell != type(cell)() else None for cell in function.__closure__ or ()]


def attributes_read(module: ModuleType, function: FunctionType) -> dict[str, Any]:
    """What a function may take from a module that it names."""
    offered = set(dir(module))
    return {name: getattr(module, name) for name in names_in(function.__code__)[1] if name in offered}


@dataclass
class Outline:
    """What a walk through a function and its helpers found."""

    words: set[str] = field(default_factory=set)  # every name and text in the code
    codes: list[CodeType] = field(default_factory=list)  # of every function
    unknown: list[object] = field(default_factory=list)  # objects whose content is not in the fingerprint
    changeable: list[Any] = field(default_factory=list)  # functions, collections, arrays, (module, reader)
    is_recursive: bool = False
    _facts: list[object] = field(default_factory=list)
    _path: list[object] = field(default_factory=list)
    _seen: dict[object, int] = field(default_factory=dict)

    @property
    def fingerprint(self) -> str:
        """Differs for any two functions that may behave differently, as far as the outline is complete."""
        return hashlib.sha256(repr(self._facts).encode()).hexdigest()[:24]

    @property
    def is_complete(self) -> bool:
        return not self.unknown

    def add(self, value: Any, reader: FunctionType) -> None:
        if isinstance(value, list | dict | set | np.ndarray):
            self.changeable.append(value)
        if (function := as_helper(value)) is not None and len(self._seen) < _MOST_FUNCTIONS:
            self._add_function(value, function)
        elif isinstance(value, ModuleType) and not is_library(value):
            self._add_module(value, reader)
        elif isinstance(value, tuple | list):
            self._facts.append((isinstance(value, list), getattr(value, "_fields", None), len(value)))
            for item in value:
                self.add(item, reader)
        elif isinstance(value, dict):
            self._facts.append("dict")
            self.add(list(value.items()), reader)
        elif (fact := _constant(value)) is not None:
            self._facts.append(fact)
        else:
            self._facts.append(type(value).__qualname__)
            self.unknown.append(value)

    def _add_function(self, helper: object, function: FunctionType) -> None:
        self.is_recursive |= helper in self._path
        if helper in self._seen:
            self._facts.append(("function", self._seen[helper]))
            return
        self._seen[helper] = len(self._seen)
        self._path.append(helper)
        self.words.update(names_in(function.__code__)[1])
        self.codes.append(function.__code__)
        self.changeable.append(function)
        self._facts.extend(map(_code_facts, codes_in(function.__code__)))
        defaults = (function.__defaults__, function.__kwdefaults__)
        self.add((defaults, globals_read(function), cells_read(function)), function)
        self._path.pop()

    def _add_module(self, module: ModuleType, reader: FunctionType) -> None:
        if (module, reader) not in self._path:
            self._path.append((module, reader))
            self.changeable.append((module, reader))
            self.add(attributes_read(module, reader), reader)
            self._path.pop()


def outline(function: Any) -> Outline:
    found = Outline()
    found.add(function, function)
    return found


def _code_facts(code: CodeType) -> object:
    constants = [
        None if isinstance(item, CodeType) else _constant(item) or repr(item) for item in code.co_consts
    ]
    arguments = (code.co_argcount, code.co_kwonlyargcount, code.co_varnames, code.co_freevars)
    return code.co_code, code.co_exceptiontable, code.co_names, arguments, constants


def _constant(value: Any) -> str | None:
    """The whole content of a value that holds no code of the user's."""
    if isinstance(value, np.ndarray) and not value.dtype.hasobject:
        digest = hashlib.sha256()
        for piece in pieces_of(value):
            digest.update(piece)
        return f"{value.dtype} {value.shape} {digest.hexdigest()}"
    if isinstance(value, set | frozenset):
        parts = [_constant(item) for item in value]
        return None if None in parts else repr(sorted(map(str, parts)))
    if isinstance(value, enum.EnumType):
        return repr(list(value))
    if isinstance(value, _PLAIN) or is_struct(type(value)):
        return repr(value)
    if isinstance(value, ModuleType | np.ufunc):
        return value.__name__
    if isinstance(value, type) and issubclass(value, tuple) and hasattr(value, "_fields"):
        return repr((value._fields, getattr(value, "_field_defaults", None)))
    if not (callable(value) and hasattr(value, "__qualname__")):
        return None
    is_known = is_library(value) or is_struct(value) or isinstance(value, BuiltinFunctionType)
    if is_known or (hasattr(value, "_compiled_form") and not hasattr(value, "__wrapped__")):
        return f"{value.__module__} {value.__qualname__}"
    return None
