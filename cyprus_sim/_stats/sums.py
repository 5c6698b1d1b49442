"""What a range of deals adds up to. All are Python integers, so merging is exact in any order."""

import functools
import operator
from collections import Counter
from dataclasses import dataclass, field
from typing import Self

import numpy as np
from numpy.typing import NDArray

from cyprus_sim._stats import columns_kernels as col
from cyprus_sim._stats.split_sums import SplitSums
from cyprus_sim._stats.sums_layout import MEETING_COLUMNS, SumsLayout


@dataclass
class Sums:
    layout: SumsLayout
    deals: int
    values: list[int]  # each column's total, then each of `layout.pairs`' sum of products
    histograms: Counter[tuple[int, int]]  # by (histogram, value); a bot's hands without points are left out
    split: SplitSums = field(default_factory=SplitSums, kw_only=True)  # empty, except in a breakdown

    @classmethod
    def empty(cls, layout: SumsLayout) -> Self:
        return cls(layout, 0, [0] * (layout.totals + len(layout.pairs)), Counter())

    @property
    def hands(self) -> int:
        return self.values[col.HANDS]

    @property
    def games(self) -> int:
        return self.values[col.GAMES]

    def product(self, first: int, second: int) -> int:
        return self.values[self.layout.totals + self.layout.pairs[min(first, second), max(first, second)]]

    def __iadd__(self, other: "Sums") -> Self:
        self.split += other.split
        self.deals += other.deals
        self.values = list(map(operator.add, self.values, other.values))
        self.histograms.update(other.histograms)
        return self

    def add_rows(self, rows: NDArray[np.int64], deals: int) -> None:
        """Adds the rows of some deals. Any spare rows must be empty."""
        if self.layout.league:
            rows = _pooled(self.layout, rows[:, :, : max(deals, 1)])
        pairs = _pair_array(self.layout)
        sums = np.zeros(len(self.values), np.int64)
        bound = col.sum_columns(rows, pairs, sums)
        added = sums.tolist()
        if bound**2 * deals >= 2**63:  # only in very long matches, beside which this costs nothing
            exact = np.hstack(list(rows)).astype(object)
            added = [*exact.sum(axis=1), *(exact[first] @ exact[second] for first, second in pairs)]
        self.deals += deals
        self.values = list(map(operator.add, self.values, added))

    def add_histograms(self, histograms: NDArray[np.int64]) -> None:
        if bots := self.layout.league:
            game, by_meeting = np.split(histograms, [col.FIRST_BOT_HISTOGRAM])
            histograms = np.vstack([game, by_meeting.reshape(bots, bots - 1, -1).sum(axis=1)])
        rows, values = np.nonzero(histograms)
        places = zip(rows.tolist(), values.tolist(), strict=True)
        self.histograms.update(dict(zip(places, histograms[rows, values].tolist(), strict=True)))


def _pooled(layout: SumsLayout, rows: NDArray[np.int64]) -> NDArray[np.int64]:
    """A league's rows, from a block for each meeting to `layout.totals` columns."""
    blocks, _, deals = rows.shape
    counted = rows[:, col.FIRST_BOT :].reshape(blocks, layout.league, layout.league - 1, -1, deals)
    parts = rows[:, : col.FIRST_BOT], counted.sum(axis=2), counted[:, :, :, MEETING_COLUMNS]
    return np.ascontiguousarray(np.hstack([part.reshape(blocks, -1, deals) for part in parts]))


@functools.lru_cache(maxsize=16)
def _pair_array(layout: SumsLayout) -> NDArray[np.int64]:
    return np.array(list(layout.pairs), np.int64)
