"""Temporary."""

from collections.abc import Mapping
from typing import Any

from cyprus_sim._stats import estimates
from cyprus_sim._stats.estimates import ALPHA, FEWEST_DEALS, Estimate, Moments


def mean_gain(total: float, squares: float, count: int, unit: int, upset: float) -> Estimate:
    """From the sum of `count` independent gains and of their squares, each in parts of `unit`.

    `upset` is how much one of them changes if a hand goes the other way.
    """
    variance = max(squares * count - total**2, 0) / (count**2 * max(count - 1, 1) * unit**2)
    found = Moments(total / (count * unit), variance)
    if count < FEWEST_DEALS:
        return estimates.without_interval(found)
    se = estimates.padded_error(found, upset / count)
    return estimates.around(found.mean, se, estimates.t_quantile(count - 1, ALPHA) * se)


def is_clear(gain: Mapping[str, Any]) -> bool:
    """Whether its interval leaves out zero."""
    return gain["low"] is not None and bool(gain["low"] > 0 or gain["high"] < 0)


def leading_kinds(why: Mapping[str, Any]) -> list[Any]:
    """The named rows of `by_kind`, first that which adds most to the total."""
    sign = -1 if why["total"]["mean"] < 0 else 1
    return sorted((row for row in why["by_kind"] if row["feature"]), key=lambda row: -sign * row["mean"])
