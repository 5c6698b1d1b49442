"""Jumps in lanes: every way that some lane takes is run, and the variables are blended where ways meet."""

from collections.abc import Callable
from typing import NamedTuple, TypeAlias

from cyprus_sim._native.lanes import arithmetic as arith
from cyprus_sim._native.lanes.listing import current, operand_like
from cyprus_sim._native.lanes.masking import Active, in_any_lane
from cyprus_sim._native.lanes.values import Number, Scalar, Text, Value, kind_of, map_numbers, varies

# The cost of code that is worth a jump round it. A jump on what the lanes hold is often guessed wrong.
_WORTH_A_UNIFORM_JUMP, _WORTH_A_VARYING_JUMP = 3, 30


class Way(NamedTuple):
    """Some lanes on their way to a block, and their variables."""

    active: Active
    variables: dict[str, Value]


Ways: TypeAlias = dict[int, Way]  # by the label of the block


def as_text(value: Value) -> Value:
    """A constant text as a `Text`, which can differ between lanes. Any other value stays as it is."""
    texts = current().texts
    return Text(texts.setdefault(value, len(texts))) if isinstance(value, str) else value


def zeros_like(value: Value) -> Value:
    """What a variable holds before it is set, as in Numba."""
    return map_numbers(lambda number: kind_of(number)(0), value)


def blend(condition: Scalar, if_true: Value, if_false: Value) -> Value:
    if if_true is if_false:
        return if_true
    return map_numbers(lambda a, b: arith.select(condition, a, b), as_text(if_true), as_text(if_false))


def add_ways(ways: Ways, more: Ways) -> None:
    for label, way in more.items():
        ways[label] = _joined(ways[label], way) if label in ways else way


def _joined(one: Way, other: Way) -> Way:
    common = one.active.common(other.active)
    if varies(one.active.within(common)):
        one, other = other, one  # a uniform condition keeps uniform values so
    is_one, is_other = one.active.within(common), other.active.within(common)
    variables = {}
    for name in one.variables | other.variables:
        first = one.variables[name] if name in one.variables else zeros_like(other.variables[name])
        second = other.variables[name] if name in other.variables else zeros_like(first)
        variables[name] = blend(is_one, first, second)
    return Way(common.where(arith.bit_or(is_one, is_other)), variables)


def rejoined(ways: Ways, active: Active) -> Ways:
    """Where only one way leads on, all of `active` take it, except lanes that have failed."""
    if len(ways) != 1:
        return ways
    return {label: Way(active, way.variables) for label, way in ways.items()}


def skipped_when_idle(active: Active, outer: Active, run: Callable[[], Ways]) -> Ways:
    """Runs code for the lanes `active`. If it is long, it is jumped over whenever there are none."""
    condition = active.within(outer)
    if condition is True:
        return run()
    listing = current()
    is_needed = in_any_lane(active.mask()) if varies(condition) else condition
    start = listing.mark()
    with listing.hoisting(varies(condition)):
        ways = run()
    if listing.cost - start.cost < (_WORTH_A_VARYING_JUMP if varies(condition) else _WORTH_A_UNIFORM_JUMP):
        return ways
    conditions = {label: way.active.within(active) for label, way in ways.items()}
    before, inside, end, after = listing.new_labels(4)
    jump = f"br i1 {operand_like(is_needed, Number(bool, False))}, label %{inside}, label %{after}"
    listing.lines[start.lines : start.lines] = [f"br label %{before}", f"{before}:", jump, f"{inside}:"]
    listing.lines += [f"br label %{end}", f"{end}:", f"br label %{after}", f"{after}:"]
    listing.forget(start)
    exported: dict[Number, Number] = {}

    def export(number: Scalar) -> Scalar:
        """After a jump, any value within its bounds will do, since no lane reads it."""
        if listing.is_older(number, start):
            return number
        if number not in exported:
            phi = exported[number] = listing.new_register(number)
            idle = operand_like(idle_value(number), number)
            listing.lines.append(f"{phi.name} = phi {phi.type} [{idle}, %{before}], [{number.name}, %{end}]")
        return exported[number]

    return {
        label: Way(active.where(export(conditions[label])), map_variables(export, way.variables))
        for label, way in ways.items()
    }


def idle_value(number: Number) -> int:
    return min(max(0, number.low), number.high)


def map_variables(change: Callable[[Scalar], Scalar], variables: dict[str, Value]) -> dict[str, Value]:
    return {name: map_numbers(change, value) for name, value in variables.items()}
