"""`tournament`: many hands between bots, as tables of win rates and scores."""

from cyprus_sim._analysis.result import Result
from cyprus_sim._analysis.sums import Sums
from cyprus_sim._base.progress import Progress
from cyprus_sim._base.words import seed_or_fresh
from cyprus_sim._bots.finding import BotLike
from cyprus_sim._tournament import planning
from cyprus_sim._tournament.planning import Bots, Count, RulesLike
from cyprus_sim._tournament.runner import Runner

DEFAULT_HANDS = 1_000_000


def tournament(
    bots: Bots | None = None,
    *,
    field: BotLike | None = None,
    lineup: Bots | None = None,
    rules: RulesLike = None,
    players: int | str | None = None,
    hands: Count | None = None,
    matches: Count | None = None,
    seed: int | str | None = None,
    workers: int | str | None = None,
    progress: bool = True,
) -> Result:
    """Plays every deal in several seatings, and gives win rates and scores with 95% intervals.

    Args:
        bots: Names, files or objects. They share the table, unless there is a `field`.
        field: A bot for all the other seats, against which each of `bots` takes one seat in turn.
        lineup: In place of `bots`, exactly this order round the table, rotated.
        rules: A `Rules`, a preset such as "team+scoring", or a rules file.
        players: The table size.
        hands: How many hands, rounded up to whole sets of seatings. A million by default.
        matches: In place of `hands`, how many matches. Win rates are then of matches.
        seed: Gives the same figures for any number of workers. By default a fresh one, kept in the result.
        workers: How many processes. By default all cores, if the run is long enough to gain from them.
        progress: Whether to show a progress bar.
    """
    games, in_matches = planning.read_length(hands, matches, DEFAULT_HANDS)
    with Runner(workers) as runner:
        design, found = planning.design_for(
            bots, field, lineup, rules, players, seed_or_fresh(seed), in_matches
        )
        planning.check_length(games, in_matches, design.rules)
        plan = planning.make_plan(design, found)
        deals, sums = range(-(-games // plan.games_per_deal)), Sums.empty(design.layout)
        with Progress(
            len(deals) * plan.games_per_deal, "matches" if in_matches else "hands", progress
        ) as bar:
            for _, part in runner.play(plan, [deals]):
                sums += part
                bar.advance(part.games)
            return Result(design, sums, runner.seconds, runner.workers)
