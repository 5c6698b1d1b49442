"""`Breakdown`: what `breakdown` found."""

import copy
import functools
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from cyprus_sim._breakdown import chapter, display, frames
from cyprus_sim._breakdown.question import Question
from cyprus_sim._breakdown.summary import summarize
from cyprus_sim._chapters.bot_arguments import BotArguments
from cyprus_sim._chapters.cast import PlayedCast
from cyprus_sim._chapters.reportable import Chapter, Reportable
from cyprus_sim._document.blocks import Block
from cyprus_sim._game.rules import Rules
from cyprus_sim._tournament.result import Result

if TYPE_CHECKING:
    import pandas as pd


class Breakdown(Reportable):
    """Win rates and points, by bot and by the values of some keys.

    Its DataFrames have a row for each `bot` and each combination of values that came up: a column for each
    key, the `count` of seats dealt or of plays, and `mean`, `se` and a 95% interval, `low` to `high`.
    """

    def __init__(self, question: Question, unsplit: Result) -> None:
        self._question = question
        self._unsplit = unsplit

    @property
    def rules(self) -> Rules:
        """The rules that were played."""
        return self._unsplit.rules

    @property
    def seed(self) -> int:
        """The seed that repeats the run."""
        return self._unsplit.seed

    @property
    def table(self) -> "pd.DataFrame":
        """The share of the cases in which the seat went on to win its hand, or in matches its match."""
        return frames.frame(self._summary, "win_rate")

    @property
    def points(self) -> "pd.DataFrame":
        """The points that the seat scored in that hand. Under `tally="penalty"`, fewer are better."""
        return frames.frame(self._summary, "points_per_hand")

    @property
    def hand_win_rates(self) -> "pd.DataFrame":
        """The share of the cases in which the seat won that hand. Outside matches, it is `table`."""
        return frames.frame(self._summary, "hand_win_rate")

    @property
    def result(self) -> Result:
        """The same hands unsplit, as `tournament` gives them: their number, par and each bot's figures."""
        return self._unsplit

    def to_dict(self) -> dict[str, Any]:
        """Every figure as plain data: the object that `--json` prints."""
        return copy.deepcopy(self._summary)

    @functools.cached_property
    def _summary(self) -> dict[str, Any]:
        return summarize(self._question, self._unsplit._summary, self._unsplit._sums)

    def _tables(self) -> dict[str, "pd.DataFrame"]:
        names = [name for name in frames.TABLES if name != "hand_win_rates" or self._unsplit.matches]
        return {name: frames.frame(self._summary, frames.TABLES[name]) for name in names}

    def _blocks(self) -> Iterable[Block]:
        return display.blocks(self._summary)

    def _chapter(self, bots: BotArguments) -> Chapter:
        unsplit = self._unsplit
        code = unsplit._entrants(bots)  # of a stored run, the keys' own code follows the entrants'
        if isinstance(unsplit._cast, PlayedCast):
            code += [bots.placeholder(key.name) for key in self._question.columns if not key.ready_made]
        return chapter.chapter(unsplit._design, self._summary, code, unsplit._cast)
