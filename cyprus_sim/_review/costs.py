"""What a move cost, judged from its player's view.

The best of several averages is partly the luckiest. So one set of samples picks the best move, and a fresh
set measures the gap to it: a player who always makes the truly best move is charged nothing on average.
"""

from typing import NamedTuple

import numpy as np

from cyprus_sim._advice.samples import play_all
from cyprus_sim._base import limits
from cyprus_sim._engine import chance, masks
from cyprus_sim._engine.table import Tables
from cyprus_sim._engine.view.python_views import table_of
from cyprus_sim._engine.view.view import View
from cyprus_sim._game.rules import Rules
from cyprus_sim._game.tiles import Move
from cyprus_sim._review.settings import Settings
from cyprus_sim._review.tally import NOTHING, Floats, Tally, results_at
from cyprus_sim._search.determinizations import part_seed
from cyprus_sim._search.playing_out import RolloutTables
from cyprus_sim._search.rollouts import USUAL_SLIP, Rollouts
from cyprus_sim._stats.estimates import Estimate
from cyprus_sim._stats.objective import OBJECTIVES

_PART = 4096  # samples in memory at once
_ROUNDING = 1e-6


class Judgement(NamedTuple):
    best: Move
    changes: list[Estimate]  # by seat: its wins or points after the move made, less those after the best


class Judge:
    """It picks the best move as `advise` does with the same settings, and from the same samples."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._rollouts = Rollouts(settings.rollout, settings.opponents)
        self._by_rules: dict[Rules, _EverySeatTables] = {}

    def judge(self, view: View, move: Move, rules: Rules) -> Judgement:
        best = self._best(view, move)
        if best == move:
            return Judgement(best, [NOTHING] * rules.players)
        settings = self._settings
        if rules not in self._by_rules:
            self._by_rules[rules] = _EverySeatTables(rules, settings)
        samples, seed = settings.samples_of_a_cost, seed_for(view, settings.seed)
        changes, stake = Tally(rules.players), 1.0
        for done in range(0, samples, _PART):
            count = min(_PART, samples - done)
            results = self._by_rules[rules].results(view, [move, best], count, part_seed(seed, done))
            changes.add(results[:, 0] - results[:, 1])
            stake = max(stake, float(results.max(axis=2).mean()))  # a win, or the top points of a usual hand
        return Judgement(best, [changes.estimate(seat, stake) for seat in range(rules.players)])

    def _best(self, view: View, made: Move) -> Move:
        """The move made, unless another does better."""
        settings, moves = self._settings, list(view.moves)
        totals = play_all(
            view, self._rollouts, settings.samples_to_pick(view), settings.reading, settings.seed
        )
        sums = settings.objective.sign * totals[OBJECTIVES[settings.objective.name]].sums
        return made if sums[moves.index(made)] >= sums.max() - _ROUNDING else moves[int(sums.argmax())]


def seed_for(view: View, seed: int) -> int:
    """A seed of this position's own, so that the errors of different positions do not go together."""
    held, played = masks.mask_of(view.held), masks.mask_of(view.played)
    return chance.stream_key(seed, chance.SAMPLING, held, played) & limits.SEED


class _EverySeatTables(RolloutTables):
    """Rollouts that tell how the hand ends for every seat, and not only for the viewer."""

    def __init__(self, rules: Rules, settings: Settings) -> None:
        super().__init__(rules, settings.rollout, [settings.opponents], USUAL_SLIP)
        self._settings = settings

    def results(self, view: View, moves: list[Move], samples: int, seed: int) -> Floats:
        """(samples, moves, seats)."""
        self._results = np.zeros((samples * len(moves), view.rules.players))
        codes = np.array([masks.encode(move) for move in moves])
        self.play(table_of(view), np.zeros_like(codes), codes, samples, self._settings.reading, [seed])
        return self._results.reshape(samples, len(moves), -1)

    def _play_out(self, positions: Tables, count: int, outcomes: Floats) -> None:
        super()._play_out(positions, count, outcomes)
        self._results[self._notes["outcome"][:count]] = results_at(
            self._tables, count, self._settings.objective
        )
