"""Running a function on symbols, block by block, with each call written out in its place."""

import contextlib
import functools
from dataclasses import dataclass
from types import FunctionType
from typing import Any

import numba
from numba.core import ir

from cyprus_sim._native.lanes import arithmetic as arith
from cyprus_sim._native.lanes import library, sequences
from cyprus_sim._native.lanes.branches import Way, Ways, add_ways, rejoined, skipped_when_idle
from cyprus_sim._native.lanes.flow import RESULT, RETURN, Flow, flow_of, is_raise
from cyprus_sim._native.lanes.iterables import Indexed, Walk, Zip
from cyprus_sim._native.lanes.listing import current
from cyprus_sim._native.lanes.loops import looking_for_signals, run_loop
from cyprus_sim._native.lanes.masking import Active
from cyprus_sim._native.lanes.objects import Objects, bound, signature_of
from cyprus_sim._native.lanes.single_lanes import for_each_lane
from cyprus_sim._native.lanes.values import Cursor, ListItems, NotInLanesError, Value, identity, serials_in
from cyprus_sim._native.processor import lane_count
from cyprus_sim._native.reductions import with_plain_loops
from cyprus_sim._native.structs import is_method

_MOST_LINES = 60_000  # LLVM would take minutes
_MOST_BLOCKS = 20_000  # of the user's, each counted as often as it is traced
_MOST_NESTED_CALLS = 24


class _AlwaysRaisesError(Exception):
    """No lane returns from a call."""


@dataclass(frozen=True)
class _Routine:
    function: FunctionType
    flow: Flow
    is_ours: bool


