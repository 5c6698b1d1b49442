"""From the sums of gains to the why's plain data, and what can be read off that."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from cyprus_sim._stats import estimates
from cyprus_sim._stats.estimates import ALPHA, FEWEST_DEALS, Estimate, Moments

if TYPE_CHECKING:
    from cyprus_sim._why.kinds import GainSums


def summarize(sums: "GainSums", deals: int, unit: int, swing: float) -> dict[str, Any]:
    """All of a `why` but its examples. `unit` and `swing` are those of `mean_gain`, for one hand."""
    tables: dict[str, list[dict[str, Any]]] = {"total": [], "by_phase": [], "by_kind": [], "by_feature": []}
    for (name, label), (count, total, squares) in zip(sums.labels, sums.sums.T, strict=True):
        if count or name == "total":
            gain = mean_gain(total, squares, deals, unit * sums.seatings, swing / sums.seatings)
            tables[name].append({**label, "disagreements": count, **gain})
    [whole] = tables.pop("total")
    counts = {"deals": deals, "hands": deals * sums.seatings, "decisions": sums.decisions}
    return {**counts, "disagreements": whole.pop("disagreements"), "total": whole, **tables}


def mean_gain(total: float, squares: float, count: int, unit: int, swing: float) -> Estimate:
    """From the sum of `count` independent gains and of their squares, each in parts of `unit`.

    `swing` is how much one of them changes if a hand goes the other way.
    """
    variance = max(squares * count - total**2, 0) / (count**2 * max(count - 1, 1) * unit**2)
    found = Moments(total / (count * unit), variance)
    if count < FEWEST_DEALS:
        return estimates.without_interval(found)
    se = estimates.padded_error(found, swing / count)
    return estimates.around(found.mean, se, estimates.t_quantile(count - 1, ALPHA) * se)


def is_clear(gain: Mapping[str, Any]) -> bool:
    """Whether a gain's interval leaves out zero."""
    return gain["low"] is not None and bool(gain["low"] > 0 or gain["high"] < 0)


def leading_kinds(why: Mapping[str, Any]) -> list[Any]:
    """The named rows of `by_kind`, first that which adds most to the total."""
    sign = -1 if why["total"]["mean"] < 0 else 1
    return sorted((row for row in why["by_kind"] if row["feature"]), key=lambda row: -sign * row["mean"])
