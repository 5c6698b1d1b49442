"""`compare`: two bots on the same deals, until it is settled which is better."""

import contextlib
import dataclasses
import functools
import math
import numbers
from typing import Any

from cyprus_sim._base.errors import InputError
from cyprus_sim._base.files import FilePath
from cyprus_sim._base.progress import Progress
from cyprus_sim._base.words import quoted, seed_or_fresh, truth, whole_number
from cyprus_sim._bots.finding import BotLike
from cyprus_sim._bots.snapshot import snapshot
from cyprus_sim._compare.display import gap_text
from cyprus_sim._compare.result import Comparison
from cyprus_sim._game.rules_file import RulesLike
from cyprus_sim._stats import sequential
from cyprus_sim._stats.objective import OBJECTIVES, PERCENT, WINS, Objective, read_objective
from cyprus_sim._stats.sequential import Look, Question
from cyprus_sim._tournament import planning
from cyprus_sim._tournament.cluster import Scheduler
from cyprus_sim._tournament.open_series import open_series
from cyprus_sim._tournament.planning import Bots, Count
from cyprus_sim._tournament.runner import Runner
from cyprus_sim._tournament.series import Series
from cyprus_sim._why.explain import MOST_HANDS, deals_to_examine, explain

DEFAULT_HANDS = 100_000_000


def compare(
    a: BotLike,
    b: BotLike,
    *,
    field: Bots | None = None,
    rules: RulesLike = None,
    players: int | str | None = None,
    hands: Count | None = None,
    matches: Count | None = None,
    objective: str = "wins",
    margin: float | str | None = None,
    precision: float | str | None = None,
    why: bool = False,
    why_hands: Count | None = None,
    seed: int | str | None = None,
    workers: int | str | None = None,
    scheduler: Scheduler | None = None,
    out: FilePath | None = None,
    progress: bool = True,
) -> Comparison:
    """Plays two bots on the same deals, until one is better or they are equal within a margin.

    Args:
        a: A name, a file or an object. The difference is its score less that of `b`.
        b: The other bot.
        field: The bot in all the other seats. By default `b`. With a list, each of those seats, or pairs,
            draws one of its bots for each deal.
        rules: A `Rules`, a preset such as "team+scoring", or a rules file.
        players: The table size.
        hands: The most hands to play, after which the verdict is "unsettled". 100 million by default.
        matches: In place of `hands`, the most matches. Win rates are then of matches.
        objective: "wins", or "points" for points per hand, of which fewer are better under a penalty.
        margin: The gap that counts as equal. For wins it is in percentage points, by default 0.1, as between
            25.0% and 25.1%. For points it is in points per hand, by default 0.05.
        precision: Plays until the interval reaches at most this far either way, in the margin's unit, and
            not just until there is a verdict. Half the value takes about four times the hands.
        why: Whether to find where the bots disagree and what that is worth, for `Comparison.why`.
        why_hands: How many hands of `a` that examines; giving it implies `why`. By default it follows from
            the comparison's length.
        seed: Gives the same answer for any number of workers. By default a fresh one, kept in the result.
        workers: How many processes. By default all cores, if the run is long enough to gain from them.
        scheduler: A Dask client, or a scheduler's address, whose workers play instead.
        out: A folder that keeps the run. The same call resumes it, and more `hands` extend it.
        progress: Whether to show a progress bar.
    """
    games, in_matches = planning.read_length(hands, matches, DEFAULT_HANDS)
    question = _read_question(objective, margin)
    wanted_precision = _read_precision(OBJECTIVES[question.objective], precision)
    why_hands = None if why_hands is None else whole_number("why_hands", why_hands, 1, MOST_HANDS)
    wants_why = truth("why", why) or why_hands is not None
    with Runner(workers, scheduler) as runner:
        field = b if field is None else field
        run_seed = seed_or_fresh(seed)
        design, found = planning.design_for([a, b], field, None, rules, players, run_seed, in_matches)
        planning.check_length(games, in_matches, design.rules)
        with (
            snapshot(found) as fixed,
            open_series(
                dataclasses.replace(design, own_table_once=True),
                fixed,
                runner,
                out=out,
                seed_is_given=seed is not None,
                kind="comparison",
                settings=question,
                more_tables=["checkpoints"],
                precision=wanted_precision,
            ) as series,
        ):
            with Progress(None, "matches" if in_matches else "hands", progress) as bar:
                looks = _settle(series, question, wanted_precision, series.deals_for(games), bar)
            comparison = Comparison(question, looks, series.result(), wanted_precision)
            deals = deals_to_examine(series.plan, comparison.result.deals, why_hands) if wants_why else None

            def explanation(deals: int) -> dict[str, Any]:
                return explain(series.plan, fixed, OBJECTIVES[question.objective], deals, runner, progress)

            if out is None:
                return comparison._with_why(explanation(deals)) if deals else comparison
            from cyprus_sim._compare import folder  # here, as a run without one starts sooner without Arrow

            return folder.finish(series, comparison, deals, explanation)


def _settle(
    series: Series, question: Question, precision: float | None, most_deals: int, bar: Progress
) -> list[Look]:
    """Plays from checkpoint to checkpoint, until one settles the question, or has that precision."""
    looks = []
    play_to = functools.partial(series.play_to, on_games=bar.advance)
    for look, _ in sequential.looks(series.design, question, play_to, most_deals, precision):
        looks.append(look)
        bar.advance(0, f"A minus B: {gap_text(look.difference, OBJECTIVES[question.objective])}")
    return looks


def _read_question(typed_objective: object, margin: object) -> Question:
    objective = read_objective(typed_objective)
    if margin is None:
        return Question(objective.name, objective.usual_margin)
    value = _read_gap(objective, margin)
    too_large, allowed = (PERCENT, "from 0 to under 100") if objective == WINS else (math.inf, "0 or more")
    if not 0 <= value < too_large:
        raise InputError(
            f"margin must be a number of {objective.unit_of('win rate')}, {allowed}, "
            f"such as {objective.usual_margin}, not {quoted(margin)}"
        )
    return Question(objective.name, value)


def _read_precision(objective: Objective, precision: object) -> float | None:
    if precision is None:
        return None
    value = _read_gap(
        objective, precision.strip().removeprefix("±") if isinstance(precision, str) else precision
    )
    too_large, allowed = (PERCENT, "above 0 and under 100") if objective == WINS else (math.inf, "above 0")
    if not 0 < value < too_large:
        raise InputError(
            f"precision must be a number of {objective.unit_of('win rate')}, {allowed}, "
            f"such as 0.2, not {quoted(precision)}"
        )
    return value


def _read_gap(objective: Objective, typed: object) -> float:
    """A difference between two bots, in the unit that is shown; NaN for anything that is no number."""
    with contextlib.suppress(ValueError, OverflowError):
        if isinstance(typed, str):
            return float(typed.strip().removesuffix("%") if objective == WINS else typed)
        if isinstance(typed, numbers.Real) and not isinstance(typed, bool):
            return float(typed)
    return math.nan
