"""Means, standard errors and 95% intervals, with the deal as the unit. See docs/methods/statistics.md."""

import functools
import math
from typing import NamedTuple, Protocol, TypedDict

from cyprus_sim._stats import columns_kernels as col
from cyprus_sim._stats.sums_layout import Ratio

ALPHA = 0.05
FEWEST_DEALS = 30  # for an interval
_FEWEST_CASES = 20  # deals that count towards a figure such as points per win
_FEWEST_EVENTS, _MANY_EVENTS = 5, 30  # between these, a count gets a skewed interval
_FEW_SWINGS, _ADDED_SWINGS = 20, 4  # a variance below that of the first gets that of the second added
NORMAL_REACH = 1.96


class Estimate(TypedDict):
    """`mean` is `None` with nothing to average; the rest are also when the run is too small."""

    mean: float | None
    se: float | None
    low: float | None
    high: float | None


class Summed(Protocol):
    """Exact sums over deals, such as a tournament's `Sums`."""

    @property
    def deals(self) -> int: ...
    @property
    def hands(self) -> int: ...
    @property
    def values(self) -> list[int]: ...
    def product(self, first: int, second: int) -> int: ...


class Moments(NamedTuple):
    mean: float
    variance: float  # of the mean; zero with a single deal


def moments(sums: Summed, first: Ratio, second: Ratio | None = None) -> Moments | None:
    """The moments of a ratio, less any second one, by the delta method. Only the last step rounds."""
    top, bottom = sums.values[first.top], sums.values[first.bottom]
    squares = _residual_products(sums, first, first)
    if second is not None:
        other_top, other = sums.values[second.top], sums.values[second.bottom]
        squares = (
            squares * other**4
            - 2 * _residual_products(sums, first, second) * (bottom * other) ** 2
            + _residual_products(sums, second, second) * bottom**4
        )
        top, bottom = top * other - other_top * bottom, bottom * other
    if bottom == 0:
        return None
    variance = squares * sums.deals / (first.unit**2 * bottom**4 * max(sums.deals - 1, 1))
    return Moments(top / (first.unit * bottom), variance)


def _residual_products(sums: Summed, first: Ratio, second: Ratio) -> int:
    """A deal's residual is its top times all bottoms, less its bottom times all tops."""
    values, product = sums.values, sums.product
    return (
        values[first.bottom] * values[second.bottom] * product(first.top, second.top)
        - values[first.bottom] * values[second.top] * product(first.top, second.bottom)
        - values[first.top] * values[second.bottom] * product(first.bottom, second.top)
        + values[first.top] * values[second.top] * product(first.bottom, second.bottom)
    )


def estimate(sums: Summed, ratio: Ratio, exact: bool = False) -> Estimate:
    """One figure. With `exact` the design fixes it, so that no variation means no error."""
    found = moments(sums, ratio)
    if found is None or sums.deals < FEWEST_DEALS:
        return without_interval(found)
    if exact and not found.variance:
        return around(found.mean, 0.0, 0.0)
    trials = sums.values[ratio.bottom]
    cases = trials**2 // sums.product(ratio.bottom, ratio.bottom)  # Kish's effective number of deals
    if cases < _FEWEST_CASES:
        return without_interval(found)
    return share_estimate(found, trials, cases) if ratio.is_share else _count_estimate(found, cases)


def difference(
    sums: Summed, first: Ratio, second: Ratio, exact: bool = False, comparisons: int = 1, scorers: int = 1
) -> Estimate:
    """One bot's figure less another's, on the same deals. All of `comparisons` intervals hold together."""
    found = moments(sums, first, second)
    if found is None or sums.deals < FEWEST_DEALS:
        return without_interval(found)
    if exact and not found.variance:
        return around(found.mean, 0.0, 0.0)
    trials = min(sums.values[first.bottom], sums.values[second.bottom])
    se = padded_error(found, stake(sums, first, scorers) / trials)
    return around(found.mean, se, t_quantile(sums.deals - 1, ALPHA / comparisons) * se)


def stake(sums: Summed, ratio: Ratio, scorers: int) -> float:
    """What one game that goes the other way is worth: a win, or twice the points of an average hand.

    Those points are shared by `scorers` sides.
    """
    return 1 if ratio.is_share else max(2 * sums.values[col.ALL_POINTS] / (sums.hands * scorers), 1)


def without_interval(found: Moments | None) -> Estimate:
    return Estimate(mean=None if found is None else found.mean, se=None, low=None, high=None)


def around(mean: float, se: float, reach: float) -> Estimate:
    return Estimate(mean=mean, se=se, low=mean - reach, high=mean + reach)


def padded_error(found: Moments, swing: float) -> float:
    """Bots that seldom differ show too little variance, so some is added.

    `swing` is how much one game that goes the other way moves the mean.
    """
    padding = _ADDED_SWINGS * swing**2 if found.variance < _FEW_SWINGS * swing**2 else 0
    return math.sqrt(found.variance + padding)


def share_estimate(found: Moments, trials: int, cases: int) -> Estimate:
    mean, variance = found
    rarer = min(mean, 1 - mean)
    if not rarer:  # the trials of one deal may all go the same way, so only deals count
        low, high = _clopper_pearson(mean, cases)
        return Estimate(mean=mean, se=(high - low) / NORMAL_REACH, low=low, high=high)
    se = padded_error(found, 1 / trials)
    independent = min(mean * (1 - mean) / variance, trials) if variance else trials
    if rarer * independent < _MANY_EVENTS:
        low, high = _clopper_pearson(mean, independent)
        return Estimate(mean=mean, se=math.sqrt(variance) or se, low=low, high=high)
    reach = t_quantile(cases - 1, ALPHA) * se
    return Estimate(mean=mean, se=se, low=max(mean - reach, 0.0), high=min(mean + reach, 1.0))


def _clopper_pearson(share: float, trials: float) -> tuple[float, float]:
    from scipy.special import betaincinv

    hits, misses = share * trials, (1 - share) * trials
    low = float(betaincinv(hits, misses + 1, ALPHA / 2)) if hits else 0.0
    high = float(betaincinv(hits + 1, misses, 1 - ALPHA / 2)) if misses else 1.0
    return low, high


def _count_estimate(found: Moments, cases: int) -> Estimate:
    """Nothing bounds what a rare deal adds to a count, so a count that barely came up has no interval."""
    from scipy.special import gammaincinv

    mean, se = found.mean, math.sqrt(found.variance)
    events = (mean / se) ** 2 if se else 0  # a Poisson count of this size has the same relative error
    if events < _FEWEST_EVENTS:
        return without_interval(found)
    if events >= _MANY_EVENTS:
        return around(mean, se, t_quantile(cases - 1, ALPHA) * se)
    low, high = gammaincinv([events, events + 1], [ALPHA / 2, 1 - ALPHA / 2]) * mean / events
    return Estimate(mean=mean, se=se, low=float(low), high=float(high))


@functools.lru_cache(maxsize=256)
def t_quantile(freedom: int, alpha: float) -> float:
    from scipy.special import stdtrit

    return float(stdtrit(freedom, 1 - alpha / 2))
