"""A bot as one file that needs nothing else of the user's: its code, helpers, constants and parameters."""

import ast
import builtins
import dataclasses
import enum
import math
import re
import sys
from types import FunctionType, ModuleType, SimpleNamespace
from typing import Any, NamedTuple

import numpy as np

from cyprus_sim._base import definitions, limits
from cyprus_sim._base.errors import InputError
from cyprus_sim._base.origins import is_users
from cyprus_sim._base.words import quoted
from cyprus_sim._bots.class_variables import has_methods, set_since, still_gives
from cyprus_sim._bots.contract import Bot
from cyprus_sim._bots.copying import cells_by_name
from cyprus_sim._bots.finding import bot as find
from cyprus_sim._bots.finding import has_built_in_code, is_built_in
from cyprus_sim._bots.network.bot import NetworkBot
from cyprus_sim._bots.weights_bot import WeightSetsBot
from cyprus_sim._game.tiles import Move, Tile
from cyprus_sim._native.arrays import is_plain
from cyprus_sim._native.outline import attributes_read, globals_read

_HEAD = (
    "from __future__ import annotations\n\nimport types\n\nimport numpy as np\n\nimport cyprus_sim as cy\n"
)
_TOO_LARGE = "its constants are over the 1 MB that a bot's file may have"
_LEAST_BYTES_AN_ITEM = 3  # as in "0, "


class BotFile(NamedTuple):
    suffix: str
    content: str | bytes


class CannotExportError(InputError):
    def __init__(self, name: str, reason: str) -> None:
        super().__init__(name, reason)
        self.name = name
        self.reason = reason

    def __str__(self) -> str:
        return f"bot {quoted(self.name)} cannot be saved as a file: {self.reason}"


def export(bot: Bot) -> BotFile:
    """The file that `cyprus_sim.bot` loads as the same bot."""
    if bot._is_data:
        return BotFile(bot._suffix, bot._content())
    writer = _Writer()
    try:
        name = writer.assign("bot", writer.expression(bot))
        text = "\n\n".join([_HEAD, *writer.statements, f"__all__ = [{name!r}]\n"])
        if len(text.encode()) > limits.FILE_BYTES:
            raise InputError(_TOO_LARGE)
    except (InputError, RecursionError) as error:
        raise CannotExportError(bot.name, str(error)) from None
    return BotFile(bot._suffix, text)


class _Rename(ast.NodeTransformer):
    def __init__(self, names: dict[str, str]) -> None:
        self._names = names

    def visit_Name(self, node: ast.Name) -> ast.Name:
        return ast.Name(self._names.get(node.id, node.id), node.ctx)

    def visit_Global(self, node: ast.Global) -> ast.Global:
        return ast.Global([self._names.get(name, name) for name in node.names])


