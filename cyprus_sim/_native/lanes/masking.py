"""Which lanes are running the code at hand, and which have failed."""

from dataclasses import dataclass
from typing import Self

from cyprus_sim._native.lanes import arithmetic as arith
from cyprus_sim._native.lanes.listing import call, current, operand, overloaded, write, write_number
from cyprus_sim._native.lanes.values import Number, Scalar, varies, vector_of
from cyprus_sim._native.processor import lane_count


@dataclass(frozen=True, eq=False)
class Active:
    """Those of the lanes `among` in which `condition` holds."""

    condition: Scalar
    among: Self | None = None

    def where(self, condition: Scalar) -> "Active":
        return self if condition is True else Active(condition, self)

    def within(self, outer: "Active | None") -> Scalar:
        """What holds here besides all that holds in `outer`. Beyond `outer` it means nothing."""
        if self is outer:
            return True
        return arith.bit_and(self.among.within(outer) if self.among else True, self.condition)

    def mask(self) -> Scalar:
        return self.within(None)

    def ancestry(self) -> list["Active"]:
        """This, and ever wider sets of lanes."""
        return [self, *(self.among.ancestry() if self.among else ())]

    def common(self, other: "Active") -> "Active":
        wider = other.ancestry()
        return next(active for active in self.ancestry() if active in wider)

    def fail_where(self, condition: Scalar) -> None:
        """Notes that lanes raise. They run on, with meaningless values, but stay in no loop."""
        if condition is False:
            return
        listing, effects = current(), current().effects
        lanes = arith.bit_or(failed(), arith.bit_and(self.mask(), condition))
        listing.lines.append(
            f"store {vector_of('i1')} {operand(lanes, bool, 1, True)}, ptr {failures_address()}"
        )
        listing.checks += 1
        listing.effects = effects  # a second, equal check would change nothing


def failures_address() -> str:
    """Where a kernel keeps its mask of the lanes that have raised."""
    return "%failed" if lane_count() > 1 else "%one_failed"


def failed() -> Number:
    return write_number(
        f"load {vector_of('i1')}, ptr {failures_address()}", Number(bool, True), 0, is_shared=False
    )


def in_any_lane(condition: Scalar) -> Scalar:
    if not varies(condition):
        return condition
    instruction = call(overloaded("vector.reduce.or", condition.type), "i1", (condition.type, condition.name))
    return write_number(instruction, Number(bool, False))


def count_lanes(condition: Number) -> Scalar:
    bits = f"i{lane_count()}"
    flags = write(f"bitcast {condition.type} {condition.name} to {bits}")
    return arith.integer(
        call(f"llvm.ctpop.{bits}", bits, (bits, flags)), lane_count(), False, 0, lane_count()
    )
