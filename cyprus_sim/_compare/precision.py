"""What a comparison says of its interval's width, and which precision it suggests."""

import math
from collections.abc import Iterator

from cyprus_sim._base import limits
from cyprus_sim._document.figures import Summary, games
from cyprus_sim._stats.objective import Objective
from cyprus_sim._stats.sequential import errors_wide, half_width

_WIDE = 1 / 2  # of the gap: with such a half-width, one end is three times the other
_TELLING = 1 / 4  # of the gap: the most that a suggested half-width is
_MOST_NARROWING = 10**7  # already past the limit on hands, and keeps the arithmetic finite


def is_reached(summary: Summary, objective: Objective) -> bool:
    return "precision" in summary and half_width(summary["difference"], objective) <= summary["precision"]


def advice(summary: Summary, objective: Objective) -> Iterator[str]:
    """The sentences that follow the interval, if it is wider than was asked or says little of size."""
    reach = half_width(summary["difference"], objective)
    if reach == math.inf:
        return
    if "precision" in summary and not is_reached(summary, objective):
        cost = _cost(summary, reach, summary["precision"])
        yield f"The {games(summary)} ran out before the precision of ±{summary['precision']:g}."
        yield f"Allow more with --{games(summary)}: it takes {cost}."
        return
    size = abs(summary["difference"]["mean"]) * objective.scale
    if summary["verdict"] in ("a", "b") and reach > _WIDE * size:
        finer = _round_down(_TELLING * size)
        yield "That tells which bot is better, but hardly by how much."
        yield f"To measure the gap, give --precision {finer:g}: it takes {_cost(summary, reach, finer)}."


def _round_down(value: float) -> float:
    """To 1, 2 or 5 times a power of ten."""
    first_digit, _, power = f"{value:e}".partition("e")
    step = max(step for step in (1, 2, 5) if step <= float(first_digit))
    return float(f"{step}e{power}")


def _cost(summary: Summary, reach: float, wanted: float) -> str:
    """Such as "about 300,000 hands". The error falls as the deals' root, while the boundary widens."""
    deals = summary["deals"]
    times = min(reach / wanted, _MOST_NARROWING) ** 2
    times *= (errors_wide(round(deals * times)) / errors_wide(deals)) ** 2
    needed = times * summary[games(summary)]
    if needed > limits.HANDS:
        return f"over {limits.HANDS:,} {games(summary)}"
    return f"about {float(f'{needed:.2g}'):,.0f} {games(summary)}"
