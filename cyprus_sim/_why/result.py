"""`Why`: where two bots disagree, and what their disagreements are worth."""

import copy
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any

from cyprus_sim._document.blocks import Block
from cyprus_sim._document.shown import Shown
from cyprus_sim._document.tidy import ESTIMATE, tidy
from cyprus_sim._stats.estimates import Estimate
from cyprus_sim._why import display

if TYPE_CHECKING:
    import pandas as pd


_KIND = ["kind", "feature", "higher", "disagreements", *ESTIMATE]
_POSITION = ["kind", "phase", "deal", "seat", "plays"]
_COLUMNS = {
    "by_phase": ["phase", "disagreements", *ESTIMATE],
    "by_kind": _KIND,
    "by_feature": _KIND,
    "examples": [*_POSITION, "a", "b", "samples", *ESTIMATE, "picture", "record"],
}
TABLES = [f"why_{name}" for name in _COLUMNS]  # the stems of their CSV files


class Why(Shown):
    """The disagreements of A and B in A's own hands. A gain is what A's move is worth over B's, per hand.

    Gains are in the unit of `Comparison.difference`, with `mean`, `se` and a 95% interval, `low` to `high`.
    So where points are a penalty, a gain in them is what A's move costs over B's.
    """

    def __init__(self, summary: Mapping[str, Any]) -> None:
        self._summary = summary  # the comparison's
        self._why = summary["why"]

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
        return tidy(self._why[name], _COLUMNS[name])

    def _tables(self) -> dict[str, "pd.DataFrame"]:
        return dict(zip(TABLES, map(self._table, _COLUMNS), strict=True))

    def _blocks(self) -> Iterable[Block]:
        return display.blocks(self._summary)
