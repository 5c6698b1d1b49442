"""`metagame`: each bot's payoff in every mix of the table, and the equilibria that follow."""

from cyprus_sim._base.counting import divide_up
from cyprus_sim._base.errors import InputError
from cyprus_sim._base.files import FilePath
from cyprus_sim._base.words import quoted, seed_or_fresh
from cyprus_sim._bots.snapshot import snapshot
from cyprus_sim._chapters.cast import PlayedCast
from cyprus_sim._game.rules_file import RulesLike, resolve_rules
from cyprus_sim._metagame.job import MixPlan
from cyprus_sim._metagame.mixes import check_size
from cyprus_sim._metagame.playing import Played, play_on
from cyprus_sim._metagame.result import Metagame
from cyprus_sim._metagame.tally import Tally
from cyprus_sim._stats.design import Design
from cyprus_sim._stats.objective import read_objective
from cyprus_sim._tournament import planning
from cyprus_sim._tournament.cluster import Scheduler
from cyprus_sim._tournament.planning import Bots, Count
from cyprus_sim._tournament.runner import Runner

DEFAULT_HANDS = 2_000_000


def metagame(
    bots: Bots,
    *,
    rules: RulesLike = None,
    players: int | str | None = None,
    hands: Count | None = None,
    matches: Count | None = None,
    objective: str = "wins",
    seed: int | str | None = None,
    workers: int | str | None = None,
    scheduler: Scheduler | None = None,
    out: FilePath | None = None,
    progress: bool = True,
) -> Metagame:
    """Plays every mix of the bots, and finds the symmetric equilibria, the dynamics and any cycles.

    Args:
        bots: Two to eight names, files or objects, which may make at most 300 mixes.
        rules: A `Rules`, a preset such as "team+scoring", or a rules file. Partners share one bot.
        players: The table size.
        hands: How many hands in all, rounded up so that each deal has every mix. Two million by default.
        matches: In place of `hands`, how many matches. Wins are then of matches.
        objective: The payoff: "wins", or "points" for points per hand.
        seed: Gives the same figures for any number of workers. By default a fresh one, or that in `out`.
        workers: How many processes. By default all cores, if the run is long enough to gain from them.
        scheduler: A Dask client, or a scheduler's address, whose workers play instead.
        out: A folder that keeps the run. The same call resumes it, and more `hands` extend it.
        progress: Whether to show a progress bar.
    """
    games, in_matches = planning.read_length(hands, matches, DEFAULT_HANDS)
    payoff = read_objective(objective)
    given = planning.as_list(bots)
    resolved = resolve_rules(rules, players)
    check_size(len(given), resolved)
    planning.check_length(games, in_matches, resolved)
    design, found = planning.design_for(given, None, None, resolved, None, seed_or_fresh(seed), in_matches)
    _check_distinct(design)
    with Runner(workers, scheduler) as runner, snapshot(found) as fixed:
        if out is not None:
            from cyprus_sim._metagame import folder  # here, as a run without one starts sooner without Arrow

            with folder.opened(out, design, fixed, payoff, seed_is_given=seed is not None) as stored:
                return stored.play(games, runner, progress)
        plan = MixPlan(design, planning.make_plan(design, fixed).entrants, objective=payoff)
        played = Played(Tally.empty(plan.columns.count))
        for so_far in play_on(plan, played, divide_up(games, plan.games_per_deal), runner, progress):
            played = so_far
        return Metagame(design, payoff, played, PlayedCast.of(fixed, design))


def _check_distinct(design: Design) -> None:
    for bot, first in enumerate(design.twins):
        if first != bot:
            raise InputError(
                f"the bot {quoted(design.names[first])} is given twice; name it once, as every mix is played"
            )
