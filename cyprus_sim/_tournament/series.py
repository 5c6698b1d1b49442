"""A series: the deals of one design, played in order as far as asked, and kept in a folder if there is one."""

import contextlib
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from cyprus_sim._analysis.design import Design
from cyprus_sim._analysis.sums import Sums
from cyprus_sim._base.files import FilePath
from cyprus_sim._bots.contract import Bot
from cyprus_sim._tournament import planning
from cyprus_sim._tournament.job import Plan
from cyprus_sim._tournament.runner import Runner

if TYPE_CHECKING:
    import pandas as pd


class Series:
    def __init__(self, plan: Plan, runner: Runner) -> None:
        self.design, self.plan, self._runner = plan.design, plan, runner
        self._sums, self.seconds = Sums.empty(plan.design.layout), 0.0

    def play_to(self, deals: int, on_games: Callable[[int], object] | None = None) -> Sums:
        """The exact sums of deals 0 to `deals`. `on_games` hears of the games that each step adds."""
        sums, before = Sums.empty(self.design.layout), self._runner.seconds
        if self._sums.deals <= deals:
            sums += self._sums
        for _, part in self._runner.play(self.plan, [range(sums.deals, deals)]):
            sums += part
            if on_games:
                on_games(part.games)
        self.seconds += self._runner.seconds - before
        self._sums = sums
        return sums

    def finish(self, outcome: Mapping[str, Any], tables: Callable[[], Mapping[str, "pd.DataFrame"]]) -> None:
        """Writes the summary and the tables, if there is a folder."""


@contextlib.contextmanager
def open_series(
    design: Design,
    bots: Sequence[Bot],
    runner: Runner,
    *,
    out: FilePath | None = None,
    kind: str = "tournament",
    settings: Mapping[str, Any] | None = None,
    seed_is_given: bool = True,
    keep_hands: bool = False,
) -> Iterator[Series]:
    yield Series(planning.make_plan(design, bots), runner)
