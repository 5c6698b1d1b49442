"""A paired difference that may be looked at again and again: an anytime-valid confidence sequence.

The boundary is the asymptotic one of Waudby-Smith and others, arXiv 2103.06476.
"""

import itertools
import math
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from cyprus_sim._stats import estimates
from cyprus_sim._stats.design import Design
from cyprus_sim._stats.estimates import ALPHA, FEWEST_DEALS, Estimate
from cyprus_sim._stats.objective import OBJECTIVES, Objective
from cyprus_sim._stats.sums import Sums

_TIGHTEST_AT = 500  # deals; early enough for slow bots, and the boundary widens only slowly after it
_MIXTURE = (-2 * math.log(ALPHA) + math.log(1 - 2 * math.log(ALPHA))) / _TIGHTEST_AT  # rho squared
_UNSEEN_DEALS = 2  # the floor: as if this many more deals had gone one bot's way in every seating


@dataclass(frozen=True)
class Question:
    objective: str  # a key of `OBJECTIVES`
    margin: float  # in percentage points of win rate, or in points per hand

    @property
    def equal_within(self) -> float:
        """The margin in the difference's own unit."""
        return self.margin / OBJECTIVES[self.objective].scale


class Look(NamedTuple):
    deals: int
    hands: int
    difference: Estimate
    verdict: str


def checkpoints(most: int) -> Iterator[int]:
    """32, 40, 48, 56, 64, 80 and so on, four to a doubling; and last `most`."""
    fixed = (step << doublings for doublings in itertools.count(3) for step in (4, 5, 6, 7))
    yield from itertools.takewhile(lambda deals: deals < most, fixed)
    yield most


def looks(
    design: Design,
    question: Question,
    sums_to: Callable[[int], Sums],
    most: int,
    precision: float | None = None,
) -> Iterator[tuple[Look, Sums]]:
    """Each checkpoint, up to the first that settles the question, or else to `most` deals.

    With a `precision`, in the margin's unit, it is the first whose interval is that narrow, settled or not.
    All the intervals hold together, so any rule for stopping leaves the last one valid.
    """
    objective = OBJECTIVES[question.objective].under(design.rules)
    for deals in checkpoints(most):
        sums = sums_to(deals)
        gap = _difference(design, question.objective, sums)
        look = Look(deals, sums.hands, gap, verdict(gap, question.equal_within, objective.fewer_is_better))
        yield look, sums
        if precision is None:
            is_last = look.verdict != "unsettled"
        else:
            is_last = half_width(gap, objective) <= precision
        if is_last:
            return


def half_width(gap: Mapping[str, Any], objective: Objective) -> float:
    """In the unit that is shown. It is infinite without an interval."""
    return math.inf if gap["low"] is None else float(objective.scale * (gap["high"] - gap["low"]) / 2)


def verdict(gap: Estimate, margin: float, fewer_is_better: bool = False) -> str:
    """Inside the margin is equal, even if the interval leaves out zero: so small a lead does not count."""
    low, high = gap["low"], gap["high"]
    if low is None or high is None:
        return "unsettled"
    if -margin <= low and high <= margin:
        return "equal"
    return leader(gap, fewer_is_better) or "unsettled"


def leader(gap: Mapping[str, Any], fewer_is_better: bool) -> str | None:
    """The bot, "a" or "b", that an interval of A less B shows to be ahead."""
    if gap["low"] <= 0 <= gap["high"]:
        return None
    has_more = gap["low"] > 0
    return "a" if has_more != fewer_is_better else "b"


def errors_wide(deals: int) -> float:
    """How many standard errors the interval reaches either way."""
    spread = deals * _MIXTURE
    return math.sqrt(2 * (1 + 1 / spread) * math.log(math.sqrt(spread + 1) / ALPHA))


def _difference(design: Design, objective: str, sums: Sums) -> Estimate:
    a, b = (sums.layout.figure(bot, OBJECTIVES[objective].figure) for bot in (0, 1))
    found = estimates.moments(sums, a, b)
    if found is None or sums.deals < FEWEST_DEALS:
        return estimates.without_interval(found)
    if design.are_twins(0, 1) and not found.variance:
        return estimates.around(found.mean, 0.0, 0.0)
    swing = estimates.stake(sums, a, design.scorers) / sums.deals
    se = math.sqrt(found.variance + _UNSEEN_DEALS * swing**2)
    return estimates.around(found.mean, se, errors_wide(sums.deals) * se)
