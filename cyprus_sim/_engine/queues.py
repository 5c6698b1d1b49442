"""Lists of the tables that await each compiled bot, sorted so that neighbours have about as many moves."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from cyprus_sim._engine.deciders import Decider
from cyprus_sim._engine.table import Numbers, Tables
from cyprus_sim._native.jit import inline, separate
from cyprus_sim._native.machine import at, ix, low_bit
from cyprus_sim._native.vectors import flags_from

NEVER = 127  # more moves than any table has

_RANKS = 8  # tables are sorted by their number of moves, up to this many
_STAGGER = 16  # lists that start a power of two apart would push each other out of the cache


class Queues(NamedTuple):
    asked: NDArray[np.int8]  # this and the next are columns of the tables
    choices: NDArray[np.int8]
    fewest_moves: int  # with which a table is listed at all
    owners: NDArray[np.int64]  # by entrant: whose queue its tables join
    ranks: Numbers  # (entrants * ranks, tables)
    sizes: NDArray[np.int64]  # of those
    line: Numbers  # one entrant's ranks, end to end


def new_queues(tables: Tables, deciders: Sequence[Decider], longest: int) -> Queues:
    """Entrants with the same compiled code and arrays share the queue of the first of them."""
    owners = [
        deciders.index(decider) if decider.is_listed else entrant for entrant, decider in enumerate(deciders)
    ]
    listed = [decider.fewest_moves for decider in deciders if decider.is_listed]
    return Queues(
        tables["asked"],
        tables["choices"],
        min(listed, default=NEVER),
        np.array(owners),
        np.empty((len(deciders) * _RANKS, longest + _STAGGER), np.uint32),
        np.zeros(len(deciders) * _RANKS, np.int64),
        np.empty(longest, np.uint32),
    )


@inline
def tables_with(column: Any, least: int, first: int, stop: int) -> int:
    """A bit for each of up to 64 tables from `first` at which a column has at least `least`."""
    flags = flags_from(column, first, least)
    return flags if stop - first >= 64 else flags & (1 << stop - first) - 1


@separate
def queue_up(queues: Queues, start: int, stop: int) -> None:
    """Adds each table that is asked to a list, by its entrant and its number of moves."""
    for first in range(start, stop, 64):
        flags = tables_with(queues.choices, queues.fewest_moves, first, stop)
        while flags:
            number = first + low_bit(flags)
            flags &= flags - 1
            owner = at(queues.owners, at(queues.asked, number) - 1)
            rank = ix(owner * _RANKS + min(at(queues.choices, number), _RANKS) - 1)
            size = queues.sizes[rank]
            queues.ranks[rank, ix(size)], queues.sizes[rank] = number, size + 1


@separate
def line_up(queues: Queues, entrant: int, fewest_moves: int) -> int:
    """Empties an entrant's lists into `line`, most moves first. Gives how many tables that then holds."""
    length = 0
    for moves in range(_RANKS, 0, -1):
        rank = ix(entrant * _RANKS + moves - 1)
        size = queues.sizes[rank] if moves >= fewest_moves else 0
        for place in range(size):
            queues.line[ix(length + place)] = queues.ranks[rank, ix(place)]
        length += size
        queues.sizes[rank] = 0
    return length
