"""Compiling a user's plain function, helpers and all, into a loop of ours."""

import itertools
import re
import warnings
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from types import CellType, FunctionType, ModuleType
from typing import Any

import numba
import numpy as np

from cyprus_sim._native import arrays, outline
from cyprus_sim._native.inner_functions import pipeline_class
from cyprus_sim._native.interrupts import LoweringThatLooks
from cyprus_sim._native.jit import cached, compile_notice, inline
from cyprus_sim._native.outline import Outline
from cyprus_sim._native.pointers import address_of, is_on_disk
from cyprus_sim._native.reductions import with_plain_loops

# A user's code fails as it would in Python: a division by zero and an index out of range both raise.
_AS_IN_PYTHON = {"error_model": "python", "boundscheck": True}
_PLACE = re.compile(r'File "([^"\n]+)", line (\d+)|(?:at|from) ([^\n]+?) \((\d+)\)')
_STYLING = re.compile(r"\x1b\[[0-9;]*m")


@dataclass(frozen=True)
class Obstacle:
    """Why a function cannot be compiled."""

    reason: str
    file: str | None
    line: int | None


@dataclass(frozen=True)
class Loop:
    """Machine code, which is good for as long as this is kept."""

    address: int
    dispatcher: Any
    pointed_at: list[arrays.Array]


class _Translator:
    """Copies functions so that the helpers in their scope are ones that Numba can call.

    Numba keeps the copies for ever, so they hold no object of the user's, and only borrow `kept`.
    """

    def __init__(self, mark: str, allocates: bool, kept: dict[int, arrays.Array]) -> None:
        self._mark, self._allocates, self._kept = mark, allocates, kept
        self._done: dict[object, Any] = {}
        self._numbers = itertools.count()

    def translate(self, value: Any, reader: FunctionType) -> Any:
        if (function := outline.as_helper(value)) is not None:
            return self._done[value] if value in self._done else self._function(value, function)
        if isinstance(value, ModuleType) and not outline.is_library(value):
            return self._done.get((value, reader)) or self._module(value, reader)
        if type(value) is list and value and all(isinstance(item, int | float) for item in value):
            # Numba reads no global list. One that is changed fails as a tuple, and so runs as Python.
            return tuple(value) if len(set(map(type, value))) == 1 else tuple(map(float, value))
        if isinstance(value, np.ndarray):
            if not arrays.is_plain(value):
                return _Untyped()
            if id(value) not in self._kept:
                self._kept[id(value)] = arrays.kept_copy(value)
            return arrays.borrowed(self._kept[id(value)]).view(value.dtype)
        if isinstance(value, tuple) and (type(value) is tuple or hasattr(value, "_fields")):
            return tuple.__new__(type(value), [self.translate(item, reader) for item in value])
        return value if _has_a_type(value) else _Untyped()

    def _function(self, helper: object, function: FunctionType) -> Any:
        function = with_plain_loops(function)
        # Machine code is linked by name, also when it comes from disk, so each name carries the mark.
        copy = _copy(function, f"{function.__name__}_{self._mark}_{next(self._numbers)}")
        copy.__defaults__ = self.translate(copy.__defaults__, function)
        if self._allocates:
            options = {"_nrt": True, "no_cpython_wrapper": True, "no_cfunc_wrapper": True}
            compiler = pipeline_class(base=LoweringThatLooks, is_part=False)
            self._done[helper] = numba.njit(**options, **_AS_IN_PYTHON, pipeline_class=compiler)(copy)
        else:
            compiler = pipeline_class(base=LoweringThatLooks)
            self._done[helper] = inline(copy, **_AS_IN_PYTHON, pipeline_class=compiler)
        for name, value in outline.globals_read(function).items():
            copy.__globals__[name] = self.translate(value, function)
        for cell, value in zip(copy.__closure__ or (), outline.cells_read(function), strict=True):
            cell.cell_contents = self.translate(value, function)
        return self._done[helper]

    def _module(self, module: ModuleType, reader: FunctionType) -> ModuleType:
        stand_in = self._done[module, reader] = ModuleType(module.__name__)
        for name, value in outline.attributes_read(module, reader).items():
            setattr(stand_in, name, self.translate(value, reader))
        return stand_in


