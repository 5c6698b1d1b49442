"""Which of a function's calls of `sum` are compensated: those that none of NumPy's numbers reaches."""

import ast
from dataclasses import dataclass, field
from types import FunctionType
from typing import Any

from numba.core.dispatcher import Dispatcher

from cyprus_sim._base.definitions import Definition
from cyprus_sim._native import compensated_sum
from cyprus_sim._native.numpy_flow import NumpyFlow, reaches_numpy, scope_of
from cyprus_sim._native.outline import as_helper, outline

COMPENSATED = "_compensated_sum"


@dataclass(frozen=True)
class _Callers:
    """What the copy of a helper knows from its callers."""

    given: frozenset[str] = frozenset()  # the names that hold NumPy's numbers
    copies: dict[object, FunctionType] = field(default_factory=dict)  # shared, so that a recursion ends


def has_sums(function: Any) -> bool:
    """Whether it or a helper may call a `sum` that compensates."""
    return compensated_sum.IS_COMPENSATED and "sum" in outline(function).words


def rename_calls(function: FunctionType, tree: Definition, is_builtin: bool) -> dict[str, Any]:
    """Changes the tree, and gives the new names in it. `is_builtin` says whether `sum` is Python's own."""
    callers = _callers_of(function)
    flow = NumpyFlow(function, tree, callers.given)
    added: dict[str, Any] = {}
    for call in [node for node in ast.walk(tree) if isinstance(node, ast.Call)]:
        callee = flow.global_of(call.func)
        if is_builtin and getattr(call.func, "id", None) == "sum" and call not in flow.reached:
            name, callee = COMPENSATED, compensated_sum.compensated_sum
        elif (helper := as_helper(callee)) and has_sums(callee):
            # Called from Python, a jitted helper still has Numba's `sum`, which is plain like NumPy's.
            given = {"sum"} if isinstance(callee, Dispatcher) else flow.arguments_reached(call, helper)
            if not given:
                continue
            name, callee = f"_helper_{len(added)}", _told(helper, frozenset(given), callers)
        else:
            continue
        added[name] = callee
        call.func = ast.copy_location(ast.Name(name, ast.Load()), call.func)
    return added


def without_source(function: FunctionType) -> FunctionType:
    """A copy whose sums are all compensated, unless NumPy's numbers could reach one."""
    callers, scope = _callers_of(function), dict(function.__globals__)
    if not (callers.given or reaches_numpy(function)):
        scope.setdefault("sum", compensated_sum.compensated_sum)
    helpers = {name: as_helper(value) for name, value in scope_of(function).items()}
    constants = [value for name, value in scope_of(function).items() if not helpers[name]]
    if callers.given or reaches_numpy(constants):
        for name, helper in helpers.items():
            if helper:
                scope[name] = _told(helper, frozenset(helper.__code__.co_varnames), callers)
    return _copy(function, scope)


def _callers_of(function: FunctionType) -> _Callers:
    return vars(function).get("_callers") or _Callers()


def _told(helper: FunctionType, given: frozenset[str], callers: _Callers) -> FunctionType:
    if (helper, given) not in callers.copies:
        copy = callers.copies[helper, given] = _copy(helper, helper.__globals__)
        vars(copy)["_callers"] = _Callers(given, callers.copies)
    return callers.copies[helper, given]


def _copy(function: FunctionType, scope: dict[str, Any]) -> FunctionType:
    copy = FunctionType(function.__code__, scope, None, function.__defaults__, function.__closure__)
    copy.__kwdefaults__ = function.__kwdefaults__
    return copy
