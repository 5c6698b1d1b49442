"""`Result`: a tournament's sums, and the tables that follow from them."""

import copy
import functools
from typing import TYPE_CHECKING, Any

from cyprus_sim._game.rules import Rules
from cyprus_sim._stats.design import Design
from cyprus_sim._stats.sums import Sums
from cyprus_sim._tournament.display import tournament_text
from cyprus_sim._tournament.distributions import point_rows
from cyprus_sim._tournament.summary import summarise

if TYPE_CHECKING:
    import pandas as pd


class Result:
    """What a tournament found. Its DataFrames have `mean`, `se`, and a 95% interval, `low` to `high`."""

    # What a report needs beyond the bots' names, to give the command that repeats the run.
    _namesakes: frozenset[str] = frozenset()  # entrants that have only the name of a built-in bot
    _manifest: Any = None  # of a run that was read from a folder

    def __init__(self, design: Design, sums: Sums, seconds: float, workers: int) -> None:
        self._design, self._sums, self._seconds, self._workers = design, sums, seconds, workers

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
        return self._table("win_rates")

    @property
    def win_rates_by_distance(self) -> "pd.DataFrame":
        """By `bot` and `distance`: the share of hands won that many seats after the opener, who is at 0."""
        return self._table("win_rates_by_distance")

    @property
    def scoring(self) -> "pd.DataFrame":
        """By `bot` and `figure`: points, pips left, draws, passes and fives."""
        return self._table("scoring")

    @property
    def points(self) -> "pd.DataFrame":
        """By `bot` and `points`: in how many `hands` one of its seats scored that many, and their `share`."""
        from cyprus_sim._tournament.frames import tidy

        return tidy(point_rows(self._design, self._sums), ["bot", "points", "hands", "share"])

    @property
    def game(self) -> "pd.DataFrame":
        """By `figure`: how long hands and matches last, how often hands block, and so on."""
        return self._table("game")

    @property
    def differences(self) -> "pd.DataFrame":
        """By `a`, `b` and `figure`: A's win rate or points per hand less B's, on the same deals.

        The intervals are widened so that, for each figure, those of all pairs hold together 95% of the time.
        """
        return self._table("differences")

    @property
    def ratings(self) -> "pd.DataFrame":
        """By `bot`, best first: its win rate on the Elo scale, with par at 0, and its `rank`.

        `differences` cannot tell it from those in `tied_with`, and puts it from `best_rank` to `worst_rank`.
        """
        return self._table("ratings")

    @property
    def league(self) -> "pd.DataFrame":
        """By `bot`, `field` and `figure`: win rate and points per hand. Empty unless a league was played."""
        return self._table("league")

    def to_dict(self) -> dict[str, Any]:
        """Every figure as plain data: the object that `--json` prints."""
        return copy.deepcopy(self._summary)

    @functools.cached_property
    def _summary(self) -> dict[str, Any]:
        return summarise(self._design, self._sums, self._seconds, self._workers)

    def _table(self, name: str) -> "pd.DataFrame":
        from cyprus_sim._tournament import frames

        table: pd.DataFrame = getattr(frames, name)(self._summary)
        return table

    def _tables(self) -> dict[str, "pd.DataFrame"]:
        """Every table that has rows, by the name of its attribute."""
        names = ["win_rates", "win_rates_by_distance", "scoring", "game", "differences", "ratings", "league"]
        return {name: table for name in names if len(table := self._table(name))}

    def __repr__(self) -> str:
        return tournament_text(self._summary)

    def _repr_html_(self) -> str:
        from cyprus_sim._document.as_cell import tournament_html

        return tournament_html(self._summary)
