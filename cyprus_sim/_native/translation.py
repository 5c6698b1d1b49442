"""Compiling a user's plain function, helpers and all, into a loop of ours."""

import re
import warnings
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from types import CellType, FunctionType, ModuleType
from typing import Any

import numba
from numba.extending import overload

from cyprus_sim._native.jit import INLINE_OPTIONS, cached, compile_notice, template
from cyprus_sim._native.outline import (
    Outline,
    as_helper,
    attributes_read,
    cells_read,
    globals_read,
    is_library,
)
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


class _Translator:
    """Copies functions so that the helpers in their scope are ones that Numba can call."""

    def __init__(self, mark: str, allocates: bool) -> None:
        self._mark, self._allocates = mark, allocates
        self._done: dict[object, Any] = {}

    def translate(self, value: Any, reader: FunctionType) -> Any:
        if (function := as_helper(value)) is not None:
            return self._done[value] if value in self._done else self._function(value, function)
        if isinstance(value, ModuleType) and not is_library(value):
            return self._done.get((value, reader)) or self._module(value, reader)
        if type(value) is list and value and all(isinstance(each, int | float) for each in value):
            # Numba reads no global list. One that is changed fails as a tuple, and so runs as Python.
            return tuple(value) if len(set(map(type, value))) == 1 else tuple(map(float, value))
        return value

    def _function(self, helper: object, function: FunctionType) -> Any:
        function = with_plain_loops(function)
        # Machine code is linked by name, also when it comes from disk, so each name carries the mark.
        copy = _copy(function, f"{function.__name__}_{self._mark}_{len(self._done)}")
        if self._allocates:
            options = {"_nrt": True, "no_cpython_wrapper": True, "no_cfunc_wrapper": True}
            self._done[helper] = numba.njit(**options, **_AS_IN_PYTHON)(copy)
        else:
            overload(copy, jit_options=INLINE_OPTIONS | _AS_IN_PYTHON)(template(copy, lambda *_: True))
            self._done[helper] = copy
        for name, value in globals_read(function).items():
            copy.__globals__[name] = self.translate(value, function)
        for cell, value in zip(copy.__closure__ or (), cells_read(function), strict=True):
            cell.cell_contents = self.translate(value, function)
        return self._done[helper]

    def _module(self, module: ModuleType, reader: FunctionType) -> ModuleType:
        stand_in = self._done[module, reader] = ModuleType(module.__name__)
        for name, value in attributes_read(module, reader).items():
            setattr(stand_in, name, self.translate(value, reader))
        return stand_in


def _copy(function: FunctionType, name: str) -> FunctionType:
    """With an empty scope, and its keyword-only arguments as ordinary ones, which Numba handles better."""
    code, defaults = function.__code__, function.__defaults__ or ()
    if len(function.__kwdefaults__ or ()) == code.co_kwonlyargcount > 0:
        count = code.co_argcount + code.co_kwonlyargcount
        defaults += tuple(
            (function.__kwdefaults__ or {})[each] for each in code.co_varnames[code.co_argcount : count]
        )
        code = code.replace(co_argcount=count, co_kwonlyargcount=0)
    cells = tuple(CellType() for _ in code.co_freevars)
    scope = {"__name__": __name__}
    copy = FunctionType(code, scope, function.__name__, defaults, cells)
    copy.__qualname__ = re.sub(r"\W", "_", name, flags=re.ASCII)[-100:]
    return copy


_loops: dict[object, tuple[Any, int | Obstacle]] = {}  # a dispatcher keeps its machine code alive


def compile_loop(
    loop: Callable[..., None], ask: Any, outline: Outline, examples: Sequence[object]
) -> int | Obstacle:
    """The address of `loop` for arguments like `examples`, with this function as its global `ask`."""
    key = (loop, outline.identity)
    if key not in _loops:
        _loops[key] = _compile(loop, ask, outline, examples)
    return _loops[key][1]


def _compile(loop: Any, ask: Any, outline: Outline, examples: Sequence[object]) -> tuple[Any, int | Obstacle]:
    """Reference counting can make a bot ten times slower, so it is only the second try."""
    only_second = outline.is_recursive or "print" in outline.words
    tries = [_dispatcher(loop, ask, outline, allocates) for allocates in (False, True)[only_second:]]
    failure = Exception()
    for dispatcher in sorted(tries, key=is_on_disk, reverse=True):
        try:
            with warnings.catch_warnings():
                warnings.simplefilter("ignore")
                return dispatcher, address_of(dispatcher, *examples)
        except Exception as error:
            failure = error
    return ask, _obstacle(failure, outline)


def _dispatcher(loop: FunctionType, ask: Any, outline: Outline, allocates: bool) -> Any:
    mark = f"{outline.fingerprint}_{int(allocates)}"
    copy = _copy(loop, f"{loop.__name__}_{mark}")
    copy.__globals__.update(globals_read(loop), ask=_Translator(mark, allocates).translate(ask, ask))
    options = {"_nrt": allocates, "error_model": "numpy", "no_cpython_wrapper": True}
    if outline.is_complete:
        return cached(copy, **options)
    compile_notice.give()
    return numba.njit(no_cfunc_wrapper=True, **options)(copy)


def _obstacle(error: Exception, outline: Outline) -> Obstacle:
    message = _STYLING.sub("", str(error))
    lines = (line.strip() for line in message.splitlines())
    reason = next((line for line in lines if line and not line.startswith("Failed in")), type(error).__name__)
    reason = re.split(r": Cannot determine|\. Raised from| found for signature", reason)[0].rstrip(".:")[:120]
    files = {Path(file).name: file for file in outline.files if file != "<bot>"}
    for place in _PLACE.finditer(message):
        if file := files.get(Path(place[1] or place[3]).name):
            return Obstacle(reason, file, int(place[2] or place[4]))
    return Obstacle(reason, None, None)
