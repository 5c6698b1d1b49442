"""Where NumPy's numbers may reach in a user's function.

Python's `sum` compensates its own floats and adds NumPy's plainly, but compiled code has only one kind.
"""

import ast
import math
from collections.abc import Iterable
from types import FunctionType, ModuleType
from typing import Any

import numpy as np

from cyprus_sim._base.definitions import Definition, function_tree
from cyprus_sim._base.errors import InputError
from cyprus_sim._base.signatures import signature
from cyprus_sim._native.outline import as_helper, attributes_read, cells_read, globals_read, is_library

_GIVE_PYTHON_NUMBERS = ("bool", "float", "int", "len", "range")
_PYTHON_ATTRIBUTES = ("item", "tolist", "shape", "size", "ndim")  # of an array
_ADD_TO_A_LIST = ("append", "extend", "insert")


def scope_of(function: FunctionType) -> dict[str, Any]:
    """The globals and the closure's values that a function reads."""
    cells = zip(function.__code__.co_freevars, cells_read(function), strict=True)
    return globals_read(function) | dict(cells)


def reaches_numpy(value: Any, seen: tuple[object, ...] = ()) -> bool:
    """Whether a value is NumPy's, holds such a value, or is a helper that reads one."""
    if any(value is earlier for earlier in seen):
        return False
    if function := as_helper(value):
        parts = [function.__defaults__, function.__kwdefaults__]
        for read in scope_of(function).values():
            is_users_module = isinstance(read, ModuleType) and not is_library(read)
            parts.append(attributes_read(read, function) if is_users_module else read)
    elif isinstance(value, tuple | list | dict):
        parts = list(value.values() if isinstance(value, dict) else value)
    else:
        home = value.__name__ if isinstance(value, ModuleType) else getattr(value, "__module__", "")
        return isinstance(value, np.ndarray | np.generic | np.ufunc) or str(home).split(".")[0] == "numpy"
    return any(reaches_numpy(part, (*seen, value)) for part in parts)


class NumpyFlow:
    """A name that ever holds one of NumPy's numbers always counts as one. `given` names such arguments."""

    def __init__(
        self, function: FunctionType, tree: Definition, given: Iterable[str], callers: tuple[object, ...] = ()
    ) -> None:
        self.reached: set[ast.AST] = set()  # the nodes that may give such a number, or a collection of them
        self._scope, self._callers = scope_of(function), (*callers, function.__code__)
        parameters = signature(function, follow_wrapped=False).parameters
        names = {*given, *(name for name in parameters if reaches_numpy(parameters[name].default))}
        known = -1
        while known < len(names):
            known = len(names)
            self._follow(tree, names)

    def global_of(self, node: ast.AST) -> Any:
        """What a global name such as `W` or `np.pi` stands for; otherwise `None`."""
        if isinstance(node, ast.Name):
            return self._scope.get(node.id)
        if isinstance(node, ast.Attribute) and isinstance(owner := self.global_of(node.value), ModuleType):
            return getattr(owner, node.attr, None)
        return None

    def arguments_reached(self, call: ast.Call, helper: FunctionType) -> frozenset[str]:
        by_name = dict(zip(helper.__code__.co_varnames, call.args, strict=False))
        by_name |= {keyword.arg: keyword.value for keyword in call.keywords if keyword.arg}
        return frozenset(name for name, argument in by_name.items() if argument in self.reached)

    def _follow(self, node: ast.AST, names: set[str]) -> None:
        if isinstance(node, ast.GeneratorExp | ast.ListComp):
            names = set(names)  # its variables are its own
            for loop in node.generators:
                self._follow(loop.iter, names)
                names -= _names_set(loop.target)
                self._assign(loop.target, loop.iter, names)
        for child in ast.iter_child_nodes(node):
            self._follow(child, names)
        if self._gives_numpy(node, names):
            self.reached.add(node)
        match node:
            case ast.Assign():
                self._assign(ast.Tuple(node.targets), node.value, names)
            case ast.AugAssign() | ast.AnnAssign() | ast.NamedExpr():
                self._assign(node.target, node.value, names)
            case ast.For():
                self._assign(node.target, node.iter, names)
            case ast.FunctionDef():
                self._assign(ast.Name(node.name), node, names)
            case ast.Call(func=ast.Attribute(value=items, attr=method)) if method in _ADD_TO_A_LIST:
                self._assign(items, node, names)

    def _assign(self, target: ast.expr, value: ast.AST | None, names: set[str]) -> None:
        if value in self.reached:
            names |= _names_set(target)

    def _gives_numpy(self, node: ast.AST, names: set[str]) -> bool:
        if isinstance(node, ast.Name) and node.id in names:
            return True
        if (value := self.global_of(node)) is not None:
            return reaches_numpy(value)
        match node:
            case ast.Subscript(value=source) | ast.GeneratorExp(elt=source) | ast.ListComp(elt=source):
                return source in self.reached
            case ast.IfExp():
                return node.body in self.reached or node.orelse in self.reached
            case ast.Call() if helper := as_helper(self.global_of(node.func)):
                return self._returns_numpy(helper, self.arguments_reached(node, helper))
        return not self._is_pythons(node) and not self.reached.isdisjoint(ast.iter_child_nodes(node))

    def _is_pythons(self, node: ast.AST) -> bool:
        """Whether it gives one of Python's numbers, whatever it is given."""
        match node:
            case ast.Attribute():
                return node.attr in _PYTHON_ATTRIBUTES
            case ast.Compare(ops=[ast.In() | ast.NotIn()]) | ast.UnaryOp(op=ast.Not()):
                return True
            case ast.Call(func=ast.Name(id="round"), args=[_], keywords=[]):
                return True
            case ast.Call():
                is_maths = getattr(self.global_of(node.func), "__self__", None) is math
                return is_maths or getattr(node.func, "id", None) in _GIVE_PYTHON_NUMBERS
        return False

    def _returns_numpy(self, helper: FunctionType, given: frozenset[str]) -> bool:
        if not (given or reaches_numpy(helper)):
            return False
        if helper.__code__ in self._callers:
            return True
        try:
            tree = function_tree(helper)
        except InputError:
            return True
        reached = NumpyFlow(helper, tree, given, self._callers).reached
        return any(isinstance(node, ast.Return | ast.Lambda) for node in reached)


def _names_set(target: ast.expr) -> set[str]:
    """Setting an item counts as setting its list."""
    if isinstance(target, ast.Tuple | ast.List):
        return {name for part in target.elts for name in _names_set(part)}
    if isinstance(target, ast.Subscript | ast.Starred):
        return _names_set(target.value)
    return {target.id} if isinstance(target, ast.Name) else set()
