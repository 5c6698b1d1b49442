"""The loop that calls bots: compiled ones inside the engine, the others from Python a batch at a time."""

import warnings
from collections.abc import Iterable, Sequence

import numpy as np

from cyprus_sim._base.errors import SlowBotWarning
from cyprus_sim._bots.contract import Entrant
from cyprus_sim._engine import lockstep
from cyprus_sim._engine.table import Numbers, Tables

_NO_TABLES = np.zeros(0, np.uint32)


def extras_for(entrants: Iterable[Entrant]) -> int:
    extras = 0
    for entrant in entrants:
        extras |= entrant.extras
    return extras


def warn_of_slow_bots(entrants: Iterable[Entrant]) -> None:
    for warning in dict.fromkeys(entrant.warning for entrant in entrants if entrant.warning):
        warnings.warn(warning, SlowBotWarning, stacklevel=4)


class Driver:
    """Plays at a batch of tables whose `entrant` fields index `entrants`. The caller moves for a `None`."""

    def __init__(self, entrants: Sequence[Entrant | None], tables: Tables) -> None:
        self._entrants, self._tables = entrants, tables
        self._deciders = np.array(
            [each.address() if each else lockstep.IN_PYTHON for each in entrants], np.int64
        )
        self._in_python = np.flatnonzero(self._deciders == lockstep.IN_PYTHON).tolist()
        values = [each.values if each else () for each in entrants]
        self._parameters = np.zeros((len(entrants), max(map(len, values)) + 1))
        for row, each in zip(self._parameters, values, strict=True):
            row[: len(each)] = each
        self._queues = lockstep.new_queues(len(entrants), len(tables))
        self._lengths = np.zeros(len(entrants), np.int64)
        for entrant in filter(None, entrants):
            entrant.begin(tables)

    def play(self, numbers: Numbers, have_moved: bool = False) -> Numbers:
        """Plays those tables' hands to their ends, except that it returns the tables that await the caller.

        With `have_moved`, each table's `move` is already chosen.
        """
        awaiting = []
        while True:
            self._advance(numbers, have_moved)
            moved = []
            for place in self._in_python:
                if len(queue := self._queue(place)):
                    if (entrant := self._entrants[place]) is None:
                        awaiting.append(queue)
                    else:
                        entrant.decide(self._tables, queue)
                        moved.append(queue)
            if not moved:
                return np.concatenate(awaiting) if awaiting else _NO_TABLES
            numbers, have_moved = np.concatenate(moved), True

    def _queue(self, place: int) -> Numbers:
        return self._queues[place, : self._lengths[place]].copy()

    def _advance(self, numbers: Numbers, have_moved: bool) -> None:
        tables = self._tables
        outcome, where = lockstep.advance(
            tables, numbers, have_moved, self._deciders, self._parameters, self._queues, self._lengths
        )
        if outcome != lockstep.AT_REST:
            culprit = self._entrants[tables["entrant"][where, tables["turn"][where]]]
            assert culprit is not None, "the caller checks its own moves"
            raise culprit.blame(tables, where)
