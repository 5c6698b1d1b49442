"""`Metagame`: what `metagame` found."""

import copy
import functools
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from cyprus_sim._chapters.bot_arguments import BotArguments
from cyprus_sim._chapters.cast import Cast, PlayedCast
from cyprus_sim._chapters.reportable import Chapter, Reportable
from cyprus_sim._document.blocks import Block
from cyprus_sim._game.rules import Rules
from cyprus_sim._metagame import chapter, display, frames
from cyprus_sim._metagame.playing import Played
from cyprus_sim._metagame.summary import summarize
from cyprus_sim._stats.design import Design
from cyprus_sim._stats.objective import Objective

if TYPE_CHECKING:
    import pandas as pd


class Metagame(Reportable):
    """The payoffs of bots in every mix of the table, and what follows from them.

    A payoff is a share of hands or matches won, or points per hand. Figures have `mean`, `se`, and a 95%
    interval, `low` to `high`. In a team game a pair has one bot, and counts as one seat.
    """

    def __init__(
        self,
        design: Design,
        objective: Objective,
        played: Played,
        cast: Cast | None = None,
    ) -> None:
        self._design = design
        self._objective = objective
        self._played = played
        self._cast = cast or PlayedCast()

    @property
    def rules(self) -> Rules:
        """The rules that were played."""
        return self._design.rules

    @property
    def seed(self) -> int:
        """The seed that repeats the run."""
        return self._design.seed

    @property
    def bots(self) -> list[str]:
        """The bots' names, in the order given."""
        return list(self._design.names)

    @property
    def payoffs(self) -> "pd.DataFrame":
        """By `mix` and `bot`: the payoff of one of its `seats`. "2+0+2" gives the seats of each of `bots`."""
        return frames.payoffs(self._summary)

    @property
    def invasions(self) -> "pd.DataFrame":
        """By `invader` and `resident`: what one seat gains by changing from the second bot to the first.

        All the intervals hold together 95% of the time. `verdict` is "invades", "repelled" or "unsettled".
        """
        return frames.invasions(self._summary)

    @property
    def cycles(self) -> list[list[str]]:
        """Lists of three or more bots, in which each is shown to invade the next, and the last the first."""
        return [list(cycle["bots"]) for cycle in self._summary["cycles"]]

    @property
    def equilibria(self) -> "pd.DataFrame":
        """By `equilibrium` and `bot`: its share of the population.

        Each equilibrium has its `payoff`; its `stability`; a 95% `regret_bound` on what one seat can gain by
        changing its bot; and the shares of resamples that keep it (`survival`) and keep it stable.
        """
        return frames.equilibria(self._summary)

    @property
    def dynamics(self) -> "pd.DataFrame":
        """By `time` and `bot`: its `share` under replicator dynamics, from equal shares."""
        return frames.dynamics(self._summary)

    def to_dict(self) -> dict[str, Any]:
        """Every figure as plain data: the object that `--json` prints."""
        return copy.deepcopy(self._summary)

    @functools.cached_property
    def _summary(self) -> dict[str, Any]:
        return summarize(self._design, self._objective, *self._played)

    def _blocks(self) -> Iterable[Block]:
        return display.blocks(self._summary)

    def _chapter(self, bots: BotArguments) -> Chapter:
        return chapter.chapter(self._summary, self._design, self._cast, bots)
