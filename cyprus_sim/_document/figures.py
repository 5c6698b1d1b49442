"""Figures in words, with the digits that their errors support."""

import math
from collections.abc import Iterable, Mapping
from typing import Any

MISSING = "-"
_MOST_DECIMALS = 8

# `mean`, `se`, `low` and `high`. The last three are None without an interval, and all four without data.
Figure = Mapping[str, float | None]
# A result's figures as plain data: the object that `--json` prints, or a part of it.
Summary = Mapping[str, Any]


def margin(figure: Figure) -> float | None:
    """How far the 95% interval reaches from the mean, on its longer side."""
    mean, low, high = figure["mean"], figure["low"], figure["high"]
    return None if mean is None or low is None or high is None else max(mean - low, high - mean)


def decimals(figures: Iterable[Figure], scale: float = 1) -> int:
    """Enough decimal places for the first digit of the smallest margin, and its second after a 1."""
    margins = [each * scale for each in map(margin, figures) if each and math.isfinite(each)]
    margins = [each for each in margins if each >= 10**-_MOST_DECIMALS]  # less is rounding noise
    if not margins:
        return 2
    return min(max(0, -math.floor(math.log10(min(margins) / 2))), _MOST_DECIMALS)


def number(value: float | None, places: int, scale: float = 1, sign: str = "") -> str:
    """One value, never as "-0.0". With `sign="+"` it always has a sign."""
    return MISSING if value is None else f"{value * scale:{sign}z,.{places}f}"


def with_margin(figure: Figure, scale: float = 1, places: int | None = None) -> str:
    """A figure as "17.12 ± 0.08", or as "17.12 ± ?" without an interval. A scale of 100 gives percent."""
    if figure["mean"] is None:
        return MISSING
    places = decimals([figure], scale) if places is None else places
    reach = margin(figure)
    return (
        f"{number(figure['mean'], places, scale)} ± {'?' if reach is None else number(reach, places, scale)}"
    )


def interval(figure: Figure, places: int, scale: float = 1) -> str:
    """A figure's 95% interval, as "17.04 to 17.20"."""
    if margin(figure) is None:
        return MISSING
    return f"{number(figure['low'], places, scale)} to {number(figure['high'], places, scale)}"


def gap_interval(gap: Figure, places: int, scale: float = 1) -> str:
    """A difference's interval, as "0.02 to 3.6": an end gets more places if they hide its side of zero."""
    low, high = gap["low"], gap["high"]
    if low is None or high is None:
        return MISSING
    return " to ".join(
        number(end, next((n for n in range(places, _MOST_DECIMALS) if round(end * scale, n)), places), scale)
        for end in (low, high)
    )


def hides_its_side(gap: Figure, places: int, scale: float = 1) -> bool:
    """Whether a difference is clear of zero and does not look it, as "1.8 ± 1.8" may be."""
    mean, low, high = gap["mean"], gap["low"], gap["high"]
    if mean is None or low is None or high is None or low <= 0 <= high:
        return False
    return round(abs(mean) * scale, places) <= round((margin(gap) or 0) * scale, places)
