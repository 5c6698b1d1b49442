"""What a comparison says of its interval's width, and which precision it suggests."""

import math
from collections.abc import Iterator

from cyprus_sim._base import limits
from cyprus_sim._document.figures import Summary, games
from cyprus_sim._stats.objective import Objective
from cyprus_sim._stats.sequential import checkpoints, errors_wide, half_width

_WIDE = 1 / 2  # of the gap: with such a half-width, one end is three times the other
_TELLING = 1 / 4  # of the gap: the most that a suggested half-width is


def is_reached(summary: Summary, objective: Objective) -> bool:
    return "precision" in summary and half_width(summary["difference"], objective) <= summary["precision"]


def advice(summary: Summary, objective: Objective) -> Iterator[str]:
    """The sentences that follow the interval, if it is wider than was asked or says little of size."""
    reach = half_width(summary["difference"], objective)
    if reach == math.inf:
        return
    if "precision" in summary and not is_reached(summary, objective):
        cost = _cost(summary, objective, summary["precision"])
        yield f"The {games(summary)} ran out before the precision of ±{summary['precision']:g}."
        yield f"Allow more with --{games(summary)}: it takes {cost}."
        return
    size = abs(summary["difference"]["mean"]) * objective.scale
    if summary["verdict"] in ("a", "b") and reach > _WIDE * size:
        finer = _round_down(_TELLING * size)
        yield "That tells which bot is better, but hardly by how much."
        yield f"To measure the gap, give --precision {finer:g}: it takes {_cost(summary, objective, finer)}."


def _round_down(value: float) -> float:
    """To 1, 2 or 5 times a power of ten."""
    first_digit, _, power = f"{value:e}".partition("e")
    step = max(step for step in (1, 2, 5) if step <= float(first_digit))
    return float(f"{step}e{power}")


def _cost(summary: Summary, objective: Objective, precision: float) -> str:
    """Such as "about 300,000 hands": the first checkpoint that promises to be so narrow."""
    played, unit = summary["deals"], games(summary)
    whole = summary["difference"]["se"] ** 2
    sampled = min(summary["differences"][0][objective.figure]["se"] ** 2, whole)
    floor = whole - sampled  # which fades sooner
    games_per_deal = summary[unit] // played
    for deals in checkpoints(limits.HANDS // games_per_deal):
        share = played / deals
        error = math.sqrt(sampled * share + floor * share**2)
        if deals > played and objective.scale * errors_wide(deals) * error <= precision:
            return f"about {float(f'{deals * games_per_deal:.2g}'):,.0f} {unit}"
    return f"over {limits.HANDS:,} {unit}"
