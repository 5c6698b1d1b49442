"""Rollouts of a position in which every other seat keeps the bot that it had in the comparison."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from cyprus_sim._bots.contract import Bot
from cyprus_sim._engine.table import Tables
from cyprus_sim._engine.view.python_views import table_of
from cyprus_sim._engine.view.view import View
from cyprus_sim._game.rules import Rules
from cyprus_sim._search.playing_out import RolloutTables, _number_among
from cyprus_sim._search.rollouts import USUAL_SLIP, Outcomes


class SeatedRollouts(RolloutTables):
    """`bots` are B, which plays for the viewer's side, and then those of the field."""

    def __init__(self, rules: Rules, bots: Sequence[Bot]) -> None:
        super().__init__(rules, bots[0], bots[1:], USUAL_SLIP)
        self._entrant_of = np.array([_number_among(self._bots, bot, rules) for bot in bots])
        self._seats = np.zeros(rules.players, np.int64)

    def outcomes(
        self, view: View, seats: NDArray[np.int8], codes: NDArray[np.int64], samples: int, seed: int
    ) -> Outcomes:
        """What the moves `codes` lead to. `seats` has each seat's place in `bots`."""
        self._seats = self._entrant_of[seats]
        return Outcomes(*self.play(table_of(view), np.zeros_like(codes), codes, samples, 1, [seed]))

    def _play_out(self, positions: Tables, count: int, outcomes: NDArray[np.float64]) -> None:
        self._tables["entrant"][:count, : len(self._seats)] = self._seats
        super()._play_out(positions, count, outcomes)