class _Untyped:
    """Stands in for an object that Numba could do nothing with."""


def _has_a_type(value: object) -> bool:
    if isinstance(value, ModuleType | FunctionType | type) or (outline.is_library(value) and callable(value)):
        return True
    try:
        numba.typeof(value)
    except Exception:
        return False
    return not isinstance(value, list | set)


def _copy(function: FunctionType, name: str) -> FunctionType:
    """With an empty scope, and its keyword-only arguments as ordinary ones, which Numba handles better."""
    code, defaults = function.__code__, function.__defaults__ or ()
    by_keyword = function.__kwdefaults__ or {}
    if len(by_keyword) == code.co_kwonlyargcount > 0:
        count = code.co_argcount + code.co_kwonlyargcount
        defaults += tuple(by_keyword[keyword] for keyword in code.co_varnames[code.co_argcount : count])
        code = code.replace(co_argcount=count, co_kwonlyargcount=0)
    cells = tuple(CellType() for _ in code.co_freevars)
    scope = {"__name__": __name__}
    copy = FunctionType(code, scope, function.__name__, defaults, cells)
    copy.__qualname__ = re.sub(r"\W", "_", name, flags=re.ASCII)[-100:]
    return copy


def compile_loop(loop: Any, ask: Any, found: Outline, examples: Sequence[object]) -> Loop | Obstacle:
    """`loop` for arguments like `examples`, with this function as its global `ask`.

    Reference counting can make a bot ten times slower, so it is only the second try.
    """
    only_second = found.is_recursive or "print" in found.words
    kept: dict[int, arrays.Array] = {}
    tries = [_dispatcher(loop, ask, found, allocates, kept) for allocates in (False, True)[only_second:]]
    failure = Exception()
    for dispatcher in sorted(tries, key=is_on_disk, reverse=True):
        try:
            with warnings.catch_warnings(action="ignore"):
                address = address_of(dispatcher, *examples)
            return Loop(address, dispatcher, list(filter(arrays.is_pointed_at, kept.values())))
        except Exception as error:
            failure = error
    return _obstacle(failure, found)


def _dispatcher(
    loop: FunctionType, ask: Any, found: Outline, allocates: bool, kept: dict[int, arrays.Array]
) -> Any:
    mark = f"{found.fingerprint}_{int(allocates)}"
    copy = _copy(loop, f"{loop.__name__}_{mark}")
    copy.__globals__.update(outline.globals_read(loop))
    copy.__globals__["ask"] = _Translator(mark, allocates, kept).translate(ask, ask)
    options = {"_nrt": allocates, "error_model": "numpy", "no_cpython_wrapper": True}
    if found.is_complete and not any(map(arrays.is_pointed_at, kept.values())):
        return cached(copy, **options)
    compile_notice.give()
    return numba.njit(no_cfunc_wrapper=True, **options)(copy)


def _obstacle(error: Exception, found: Outline) -> Obstacle:
    message = _STYLING.sub("", str(error))
    lines = (line.strip() for line in message.splitlines())
    reason = next((line for line in lines if line and not line.startswith("Failed in")), type(error).__name__)
    reason = re.split(r": Cannot determine|\. Raised from| found for signature", reason)[0].rstrip(".:")[:120]
    files = {Path(code.co_filename).name: code.co_filename for code in found.codes}
    files.pop("<bot>", None)
    for place in _PLACE.finditer(message):
        if file := files.get(Path(place[1] or place[3]).name):
            return Obstacle(reason, file, int(place[2] or place[4]))
    return Obstacle(reason, None, None)
