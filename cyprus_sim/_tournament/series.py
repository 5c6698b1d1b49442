"""A series: the deals of one design, played as far as asked."""

from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Protocol, TypeAlias

from cyprus_sim._base.counting import divide_up
from cyprus_sim._bots.contract import Bot
from cyprus_sim._chapters.cast import PlayedCast
from cyprus_sim._stats.design import Design
from cyprus_sim._stats.sums import Sums
from cyprus_sim._tournament.job import Plan
from cyprus_sim._tournament.planning import make_plan
from cyprus_sim._tournament.result import Result
from cyprus_sim._tournament.runner import OnGames, Runner

if TYPE_CHECKING:
    import pandas as pd

Planner: TypeAlias = Callable[[Design, Sequence[Bot]], Plan]  # such as `make_plan`


class Tabled(Protocol):
    """A result as a folder keeps it: `summary.json`, and a CSV file for each table."""

    def to_dict(self) -> dict[str, Any]: ...
    def _tables(self) -> Mapping[str, "pd.DataFrame"]: ...


class Series:
    """The deals played so far, and their sums, in memory. `StoredSeries` keeps them in a folder."""

    def __init__(
        self, design: Design, bots: Sequence[Bot], runner: Runner, planner: Planner = make_plan
    ) -> None:
        self.design, self.bots = design, bots
        self.plan = planner(design, bots)
        self._runner = runner
        self._sums = Sums.empty(design.layout)
        self._seconds = 0.0  # spent on those deals, in this process or an earlier one

    def deals_for(self, games: int) -> int:
        return divide_up(games, self.plan.games_per_deal)

    def play_to(self, deals: int, on_games: OnGames) -> Sums:
        """The exact sums of deals 0 to `deals`. `on_games` hears how many games each step adds to them."""
        sums, seconds = self._add_up(range(self._sums.deals, deals), on_games)
        sums += self._sums
        self._sums = sums
        self._seconds += seconds
        return sums

    def play(self, games: int, on_games: OnGames) -> Result:
        """Plays at least that many games, and finishes."""
        self.play_to(self.deals_for(games), on_games)
        result = self.result()
        self.finish(result)
        return result

    def result(self) -> Result:
        """The result of the last `play_to`."""
        cast = PlayedCast.of(self.bots, self.design)
        return Result(self.design, self._sums, self._seconds, self._runner.workers, cast)

    def finish(self, result: Tabled) -> None:
        """Writes the summary and the tables, if there is a folder."""

    def _add_up(self, deals: range, on_games: OnGames) -> tuple[Sums, float]:
        """New sums of those deals, and the seconds that they took."""
        before = self._runner.seconds
        sums = self._runner.total(self.plan, deals, on_games)
        return sums, self._runner.seconds - before
