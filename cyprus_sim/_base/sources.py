"""The text that a piece of code was compiled from, whatever has become of its file since."""

import linecache
import weakref
from collections.abc import Iterator
from types import CodeType, FunctionType, ModuleType

from cyprus_sim._base.origins import is_users

_lines: dict[int, list[str]] = {}  # by a code's `id`, as codes from different files can be equal


def codes_in(code: CodeType) -> Iterator[CodeType]:
    """The code itself, and that of all functions and classes inside it."""
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from codes_in(constant)


def remember(code: CodeType, lines: list[str]) -> CodeType:
    for inner in codes_in(code):
        if id(inner) not in _lines:
            _lines[id(inner)] = lines
            weakref.finalize(inner, _lines.pop, id(inner), None).atexit = False
    return code


def compile_file(text: str, file: str) -> CodeType:
    code = compile(text, file, "exec", dont_inherit=True)
    return remember(code, [f"{line}\n" for line in text.split("\n")])


def lines_of(code: CodeType) -> list[str]:
    """Those of its whole file or notebook cell, as they were when they were first asked for."""
    if id(code) not in _lines:
        remember(code, lines_now(code.co_filename))
    return _lines[id(code)]


def remember_around(function: FunctionType) -> None:
    """Notes its source, and that of the helpers that it may call, before their files can be edited."""
    lines_of(function.__code__)
    near = list(function.__globals__.values())
    for module in [value for value in near if type(value) is ModuleType and is_users(value)]:
        near += vars(module).values()
    for value in near:
        if type(value) is FunctionType and is_users(value):
            lines_of(value.__code__)


def lines_now(file: str) -> list[str]:
    linecache.checkcache(file)
    return linecache.getlines(file)
