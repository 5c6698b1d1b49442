"""Calling a key that Numba has compiled."""

from typing import Any

from cyprus_sim._engine.table import Numbers, Tables
from cyprus_sim._native.jit import kernel
from cyprus_sim._native.pointers import call_raises


@kernel
def raises(
    address: int, tables: Tables, numbers: Numbers, cases: Any, values: Any, parameters: Any, failing: Any
) -> bool:
    """Calls `compiling.one_by_one`, which leaves in `failing` the place that it had come to."""
    return call_raises(address, (tables, numbers, cases, values, parameters, failing))
