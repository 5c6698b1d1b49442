"""`breakdown`: the chance to win and the points, split by anything that the user can compute."""

import functools

from cyprus_sim._base.files import FilePath
from cyprus_sim._base.progress import Progress
from cyprus_sim._base.words import seed_or_fresh
from cyprus_sim._bots.snapshot import snapshot
from cyprus_sim._breakdown import frames
from cyprus_sim._breakdown.job import breakdown_plan
from cyprus_sim._breakdown.question import KIND, read_question
from cyprus_sim._breakdown.result import Breakdown
from cyprus_sim._game.rules_file import RulesLike
from cyprus_sim._keys.reading import Keys, own_code
from cyprus_sim._tournament import planning
from cyprus_sim._tournament.cluster import Scheduler
from cyprus_sim._tournament.open_series import open_series
from cyprus_sim._tournament.planning import Bots, Count
from cyprus_sim._tournament.runner import Runner
from cyprus_sim._tournament.tournament import DEFAULT_HANDS


def breakdown(
    bots: Bots | None = None,
    by: Keys | None = None,
    *,
    at: str = "deal",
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
) -> Breakdown:
    """Plays a tournament, and splits each bot's win rate and points by the values of some keys.

    A split shows what goes with winning, and not what causes it: `compare` tests a cause.

    Args:
        bots: Names, files or objects. They share the table, unless there is a `field`.
        by: A key, a list of keys, or a dict of them by their columns' names. A key is a name such as
            "doubles", a feature's name, or a function `f(view)` or `f(view, move)`, which is compiled like a
            bot. `(key, 0.1)` groups its values into bins of that width, and `(key, [0, 5, 20])` by edges.
        at: "deal" asks each seat about its tiles as dealt; "move" asks at every play, forced ones too.
        field: A bot, or a list to draw from, for all the other seats. Those seats are not counted.
        lineup: In place of `bots`, exactly this order round the table, rotated.
        league: Whether each of `bots` plays against a field of each other one.
        rules: A `Rules`, a preset such as "team+scoring", or a rules file.
        players: The table size.
        hands: How many hands, rounded up to whole sets of seatings. A million by default.
        matches: In place of `hands`, how many matches. Win rates are then of matches.
        seed: Gives the hands of `tournament`, for any number of workers. By default a fresh one.
        workers: How many processes. By default all cores, if the run is long enough to gain from them.
        scheduler: A Dask client, or a scheduler's address, whose workers play instead.
        out: A folder that keeps the run. The same call resumes it, and more `hands` extend it.
        keep_hands: Whether the folder also gets a row for each seat and hand.
        progress: Whether to show a progress bar.
    """
    games, in_matches = planning.read_length(hands, matches, DEFAULT_HANDS)
    question, keys = read_question(by, at)
    with Runner(workers, scheduler) as runner:
        run_seed = seed_or_fresh(seed)
        design, found = planning.design_for(bots, field, lineup, rules, players, run_seed, in_matches, league)
        planning.check_length(games, in_matches, design.rules)
        with (
            snapshot([*found, *own_code(keys)]) as fixed,
            open_series(
                design,
                fixed,
                runner,
                out=out,
                seed_is_given=seed is not None,
                keep_hands=keep_hands,
                planner=functools.partial(breakdown_plan, question),
                kind=KIND,
                settings=question,
                more_tables=frames.TABLES,
            ) as series,
        ):
            deals = series.deals_for(games)
            with Progress(
                deals * series.plan.games_per_deal, "matches" if in_matches else "hands", progress
            ) as bar:
                series.play_to(deals, bar.advance)
            result = Breakdown(question, series.result())
            series.finish(result)
            return result
