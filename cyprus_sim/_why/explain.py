"""Why one bot beats another: the gains of their disagreements, by phase and by kind, with examples."""

import warnings
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import numpy as np

from cyprus_sim._base.errors import SlowBotWarning
from cyprus_sim._base.progress import Progress
from cyprus_sim._bots.contract import Bot
from cyprus_sim._engine.table import WHOLE_WIN
from cyprus_sim._game.rules import sides
from cyprus_sim._tournament.job import Plan
from cyprus_sim._why.examples import Examples
from cyprus_sim._why.gains import Disagreements, Findings
from cyprus_sim._why.jobs import Examiner
from cyprus_sim._why.kinds import GainSums, Kind, choose_kinds, first_fit
from cyprus_sim._why.summary import is_clear, leading_kinds, mean_gain

MOST_HANDS = 10**9

# By whether all three bots are compiled: a multiple of the comparison's length, then a floor and a cap.
_BUDGET = {True: (16, 100_000, 1_000_000), False: (1, 400, 20_000)}
_PILOT_SHARE, _LONGEST_PILOT = 4, 50_000  # a quarter as many hands again, up to this many
_FEWEST_IN_PILOT = 100  # disagreements
_MOST_EXAMPLES = 3
# By whether B and the field are compiled: the hands examined per sample of an example, a floor and a cap.
_SAMPLES = {True: (10, 1000, 10_000), False: (20, 30, 1000)}


def deals_to_examine(plan: Plan, compared_deals: int, hands: int | None) -> int:
    """A count and never a time, so that an explanation repeats."""
    seatings = sides(plan.design.rules)
    if hands is None:
        multiple, floor, cap = _BUDGET[plan.is_compiled]
        hands = min(max(multiple * compared_deals * seatings, floor), cap)
    return -(-hands // seatings)


def explain(
    plan: Plan, bots: Sequence[Bot], objective: str, deals: int, workers: object, progress: bool
) -> dict[str, Any]:
    """The `why` of a comparison's summary, from its first `deals` deals.

    The kinds are chosen on a pilot of later deals, so that the choice does not flatter their gains.
    """
    seatings = sides(plan.design.rules)
    pilot = range(deals, deals + -(-min(deals * seatings // _PILOT_SHARE + 1, _LONGEST_PILOT) // seatings))
    with (
        Examiner(plan, objective, pilot.stop, workers) as examiner,
        Progress(pilot.stop * seatings, "hands", progress) as bar,
    ):

        def examined(these: range) -> Iterator[Findings]:
            for job, findings in examiner.examine(these):
                bar.advance(len(job) * seatings, "why")
                yield findings

        seen = Disagreements.joined([each.disagreements for each in examined(pilot)])
        main: Iterable[Findings] = examined(range(deals))
        if len(seen.game) < _FEWEST_IN_PILOT:  # then all of them choose, without a look at their gains
            main = list(main)
            seen = Disagreements.joined([seen, *(each.disagreements for each in main)])
            seen = seen._replace(gain=np.zeros_like(seen.gain))
        kinds = choose_kinds(seen)
        why, stake = _figures(main, kinds, objective, deals, seatings)
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", SlowBotWarning)  # the comparison has said so
        examples = Examples(plan.design, bots, objective, _samples(plan, why["hands"]), stake)
        return why | {"examples": list(_examples(why, examples, seen, kinds))}


def _figures(
    found: Iterable[Findings], kinds: Sequence[Kind], objective: str, deals: int, seatings: int
) -> tuple[dict[str, Any], float]:
    """Also what a hand that goes the other way is worth: a win, or twice the points of an average hand."""
    gains, hands, decisions, points = GainSums(kinds, seatings), deals * seatings, 0, 0
    for each in found:
        gains.add(each.disagreements)
        decisions, points = decisions + each.decisions, points + each.points
    unit, stake = (WHOLE_WIN, 1.0) if objective == "wins" else (1, max(2 * points / hands, 1))
    tables: dict[str, list[dict[str, Any]]] = {"total": [], "by_phase": [], "by_kind": [], "by_feature": []}
    for (name, label), (count, total, squares) in zip(gains.labels, gains.sums.T, strict=True):
        if count or name == "total":
            gain = mean_gain(total, squares, deals, unit * seatings, stake / seatings)
            tables[name].append({**label, "disagreements": count, **gain})
    whole = tables.pop("total")[0]
    counts = {"deals": deals, "hands": hands, "decisions": decisions}
    return {**counts, "disagreements": whole.pop("disagreements"), "total": whole, **tables}, stake


def _samples(plan: Plan, hands: int) -> int:
    per_sample, floor, cap = _SAMPLES[all(each.is_compiled for each in plan.entrants[1:])]
    return min(max(hands // per_sample, floor), cap)


def _examples(
    why: dict[str, Any], examples: Examples, seen: Disagreements, kinds: Sequence[Kind]
) -> Iterator[dict[str, Any]]:
    """One of the leading kind, and one of each next kind whose gain is clear."""
    places, leaders = first_fit(seen, kinds), leading_kinds(why)
    for row in [*leaders[:1], *filter(is_clear, leaders[1:])][:_MOST_EXAMPLES]:
        candidates = seen.rows(places == kinds.index(Kind(row["feature"], row["higher"])))
        one_a_deal = np.unique(candidates.game // (why["hands"] // why["deals"]), return_index=True)[1]
        usual = row["mean"] * why["hands"] / row["disagreements"]
        yield {"kind": row["kind"], **examples.typical(candidates.rows(one_a_deal), usual)}
