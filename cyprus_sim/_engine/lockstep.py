"""Many tables on one clock: at each tick the same seat is to play at all of them.

So a seat's tiles are a plain column, and a turn is the same instructions in every lane. A table whose turn is
another's waits for the clock to come round, which happens before its lead, after a bot in Python, and when a
double earns a second turn.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from cyprus_sim._engine import passes
from cyprus_sim._engine.deciders import IN_PLACE, IN_PYTHON, Decider, decide_in_place, decide_listed
from cyprus_sim._engine.queues import NEVER, Queues, line_up, new_queues, queue_up, tables_with
from cyprus_sim._engine.shuffling import deal_tiles
from cyprus_sim._engine.table import AT_REST, DUE, HAS_CHOSEN, TO_CHOOSE, Numbers, Tables, seat_after
from cyprus_sim._native.column_types import address_of_batch
from cyprus_sim._native.interrupts import raised_meanwhile
from cyprus_sim._native.jit import inline, kernel
from cyprus_sim._native.lanes.kernels import NONE_FAILED
from cyprus_sim._native.machine import ix, low_bit, wide
from cyprus_sim._native.pointers import call_kernel

IN_STEP = 2048  # tables on one clock: few enough for the processor's cache, enough to fill a bot's lanes

_MANNER, _ADDRESS, _FEWEST_MOVES = range(3)  # the first fields of a `Decider`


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


class _Entrants(NamedTuple):
    deciders: NDArray[np.int64]  # (entrants, fields of a `Decider`)
    parameters: NDArray[np.float64]  # flat, a row for each entrant
    starts: NDArray[np.int64]  # by entrant: where the parameters for its queue start
    steps: NDArray[np.int64]  # by entrant: their `step`, as in `deciders`
    waiting: Numbers  # (entrants, tables): those left to Python
    waiting_sizes: NDArray[np.int64]
    failing: NDArray[np.int64]  # room for one table's number


class Clock:
    """Plays at tables whose `entrant` fields index `deciders`, which have the parameters `values`."""

    def __init__(
        self, tables: Tables, deciders: Sequence[Decider], values: Sequence[Sequence[float]]
    ) -> None:
        self._tables, self._queues = tables, new_queues(tables, deciders, min(len(tables), IN_STEP))
        count, width = len(deciders), max(map(len, values)) + 1
        parameters = np.zeros((count, width))
        for row, given in zip(parameters, values, strict=True):
            row[: len(given)] = given
        is_shared = np.bincount(self._queues.owners, minlength=count) > 1
        self._entrants = _Entrants(
            np.array(deciders),
            parameters.ravel(),
            np.where(is_shared, 0, width * np.arange(count)),
            np.where(is_shared, width, 0),
            np.empty((count, len(tables)), np.uint32),
            np.zeros(count, np.int64),
            np.zeros(1, np.int64),
        )

    def advance(self, numbers: Numbers, have_moved: bool, running: NDArray[np.int64]) -> int:
        """Plays on at those tables, until each has ended its hand or awaits a bot in Python.

        With `have_moved`, each table's `move` is already chosen. Returns a table at which a bot raised or
        moved illegally, and which is as it was before that move; or else `NONE_FAILED`. While an
        entrant chooses, `running[0]` is its number plus one.
        """
        tables, failed = self._tables, 0
        _set_stage(tables, numbers, HAS_CHOSEN if have_moved else TO_CHOOSE)
        try:
            tick = passes.tick.address()
            failed = _advance(tables, tables["stage"], tick, self._queues, self._entrants, running)
        except SystemError as error:
            raise raised_meanwhile(error) from None
        finally:
            if failed != NONE_FAILED:
                tables["stage"] = tables["asked"] = tables["choices"] = self._queues.sizes[:] = 0
        return failed

    def waiting_for(self, entrant: int) -> Numbers:
        """The tables that the last `advance` left to an entrant in Python."""
        return self._entrants.waiting[entrant, : self._entrants.waiting_sizes[entrant]].copy()


@kernel
def _set_stage(tables: Tables, numbers: Numbers, stage: int) -> None:
    for place in range(len(numbers)):
        tables[numbers[place]].stage = stage


@kernel
def _advance(
    tables: Tables, stages: Any, tick: int, queues: Queues, entrants: _Entrants, running: Any
) -> int:
    """`tick` is the address of `passes.tick`."""
    for entrant in range(len(entrants.deciders)):
        entrants.waiting_sizes[entrant] = 0
    counts_moves = wide(queues.fewest_moves != NEVER)
    for start in range(0, len(tables), IN_STEP):
        stop, seat = min(start + IN_STEP, len(tables)), tables[0].players - 1
        while _any_plays(stages, start, stop):
            failed = call_kernel(tick, (address_of_batch(tables), 0, start, stop, seat, counts_moves, 0, 0))
            if failed != NONE_FAILED:
                return failed
            seat = seat_after(tables[0], seat)
            if counts_moves:
                queue_up(queues, start, stop)
            for entrant in range(len(entrants.deciders)):
                running[0] = 1 + entrant
                failed = _have_choose(tables, start, stop, seat, entrant, queues, entrants)
                if failed != NONE_FAILED:
                    return failed
            running[0] = 0
    return NONE_FAILED


@inline
def _any_plays(stages: Any, start: int, stop: int) -> bool:
    flags = 0
    for first in range(start, stop, 64):
        flags |= tables_with(stages, wide(TO_CHOOSE), first, stop)
    return flags != 0


@inline
def _have_choose(
    tables: Tables, start: int, stop: int, seat: int, entrant: int, queues: Queues, entrants: _Entrants
) -> int:
    decider, parameters = entrants.deciders[entrant], entrants.parameters[entrants.starts[entrant] :]
    manner, address = decider[_MANNER], decider[_ADDRESS]
    numbers = queues.line[: line_up(queues, entrant, decider[_FEWEST_MOVES])]
    if manner == IN_PLACE:
        return decide_in_place(address, tables, start, stop, seat, parameters, entrant)
    if manner == IN_PYTHON:
        _leave(tables, queues.asked, start, stop, entrant, entrants)
    elif len(numbers):
        step = entrants.steps[entrant]
        return decide_listed(manner, address, tables, numbers, seat, parameters, step, entrants.failing)
    return NONE_FAILED


@inline
def _leave(tables: Tables, asked: Any, start: int, stop: int, entrant: int, entrants: _Entrants) -> None:
    """Takes the tables at which the entrant is asked off the clock."""
    waiting, size = entrants.waiting[entrant], entrants.waiting_sizes[entrant]
    for first in range(start, stop, 64):
        flags = tables_with(asked, 1 + entrant, first, stop) & ~tables_with(asked, 2 + entrant, first, stop)
        while flags:
            number = waiting[ix(size)] = first + low_bit(flags)
            table = tables[number]
            table.stage, table.asked, table.choices = AT_REST, 0, 0
            flags, size = flags & flags - 1, size + 1
    entrants.waiting_sizes[entrant] = size
