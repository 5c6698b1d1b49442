"""`compare`: two bots on the same deals, until it is settled which is better."""

import contextlib
import dataclasses
import math
import numbers
from typing import Any

from cyprus_sim._base.errors import InputError
from cyprus_sim._base.files import FilePath
from cyprus_sim._base.progress import Progress
from cyprus_sim._base.words import one_of, quoted, seed_or_fresh, truth, whole_number
from cyprus_sim._bots.finding import BotLike, namesakes
from cyprus_sim._bots.snapshot import snapshot
from cyprus_sim._compare.display import gap_text
from cyprus_sim._compare.result import Comparison
from cyprus_sim._stats import sequential
from cyprus_sim._stats.sequential import Question
from cyprus_sim._stats.sums import Sums
from cyprus_sim._tournament import planning
from cyprus_sim._tournament.cluster import Scheduler
from cyprus_sim._tournament.planning import Count, RulesLike
from cyprus_sim._tournament.result import Result
from cyprus_sim._tournament.runner import Runner
from cyprus_sim._tournament.series import Series, open_series
from cyprus_sim._why.explain import MOST_HANDS, deals_to_examine, explain

DEFAULT_HANDS = 100_000_000
DEFAULT_MARGINS = {"wins": 0.1, "points": 0.05}


def compare(
    a: BotLike,
    b: BotLike,
    *,
    field: BotLike | None = None,
    rules: RulesLike = None,
    players: int | str | None = None,
    hands: Count | None = None,
    matches: Count | None = None,
    objective: str = "wins",
    margin: float | str | None = None,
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
        field: The bot in all the other seats. By default `b`.
        rules: A `Rules`, a preset such as "team+scoring", or a rules file.
        players: The table size.
        hands: The most hands to play, after which the verdict is "unsettled". 100 million by default.
        matches: In place of `hands`, the most matches. Win rates are then of matches.
        objective: "wins", or "points" for points per hand.
        margin: The gap that counts as equal. For wins it is in percentage points, by default 0.1, as between
            25.0% and 25.1%. For points it is in points per hand, by default 0.05.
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
    why_hands = None if why_hands is None else whole_number("why_hands", why_hands, 1, MOST_HANDS)
    why = truth("why", why) or why_hands is not None
    with Runner(workers, scheduler) as runner:
        design, found = planning.design_for(
            [a, b], b if field is None else field, None, rules, players, seed_or_fresh(seed), in_matches
        )
        planning.check_length(games, in_matches, design.rules)
        with (
            snapshot(found) as fixed,
            open_series(
                dataclasses.replace(design, own_table_once=True),
                fixed,
                runner,
                out=out,
                kind="comparison",
                settings=dataclasses.asdict(question),
                seed_is_given=seed is not None,
            ) as series,
        ):
            with Progress(None, "matches" if in_matches else "hands", progress) as bar:
                looks, sums = _settle(series, question, -(-games // series.plan.games_per_deal), bar)
            result = Result(series.design, sums, series.seconds, runner.workers)
            result._namesakes = namesakes(found)
            comparison = Comparison(question, looks, result)
            series.finish(comparison.to_dict(), comparison._tables)
            if why:
                deals, reasons = deals_to_examine(series.plan, sums.deals, why_hands), _kept_why(out)
                if reasons is None or reasons["deals"] != deals:
                    runner.lend_workers()
                    reasons = explain(series.plan, fixed, question.objective, deals, workers, progress)
                comparison = Comparison(question, looks, result, reasons)
                series.finish(comparison.to_dict(), comparison._tables)
            return comparison


def _kept_why(out: FilePath | None) -> dict[str, Any] | None:
    if out is None:
        return None
    # Here, as a run without a folder starts sooner without Arrow.
    from cyprus_sim._store.run_writer import kept_why
    from cyprus_sim._store.stored_run import as_folder

    return kept_why(as_folder(out))


def _settle(
    series: Series, question: Question, most: int, bar: Progress
) -> tuple[list[sequential.Look], Sums]:
    looks, latest = [], Sums.empty(series.design.layout)
    for look, sums in sequential.looks(
        series.design, question, lambda deals: series.play_to(deals, bar.advance), most
    ):
        looks.append(look)
        latest = sums
        bar.advance(0, f"A minus B: {gap_text(look.difference, question.objective)}")
    return looks, latest


def _read_question(objective: object, margin: object) -> Question:
    objective = one_of("objective", objective, sequential.FIGURES)
    if margin is None:
        return Question(objective, DEFAULT_MARGINS[objective])
    is_wins, value = objective == "wins", math.nan
    with contextlib.suppress(ValueError, OverflowError):
        if isinstance(margin, str):
            value = float(margin.strip().removesuffix("%" * is_wins))
        elif isinstance(margin, numbers.Real) and not isinstance(margin, bool):
            value = float(margin)
    if not 0 <= value < (100 if is_wins else math.inf):
        unit = (
            "percentage points of win rate, from 0 to under 100" if is_wins else "points per hand, 0 or more"
        )
        raise InputError(
            f"margin must be a number of {unit}, such as {DEFAULT_MARGINS[objective]}, not {quoted(margin)}"
        )
    return Question(objective, value)
