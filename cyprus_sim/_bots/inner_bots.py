"""Bots that a function calls. Compiled code calls, in place of each, its plain function for the rules.

The rules choose `tuned`'s weights and `expert`'s network. Those then stand in the code as constants, so they
are part of its fingerprint, and no table pays for the choice.
"""

import inspect
from collections import deque
from collections.abc import Iterator
from types import CellType, FunctionType, ModuleType, SimpleNamespace
from typing import Any, TypeVar

import cyprus_sim
from cyprus_sim._base.origins import is_users
from cyprus_sim._bots.contract import Bot
from cyprus_sim._game.rules import Rules
from cyprus_sim._native.outline import (
    as_helper,
    attributes_read,
    cells_read,
    globals_read,
    is_library,
    names_in,
)

Code = TypeVar("Code")

_MOST_FUNCTIONS = 200  # that a search goes through: a helper may lead into the whole of some package


def bound(code: Code, rules: Rules) -> Code:
    """A function, or a tuple of them, to compile under these rules. It is a copy only if it reads a bot."""
    twin: Code = _Binder(rules).bind(code, None)
    return twin


def bound_and_places(function: Any, rules: Rules) -> tuple[Any, list[Any]]:
    """Like `bound`, with the originals of all that was copied, in the form of `Outline.changeable`."""
    binder = _Binder(rules)
    return binder.bind(function, None), binder.places


def bots_read(function: Any) -> list[Bot]:
    """Those that a function or its helpers read, without those inside them."""
    return list(_bots_behind(function, None))


def makes_a_bot(function: Any) -> bool:
    """Whether its own code calls `cyprus_sim.bot`."""
    read = list(globals_read(function).values())
    names_package = any(value is cyprus_sim for value in read) and "bot" in names_in(function.__code__)[1]
    return names_package or any(value is cyprus_sim.bot for value in read)


class _Binder:
    """Copies whatever leads to a bot. `reader` is the function whose code names the value."""

    def __init__(self, rules: Rules) -> None:
        self.places: list[Any] = []
        self._rules = rules
        self._done: dict[object, tuple[Any, Any]] = {}  # with the original, which keeps its `id` in use

    def bind(self, value: Any, reader: Any) -> Any:
        if (key := _key(value, reader)) in self._done:
            return self._done[key][1]
        if isinstance(value, Bot):
            return self._bot(value)
        if next(_bots_behind(value, reader), None) is None:
            return value
        if (function := as_helper(value)) is not None:
            return self._function(value, function)
        if _has_attributes(value):
            return self._module(value, reader)
        if isinstance(value, list):
            self.places.append(value)
        items = [self.bind(item, reader) for item in value]
        return value._make(items) if hasattr(value, "_make") else tuple(items)

    def _bot(self, bot: Bot) -> FunctionType:
        if isinstance(bot._code, FunctionType):
            self.places.append(bot._code)
        return self._function(bot, bot._function_for(self._rules))

    def _function(self, original: object, function: FunctionType) -> FunctionType:
        self.places.append(function)
        cells = tuple(CellType() for _ in function.__code__.co_freevars)
        twin = FunctionType(function.__code__, dict(function.__globals__), function.__name__, None, cells)
        self._done[id(original)] = original, twin  # first, as it may call itself
        for name, value in globals_read(function).items():
            twin.__globals__[name] = self.bind(value, function)
        for cell, value in zip(cells, cells_read(function), strict=True):
            cell.cell_contents = self.bind(value, function)
        by_keyword = function.__kwdefaults__ or {}
        twin.__defaults__ = self.bind(function.__defaults__, function)
        twin.__kwdefaults__ = {name: self.bind(value, function) for name, value in by_keyword.items()} or None
        return twin

    def _module(self, owner: Any, reader: FunctionType) -> ModuleType:
        """It also stands in for a class or an object, of which compiled code knows nothing."""
        self.places.append((owner, reader))
        twin = ModuleType("bound")
        self._done[_key(owner, reader)] = (owner, reader), twin
        for name, value in _attributes(owner, reader).items():
            setattr(twin, name, self.bind(value, reader))
        return twin


def _bots_behind(start: Any, first_reader: Any) -> Iterator[Bot]:
    """The nearest first."""
    waiting = deque([(start, first_reader)])
    seen, functions = {}, 0
    while waiting and functions <= _MOST_FUNCTIONS:
        value, reader = waiting.popleft()
        if isinstance(value, int | float | str) or (key := _key(value, reader)) in seen:
            continue
        seen[key] = value
        if isinstance(value, Bot):
            yield value
        elif (function := as_helper(value)) is not None:
            functions += 1
            defaults = [*(function.__defaults__ or ()), *(function.__kwdefaults__ or {}).values()]
            read = [*globals_read(function).values(), *cells_read(function), *defaults]
            waiting += [(part, function) for part in read]
        elif _has_attributes(value):
            waiting += [(part, reader) for part in _attributes(value, reader).values()]
        elif isinstance(value, tuple | list):
            waiting += [(item, reader) for item in value]


def _key(value: object, reader: object) -> object:
    """What is read of a module, and so of a tuple that may hold one, depends on the reader."""
    return id(value) if isinstance(value, Bot) or as_helper(value) else (id(value), id(reader))


def _has_attributes(value: object) -> bool:
    """Whether it is a module, a class or an object in which a user may keep a bot."""
    if isinstance(value, ModuleType):
        return not is_library(value)
    if isinstance(value, tuple | list):
        return False
    return isinstance(value, SimpleNamespace) or is_users(value if isinstance(value, type) else type(value))


def _attributes(owner: Any, reader: FunctionType) -> dict[str, Any]:
    """Those that the reader names, and whose reading runs no code: so no property, and no bound method."""
    if isinstance(owner, ModuleType):
        return attributes_read(owner, reader)
    found = {}
    for name in set(dir(owner)).intersection(names_in(reader.__code__)[1]):
        member = inspect.getattr_static(owner, name, property())
        if isinstance(member, staticmethod):
            found[name] = member.__func__
        elif not hasattr(type(member), "__get__") or _is_plain_function(owner, name, member):
            found[name] = member
    return dict(sorted(found.items()))


def _is_plain_function(owner: Any, name: str, member: object) -> bool:
    """Whether it is a function that is called with no `self`."""
    return isinstance(member, FunctionType) and getattr(owner, name) is member