class Tracer(Objects):
    """Writes the code of functions into the current listing."""

    def __init__(self, active: Active) -> None:
        self.active = active
        self._calls: list[_Routine] = []
        self._routines: dict[object, _Routine] = {}
        self._blocks = 0
        self._unbounded_loops = 0  # how many of the user's `while` and `range` loops have been written

    @property
    def is_ours(self) -> bool:  # type: ignore[override]
        return self._calls[-1].is_ours

    @property
    def is_checked(self) -> bool:  # type: ignore[override]
        return not self.is_ours or bool(numba.config.BOUNDSCHECK)

    def trace(self, function: FunctionType, *arguments: Value) -> None:
        """Writes a kernel's whole body."""
        try:
            self.inline(function, *arguments)
        except _AlwaysRaisesError:
            self.active.fail_where(True)

    def inline(self, function: FunctionType, /, *arguments: Value, **keywords: Value) -> Value:
        """A call that was already made with the same values, for these lanes or more, is not made again."""
        listing, routine = current(), self._routine(function)
        if "_is_lane_by_lane" in vars(function) and lane_count() > 1:
            write = functools.partial(self._write_call, routine, keywords=keywords)
            return for_each_lane(self.active, write, *arguments)
        given = arguments, tuple(keywords.items())
        key = id(routine), identity(given)
        for active in self.active.ancestry():
            if known := listing.recall((key, active)):
                return known[0]
        if listing.can_hoist(serials_in(given)) and self._is_worth_hoisting(routine):
            with listing.hoisted() as preheader:
                start, before = listing.mark(), (listing.effects, listing.checks)
                loops, follows_a_check = self._unbounded_loops, listing.checks > preheader.checks
                with contextlib.suppress(_AlwaysRaisesError):
                    result = self._write_call(routine, preheader.active, arguments, keywords)
                    may_hang = follows_a_check and self._unbounded_loops > loops  # in a lane that raises
                    if (listing.effects, listing.checks) == before and not may_hang:
                        listing.known[key, preheader.active] = result, given
                        return result
                listing.erase(start)
        effects = listing.effects
        result = self._write_call(routine, self.active, arguments, keywords)
        if listing.effects == effects:
            listing.known[key, self.active] = result, given  # which keeps each `id` in the key in use
        return result

    def _is_worth_hoisting(self, routine: _Routine) -> bool:
        """A user's function may loop for ever in the lanes that an `if` keeps out of it."""
        preheader, caller = current().preheader, self._calls[-1]
        if is_method(caller.function) and caller.flow.raises:
            return False  # its calls count on an index that it has checked
        runs_in_every_turn = preheader is not None and self.active.among is preheader.active
        return len(routine.flow.blocks) > 1 and (routine.is_ours or runs_in_every_turn)

    def _write_call(
        self, routine: _Routine, active: Active, arguments: tuple[Value, ...], keywords: dict[str, Value]
    ) -> Value:
        if any(call is routine for call in self._calls) or len(self._calls) > _MOST_NESTED_CALLS:
            raise NotInLanesError("is recursive")
        variables, caller = bound(routine.function, arguments, keywords), self.active
        self._calls.append(routine)
        try:
            for name, parameter in signature_of(routine.function).parameters.items():
                if name not in variables:
                    variables[name] = self.constant(parameter.default)
            given = {f"${name}": value for name, value in variables.items()}
            ways = self._region(routine.flow.start, Way(active, given))
        except NotInLanesError as error:
            if not routine.is_ours:
                _blame(error, routine.function, routine.function.__code__.co_firstlineno)
            raise
        finally:
            self._calls.pop()
            self.active = caller
        if ways.keys() - {RETURN}:
            raise NotInLanesError("jumps into the middle of a loop")
        if not ways:
            raise _AlwaysRaisesError
        return ways[RETURN].variables[RESULT]

    def _routine(self, function: FunctionType) -> _Routine:
        if "_compiled_form" in vars(function) or is_method(function):
            return _our_routine(function)
        if function not in self._routines:
            try:
                self._routines[function] = _Routine(function, flow_of(with_plain_loops(function)), False)
            except NotInLanesError as error:
                _blame(error, function, function.__code__.co_firstlineno)
                raise
        return self._routines[function]

    @property
    def _flow(self) -> Flow:
        return self._calls[-1].flow

    def _region(self, label: int, way: Way) -> Ways:
        """Runs a block, and all that can be reached only through it. Gives the ways that leave them."""
        if loop := self._flow.loops.get(label):
            return self._follow(rejoined(self._loop(label, way), way.active), loop.followers, way.active)
        return self._turn(label, way)

    def _turn(self, label: int, way: Way) -> Ways:
        """Like `_region`, but a loop that starts here turns once."""
        return self._follow(self._block(label, way), self._flow.followers[label], way.active)

    def _follow(self, ways: Ways, labels: list[int], active: Active) -> Ways:
        for label in labels:
            if label in ways:
                ways = rejoined(ways, active)
                way = ways.pop(label)
                run = functools.partial(self._region, label, way)
                add_ways(ways, skipped_when_idle(way.active, active, run))
        return rejoined(ways, active)

    def _loop(self, header: int, entry: Way) -> Ways:
        loop, turn = self._flow.loops[header], functools.partial(self._turn, header)
        source = entry.variables[loop.cursor].source if loop.cursor else None
        if not (source and source.is_unrolled):
            if not (self.is_ours or isinstance(source, Walk | Indexed)):
                self._unbounded_loops += 1
                if not (source and source.is_short):
                    turn = functools.partial(looking_for_signals, turn)
            return run_loop(header, entry, loop.assigned & self._flow.live[header], turn)
        ways = {header: entry}
        while header in ways:
            way = ways.pop(header)
            add_ways(ways, skipped_when_idle(way.active, entry.active, functools.partial(turn, way)))
        return ways

    def _block(self, label: int, way: Way) -> Ways:
        self._blocks += not self.is_ours
        if len(current().lines) > _MOST_LINES or self._blocks > _MOST_BLOCKS:
            raise NotInLanesError("is too long")
        *statements, jump = self._flow.blocks[label]
        self.active, variables = way.active, dict(way.variables)
        if is_raise(jump):
            self.active.fail_where(True)
            return {}
        for statement in statements:
            try:
                self._run(statement, variables)
            except _AlwaysRaisesError:
                return {}
            except NotInLanesError as error:
                if not self.is_ours:
                    _blame(error, self._calls[-1].function, statement.loc.line)
                raise
            except Exception as error:
                if self.is_ours:
                    raise
                refusal = NotInLanesError(f"does what the lanes cannot follow ({type(error).__name__})")
                _blame(refusal, self._calls[-1].function, statement.loc.line)
                raise refusal from error
        if isinstance(jump, ir.Return):
            return {RETURN: Way(way.active, {RESULT: _read(variables, jump.value)})}
        if isinstance(jump, ir.Jump):
            conditions = {jump.target: True}
        else:
            condition = self.truth(variables[jump.cond.name])
            conditions = {jump.truebr: condition, jump.falsebr: arith.logical_not(condition)}
        return {
            target: Way(way.active.where(condition), _only(self._flow.live[target], variables))
            for target, condition in conditions.items()
            if condition is not False
        }

    def _run(self, statement: Any, variables: dict[str, Value]) -> None:
        read = functools.partial(_read, variables)
        if isinstance(statement, ir.Assign):
            value = variables[statement.target.name] = self._evaluate(statement.value, variables)
            if isinstance(value, Zip) and not self._is_read_once(statement.target):
                raise NotInLanesError("gives a name to a zip or an enumerate, which a loop uses up")
        elif isinstance(statement, ir.SetAttr):
            self.set_attribute(read(statement.target), statement.attr, read(statement.value))
        elif isinstance(statement, ir.SetItem):
            self.set_item(read(statement.target), read(statement.index), read(statement.value))
        elif not isinstance(statement, ir.Del):
            raise NotInLanesError("has a statement other than an assignment, if, for, while, return or raise")

    def _is_read_once(self, variable: Any) -> bool:
        """So are Numba's temporaries, and what `sum` and its like loop over."""
        is_ours = self.is_ours or self._calls[-1].function.__code__.co_filename == library.__file__
        return is_ours or variable.is_temp or variable.name == "_items"

    def _evaluate(self, expression: Any, variables: dict[str, Value]) -> Value:
        read = functools.partial(_read, variables)
        if isinstance(expression, ir.Var):
            return read(expression)
        if isinstance(expression, ir.Arg):
            return variables[f"${expression.name}"]
        if isinstance(expression, ir.Const | ir.Global | ir.FreeVar):
            return self.constant(expression.value)
        match getattr(expression, "op", None):
            case "binop":
                return self.binary(expression.fn, read(expression.lhs), read(expression.rhs))
            case "inplace_binop":
                return self.binary(expression.immutable_fn, read(expression.lhs), read(expression.rhs))
            case "unary":
                return self.unary(expression.fn, read(expression.value))
            case "call" if not (expression.vararg or expression.varkwarg):
                keywords = {name: read(value) for name, value in expression.kws}
                return self.call(read(expression.func), *map(read, expression.args), **keywords)
            case "getattr":
                return self.attribute(read(expression.value), expression.attr)
            case "getitem":
                return self.item(read(expression.value), read(expression.index))
            case "static_getitem":
                return self.item(read(expression.value), expression.index)
            case "build_tuple":
                return tuple(map(read, expression.items))
            case "build_list":
                return ListItems(map(read, expression.items))
            case "build_set" if all(type(read(item)) in (int, str) for item in expression.items):
                return frozenset(map(read, expression.items))
            case "exhaust_iter" if _unpacks(read(expression.value), expression.count):
                return read(expression.value)
            case "cast" | "pair_second":
                return read(expression.value)
            case "getiter":
                source = self.source(read(expression.value))
                return Cursor(source, source.start())
            case "iternext":
                cursor = read(expression.value)
                return cursor.source.has_more(cursor.state)
            case "take_item":
                cursor = read(expression.value)
                item, state = cursor.source.take(cursor.state)
                variables[expression.value.name] = Cursor(cursor.source, state)
                return item
            case "null":
                return None
        raise NotInLanesError("builds a list, a set, a dict or a function, or unpacks what is no tuple")


@functools.cache
def _our_routine(function: FunctionType) -> _Routine:
    return _Routine(function, flow_of(function), True)


def _read(variables: dict[str, Value], variable: Any) -> Value:
    if variable.name not in variables:
        raise NotInLanesError(f"may read {variable.unversioned_name} before it is set")
    return variables[variable.name]


def _only(names: set[str], variables: dict[str, Value]) -> dict[str, Value]:
    return {name: value for name, value in variables.items() if name in names}


def _unpacks(value: Value, count: int) -> bool:
    return sequences.is_sequence(value) and sequences.length(value) == count


def _blame(error: NotInLanesError, function: FunctionType, line: int) -> None:
    """The innermost line of the user's own code is the one in the way."""
    file = function.__code__.co_filename
    if error.file is None and file not in ("<bot>", library.__file__):
        error.file, error.line = file, line
