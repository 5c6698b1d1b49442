"""Many tables on one clock: at each tick the same seat is to play at all of them.

So a seat's tiles are a plain column, and a turn is the same instructions in every lane. A table whose turn is
another's waits for the clock to come round, which happens before its lead and after a bot in Python.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from cyprus_sim._engine import passes
from cyprus_sim._engine.deciders import (
    IN_PLACE,
    IN_PYTHON,
    LISTED,
    ONE_BY_ONE,
    Decider,
    decide_in_place,
    decide_listed,
)
from cyprus_sim._engine.shuffling import deal_tiles
from cyprus_sim._engine.table import AT_REST, DUE, HAS_CHOSEN, TO_CHOOSE, Numbers, Tables, seat_after
from cyprus_sim._native.column_types import address_of_batch
from cyprus_sim._native.jit import inline, kernel, separate
from cyprus_sim._native.lanes.kernels import NONE_FAILED
from cyprus_sim._native.machine import at, ix, low_bit, wide
from cyprus_sim._native.pointers import call_kernel
from cyprus_sim._native.vectors import flags_from

SHIFT = 2048  # tables that play together: few enough for the processor's cache, enough to fill a bot's lanes

_RANKS = 8  # decisions are sorted by their number of moves, up to this many
_MANNER, _ADDRESS, _FEWEST_MOVES = range(3)  # the fields of a `Decider`
_NEVER = 127  # more moves than any table has


def deal_hands(tables: Tables, numbers: Numbers, shuffle: bool) -> None:
    """Starts a hand at each table; without `shuffle`, from the tiles already in place."""
    if shuffle:
        deal_tiles(tables, numbers)
    _set_stage(tables, numbers, DUE)
    passes.begin_hands.run(tables)


def score_hands(tables: Tables, numbers: Numbers, in_matches: bool) -> None:
    """Scores finished hands. Outside matches, every hand is the last."""
    _set_stage(tables, numbers, DUE)
    passes.score_hands.run(tables, int(in_matches))


class _Roster(NamedTuple):
    """The entrants, as arrays. Those with the same compiled code share the list of the first of them."""

    deciders: NDArray[np.int64]  # (entrants, fields of a `Decider`)
    lists: NDArray[np.int64]  # by entrant: whose list its tables join
    steps: NDArray[np.int64]  # by entrant: the `step` of the parameters for its list
    parameters: NDArray[np.float64]  # flat: a row of `width` for each entrant
    width: int
    fewest_listed: int  # moves, with which a table joins a list


class _Lists(NamedTuple):
    numbers: Numbers  # (lists, tables)
    sizes: NDArray[np.int64]

    @classmethod
    def empty(cls, lists: int, longest: int) -> Self:
        return cls(np.empty((lists, longest), np.uint32), np.zeros(lists, np.int64))


def _roster(deciders: Sequence[Decider], values: Sequence[Sequence[float]]) -> _Roster:
    width = max(map(len, values)) + 1
    parameters = np.zeros((len(deciders), width))
    for row, given in zip(parameters, values, strict=True):
        row[: len(given)] = given
    lists = [
        deciders.index(decider) if decider.manner in (LISTED, ONE_BY_ONE) else entrant
        for entrant, decider in enumerate(deciders)
    ]
    steps = [width if lists.count(entrant) > 1 else 0 for entrant in range(len(deciders))]
    fewest = min((decider.fewest_moves for decider in deciders if decider.manner != IN_PLACE), default=_NEVER)
    return _Roster(np.array(deciders), np.array(lists), np.array(steps), parameters.ravel(), width, fewest)


class Clock:
    """Plays at tables whose `entrant` fields index `deciders`, which have the parameters `values`."""

    def __init__(
        self, tables: Tables, deciders: Sequence[Decider], values: Sequence[Sequence[float]]
    ) -> None:
        self._tables, self._roster = tables, _roster(deciders, values)
        self._ranked = _Lists.empty(len(deciders) * _RANKS + 1, min(len(tables), SHIFT))
        self._waiting = _Lists.empty(len(deciders), len(tables))

    def advance(self, numbers: Numbers, have_moved: bool) -> int:
        """Plays on at those tables, until each has ended its hand or awaits a bot in Python.

        With `have_moved`, each table's `move` is already chosen. Returns a table at which a bot raised or
        moved illegally, and which is as it was before that move; or else `NONE_FAILED`.
        """
        tables = self._tables
        _set_stage(tables, numbers, HAS_CHOSEN if have_moved else TO_CHOOSE)
        self._waiting.sizes[:] = 0
        columns = tables["stage"], tables["asked"], tables["choices"]
        failed = _advance(
            tables, passes.tick.address(), *columns, *self._roster, *self._ranked, *self._waiting
        )
        if failed != NONE_FAILED:
            tables["stage"] = tables["asked"] = tables["choices"] = self._ranked.sizes[:] = 0
        return failed

    def waiting_for(self, entrant: int) -> Numbers:
        """The tables that the last `advance` left to an entrant in Python, in order."""
        return np.sort(self._waiting.numbers[entrant, : self._waiting.sizes[entrant]])


@kernel
def _set_stage(tables: Tables, numbers: Numbers, stage: int) -> None:
    for place in range(len(numbers)):
        tables[numbers[place]].stage = stage


@kernel
def _advance(
    tables: Tables,
    tick: int,  # the address of `passes.tick`
    stage: Any,  # this and the next two are columns of the tables
    asked: Any,
    choices: Any,
    deciders: Any,  # from here on, the fields of a `_Roster` and of two `_Lists`
    lists: Any,
    steps: Any,
    parameters: Any,
    width: int,
    fewest_listed: int,
    ranked: Any,  # by entrant and rank, with one list to spare
    rank_sizes: Any,
    waiting: Any,  # by entrant
    waiting_sizes: Any,
) -> int:
    counts_moves = wide(fewest_listed != _NEVER)
    for start in range(0, len(tables), SHIFT):
        stop, seat = min(start + SHIFT, len(tables)), tables[0].players - 1
        while _any_plays(stage, start, stop):
            failed = call_kernel(tick, (address_of_batch(tables), 0, start, stop, seat, counts_moves, 0, 0))
            if failed != NONE_FAILED:
                return failed
            seat = seat_after(tables[0], seat)
            if counts_moves:
                _rank(asked, choices, start, stop, fewest_listed, lists, ranked, rank_sizes)
            for entrant in range(len(deciders)):
                manner, address, step = (
                    deciders[entrant, _MANNER],
                    deciders[entrant, _ADDRESS],
                    steps[entrant],
                )
                count = _line_up(ranked, rank_sizes, entrant, deciders[entrant, _FEWEST_MOVES])
                numbers, own = ranked[-1][:count], parameters[0 if step else entrant * width :]
                if manner == IN_PYTHON:
                    _leave(tables, numbers, waiting[entrant], waiting_sizes, entrant)
                elif manner == IN_PLACE:
                    failed = decide_in_place(address, tables, start, stop, seat, own, entrant)
                elif count:
                    failed = decide_listed(manner, address, tables, numbers, seat, own, step, rank_sizes[-1:])
                if failed != NONE_FAILED:
                    return failed
    return NONE_FAILED


@inline
def _flags(column: Any, first: int, stop: int, least: int) -> int:
    """A bit for each of up to 64 tables from `first` at which the column has at least `least`."""
    flags = flags_from(column, first, least)
    return flags if stop - first >= 64 else flags & (1 << stop - first) - 1


@inline
def _any_plays(stage: Any, start: int, stop: int) -> bool:
    flags = 0
    for first in range(start, stop, 64):
        flags |= _flags(stage, first, stop, wide(TO_CHOOSE))
    return flags != 0


@separate
def _rank(
    asked: Any, choices: Any, start: int, stop: int, fewest: int, lists: Any, ranked: Any, sizes: Any
) -> None:
    """Lists the tables with at least `fewest` moves, by their entrant and their number of moves."""
    for first in range(start, stop, 64):
        flags = _flags(choices, first, stop, fewest)
        while flags:
            number = first + low_bit(flags)
            flags &= flags - 1
            rank = ix(at(lists, at(asked, number) - 1) * _RANKS + min(at(choices, number), _RANKS) - 1)
            size = sizes[rank]
            ranked[rank, ix(size)], sizes[rank] = number, size + 1


@separate
def _line_up(ranked: Any, sizes: Any, entrant: int, fewest: int) -> int:
    """Empties an entrant's lists into the spare one, most moves first. Gives its length."""
    line, length = ranked[len(ranked) - 1], 0
    for moves in range(_RANKS, 0, -1):
        rank = ix(entrant * _RANKS + moves - 1)
        size, sizes[rank] = sizes[rank] * (moves >= fewest), 0
        for place in range(size):
            line[ix(length + place)] = ranked[rank, ix(place)]
        length += size
    return length


@inline
def _leave(tables: Tables, numbers: Numbers, waiting: Numbers, sizes: Any, entrant: int) -> None:
    for place in range(len(numbers)):
        table = tables[numbers[place]]
        table.stage, table.asked, table.choices = AT_REST, 0, 0
        waiting[ix(sizes[entrant] + place)] = numbers[place]
    sizes[entrant] += len(numbers)
