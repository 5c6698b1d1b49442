"""How compiled code gets a bot's parameters, so that new values need no compiling.

It reads them from a list of floats, which holds each number, and the address of each array.
Any other parameter is compiled in.
"""

import numbers
from collections.abc import Mapping
from types import FunctionType
from typing import Any

import numpy as np

from cyprus_sim._bots.deciding import parameter
from cyprus_sim._native.array_parameters import array_at
from cyprus_sim._native.arrays import Array, is_plain, kept_copy

_EXACT_IN_A_FLOAT = 2**53


def with_parameters(function: Any, scores: bool, parameters: Mapping[str, Any]) -> Any:
    """A caller of `function`, which takes the parameters from `values_of`, starting at the place `first`."""
    scope = {"__name__": __name__, "parameter": parameter, "array_at": array_at}
    scope["function"] = _without_array_defaults(function)
    passed = [key for key, value in parameters.items() if _is_number(value) or _is_array(value)]
    keywords = []
    for number, (key, value) in enumerate(parameters.items()):
        source = f"constant_{number}"
        if key not in passed:
            scope[source] = value
        elif _is_array(value):
            scope[source] = np.zeros((1,) * value.ndim, value.dtype)
            source = f"array_at(values[first + {passed.index(key)}], {source}, {value.shape})"
        else:
            source = _as_its_type(value, f"parameter(values, first, {passed.index(key)})")
        keywords.append(f"{key}={source}")
    given = ["view", "move"] if scores else ["view"]
    text = f"def ask({', '.join(given)}, values, first): return function({', '.join(given + keywords)})"
    exec(compile(text, "<bot>", "exec"), scope)
    return scope["ask"]


def copies_of_arrays(parameters: Mapping[str, Any]) -> dict[str, Array]:
    """The arrays for compiled code to read, which it can for as long as they are kept."""
    arrays = {key: value for key, value in parameters.items() if _is_array(value)}
    return {key: np.ascontiguousarray(kept_copy(array)) for key, array in arrays.items()}


def values_of(parameters: Mapping[str, Any], arrays: Mapping[str, Array]) -> list[float]:
    values = []
    for key, value in parameters.items():
        if key in arrays:
            values.append(float(arrays[key].ctypes.data))
        elif _is_number(value):
            values.append(float(value))
    return values


def _is_number(value: object) -> bool:
    if isinstance(value, numbers.Integral):
        return abs(int(value)) < _EXACT_IN_A_FLOAT
    return isinstance(value, float | np.floating)


def _is_array(value: object) -> bool:
    if not (isinstance(value, np.ndarray) and is_plain(value)):
        return False
    return value.dtype.kind in "biuf" and value.dtype.isnative and value.ndim > 0 and value.size > 0


def _as_its_type(value: object, source: str) -> str:
    if isinstance(value, bool):
        return f"{source} != 0"
    return f"int({source})" if isinstance(value, numbers.Integral) else source


def _without_array_defaults(function: FunctionType) -> FunctionType:
    """The caller gives every parameter, and a default's values would be part of the machine code's name."""
    defaults = function.__defaults__ or ()
    by_keyword = function.__kwdefaults__ or {}
    if hasattr(function, "__wrapped__") or not any(map(_is_array, [*defaults, *by_keyword.values()])):
        return function
    defaults = tuple(None if _is_array(value) else value for value in defaults)
    copy = FunctionType(function.__code__, function.__globals__, None, defaults, function.__closure__)
    copy.__kwdefaults__ = {key: None if _is_array(value) else value for key, value in by_keyword.items()}
    return copy
