"""`Why`: where two bots disagree, and what their disagreements are worth."""

import copy
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from cyprus_sim._stats import estimates
from cyprus_sim._stats.estimates import ALPHA, FEWEST_DEALS, Estimate, Moments

if TYPE_CHECKING:
    import pandas as pd

_FIGURE = ["mean", "se", "low", "high"]
_KIND = ["kind", "feature", "higher", "disagreements", *_FIGURE]
_COLUMNS = {
    "by_phase": ["phase", "disagreements", *_FIGURE],
    "by_kind": _KIND,
    "by_feature": _KIND,
    "examples": [
        "kind",
        "phase",
        "deal",
        "seat",
        "plays",
        "a",
        "b",
        "samples",
        *_FIGURE,
        "picture",
        "record",
    ],
}
FILES = {f"why_{name}": name for name in _COLUMNS}  # the tables, by the stem of their CSV files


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


class Why:
    """The disagreements of A and B in A's own hands. A gain is what A's move is worth over B's, per hand.

    Gains are in the unit of `Comparison.difference`, with `mean`, `se` and a 95% interval, `low` to `high`.
    """

    def __init__(self, summary: Mapping[str, Any]) -> None:
        self._summary, self._why = summary, summary["why"]

    @property
    def hands(self) -> int:
        """How many hands of A were examined."""
        return int(self._why["hands"])

    @property
    def decisions(self) -> int:
        """How often A had more than one legal move in them."""
        return int(self._why["decisions"])

    @property
    def disagreements(self) -> int:
        """How often B would have played another move."""
        return int(self._why["disagreements"])

    @property
    def total(self) -> Estimate:
        """The gain of all disagreements, which is A less B in these hands."""
        total: Estimate = copy.copy(self._why["total"])
        return total

    @property
    def by_phase(self) -> "pd.DataFrame":
        """By `phase`: the `disagreements` and their gain. The rows add up to `total`."""
        return self._table("by_phase")

    @property
    def by_kind(self) -> "pd.DataFrame":
        """By `kind`, which is that a `feature` is `higher` for the move of "a" or "b".

        A disagreement counts in the first row that it fits, so the rows add up to `total`.
        """
        return self._table("by_kind")

    @property
    def by_feature(self) -> "pd.DataFrame":
        """Like `by_kind` for every feature. A disagreement counts in each row that it fits: they overlap."""
        return self._table("by_feature")

    @property
    def examples(self) -> "pd.DataFrame":
        """A position of each leading `kind`: the moves of `a` and `b`, and the gain of this one decision."""
        return self._table("examples")

    def _table(self, name: str) -> "pd.DataFrame":
        from cyprus_sim._tournament.frames import tidy

        return tidy(self._why[name], _COLUMNS[name])

    def _tables(self) -> dict[str, "pd.DataFrame"]:
        return {file: self._table(name) for file, name in FILES.items()}

    def __repr__(self) -> str:
        from cyprus_sim._why.display import why_text

        return why_text(self._summary)

    def _repr_html_(self) -> str:
        from cyprus_sim._document.as_cell import why_html

        return why_html(self._summary)
