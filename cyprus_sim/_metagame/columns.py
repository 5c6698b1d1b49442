"""The columns of a deal's row of counts. A cell is one bot in one mix, and its payoff is a ratio of two."""

import functools
from dataclasses import dataclass
from typing import Self

from cyprus_sim._engine.table import WHOLE_WIN
from cyprus_sim._game.rules import sides
from cyprus_sim._metagame.mixes import Mix, changed, mixes
from cyprus_sim._stats.columns_kernels import FIRST_BOT
from cyprus_sim._stats.design import Design
from cyprus_sim._stats.objective import WINS, Objective
from cyprus_sim._stats.sums_layout import Ratio


@dataclass(frozen=True)
class Columns:
    """A tournament's columns for the whole game come first, then each cell's score, then the trials."""

    bots: int
    sides: int
    objective: Objective
    in_matches: bool

    @classmethod
    def of(cls, design: Design, objective: Objective) -> Self:
        return cls(len(design.names), sides(design.rules), objective.under(design.rules), design.in_matches)

    @functools.cached_property
    def ratios(self) -> dict[tuple[int, Mix], Ratio]:
        """By cell, in the order of `SymmetricGame.payoffs`: by bot, then by the mix of its rivals."""
        rivals = mixes(self.bots, self.sides - 1)
        cells = [(bot, changed(others, bot, 1)) for bot in range(self.bots) for others in rivals]
        is_share = self.objective == WINS
        ratios = {}
        for place, (bot, mix) in enumerate(cells):
            # Unless matches of any length are counted in hands, trials follow from the bot's sides. A table
            # of one bot has a single seating, and so as many trials as a lone side has in all of them.
            trials = place if self.in_matches and not is_share else (mix[bot] - 1) % (self.sides - 1)
            bottom = FIRST_BOT + len(cells) + trials
            ratios[bot, mix] = Ratio(FIRST_BOT + place, bottom, WHOLE_WIN if is_share else 1, is_share)
        return ratios

    @functools.cached_property
    def count(self) -> int:
        return 1 + max(ratio.bottom for ratio in self.ratios.values())
