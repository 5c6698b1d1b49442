"""Means, standard errors and 95% intervals, with the deal as the unit."""

import math
from fractions import Fraction
from typing import TypedDict

from cyprus_sim._analysis.layout import Ratio
from cyprus_sim._analysis.sums import Sums

FEWEST_DEALS = 30  # for an interval


class Estimate(TypedDict):
    """`mean` is `None` with nothing to average; the rest are also with too few deals."""

    mean: float | None
    se: float | None
    low: float | None
    high: float | None


def estimate(sums: Sums, ratio: Ratio) -> Estimate:
    """One figure."""
    found = _with_interval(sums, *mean_and_variance(sums, [(1, ratio)]))
    if found["low"] is not None and found["high"] is not None:
        found["low"] = max(found["low"], 0.0)
        found["high"] = min(found["high"], 1.0) if ratio.is_share else found["high"]
    return found


def difference(sums: Sums, first: Ratio, second: Ratio) -> Estimate:
    """One bot's figure less another's, paired on the same deals."""
    return _with_interval(sums, *mean_and_variance(sums, [(1, first), (-1, second)]))


def mean_and_variance(sums: Sums, terms: list[tuple[int, Ratio]]) -> tuple[float | None, float | None]:
    """Of a weighted sum of ratios, by the delta method. The arithmetic is exact until the last step."""
    if any(sums.values[ratio.bottom] == 0 for _, ratio in terms):
        return None, None
    mean, slopes = Fraction(0), []
    for weight, ratio in terms:
        top, bottom = sums.values[ratio.top], sums.values[ratio.bottom]
        scale = Fraction(weight, ratio.unit * bottom)
        mean += scale * top
        slopes += [(ratio.top, scale), (ratio.bottom, -scale * top / bottom)]
    if sums.deals < 2:
        return float(mean), None
    squares = sum(a * b * sums.product(first, second) for first, a in slopes for second, b in slopes)
    return float(mean), float(squares * Fraction(sums.deals, sums.deals - 1))


def _with_interval(sums: Sums, mean: float | None, variance: float | None) -> Estimate:
    from scipy.special import stdtrit

    if mean is None or variance is None or sums.deals < FEWEST_DEALS:
        return Estimate(mean=mean, se=None, low=None, high=None)
    se = math.sqrt(variance)
    half = float(stdtrit(sums.deals - 1, 0.975)) * se
    return Estimate(mean=mean, se=se, low=mean - half, high=mean + half)
