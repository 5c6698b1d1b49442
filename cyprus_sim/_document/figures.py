"""Figures in words, with the digits that their errors support."""

import math
import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from cyprus_sim._stats.objective import PERCENT

MISSING = "-"
_MOST_DECIMALS = 8
_NUMBER = r"[<>]?[-+\u2212]?\d[\d,]*(?:\.\d+)?(?:e[-+]?\d+)?%?"
_FIGURE = re.compile(rf"|-|par|-?inf|{_NUMBER}(?: ± (?:{_NUMBER}|\?)| to {_NUMBER})?(?: ?[%*\u00d7x])?")

# `mean`, `se`, `low` and `high`. The last three are None without an interval, and all four without data.
Figure = Mapping[str, Any]
# A result's figures as plain data: the object that `--json` prints, or a part of it.
Summary = Mapping[str, Any]


def margin(figure: Figure) -> float | None:
    """How far the 95% interval reaches from the mean, on its longer side."""
    mean, low, high = figure["mean"], figure["low"], figure["high"]
    if mean is None or low is None or high is None:
        return None
    return float(max(mean - low, high - mean))


def side_of(figure: Figure, mark: float) -> int:
    """1 or -1 if the interval lies wholly above or below the mark; otherwise 0."""
    if margin(figure) is None or not figure["se"]:  # a figure without any error is the mark itself
        return 0
    if figure["low"] > mark:
        return 1
    return -1 if figure["high"] < mark else 0


def decimals(figures: Iterable[Figure], scale: float = 1) -> int:
    """Enough decimal places for the first digit of the smallest margin, and its second after a 1."""
    margins = [(margin(figure) or 0) * scale for figure in figures]
    real = [reach for reach in margins if 10**-_MOST_DECIMALS <= reach < math.inf]  # less is rounding noise
    if not real:
        return 2
    places = -math.floor(math.log10(min(real) / 2))
    return min(max(0, places), _MOST_DECIMALS)


def number(value: float | None, places: int, scale: float = 1, sign: str = "") -> str:
    """One value, never as "-0.0". With `sign="+"` it always has a sign."""
    return MISSING if value is None else f"{value * scale:{sign}z,.{places}f}"


def with_margin(
    figure: Figure, scale: float = 1, places: int | None = None, sign: str = "", joint: str = " ± "
) -> str:
    """A figure as "17.12 ± 0.08", or as "17.12 ± ?" without an interval."""
    if figure["mean"] is None:
        return MISSING
    places = decimals([figure], scale) if places is None else places
    reach = "?" if margin(figure) is None else number(margin(figure), places, scale)
    return f"{number(figure['mean'], places, scale, sign)}{joint}{reach}"


def percent(share: Figure) -> str:
    """A share that has an interval, as "17.12% ± 0.08%"."""
    places = decimals([share], PERCENT)
    return f"{number(share['mean'], places, PERCENT)}% ± {number(margin(share), places, PERCENT)}%"


def figure_cells(figures: Sequence[Figure], scale: float = 1) -> list[str]:
    """A column of figures in one unit, all with the same decimal places."""
    places = decimals(figures, scale)
    return [with_margin(figure, scale, places) for figure in figures]


def interval(figure: Figure, places: int, scale: float = 1) -> str:
    """A figure's 95% interval, as "17.04 to 17.20"."""
    if margin(figure) is None:
        return MISSING
    return f"{number(figure['low'], places, scale)} to {number(figure['high'], places, scale)}"


def gap_interval(gap: Figure, places: int, scale: float = 1) -> str:
    """A difference's interval, as "0.02 to 3.6": an end gets more places if they hide its side of zero."""
    if gap["low"] is None or gap["high"] is None:
        return MISSING
    return " to ".join(_apart_from_zero(gap[end] * scale, places) for end in ("low", "high"))


def _apart_from_zero(value: float, fewest_places: int) -> str:
    for places in range(fewest_places, _MOST_DECIMALS):
        if round(value, places):
            return number(value, places)
    return number(value, fewest_places)


def hides_its_side(gap: Figure, places: int, scale: float = 1) -> bool:
    """Whether a difference is clear of zero and does not look it, as "1.8 ± 1.8" may be."""
    reach = margin(gap)
    if reach is None or gap["low"] <= 0 <= gap["high"]:
        return False
    return bool(round(abs(gap["mean"]) * scale, places) <= round(reach * scale, places))


def is_figure(cell: str) -> bool:
    """Whether a cell, ours or the user's, is empty or looks like a number."""
    return bool(_FIGURE.fullmatch(cell))


def games(summary: Summary) -> str:
    """What a run's win rates count."""
    return "hands" if summary["matches"] is None else "matches"
