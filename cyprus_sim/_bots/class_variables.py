"""Where a class, as it is now, differs from what its source would give."""

import abc
import ast
from types import FunctionType
from typing import Any

import numpy as np

from cyprus_sim._bots.contract import Bot

_DATA = (int, float, str, list, tuple, dict, np.ndarray, np.generic, Bot)


def unwrapped(member: object) -> object:
    """The function inside a property, a class method or a static one; any other member as it is."""
    return getattr(member, "fget", None) or getattr(member, "__func__", member)


def has_methods(cls: type) -> bool:
    """Any that its source gives it, and not a decorator, a metaclass or the compiler."""
    members = map(unwrapped, vars(cls).values())
    codes = [member.__code__ for member in members if isinstance(member, FunctionType)]
    written = [code for code in codes if code.co_name != "__annotate__"]
    return any(f"{cls.__name__}." in code.co_qualname or code.co_name == "<lambda>" for code in written)


def set_since(cls: type, node: ast.ClassDef, scope: dict[str, Any]) -> dict[str, Any]:
    """The class's variables that its source does not give, or gives another value."""
    if type(cls) not in (type, abc.ABCMeta):
        return {}
    data = {name: value for name, value in vars(cls).items() if isinstance(value, _DATA)}
    variables = {name: value for name, value in data.items() if not name.startswith("__")}
    for statement in node.body:
        for name in _names_set_by(statement) & variables.keys():
            written = _value_assigned(statement)
            if written is None or still_gives(written, variables[name], scope):
                del variables[name]
    return variables


def still_gives(written: ast.expr, value: object, scope: dict[str, Any]) -> bool:
    """Only a global's name or a literal can be judged. Any other expression is taken to."""
    if isinstance(written, ast.Name):
        now = scope.get(written.id, value)
        return now is value or (isinstance(value, int | float | str) and repr(now) == repr(value))
    try:
        return repr(ast.literal_eval(written)) == repr(value)
    except (ValueError, TypeError):
        return True


def _names_set_by(statement: ast.stmt) -> set[str]:
    if isinstance(statement, ast.FunctionDef | ast.ClassDef):
        return {statement.name}
    nodes = ast.walk(statement)
    return {node.id for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)}


def _value_assigned(statement: ast.stmt) -> ast.expr | None:
    """In `name = value` or `name: type = value`."""
    if isinstance(statement, ast.AnnAssign):
        return statement.value
    if isinstance(statement, ast.Assign) and isinstance(statement.targets[0], ast.Name):
        return statement.value
    return None
