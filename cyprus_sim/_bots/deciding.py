"""The code that a bot's function is compiled into, as `ask`. It sets `move` where `seat` is to play."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cyprus_sim._engine.deciders import IN_PLACE, LISTED, ONE_BY_ONE, Decider
from cyprus_sim._engine.masks import decode, encode
from cyprus_sim._engine.moves import next_move
from cyprus_sim._engine.table import LAYOUT, Numbers, Table, Tables, public_part
from cyprus_sim._engine.view.view import view_from
from cyprus_sim._native import arrays
from cyprus_sim._native.jit import inline, one_compiler_at_a_time
from cyprus_sim._native.lanes.kernels import Kernel
from cyprus_sim._native.lanes.values import NotInLanesError
from cyprus_sim._native.machine import anywhere, at, pick
from cyprus_sim._native.outline import Outline
from cyprus_sim._native.translation import Obstacle, compile_loop

ask: Any = None

_CHANGING = ("move", "random_place")
_MOST_RECENT = 64
_MOST_COST_IN_PLACE = 600  # above it, idle lanes cost more than listing the tables does
_ONE_BY_ONE_ARGUMENTS = (Tables(1), np.zeros(0, np.uint32), 0, np.zeros(0), 0, np.zeros(0, np.int64))


@inline
def parameter(parameters: Any, first: int, place: int) -> float:
    """One of those that start at `first`. Mostly all lanes have the same, which one load then serves."""
    return float(parameters[first + place] if anywhere(first != 0) else parameters[place])


@inline
def _first_parameter(table: Table, seat: int, step: int) -> int:
    return step * at(table.entrant, seat) if step else 0


@inline
def pick_move(table: Table, ask: Any, seat: int, parameters: NDArray[np.float64], step: int) -> None:
    table.move = encode(ask(view_from(table, seat), parameters, _first_parameter(table, seat, step)))


@inline
def pick_move_if_asked(
    table: Table, ask: Any, seat: int, parameters: NDArray[np.float64], entrant: int
) -> None:
    if table.asked == 1 + entrant:
        pick_move(table, ask, seat, parameters, 0)


@inline
def score_moves(table: Table, ask: Any, seat: int, parameters: NDArray[np.float64], step: int) -> None:
    """From the first move, which the engine has offered. Of equal scores, the first wins."""
    view, first = view_from(table, seat), _first_parameter(table, seat, step)
    best = move = table.move
    best_score, left = -math.inf, table.choices
    while True:
        score = 1.0 * ask(view, decode(move), parameters, first)
        if score != score:
            raise ValueError
        is_better = score > best_score
        best, best_score = pick(is_better, move, best), pick(is_better, score, best_score)
        if left <= 1:
            break
        move, left = next_move(public_part(table), view._held, move), max(left - 1, 0)
    table.move = best


def pick_one_by_one(
    tables: Tables, numbers: Numbers, seat: int, parameters: Any, step: int, failing: Any
) -> None:
    for place in range(len(numbers)):
        failing[0] = numbers[place]
        pick_move(tables[numbers[place]], ask, seat, parameters, step)


def score_one_by_one(
    tables: Tables, numbers: Numbers, seat: int, parameters: Any, step: int, failing: Any
) -> None:
    for place in range(len(numbers)):
        failing[0] = numbers[place]
        score_moves(tables[numbers[place]], ask, seat, parameters, step)


@dataclass(frozen=True)
class Compiled:
    """The decider's address is good for as long as this is kept."""

    decider: Decider
    obstacle: Obstacle | None = None  # what keeps it from a faster manner
    owner: object = None  # of the machine code
    unknown: Sequence[object] = ()  # objects that it was compiled with, and that are known by their `id`s
    pointed_at: Sequence[tuple[arrays.Array, int]] = ()  # arrays that it reads in place, with their checksums

    @property
    def holds_data(self) -> bool:
        return bool(self.unknown or self.pointed_at)

    def serves(self, outline: Outline) -> bool:
        has_the_objects = not self.owner or list(map(id, self.unknown)) == list(map(id, outline.unknown))
        return has_the_objects and all(arrays.checksum(array) == mark for array, mark in self.pointed_at)


_recent: dict[object, Compiled] = {}  # the oldest first


def compile_decider(function: Callable[..., Any], scores: bool, outline: Outline) -> Compiled:
    """The fastest decider that a function allows. Of those that hold a user's data, only the last is kept."""
    key = outline.fingerprint, *((code.co_filename, code.co_firstlineno) for code in outline.codes)
    with one_compiler_at_a_time:
        compiled = _recent.pop(key, None)
        if compiled is None or not compiled.serves(outline):
            compiled = _compile(function, scores, outline)
        for place, (older_key, older) in enumerate(reversed(list(_recent.items())), 1):
            if place >= _MOST_RECENT or (older.holds_data and compiled.holds_data):
                del _recent[older_key]
        _recent[key] = compiled
    return compiled


def _compile(function: Any, scores: bool, outline: Outline) -> Compiled:
    fewest_moves = 2 if scores else 1
    try:
        kernel = kernel_for(function, scores, outline)
        decider = Decider(LISTED if kernel.is_listed else IN_PLACE, kernel.address(), fewest_moves)
        return Compiled(decider, None, kernel.machine_code, outline.unknown)
    except NotInLanesError as error:
        in_the_way = Obstacle(str(error), error.file, error.line)
    one_by_one = score_one_by_one if scores else pick_one_by_one
    loop = compile_loop(one_by_one, function, outline, _ONE_BY_ONE_ARGUMENTS)
    if isinstance(loop, Obstacle):
        return Compiled(Decider(), loop)
    pointed_at = [(array, arrays.checksum(array)) for array in loop.pointed_at]
    decider = Decider(ONE_BY_ONE, loop.address, fewest_moves)
    return Compiled(decider, in_the_way, loop, outline.unknown, pointed_at)


def kernel_for(function: Any, scores: bool, outline: Outline) -> Kernel:
    mark = outline.fingerprint if outline.is_complete else None
    listed = Kernel(score_moves if scores else pick_move, LAYOUT, _CHANGING, True, [function], mark)
    if scores or listed.is_on_disk():
        return listed
    in_place = Kernel(pick_move_if_asked, LAYOUT, _CHANGING, False, [function], mark)
    return in_place if in_place.is_on_disk() or in_place.source()[1] <= _MOST_COST_IN_PLACE else listed
