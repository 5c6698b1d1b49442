"""`sweep`: one tournament for each combination of some settings, all on the same deals."""

import contextlib
from collections.abc import Iterable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from cyprus_sim._base.files import FilePath, anchored
from cyprus_sim._base.progress import Progress
from cyprus_sim._base.words import seed_or_fresh
from cyprus_sim._base.writing import locked, write_atomically
from cyprus_sim._bots.snapshot import snapshot
from cyprus_sim._document.as_csv import csv_text
from cyprus_sim._game.rules_file import RulesLike
from cyprus_sim._store.folders import as_folder, is_resumed
from cyprus_sim._sweep import axes
from cyprus_sim._sweep.folder import POINTS, TABLE, SweepManifest, check_extends, stored_point
from cyprus_sim._sweep.grid import Grid, Point
from cyprus_sim._sweep.result import tabulate
from cyprus_sim._tournament import planning
from cyprus_sim._tournament.cluster import Scheduler
from cyprus_sim._tournament.open_series import open_series
from cyprus_sim._tournament.planning import Bots, Count
from cyprus_sim._tournament.result import Result
from cyprus_sim._tournament.runner import Runner
from cyprus_sim._tournament.seatings import in_whole_deals
from cyprus_sim._tournament.tournament import DEFAULT_HANDS

if TYPE_CHECKING:
    import pandas as pd


def sweep(
    bots: Bots | None = None,
    *,
    field: Bots | Iterable[Bots] | None = None,
    lineup: Bots | Iterable[Bots] | None = None,
    league: bool = False,
    rules: RulesLike | Iterable[RulesLike] = None,
    players: int | str | Iterable[int | str] | None = None,
    options: Mapping[str, Any] | None = None,
    parameters: Mapping[str, Any] | None = None,
    hands: Count | None = None,
    matches: Count | None = None,
    seed: int | str | None = None,
    workers: int | str | None = None,
    scheduler: Scheduler | None = None,
    out: FilePath | None = None,
    keep_hands: bool = False,
    progress: bool = True,
) -> "pd.DataFrame":
    """Repeats a tournament for every combination of the settings that are lists, all from one seed.

    The table has a row for each point and bot: the swept settings, `bot` and its parameters, the win rate as
    `mean`, `se`, `low` and `high`, `par`, and other main figures.

    Args:
        bots: The bots of every tournament, as in `tournament`.
        field: A bot for all the other seats, or a list of fields. A mixed one is a list inside that list:
            `["tuned", ["tuned", "random"]]`.
        lineup: In place of `bots`, exactly this order round the table, rotated; or a list of lineups.
        league: Whether each of `bots` plays against a field of each other one.
        rules: A `Rules`, a preset or a rules file, or a list of them.
        players: The table size, or a list of sizes.
        options: Options of the rules, each with a value or a list: `{"draw": ["one", "never"]}`.
        parameters: Bots' parameters, each with a value or a list. "weight" is that of every bot that has
            one, "echo.weight" that of one bot, and "field.weight" the field's.
        hands: How many hands at each point. A million by default.
        matches: In place of `hands`, how many matches at each point.
        seed: By default a fresh one, or that in `out`.
        workers: How many processes. By default all cores, if the run is long enough to gain from them.
        scheduler: A Dask client, or a scheduler's address, whose workers play instead.
        out: A folder that keeps the sweep. The same call resumes it, and more hands or points extend it.
        keep_hands: Whether each point's folder also gets a row for each seat and hand.
        progress: Whether to show a progress bar.
    """
    games, in_matches = planning.read_length(hands, matches, DEFAULT_HANDS)
    rules = axes.listed_once("rules", rules)
    field = axes.listed_once("field", field)
    lineup = axes.read_lineups(lineup)
    options = axes.read_options(players, options)
    parameters = axes.table_of("parameters", parameters)
    axes.check_size([rules, field, lineup, *options.values(), *parameters.values()], games)
    grid = Grid(bots, lineup, league, rules, options, field, parameters, games, in_matches)
    points = grid.points(seed_or_fresh(seed))
    folder = None if out is None else anchored(as_folder(out))
    with (
        Runner(workers, scheduler) as runner,
        locked(folder) if folder else contextlib.nullcontext(),
        snapshot([bot for point in points for bot in point.bots]) as fixed,
    ):
        in_turn = iter(fixed)
        points = [replace(point, bots=[next(in_turn) for _ in point.bots]) for point in points]
        if folder:
            points = _take_up(folder, points, runner, seed is not None, keep_hands)
        total = sum(in_whole_deals(point.design, games) for point in points)
        with Progress(total, "matches" if in_matches else "hands", progress) as bar:
            results = [_play(point, games, runner, folder, keep_hands, bar) for point in points]
        table = tabulate([point.labels for point in points], results)
        if folder:
            write_atomically(folder / TABLE, csv_text(table))
    return table


def _take_up(
    folder: Path, points: list[Point], runner: Runner, seed_is_given: bool, keep_hands: bool
) -> list[Point]:
    """The points, on the stored seed, once the folder has accepted them all."""
    earlier = SweepManifest.read(folder) if is_resumed(folder, "sweep", [TABLE, POINTS]) else None
    if earlier and not seed_is_given:
        points = [point.with_seed(earlier.seed) for point in points]
    stored_points = [stored_point(point.labels) for point in points]
    manifest = SweepManifest(seed=points[0].design.seed, points=stored_points)
    if earlier:
        check_extends(folder, earlier, manifest)
    for point, stored in zip(points, manifest.points, strict=True):
        if stored.has_begun(folder):
            with open_series(
                point.design, point.bots, runner, out=folder / stored.folder, keep_hands=keep_hands
            ):
                pass  # opening it refuses other settings, and a bot that has changed
    manifest.save(folder)
    return points


def _play(
    point: Point, games: int, runner: Runner, folder: Path | None, keep_hands: bool, bar: Progress
) -> Result:
    out = folder / stored_point(point.labels).folder if folder else None
    with open_series(point.design, point.bots, runner, out=out, keep_hands=keep_hands) as series:
        return series.play(games, bar.advance)
