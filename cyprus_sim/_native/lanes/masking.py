"""Which lanes are running the code at hand, and which have failed."""

from dataclasses import dataclass
from typing import Self

from cyprus_sim._native.lanes import arithmetic as arith
from cyprus_sim._native.lanes.listing import current, intrinsic, typed_mask, write, write_number
from cyprus_sim._native.lanes.values import Number, Scalar, varies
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
        lanes = arith.bit_or(failed(), arith.bit_and(self.mask(), condition))
        current().lines.append(f"store {typed_mask(lanes)}, ptr {failures_address()}")
        current().checks += 1  # and no effect: a second, equal check would change nothing


def failures_address() -> str:
    """Where a kernel keeps its mask of the lanes that have raised."""
    return "%failed" if lane_count() > 1 else "%one_failed"


def failed() -> Number:
    lanes = current().new_register(Number(bool, True))
    current().lines.append(f"{lanes.name} = load {lanes.type}, ptr {failures_address()}")
    return lanes


def in_any_lane(condition: Scalar) -> Scalar:
    if not varies(condition):
        return condition
    instruction = intrinsic("vector.reduce.or", (condition.type, condition.name), result="i1")
    return write_number(instruction, Number(bool, False))


def count_lanes(condition: Number) -> Scalar:
    bits = f"i{lane_count()}"
    flags = write(f"bitcast {condition.type} {condition.name} to {bits}")
    return arith.integer(intrinsic("ctpop", (bits, flags)), lane_count(), False, 0, lane_count())
