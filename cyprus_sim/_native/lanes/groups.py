"""The text of a whole kernel: a loop over groups of records, round the traced function."""

import operator
from collections.abc import Iterable, Sequence
from typing import Any, get_args

import numpy as np

from cyprus_sim._native.columns import Layout
from cyprus_sim._native.lanes import arithmetic as arith
from cyprus_sim._native.lanes.listing import call, new_listing, operand, resized, write, write_number
from cyprus_sim._native.lanes.masking import Active, failed
from cyprus_sim._native.lanes.memory import SPARE, Cells, limits_of
from cyprus_sim._native.lanes.records import MEMORY, MOST_RECORDS, Records
from cyprus_sim._native.lanes.tracing import Tracer
from cyprus_sim._native.lanes.values import Number, Scalar, Value, vector_of
from cyprus_sim._native.processor import best_grouping, grouped, lane_count

_SMALL = 2**14  # the bound of an int argument, which is never negative
_NUMBERS = Number(int, True, 0, MOST_RECORDS)  # of a record in each lane

_KERNEL = """
define i64 @kernel(ptr dereferenceable(64) {memory}, ptr %numbers, i64 %start, i64 %stop,
                   i64 %a0, i64 %a1, i64 %a2, i64 %a3) #0 {{
entry:
  %failed = alloca {mask}
  %one_failed = alloca i1
  {spare} = alloca i64
  %turns = alloca i32
  store i32 0, ptr %turns
  br label %next
next:
  %first = phi i64 [%start, %entry], [%following, %end]
  %is_over = icmp sge i64 %first, %stop
  br i1 %is_over, label %over, label %group
group:
  store {mask} zeroinitializer, ptr %failed
  {body}
  br label %end
end:
  %following = add i64 %first, {lanes}
  %failures = bitcast {mask} {failures} to i{lanes}
  %has_failed = icmp ne i{lanes} %failures, 0
  br i1 %has_failed, label %failure, label %next
failure:
  %lane = call i{lanes} @llvm.cttz.i{lanes}(i{lanes} %failures, i1 true)
  %number = extractelement <{lanes} x i32> {numbers}, i{lanes} %lane
  %culprit = zext i32 %number to i64
  ret i64 %culprit
over:
  ret i64 -1
}}
attributes #0 = {{ nounwind "min-legal-vector-width"="512" "prefer-vector-width"="512" }}
!0 = !{{!"memory"}}
{declarations}
"""


def kernel_text(
    function: Any, layout: Layout, changing: Iterable[str], is_listed: bool, constants: Sequence[object]
) -> tuple[str, int]:
    """The module's text, and the cost of its body. The arguments are the attributes of a `Kernel`."""
    with grouped(best_grouping(is_listed)), new_listing() as listing:
        lanes, mask = lane_count(), vector_of("i1")
        first, stop = (resized(name, 64, Number(int, False, 0, MOST_RECORDS)) for name in ("%first", "%stop"))
        places = arith.add(first, _lane_numbers())
        is_wanted = arith.compare(operator.lt, places, stop) if is_listed else True
        number = _listed(first, is_wanted) if is_listed else places
        place = arith.select(is_wanted, places, first)
        run_start = None if is_listed else first
        records = Records(layout, number, place, run_start, frozenset(changing))
        hints = list(function.__annotations__.values())[1 + len(constants) : -1]
        arguments = [_argument(f"%a{n}", hint) for n, hint in enumerate(hints)]
        Tracer(Active(is_wanted)).trace(function, records, *constants, *arguments)
        failures = failed().name
    text = _KERNEL.format(
        memory=MEMORY,
        spare=SPARE,
        lanes=lanes,
        mask=mask,
        failures=failures,
        numbers=number.name,
        body="\n  ".join(listing.lines),
        declarations="\n".join(listing.declarations.values()),
    )
    return text, listing.cost


def _lane_numbers() -> Number:
    constant = ", ".join(f"i32 {lane}" for lane in range(lane_count()))
    return write_number(f"bitcast {_NUMBERS.type} <{constant}> to {_NUMBERS.type}", _NUMBERS)


def _listed(first: Number, is_wanted: Scalar) -> Number:
    """The lanes past the list's end get record 0, which is always there to read."""
    address = write(f"getelementptr i32, ptr %numbers, i32 {first.name}")
    mask = vector_of("i1"), operand(is_wanted, bool, 1, True)
    arguments = ("ptr", address), mask, (_NUMBERS.type, "zeroinitializer")
    return write_number(call(f"llvm.masked.load.v{lane_count()}i32.p0", _NUMBERS.type, *arguments), _NUMBERS)


def _argument(name: str, hint: object) -> Value:
    """`hint` is its annotation: `int`, or an `NDArray` of some type."""
    if hint is int:
        return resized(name, 64, Number(int, False, 0, _SMALL - 1))
    dtype = np.dtype(get_args(get_args(hint)[1])[0])
    return Cells(write(f"inttoptr i64 {name} to ptr"), dtype, *limits_of(dtype), None)
