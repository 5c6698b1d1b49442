"""Positions that show a kind of disagreement, valued over samples of the tiles that the seat cannot see."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from cyprus_sim._decisions.choices_kernels import PHASES
from cyprus_sim._engine.masks import decode
from cyprus_sim._game.rules import sides
from cyprus_sim._hand import diagram
from cyprus_sim._hand.game import Game
from cyprus_sim._hand.layout import layout_of
from cyprus_sim._stats.design import Design
from cyprus_sim._stats.estimates import Estimate
from cyprus_sim._stats.objective import Objective
from cyprus_sim._why.gains import Disagreements, seated_tables
from cyprus_sim._why.seated_rollouts import SeatedRollouts
from cyprus_sim._why.summary import mean_gain

_SAMPLES_PER_CANDIDATE = 100
_MOST_CANDIDATES = 24
_TRIAL_SHARE = 5  # a candidate is tried with this many times fewer samples than the example gets


@dataclass
class Examples:
    design: Design
    rollouts: SeatedRollouts  # of B against the field
    objective: Objective
    samples: int
    swing: float  # what a hand that goes the other way is worth

    def typical(self, candidates: Disagreements, usual_gain: float) -> dict[str, Any]:
        """Of the first few candidates, one whose gain is clear, of the usual sign and near the usual size.

        It is then valued on fresh samples, so that being chosen does not flatter it.
        """
        count = min(len(candidates.game), self.samples // _SAMPLES_PER_CANDIDATE, _MOST_CANDIDATES)

        def unfitness(row: int) -> tuple[bool, float]:
            gain = self._gain(candidates, row, self.samples // _TRIAL_SHARE, seed=0)
            mean = gain["mean"] or 0.0
            is_unclear = gain["se"] is None or mean * np.sign(usual_gain) < 2 * gain["se"]
            return is_unclear, abs(mean - usual_gain)

        row = min(range(count), key=unfitness) if count > 1 else 0
        game = self._game(candidates, row)
        return {
            "phase": PHASES[candidates.phase[row]],
            "deal": game.deal,
            "seat": game.turn,
            "plays": ", ".join(str(event.move) for event in game.history if event.is_play),
            **{bot: str(decode(int(code))) for bot, code in zip("ab", candidates.moves[row], strict=True)},
            "samples": self.samples,
            **self._gain(candidates, row, self.samples, seed=1),
            "picture": _picture(game),
            "record": game.to_record(game.turn),
        }

    def _game(self, found: Disagreements, row: int) -> Game:
        deal = int(found.game[row]) // sides(self.design.rules)
        game = Game(self.design.rules, seed=self.design.seed, deal=deal)
        for code in found.plays[row, : found.tiles_played[row]].tolist():
            game.play(decode(code))
        return game

    def _gain(self, found: Disagreements, row: int, samples: int, seed: int) -> Estimate:
        table = seated_tables(self.design, found.game[row : row + 1])
        seats = table["entrant"][0, : self.design.rules.players]
        codes = found.moves[row].astype(np.int64)
        outcomes = self.rollouts.outcomes(self._game(found, row).view(), seats, codes, samples, seed)
        with_a, with_b = getattr(outcomes, self.objective.name)
        gains = with_a - with_b
        return mean_gain(float(gains.sum()), float(gains @ gains), samples, 1, self.swing)


def _picture(game: Game) -> str:
    """What the seat to play sees."""
    view = game.view()
    players = game.rules.players
    others = [view.seats[(view.seat + after) % players] for after in range(1, players)]
    sizes = [f"{seat.size} (partner)" if seat.number == view.partner else str(seat.size) for seat in others]
    boneyard = f"; the boneyard {view.boneyard_size}" if view.boneyard_size else ""
    return "\n".join(
        [
            *diagram.layout_lines(layout_of(view)),
            f"Seat {view.seat} holds {' '.join(map(str, game.held[view.seat]))}",
            f"The others, in order of play, hold {', '.join(sizes)}{boneyard}",
        ]
    )
