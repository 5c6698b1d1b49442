"""Why one bot beats another: the gains of their disagreements, by phase and by kind, with examples."""

import functools
import warnings
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from cyprus_sim._base.counting import divide_up
from cyprus_sim._base.errors import SlowBotWarning
from cyprus_sim._base.progress import Progress
from cyprus_sim._bots.contract import Bot
from cyprus_sim._decisions.walk import WIDTH
from cyprus_sim._engine.table import WHOLE_WIN
from cyprus_sim._game.rules import sides
from cyprus_sim._stats.objective import WINS, Objective
from cyprus_sim._tournament.job import JobFunction, Plan
from cyprus_sim._tournament.runner import Runner
from cyprus_sim._why.examples import Examples
from cyprus_sim._why.gains import Disagreements, ExaminedHands, examine
from cyprus_sim._why.kinds import GainSums, Kind, choose_kinds, first_fit
from cyprus_sim._why.seated_rollouts import SeatedRollouts
from cyprus_sim._why.summary import is_clear, leading_kinds, summarize

MOST_HANDS = 10**9

# Hands to examine: a multiple of the comparison's length, then a floor and a cap.
_COMPILED_BUDGET = (16, 100_000, 1_000_000)
_PYTHON_BUDGET = (1, 400, 20_000)
_PILOT_SHARE = 4  # the pilot is a quarter as many hands again
_LONGEST_PILOT = 50_000  # hands
_FEWEST_IN_PILOT = 100  # disagreements
_FEWEST_BATCHES = 32  # so that workers can share even a short explanation
_MOST_EXAMPLES = 3


def deals_to_examine(plan: Plan, compared_deals: int, hands: int | None) -> int:
    """The budget is a count and never a time, so that an explanation repeats."""
    seatings = sides(plan.design.rules)
    if hands is None:
        multiple, floor, cap = _COMPILED_BUDGET if plan.is_compiled else _PYTHON_BUDGET
        hands = _within(multiple * compared_deals * seatings, floor, cap)
    return divide_up(hands, seatings)


def explain(
    plan: Plan, bots: Sequence[Bot], objective: Objective, deals: int, runner: Runner, progress: bool
) -> dict[str, Any]:
    """The `why` of a comparison's summary, from its first `deals` deals. `bots` are the plan's."""
    sums, seen = _examine_all(plan, objective, deals, runner, progress)
    hands = deals * sums.seatings
    if objective == WINS:
        unit, swing = WHOLE_WIN, 1.0
    else:
        unit, swing = 1, max(2 * sums.points / (hands * plan.design.scorers), 1)  # as `estimates.stake`
    why = summarize(sums, deals, unit, swing)
    with warnings.catch_warnings(action="ignore", category=SlowBotWarning):  # the comparison has said so
        rollouts = SeatedRollouts(plan.design.rules, bots[1:])
        examples = Examples(plan.design, rollouts, objective, _samples(plan, hands), swing)
        return why | {"examples": list(_examples(why, examples, seen, sums))}


def _examine_all(
    plan: Plan, objective: Objective, deals: int, runner: Runner, progress: bool
) -> tuple[GainSums, Disagreements]:
    """The sums of the gains, and the disagreements on which their kinds were chosen.

    Those are a pilot of later deals, so that the choice does not flatter the gains. Batches do not depend on
    the size of a job, so even a batch bot whose moves depend on its batch is always explained alike.
    """
    seatings = sides(plan.design.rules)
    pilot_hands = min(deals * seatings // _PILOT_SHARE + 1, _LONGEST_PILOT)
    pilot = range(deals, deals + divide_up(pilot_hands, seatings))
    batch = _within(pilot.stop // _FEWEST_BATCHES, 1, WIDTH // seatings)
    with Progress(pilot.stop * seatings, "hands", progress) as bar:

        def run(function: JobFunction, these: range) -> Iterator[tuple[int, Any]]:
            for job, answer in runner.run(function, plan, [these], batch):
                bar.advance(len(job) * seatings, "why")
                yield job.start, answer

        def in_order(these: range) -> list[ExaminedHands]:
            by_start = dict(run(functools.partial(_listing_job, objective, batch), these))
            return [hands for start in sorted(by_start) for hands in by_start[start]]

        seen = Disagreements.joined([hands.disagreements for hands in in_order(pilot)])
        if len(seen.game) >= _FEWEST_IN_PILOT:
            sums = GainSums([], choose_kinds(seen), seatings)
            for _, part in run(functools.partial(_summing_job, objective, batch, sums.kinds), range(deals)):
                sums.merge(part)
            return sums, seen
        examined = in_order(range(deals))
    # With so few disagreements, all of them choose the kinds, without a look at their gains.
    seen = Disagreements.joined([seen, *(hands.disagreements for hands in examined)])
    kinds = choose_kinds(seen._replace(gain=np.zeros_like(seen.gain)))
    return GainSums(examined, kinds, seatings), seen


def _listing_job(objective: Objective, batch: int, plan: Plan, deals: range) -> list[ExaminedHands]:
    """A job that keeps every disagreement."""
    return list(examine(plan, deals, objective, batch))


def _summing_job(
    objective: Objective, batch: int, kinds: Sequence[Kind], plan: Plan, deals: range
) -> GainSums:
    """A job that keeps only sums, so that memory stays flat and the order of jobs does not matter."""
    return GainSums(examine(plan, deals, objective, batch), kinds, sides(plan.design.rules))


def _samples(plan: Plan, hands: int) -> int:
    """How many rollouts value an example."""
    if all(entrant.is_compiled for entrant in plan.entrants[1:]):
        return _within(hands // 10, 1000, 10_000)
    return _within(hands // 20, 30, 1000)


def _within(count: int, floor: int, cap: int) -> int:
    return min(max(count, floor), cap)


def _examples(
    why: dict[str, Any], examples: Examples, seen: Disagreements, sums: GainSums
) -> Iterator[dict[str, Any]]:
    """An example of the leading kind, and one of each next kind whose gain is clear."""
    places = first_fit(seen, sums.kinds)
    leaders = leading_kinds(why)
    shown = leaders[:1] + [row for row in leaders[1:] if is_clear(row)]
    for row in shown[:_MOST_EXAMPLES]:
        candidates = seen.rows(places == sums.kinds.index(Kind(row["feature"], row["higher"])))
        _, first_of_each_deal = np.unique(candidates.game // sums.seatings, return_index=True)
        usual_gain = row["mean"] * why["hands"] / row["disagreements"]
        yield {"kind": row["kind"], **examples.typical(candidates.rows(first_of_each_deal), usual_gain)}
