"""Loops in lanes: a loop turns while any lane is in it, and each lane keeps the values that it left with."""

from collections.abc import Callable
from dataclasses import replace
from typing import TypeAlias

from cyprus_sim._native.interrupts import IS_INTERRUPTED, TURNS_BETWEEN_LOOKS
from cyprus_sim._native.lanes import arithmetic as arith
from cyprus_sim._native.lanes import values
from cyprus_sim._native.lanes.branches import Way, Ways, as_text, idle_value, map_variables, zeros_like
from cyprus_sim._native.lanes.listing import Mark, Preheader, current, operand_like
from cyprus_sim._native.lanes.masking import Active, failed, in_any_lane
from cyprus_sim._native.lanes.values import Cursor, Number, Scalar, Value, map_numbers, varies

Turn: TypeAlias = Callable[[Way], Ways]  # writes the loop's body once

_LOOP_COST = 100
_SMALLEST_TOP = 2**15


def run_loop(header: int, entry: Way, carried: set[str], turn: Turn) -> Ways:
    """The ways out of a loop."""
    listing = current()
    if listing.preheader:
        return _fitted_loop(header, entry, carried, turn)
    place = len(listing.lines)
    known = dict(listing.known)
    listing.preheader = Preheader(listing.serial + 1, known, active=entry.active, checks=listing.checks)
    try:
        return _fitted_loop(header, entry, carried, turn)
    finally:
        listing.lines[place:place], listing.preheader = listing.preheader.lines, None


def looking_for_signals(turn: Turn, way: Way) -> Ways:
    """A turn of a loop that may never end. It changes no value, so it counts as no effect."""
    listing = current()
    look, leave, go_on = listing.new_labels(3)
    listing.declarations["is_interrupted"] = IS_INTERRUPTED
    listing.lines += [
        f"%{look}.before = load i32, ptr %turns",
        f"%{look}.turns = add i32 %{look}.before, 1",
        f"store i32 %{look}.turns, ptr %turns",
        f"%{look}.since = and i32 %{look}.turns, {TURNS_BETWEEN_LOOKS - 1}",
        f"%{look}.is_due = icmp eq i32 %{look}.since, 0",
        f"br i1 %{look}.is_due, label %{look}, label %{go_on}",
        f"{look}:",
        f"%{look}.ends = call i1 @is_interrupted()",
        f"br i1 %{look}.ends, label %{leave}, label %{go_on}",
        f"{leave}:",
        "ret i64 0",
        f"{go_on}:",
    ]
    return turn(way)


def _fitted_loop(header: int, entry: Way, carried: set[str], turn: Turn) -> Ways:
    """Writes the body again, with wider variables, until they hold all values."""
    listing = current()
    entry = _with_every_variable(header, entry, carried, turn)
    first = {name: as_text(entry.variables[name]) for name in sorted(carried & entry.variables.keys())}
    shapes = {name: _first_guess(value) for name, value in first.items()}
    while True:
        start = listing.mark()
        writer = _LoopWriter(entry.active)
        variables = map_variables(listing.new_register, shapes)
        ways = turn(Way(writer.active, entry.variables | variables))
        back = ways.pop(header, None) or Way(writer.active.where(False), variables)
        if late := _first_set(carried, entry, back):
            listing.erase(start)
            return _fitted_loop(header, Way(entry.active, entry.variables | late), carried, turn)
        last = {name: as_text(back.variables.get(name, variables[name])) for name in shapes}
        wider = {name: map_numbers(_widened, shapes[name], last[name]) for name in shapes}
        if wider == shapes:
            for name in shapes:
                map_numbers(writer.carry, variables[name], first[name], last[name])
            return writer.close(start, back.active, ways)
        listing.erase(start)
        shapes = wider


def _with_every_variable(header: int, entry: Way, carried: set[str], turn: Turn) -> Way:
    """A trial turn finds the types of the variables that the first turn sets."""
    if carried <= entry.variables.keys():
        return entry
    start = current().mark()
    with current().hoisting(False):
        back = turn(entry).get(header, entry)
    current().erase(start)
    return Way(entry.active, entry.variables | _first_set(carried, entry, back))


def _first_set(carried: set[str], entry: Way, back: Way) -> dict[str, Value]:
    """Zeros for the carried variables that have a value after a turn, and none before the loop."""
    names = (carried - entry.variables.keys()) & back.variables.keys()
    return {name: zeros_like(as_text(back.variables[name])) for name in sorted(names)}


