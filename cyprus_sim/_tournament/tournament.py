"""`tournament`: many hands between bots, as tables of win rates and scores."""

from cyprus_sim._base.files import FilePath
from cyprus_sim._base.progress import Progress
from cyprus_sim._base.words import seed_or_fresh
from cyprus_sim._bots.snapshot import snapshot
from cyprus_sim._game.rules_file import RulesLike
from cyprus_sim._tournament import planning
from cyprus_sim._tournament.cluster import Scheduler
from cyprus_sim._tournament.open_series import open_series
from cyprus_sim._tournament.planning import Bots, Count
from cyprus_sim._tournament.result import Result
from cyprus_sim._tournament.runner import Runner

DEFAULT_HANDS = 1_000_000


def tournament(
    bots: Bots | None = None,
    *,
    field: Bots | None = None,
    lineup: Bots | None = None,
    league: bool = False,
    rules: RulesLike = None,
    players: int | str | None = None,
    hands: Count | None = None,
    matches: Count | None = None,
    seed: int | str | None = None,
    workers: int | str | None = None,
    scheduler: Scheduler | None = None,
    out: FilePath | None = None,
    keep_hands: bool = False,
    progress: bool = True,
) -> Result:
    """Plays every deal in several seatings, and gives win rates and scores with 95% intervals.

    Args:
        bots: Names, files or objects. They share the table, unless there is a `field`.
        field: A bot for all the other seats, against which each of `bots` takes one seat in turn. With a
            list, each of those seats, or pairs, draws one of its bots for each deal.
        lineup: In place of `bots`, exactly this order round the table, rotated.
        league: Whether each of `bots` plays against a field of each other one.
        rules: A `Rules`, a preset such as "team+scoring", or a rules file.
        players: The table size.
        hands: How many hands, rounded up to whole sets of seatings. A million by default.
        matches: In place of `hands`, how many matches. Win rates are then of matches.
        seed: Gives the same figures for any number of workers. By default a fresh one, kept in the result.
        workers: How many processes. By default all cores, if the run is long enough to gain from them.
        scheduler: A Dask client, or a scheduler's address, whose workers play instead.
        out: A folder that keeps the run. The same call resumes it, and more `hands` extend it.
        keep_hands: Whether the folder also gets a row for each seat and hand.
        progress: Whether to show a progress bar.
    """
    games, in_matches = planning.read_length(hands, matches, DEFAULT_HANDS)
    with Runner(workers, scheduler) as runner:
        run_seed = seed_or_fresh(seed)
        design, found = planning.design_for(bots, field, lineup, rules, players, run_seed, in_matches, league)
        planning.check_length(games, in_matches, design.rules)
        with (
            snapshot(found) as fixed,
            open_series(
                design, fixed, runner, out=out, seed_is_given=seed is not None, keep_hands=keep_hands
            ) as series,
        ):
            total = series.deals_for(games) * series.plan.games_per_deal
            with Progress(total, "matches" if in_matches else "hands", progress) as bar:
                return series.play(games, bar.advance)
