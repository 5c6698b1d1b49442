"""`Result`: a tournament's sums, and the tables that follow from them."""

import copy
import functools
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from cyprus_sim._chapters.bot_arguments import BotArguments
from cyprus_sim._chapters.cast import Cast, PlayedCast
from cyprus_sim._chapters.reportable import Chapter, Reportable
from cyprus_sim._document.blocks import Block
from cyprus_sim._document.tidy import tidy
from cyprus_sim._game.rules import Rules
from cyprus_sim._stats.design import Design
from cyprus_sim._stats.sums import Sums
from cyprus_sim._tournament import chapter, display, frames
from cyprus_sim._tournament.brief import brief
from cyprus_sim._tournament.distributions import point_rows
from cyprus_sim._tournament.summary import summarize

if TYPE_CHECKING:
    import pandas as pd


class Result(Reportable):
    """What a tournament found. Its DataFrames have `mean`, `se`, and a 95% interval, `low` to `high`."""

    def __init__(
        self, design: Design, sums: Sums, seconds: float, workers: int, cast: Cast | None = None
    ) -> None:
        self._design, self._sums = design, sums
        self._seconds, self._workers = seconds, workers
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
    def par(self) -> float:
        """The win rate of a seat among equals."""
        return self._design.par

    @property
    def deals(self) -> int:
        """How many deals were played, each in all its seatings."""
        return self._sums.deals

    @property
    def hands(self) -> int:
        """How many hands were played."""
        return self._sums.hands

    @property
    def matches(self) -> int | None:
        """How many matches were played; `None` for single hands."""
        return self._sums.games if self._design.in_matches else None

    @property
    def seconds(self) -> float:
        """Wall time from the first deal to the merged result, without start-up and compiling."""
        return self._seconds

    @property
    def hands_per_second(self) -> float:
        """`hands` over `seconds`."""
        return float(self._summary["hands_per_second"])

    @property
    def win_rates(self) -> "pd.DataFrame":
        """By `bot`: the share of hands, or of matches, that one of its seats wins.

        In a league, this and its other figures are over all its fields, which count equally.
        """
        return frames.win_rates(self._summary)

    @property
    def win_rates_by_distance(self) -> "pd.DataFrame":
        """By `bot` and `distance`: the share of hands won that many seats after the opener, who is at 0."""
        return frames.win_rates_by_distance(self._summary)

    @property
    def scoring(self) -> "pd.DataFrame":
        """By `bot` and `figure`: points, pips left, draws, passes and fives."""
        return frames.scoring(self._summary)

    @property
    def points(self) -> "pd.DataFrame":
        """By `bot` and `points`: in how many `hands` one of its seats scored that many, and their `share`."""
        return tidy(point_rows(self._design, self._sums), ["bot", "points", "hands", "share"])

    @property
    def game(self) -> "pd.DataFrame":
        """By `figure`: how long hands and matches last, how often hands block, and so on."""
        return frames.game(self._summary)

    @property
    def differences(self) -> "pd.DataFrame":
        """By `a`, `b` and `figure`: A's win rate or points per hand less B's, on the same deals.

        The intervals are widened so that, for each figure, those of all pairs hold together 95% of the time.
        """
        return frames.differences(self._summary)

    @property
    def ratings(self) -> "pd.DataFrame":
        """By `bot`, best first: its win rate on the Elo scale, with par at 0, and its `rank`.

        `differences` cannot tell it from those in `tied_with`, and puts it from `best_rank` to `worst_rank`.
        """
        return frames.ratings(self._summary)

    @property
    def league(self) -> "pd.DataFrame":
        """By `bot`, `field` and `figure`: win rate and points per hand. Empty unless a league was played."""
        return frames.league(self._summary)

    def to_dict(self) -> dict[str, Any]:
        """Every figure as plain data: the object that `--json` prints."""
        return copy.deepcopy(self._summary)

    @functools.cached_property
    def _summary(self) -> dict[str, Any]:
        return summarize(self._design, self._sums, self._seconds, self._workers)

    def _tables(self) -> dict[str, "pd.DataFrame"]:
        """Every table that has rows, by the name of its attribute and of its CSV file."""
        tables = {name: table_of(self._summary) for name, table_of in frames.TABLES.items()}
        return {name: table for name, table in tables.items() if len(table)}

    def _blocks(self) -> Iterable[Block]:
        return display.blocks(self._summary, lambda: self.points)

    def _chapter(self, bots: BotArguments) -> Chapter:
        return Chapter(
            chapter.title(self._design),
            list(self._blocks()),
            chapter.abstract(self._summary),
            [self.rules],
            method=chapter.method(self._design),
            commands=[self._command(bots)],
            version=self._cast.version,
            bots=self._cast.described(self._design),
            brief=brief(self._summary),
        )

    def _command(self, bots: BotArguments) -> str:
        return chapter.command(self._design, self._summary, self._entrants(bots))

    def _entrants(self, bots: BotArguments) -> list[str]:
        """How a command names the bots that are reported, and then any field."""
        return self._cast.arguments(self._design, bots)
