"""Plays, draws and passes at many tables."""

from functools import cached_property
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from cyprus_sim._bots.actions import Actions
from cyprus_sim._bots.seen_tables import as_bools
from cyprus_sim._engine import history, masks

Bools: TypeAlias = NDArray[np.bool_]
Ints: TypeAlias = NDArray[np.int64]


class Events:
    """The attributes of `Event`, each as an array with a row for each table."""

    def __init__(self, codes: NDArray[np.int16], actions: Actions) -> None:
        self._codes: Any = codes.astype(np.int64, order="C")
        self._actions = actions

    @cached_property
    def exists(self) -> Bools:
        """False past the end of a table's history, and for the last play of a seat that has not played."""
        return ~self._is(history.NO_EVENT)

    @cached_property
    def is_play(self) -> Bools:
        """Whether a tile was laid."""
        return self._is(history.PLAY)

    @cached_property
    def is_draw(self) -> Bools:
        """Whether a tile was drawn."""
        return self._is(history.DRAW)

    @cached_property
    def is_pass(self) -> Bools:
        """Whether the turn was passed."""
        return self._is(history.PASS)

    @cached_property
    def seat(self) -> Ints:
        """Who did it; -1 if it does not exist."""
        return np.where(self.exists, history.seat_of(self._codes), -1)

    @cached_property
    def covers(self) -> Ints:
        """The suit that a play covered; otherwise -1."""
        return np.where(self.is_play, masks.covers_of(self._details), -1)

    @cached_property
    def exposes(self) -> Ints:
        """The suit that a play left showing; otherwise -1."""
        return np.where(self.is_play, masks.exposes_of(self._details), -1)

    @cached_property
    def action(self) -> Ints:
        """The action number of a play; otherwise -1."""
        return np.where(self.is_play, self._actions._by_code[self._details], -1)

    @cached_property
    def open(self) -> Bools:
        """With a last axis of suits: those that a player who drew or passed could not match."""
        return as_bools(np.where(self.is_play, 0, self._details), np.arange(self._actions._top_pip + 1))

    @cached_property
    def _details(self) -> Any:
        return history.detail_of(self._codes)

    def _is(self, kind: int) -> Bools:
        return np.asarray(history.kind_of(self._codes) == kind)

    def __repr__(self) -> str:
        return f"<Events of shape {self._codes.shape}>"
