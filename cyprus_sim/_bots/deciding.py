"""The code that a bot's function is compiled into, as `ask`. It sets `move` where `seat` is to play."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cyprus_sim._engine.deciders import IN_PLACE, LISTED, ONE_BY_ONE, Decider
from cyprus_sim._engine.masks import decode, encode
from cyprus_sim._engine.moves import next_move
from cyprus_sim._engine.table import LAYOUT, Numbers, Table, Tables, public_part
from cyprus_sim._engine.view.view import view_from
from cyprus_sim._native.jit import inline
from cyprus_sim._native.lanes.kernels import Kernel
from cyprus_sim._native.lanes.values import NotInLanesError
from cyprus_sim._native.machine import anywhere, at, pick
from cyprus_sim._native.outline import Outline
from cyprus_sim._native.translation import Obstacle, compile_loop

ask: Any = None

_CHANGING = ("move", "random_place")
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


_compiled: dict[object, tuple[Decider, Obstacle | None, Kernel | None]] = {}  # a kernel owns its code


def compile_decider(
    function: Callable[..., Any], scores: bool, outline: Outline
) -> tuple[Decider, Obstacle | None]:
    """The fastest decider that a function allows, and what keeps it from a faster one."""
    if outline.identity not in _compiled:
        _compiled[outline.identity] = _compile(function, scores, outline)
    return _compiled[outline.identity][:2]


def _compile(function: Any, scores: bool, outline: Outline) -> tuple[Decider, Obstacle | None, Kernel | None]:
    fewest_moves = 2 if scores else 1
    try:
        kernel = kernel_for(function, scores, outline)
        return Decider(LISTED if kernel.is_listed else IN_PLACE, kernel.address(), fewest_moves), None, kernel
    except NotInLanesError as error:
        in_the_way = Obstacle(str(error), error.file, error.line)
    loop = score_one_by_one if scores else pick_one_by_one
    address = compile_loop(loop, function, outline, _ONE_BY_ONE_ARGUMENTS)
    if isinstance(address, Obstacle):
        return Decider(), address, None
    return Decider(ONE_BY_ONE, address, fewest_moves), in_the_way, None


def kernel_for(function: Any, scores: bool, outline: Outline) -> Kernel:
    mark = outline.fingerprint if outline.is_complete else None
    listed = Kernel(score_moves if scores else pick_move, LAYOUT, _CHANGING, True, [function], mark)
    if scores or listed.is_on_disk():
        return listed
    in_place = Kernel(pick_move_if_asked, LAYOUT, _CHANGING, False, [function], mark)
    return in_place if in_place.is_on_disk() or in_place.source()[1] <= _MOST_COST_IN_PLACE else listed
