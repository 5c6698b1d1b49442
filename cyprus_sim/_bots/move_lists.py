"""The legal moves at many tables as one flat list, and a scoring function's score of each."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from cyprus_sim._engine.masks import NO_MOVE, decode
from cyprus_sim._engine.moves import count_moves, first_move, next_move
from cyprus_sim._engine.table import LAYOUT, Numbers, Tables, public_part
from cyprus_sim._engine.view.view import view_from
from cyprus_sim._game.tiles import Move
from cyprus_sim._native.jit import inline, kernel
from cyprus_sim._native.lanes.kernels import Kernel
from cyprus_sim._native.machine import at, ix
from cyprus_sim._native.outline import outline


class MoveList(NamedTuple):
    """The move `codes[i]` is legal at the table `numbers[i]`."""

    numbers: Numbers
    codes: NDArray[np.int16]

    def at(self, places: NDArray[Any]) -> "MoveList":
        return MoveList(self.numbers[places], self.codes[places])


def list_choices(tables: Tables, numbers: Numbers, fewest: int = 2) -> tuple[MoveList, NDArray[np.int64]]:
    """The moves at those tables that have enough, and where each table's start. Sets `move` to the first."""
    counts = np.empty(len(numbers), np.int64)
    _count(tables, numbers, counts)
    numbers, counts = numbers[counts >= fewest], counts[counts >= fewest]
    moves = MoveList(np.repeat(numbers, counts), np.empty(counts.sum(), np.int16))
    _list(tables, numbers, moves.codes)
    return moves, counts.cumsum() - counts


def best_of_each(scores: NDArray[np.float64], starts: NDArray[np.int64]) -> NDArray[np.int64]:
    """The place of each table's highest score. Of equals, the first wins."""
    places = starts.copy()
    _find_best(scores, places)
    return places


def scoring_kernel(ask: Any) -> Kernel:
    """A kernel of `(tables, codes, scores, parameters)`. `ask` is from `with_parameters`."""
    found = outline(ask)
    return Kernel(
        _score, LAYOUT, ["random_place"], True, [ask], found.fingerprint if found.is_complete else None
    )


@inline
def _score(
    table: Any, ask: Any, codes: NDArray[np.int16], scores: NDArray[np.float64], values: NDArray[np.float64]
) -> None:
    score = scores[table.place] = 1.0 * ask(
        view_from(table, table.turn), listed_move(table, codes), values, 0
    )
    if score != score:
        raise ValueError


@inline
def listed_move(table: Any, codes: NDArray[np.int16]) -> Move:
    """In a kernel over a `MoveList`. The mask tells the compiler how small a code is."""
    return decode(codes[table.place] & 1023)


@kernel
def _count(tables: Tables, numbers: Numbers, counts: Any) -> None:
    for place in range(len(numbers)):
        table = tables[numbers[place]]
        public, held = public_part(table), at(table.held, table.turn)
        counts[place] = count_moves(public, held)
        table.move = first_move(public, held)


@kernel
def _list(tables: Tables, numbers: Numbers, codes: Any) -> None:
    listed = 0
    for place in range(len(numbers)):
        table = tables[numbers[place]]
        public, held = public_part(table), at(table.held, table.turn)
        move = first_move(public, held)
        while move != NO_MOVE:
            codes[ix(listed)] = move
            listed += 1
            move = next_move(public, held, move)


@kernel
def _find_best(scores: Any, places: Any) -> None:
    """`places` comes as the start of each table's scores."""
    stop = len(scores)
    for table in range(len(places) - 1, -1, -1):
        start = best = places[table]
        for place in range(start + 1, stop):
            if scores[ix(place)] > scores[ix(best)]:
                best = place
        places[table], stop = best, start
