"""A series: the deals of one design, played as far as asked, and kept in a folder if there is one."""

import contextlib
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any, TypeAlias

from cyprus_sim._base.errors import InputError
from cyprus_sim._base.files import FilePath, anchored
from cyprus_sim._base.words import truth
from cyprus_sim._bots.contract import Bot
from cyprus_sim._stats.design import Design
from cyprus_sim._stats.sums import Sums
from cyprus_sim._tournament import planning
from cyprus_sim._tournament.job import Plan
from cyprus_sim._tournament.runner import Runner

if TYPE_CHECKING:
    import pandas as pd

OnGames: TypeAlias = Callable[[int], object]
MakeTables: TypeAlias = Callable[[], Mapping[str, "pd.DataFrame"]]


class Series:
    """One that is kept in memory alone."""

    def __init__(self, plan: Plan, runner: Runner) -> None:
        self.design, self.plan, self._runner = plan.design, plan, runner
        self.seconds = 0.0  # spent on the deals that `play_to` last gave, in this process or an earlier one
        self._sums = Sums.empty(plan.design.layout)

    def play_to(self, deals: int, on_games: OnGames | None = None) -> Sums:
        """The exact sums of deals 0 to `deals`. `on_games` hears how many games each step adds to them."""
        if deals < self._sums.deals:
            self._sums, self.seconds = Sums.empty(self.design.layout), 0.0
        sums, seconds = self._add_up(range(self._sums.deals, deals), on_games or (lambda _: None))
        self._sums += sums
        self.seconds += seconds
        copy = Sums.empty(self.design.layout)
        copy += self._sums
        return copy

    def finish(self, outcome: Mapping[str, Any], tables: MakeTables) -> None:
        """Writes the summary and the tables, if there is a folder. They are those of the last `play_to`."""

    def _add_up(self, deals: range, on_games: OnGames) -> tuple[Sums, float]:
        sums, before = Sums.empty(self.design.layout), self._runner.seconds
        for _, part in self._runner.play(self.plan, [deals]):
            sums += part
            on_games(part.games)
        return sums, self._runner.seconds - before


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
    """`bots` are a snapshot. `settings` are further JSON facts that must match on resuming.

    A seed not given is the stored one.
    """
    keep_hands = truth("keep_hands", keep_hands)
    if out is None:
        if keep_hands:
            raise InputError("kept hands need a folder: also give --out DIR (in Python, out=)")
        yield Series(planning.make_plan(design, bots), runner)
        return
    # Here, as a run without a folder starts sooner without Arrow.
    from cyprus_sim._store.manifest import new_manifest
    from cyprus_sim._store.run_writer import open_folder
    from cyprus_sim._store.stored_run import as_folder
    from cyprus_sim._tournament.stored_series import StoredSeries

    folder, manifest = anchored(as_folder(out)), new_manifest(kind, design, bots, settings or {}, keep_hands)
    with (
        open_folder(folder, manifest, seed_is_given) as writer,
        StoredSeries(planning.make_plan(writer.run.design, bots), runner, writer) as series,
    ):
        yield series
