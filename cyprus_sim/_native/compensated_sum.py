"""`sum` as CPython 3.12 and later compute it: what rounding loses is kept apart, and added at the end."""

import sys
from typing import Any

from numba.extending import register_jitable

from cyprus_sim._native.jit import has_compiled_form, inline
from cyprus_sim._native.machine import is_float

IS_COMPENSATED = sys.version_info >= (3, 12)
_ALSO_FOR_INTS = sys.version_info >= (3, 14)  # when they are added to a float


@inline
def add_item(total: Any, lost: Any, has_float: bool, item: Any) -> tuple[Any, Any, bool]:
    """Knuth's TwoSum finds the rounding error without a jump. Up to the first float, nothing is kept."""
    rounded = total + item
    if is_float(rounded if _ALSO_FOR_INTS else item):
        added = rounded - total
        lost = lost + has_float * ((total - (rounded - added)) + (item - added))
    return rounded, lost, has_float | is_float(item)


@inline
def with_lost(total: Any, lost: Any) -> Any:
    """After an infinity or an overflow, what was lost is NaN."""
    if is_float(total) and lost != 0 and lost - lost == 0:
        return total + lost
    return total


@has_compiled_form
@register_jitable  # type: ignore[untyped-decorator]  # not `inline`, as a list needs its references counted
def compensated_sum(items: Any, start: Any = 0) -> Any:
    total, lost, has_float = start, 0, is_float(start)
    for item in items:
        total, lost, has_float = add_item(total, lost, has_float, item)
    return with_lost(total, lost)