def _first_guess(value: Value) -> Value:
    """Only a cursor is hoped to stay uniform."""

    def guess(number: Scalar) -> Number:
        shape = arith.either(number, number)  # its type and bounds, also for a constant
        return _rounded_up(replace(shape, varies=shape.varies or not isinstance(value, Cursor)))

    return map_numbers(guess, value)


def _rounded_up(shape: Number) -> Number:
    if shape.kind is not int:
        return Number(shape.kind, shape.varies)
    top = max(1 << max(shape.high, ~shape.low).bit_length(), _SMALLEST_TOP)
    return replace(shape, low=-top if shape.low < 0 else 0, high=top - 1)


def _widened(shape: Number, value: Scalar) -> Number:
    """An int that outgrows its bounds is taken to grow without end."""
    wider = _rounded_up(arith.either(shape, value))
    has_grown = shape.kind is wider.kind is int and wider.high > shape.high
    return replace(wider, low=values.LOWEST, high=values.HIGHEST) if has_grown else wider


class _LoopWriter:
    def __init__(self, outer: Active) -> None:
        self._listing, self._outer = current(), outer
        self._before, self._head, self._end, self._after = self._listing.new_labels(4)
        self._staying = self._listing.new_register(Number(bool, True))
        self.active = outer.where(self._staying)
        self._carried: list[tuple[Number, Scalar, Scalar]] = []

    def carry(self, register: Number, first: Scalar, following: Scalar) -> Number:
        """The register holds `first` in the first turn, and then `following` of the turn before."""
        self._carried.append((register, first, following))
        return register

    def close(self, start: Mark, back: Active, exits: Ways) -> Ways:
        listing, goes_on = self._listing, back.within(self.active)
        if varies(goes_on, *(way.active.within(self.active) for way in exits.values())):
            exits = {label: self._as_each_lane_left(start, way) for label, way in exits.items()}
            staying = again = arith.bit_and(self._staying, goes_on)
        else:
            exits = {label: self._as_all_left(way) for label, way in exits.items()}
            staying, again = self._staying, goes_on
        if varies(again) or listing.checks:
            again = arith.bit_and(self._outer.mask(), again)
        if listing.checks:
            staying = again = arith.bit_and(again, arith.logical_not(failed()))
        self.carry(self._staying, True, staying)
        self._write_jumps(start, operand_like(in_any_lane(again), Number(bool, False)))
        listing.cost += _LOOP_COST
        return exits

    def _as_all_left(self, way: Way) -> Way:
        return Way(self._outer.where(way.active.within(self.active)), way.variables)

    def _as_each_lane_left(self, start: Mark, way: Way) -> Way:
        leaves = way.active.within(self._outer)

        def kept(number: Scalar) -> Scalar:
            if self._listing.is_older(number, start):
                return number
            register = self._listing.new_register(replace(number, varies=True))
            following = arith.select(leaves, number, register)
            self.carry(register, idle_value(register), following)
            return following

        has_left = self._listing.new_register(Number(bool, True))
        has_now_left = arith.bit_or(has_left, leaves)
        self.carry(has_left, False, has_now_left)
        return Way(self._outer.where(has_now_left), map_variables(kept, way.variables))

    def _write_jumps(self, start: Mark, again: str) -> None:
        """Puts the loop's head before its body, which is already written, and its end after it."""
        listing = self._listing
        lasts = [operand_like(following, register) for register, _, following in self._carried]
        body = listing.lines[start.lines :]
        del listing.lines[start.lines :]
        listing.forget(start)
        firsts = [operand_like(first, register) for register, first, _ in self._carried]
        listing.lines += [f"br label %{self._before}", f"{self._before}:", f"br label %{self._head}"]
        listing.lines.append(f"{self._head}:")
        for (register, _, _), first, last in zip(self._carried, firsts, lasts, strict=True):
            sources = f"[{first}, %{self._before}], [{last}, %{self._end}]"
            listing.lines.append(f"{register.name} = phi {register.type} {sources}")
        listing.lines += [*body, f"br label %{self._end}", f"{self._end}:"]
        listing.lines += [f"br i1 {again}, label %{self._head}, label %{self._after}", f"{self._after}:"]