class _Writer:
    """Everything lands in one scope, so a name that two scopes used differently gets a number."""

    def __init__(self) -> None:
        self.statements: list[str] = []
        self._taken = {"annotations", "types", "np", "cy", *vars(builtins)}
        self._names: dict[object, str] = {id(np): "np", id(sys.modules["cyprus_sim"]): "cy"}
        self._items = 0  # of arrays, lists and the like, so that a large one is refused before it is written
        self._kept: list[object] = []  # so that no id is used twice

    def _fresh(self, hint: str, key: object = None) -> str:
        name = base = re.sub(r"\W", "", hint) or "function"
        count = 1
        while name in self._taken or name == "lambda":
            count += 1
            name = f"{base}_{count}"
        self._taken.add(name)
        self._names[key] = name
        return name

    def assign(self, hint: str, expression: str) -> str:
        name = self._fresh(hint)
        self.statements.append(f"{name} = {expression}")
        return name

    def _named(self, hint: str, value: Any, reader: FunctionType) -> str:
        """A global name for a value that a function reads."""
        self._kept.append(value)
        if isinstance(value, ModuleType) and is_users(value):
            if id(value) not in self._names:
                fresh = self._fresh(hint, id(value))
                self.statements.append(f"{fresh} = types.ModuleType({value.__name__!r})")
            name = self._names[id(value)]
            if (id(value), id(reader)) not in self._names:
                self._names[id(value), id(reader)] = name
                for part, member in attributes_read(value, reader).items():
                    self.statements.append(f"{name}.{part} = {self._named(part, member, reader)}")
            return name
        if (key := (hint, id(value))) not in self._names:
            expression = self.expression(value, hint)
            self._names[key] = expression if expression in self._taken else self.assign(hint, expression)
        return self._names[key]

    def expression(self, value: Any, hint: str = "value") -> str:
        self._kept.append(value)
        value = getattr(value, "py_func", value)
        if id(value) in self._names:
            return self._names[id(value)]
        if (plain := self._data(value)) is not None:
            return plain
        if isinstance(value, Bot):
            return self._bot(value)
        if (imported := self._import(value, hint)) is not None:
            return imported
        if isinstance(value, FunctionType):
            return self._function(value)
        if isinstance(value, type):
            return self._class(value)
        if isinstance(value, enum.Enum) and value.name in type(value).__members__:
            return f"{self.expression(type(value))}[{value.name!r}]"
        if type(value) is SimpleNamespace:
            name = self._fresh(hint, id(value))
            self.statements.append(f"{name} = types.SimpleNamespace()")
            return self._filled(name, value)
        holds_items = isinstance(value, dict | list | set | tuple | np.ndarray)  # which `vars` leaves out
        if is_users(type(value)) and hasattr(value, "__dict__") and not holds_items:
            name = self._fresh(hint, id(value))
            self.statements.append(f"{name} = object.__new__({self.expression(type(value))})")
            return self._filled(name, value)
        raise InputError(
            f"it uses {hint}, a {type(value).__name__}; keep its data in numbers, lists or arrays"
        )

    def _filled(self, name: str, value: object) -> str:
        self.statements.append(f"vars({name}).update({self.expression(vars(value))})")
        return name

    def _data(self, value: Any) -> str | None:
        kind = type(value)
        if isinstance(value, np.ndarray) or kind in (list, tuple, dict, set, frozenset):
            count = value.size if isinstance(value, np.ndarray) else len(value)
            if (self._items + count) * _LEAST_BYTES_AN_ITEM > limits.FILE_BYTES:
                raise InputError(_TOO_LARGE)
        elif kind in (str, bytes) and len(value) > limits.FILE_BYTES:
            raise InputError(_TOO_LARGE)
        elif kind in (int, float, bool):
            self._items += 1
        if kind is float and not math.isfinite(value):
            return f"float('{value}')"
        if kind in (int, float, bool, str, bytes, range, type(None)):
            return repr(value)
        if kind in (Tile, Move):
            return f"cy.{value!r}"
        is_numpys = isinstance(value, np.generic) or (isinstance(value, np.ndarray) and is_plain(value))
        if is_numpys and value.dtype.kind in "biuf":
            array = f"np.array({self.expression(value.tolist())}, {value.dtype.name!r})"
            return f"{array}[()]" if isinstance(value, np.generic) else array
        if kind is dict:
            pairs = [f"{self.expression(key)}: {self.expression(item)}" for key, item in value.items()]
            return "{" + ", ".join(pairs) + "}"
        if kind in (set, frozenset):
            return f"{kind.__name__}([{', '.join(sorted(map(self.expression, value)))}])"
        if kind in (list, tuple) or (isinstance(value, tuple) and hasattr(kind, "_fields")):
            items = ", ".join(map(self.expression, value))
            if kind is tuple:
                return f"({items},)" if len(value) == 1 else f"({items})"
            return f"[{items}]" if kind is list else f"{self.expression(kind)}({items})"
        return None

    def _bot(self, bot: Bot) -> str:
        if bot._weights is not None:
            return f"cy.bot({self.expression(bot._weights)})"
        is_shipped = is_built_in(bot) if bot._is_data else bot._home is None and has_built_in_code(bot)
        if not is_shipped and isinstance(bot, NetworkBot):
            features = [f"{key}={self.expression(value, key)}" for key, value in bot.parameters.items()]
            return f"cy.bot({', '.join([self.expression(bot._content()), *features])})"
        if not is_shipped and isinstance(bot, WeightSetsBot):
            weights = [f"{key}={value!r}" for key, value in bot.parameters.items()]
            return f"cy.bot({', '.join([self.expression(bot._tables()), *weights])})"
        if not is_shipped and bot._code is None:
            raise InputError(f"it uses {bot.name}, which has a file of its own")
        plain = find(bot._name if is_shipped else bot._code)
        if is_shipped:
            made = f"cy.bot({bot._name!r})"
        elif isinstance(bot._code, FunctionType) or bot._name != plain._name:
            made = f"cy.strategy({self.expression(bot._code, 'player')}, name={bot._name!r})"
        else:
            made = f"cy.bot({self.expression(bot._code, 'player')})"
        given = [
            f"{key}={self.expression(value, key)}"
            for key, value in bot.parameters.items()
            if key in bot._changed or value is not plain.parameters[key]
        ]
        return f"{made}({', '.join(given)})" if given else made

    def _import(self, value: Any, hint: str) -> str | None:
        if isinstance(value, ModuleType):
            self.statements.append(f"import {value.__name__} as {self._fresh(hint, id(value))}")
            return self._names[id(value)]
        name = getattr(value, "__name__", "")
        home = getattr(value, "__module__", None) or "numpy"
        home = "cyprus_sim" if home.startswith("cyprus_sim._") else home
        module = sys.modules.get(home)
        is_there = isinstance(name, str) and getattr(module, name, None) is value
        if not is_there or is_users(value) or is_users(module):
            return None
        self.statements.append(f"from {home} import {name} as {self._fresh(name, id(value))}")
        return self._names[id(value)]

    def _function(self, function: FunctionType) -> str:
        node = definitions.function_tree(function)
        name = self._fresh(function.__name__, id(function))
        read = globals_read(function) | cells_by_name(function)
        node = _Rename({key: self._named(key, value, function) for key, value in read.items()}).visit(node)
        by_keyword = function.__kwdefaults__ or {}
        node.args.defaults = [self._tree(value) for value in function.__defaults__ or ()]
        node.args.kw_defaults = [
            self._tree(by_keyword[argument.arg]) if argument.arg in by_keyword else None
            for argument in node.args.kwonlyargs
        ]
        if isinstance(node, ast.FunctionDef):
            node.name = name
            node.decorator_list = []
            self.statements.append(ast.unparse(node))
        else:
            self.statements.append(f"{name} = {ast.unparse(node)}")
        return name

    def _tree(self, value: object) -> ast.expr:
        return ast.parse(self.expression(value), mode="eval").body

    def _class_of_values(self, name: str, cls: type) -> str:
        """With no method there is no source to find, and none is needed."""
        bases = self.expression(cls.__bases__)
        if issubclass(cls, enum.Enum):
            members = {key: member.value for key, member in cls.__members__.items()}
            return f"{name} = {bases}[-1]({name!r}, {self.expression(members)})"
        members = {key: value for key, value in vars(cls).items() if not key.startswith("__")}
        if not dataclasses.is_dataclass(cls):
            return f"{name} = type({name!r}, {bases}, {self.expression(members)})"
        fields = dataclasses.fields(cls)
        if any(field.default_factory is not dataclasses.MISSING for field in fields):
            raise InputError(f"the class {cls.__name__} has a default factory and no method; give it one")
        names = [field.name for field in fields]
        return (
            f"import dataclasses\n{name} = dataclasses.make_dataclass("
            f"{name!r}, {names}, bases={bases}, namespace={self.expression(members)}, unsafe_hash=True)"
        )

    def _mend_defaults(self, cls: type, node: ast.ClassDef, scope: dict[str, Any]) -> None:
        """A default that names a global keeps the value that the global had then."""
        for method in node.body:
            if isinstance(method, ast.FunctionDef):
                values = getattr(vars(cls).get(method.name), "__defaults__", None) or ()
                for place, (written, value) in enumerate(zip(method.args.defaults, values, strict=False)):
                    if not still_gives(written, value, scope):
                        method.args.defaults[place] = self._tree(value)

    def _class(self, cls: type) -> str:
        name = self._fresh(cls.__name__, id(cls))
        if issubclass(cls, tuple) and hasattr(cls, "_fields"):
            made = f"collections.namedtuple({name!r}, {cls._fields})"
            self.statements.append(f"import collections\n{name} = {made}")
            return name
        if not has_methods(cls):
            self.statements.append(self._class_of_values(name, cls))
            return name
        node, method = definitions.class_tree(cls)
        node.decorator_list = [tree for tree in node.decorator_list if "strategy" not in ast.unparse(tree)]
        scope = method.__globals__ | cells_by_name(method)
        self._mend_defaults(cls, node, scope)
        changed = set_since(cls, node, scope)
        used = [part for part in ast.walk(node) if isinstance(part, ast.Name)]
        bound = {use.id for use in used if isinstance(use.ctx, ast.Store)}
        bound |= {part.arg for part in ast.walk(node) if isinstance(part, ast.arg)}
        read = sorted({use.id for use in used} & (scope.keys() - bound))
        node = _Rename({key: self._named(key, scope[key], method) for key in read}).visit(node)
        node.name = name
        self.statements.append(ast.unparse(node))
        for member, value in changed.items():
            self.statements.append(f"{name}.{member} = {self.expression(value, member)}")
        return name
