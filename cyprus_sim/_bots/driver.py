"""The loop that calls bots: compiled ones inside the engine, the others from Python a batch at a time."""

import warnings
from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np

from cyprus_sim._base import running
from cyprus_sim._base.errors import SlowBotWarning
from cyprus_sim._bots.entrant import Entrant
from cyprus_sim._bots.views_kernels import read_moves
from cyprus_sim._engine.deciders import IN_PYTHON, Decider
from cyprus_sim._engine.lockstep import Clock
from cyprus_sim._engine.table import Numbers, Tables
from cyprus_sim._native.lanes.kernels import NONE_FAILED

_NO_TABLES = np.zeros(0, np.uint32)


def extras_for(entrants: Iterable[Entrant]) -> int:
    extras = 0
    for entrant in entrants:
        extras |= entrant.extras
    return extras


def warn_of_slow_bots(entrants: Iterable[Entrant]) -> None:
    for warning in dict.fromkeys(entrant.warning for entrant in entrants if entrant.warning):
        warnings.warn(warning, SlowBotWarning, stacklevel=4)


class Watcher(NamedTuple):
    """Code in lanes that sees each move which a compiled bot has chosen, before it is played."""

    name: str
    decider: Decider  # in place; the clock calls it after all the bots
    values: Sequence[float]
    blame: Callable[[Tables, int], Exception]


class Driver:
    """Plays at a batch of tables whose `entrant` fields index `entrants`. The caller moves for a `None`."""

    def __init__(
        self, entrants: Sequence[Entrant | None], tables: Tables, watchers: Sequence[Watcher] = ()
    ) -> None:
        self._set_up(entrants, tables, watchers)
        for entrant in filter(None, entrants):
            entrant.begin(tables)

    def __getstate__(self) -> tuple[Any, ...]:
        """Leaves out the clock, which holds addresses in this process."""
        return self._entrants, self._tables, [entrant and entrant.memory for entrant in self._entrants]

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        entrants, tables, memories = state
        self._set_up(entrants, tables)
        for entrant, memory in zip(entrants, memories, strict=True):
            if memory:
                entrant.memory = memory

    def _set_up(
        self, entrants: Sequence[Entrant | None], tables: Tables, watchers: Sequence[Watcher] = ()
    ) -> None:
        self._entrants = entrants
        self._watchers = watchers
        self._tables = tables
        self._names = running.names_for_board(code.name if code else "" for code in (*entrants, *watchers))
        deciders = [entrant.decider() if entrant else Decider() for entrant in entrants]
        self._in_python = [place for place, decider in enumerate(deciders) if decider.manner == IN_PYTHON]
        deciders += [watcher.decider for watcher in watchers]
        self._clock = Clock(
            tables, deciders, [code.values if code else () for code in (*entrants, *watchers)]
        )

    def play(self, numbers: Numbers, have_moved: bool = False) -> Numbers:
        """Plays those tables' hands to their ends, except that it returns the tables that await the caller.

        With `have_moved`, each table's `move` is already chosen.
        """
        awaiting = []
        while True:
            self._advance(numbers, have_moved)
            moved = []
            for place in self._in_python:
                if len(waiting := self._clock.waiting_for(place)):
                    if (entrant := self._entrants[place]) is None:
                        awaiting.append(waiting)
                    else:
                        entrant.decide(self._tables, waiting)
                        moved.append(waiting)
            if not moved:
                return np.concatenate(awaiting) if awaiting else _NO_TABLES
            numbers = np.concatenate(moved)
            have_moved = True

    def _advance(self, numbers: Numbers, have_moved: bool) -> None:
        with running.Among(self._names) as board:
            failed = self._clock.advance(numbers, have_moved, board.slot_as_array)
            if failed == NONE_FAILED:
                return
            watcher = board.slot[0] - 1 - len(self._entrants)
        tables = self._tables
        if watcher >= 0 and _has_legal_move(tables, failed):
            raise self._watchers[watcher].blame(tables, failed)
        culprit = self._entrants[tables["entrant"][failed, tables["turn"][failed]]]
        assert culprit is not None, "the caller checks its own moves"
        raise culprit.blame(tables, failed)


def _has_legal_move(tables: Tables, number: int) -> bool:
    return read_moves(tables, np.array([number], np.uint32), np.empty(1, np.int64)) < 0
