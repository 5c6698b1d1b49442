"""Kinds of disagreement: which to name, and the sums of their gains."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from cyprus_sim import features
from cyprus_sim._decisions.choices_kernels import PHASES
from cyprus_sim._decisions.walk import Ints
from cyprus_sim._why.gains import Disagreements, ExaminedHands
from cyprus_sim._why.kind_words import KINDS

_MOST_KINDS = 5
_SMALLEST_SHARE = 0.02  # of all disagreements, for a kind to be named
_ADDED_ERRORS = 3  # standard errors that are added to a gain, so that in a small sample luck decides little
_NEAR_SCORE, _NEAR_LEAD = 0.85, 0.99  # shares of the best that count as level with it


class Kind(NamedTuple):
    """The disagreements in which a feature is higher for the move of one bot."""

    feature: str
    higher: str  # "a" or "b"

    def to_dict(self) -> dict[str, Any]:
        bots = "AB" if self.higher == "a" else "BA"
        return {"kind": KINDS[self.feature].format(*bots), "feature": self.feature, "higher": self.higher}


ALL_KINDS = [Kind(feature, higher) for feature in KINDS for higher in "ab"]
THE_REST = {"kind": "any other difference", "feature": None, "higher": None}


def fits(found: Disagreements, kinds: Sequence[Kind]) -> NDArray[np.bool_]:
    """Whether each disagreement is of each kind, as (disagreements, kinds)."""
    signs = found.signs[:, [features.__all__.index(kind.feature) for kind in kinds]]
    return np.asarray(signs == np.array([1 if kind.higher == "a" else -1 for kind in kinds], np.int8))


def first_fit(found: Disagreements, kinds: Sequence[Kind]) -> Ints:
    """The place of the first of `kinds` that each disagreement fits; for none, their number."""
    fits_the_rest = np.ones(len(found.game), np.bool_)
    return np.asarray(np.column_stack([fits(found, kinds), fits_the_rest]).argmax(axis=1))


def choose_kinds(found: Disagreements) -> list[Kind]:
    """One after another, the kind that best describes the disagreements that no earlier one fits.

    A kind scores its gain times its lead in number over its opposite. A habit of one bot always points the
    same way, whereas a feature that merely goes with good moves is higher now for A and now for B.
    No kind is credited with more than the whole gain. Of kinds that score about the same, that with the
    largest lead is taken, and then the plainest.
    """
    chosen: list[Kind] = []
    fit = fits(found, ALL_KINDS)
    gain = found.gain.astype(float)
    fewest = _SMALLEST_SHARE * len(gain)
    while len(chosen) < _MOST_KINDS:
        counts = fit.sum(axis=0)
        opposites = counts.reshape(-1, 2)[:, ::-1].ravel()
        leads = counts - opposites
        worth = np.minimum(np.abs(gain @ fit), abs(gain.sum()))
        worth += _ADDED_ERRORS * np.sqrt((gain**2 + 1) @ fit)
        scores = np.where(counts >= fewest, leads * worth, 0)
        if scores.max() <= 0:
            break
        leads[scores < _NEAR_SCORE * scores.max()] = 0
        best = int(np.argmax(leads >= _NEAR_LEAD * leads.max()))
        chosen.append(ALL_KINDS[best])
        fit, gain = fit[~fit[:, best]], gain[~fit[:, best]]
    return chosen


class GainSums:
    """Exact sums for each group of disagreements: all, each phase, each chosen kind, the rest, each kind."""

    def __init__(self, examined: Iterable[ExaminedHands], kinds: Sequence[Kind], seatings: int) -> None:
        self.kinds = kinds
        self.seatings = seatings
        self.decisions = self.points = 0
        self.labels: list[tuple[str, dict[str, Any]]] = [
            ("total", {}),
            *(("by_phase", {"phase": phase}) for phase in PHASES),
            *(("by_kind", kind.to_dict()) for kind in kinds),
            ("by_kind", THE_REST),
            *(("by_feature", kind.to_dict()) for kind in ALL_KINDS),
        ]
        # Rows: disagreements, their gains, and the squares of whole deals' gains. As Python integers.
        self.sums = np.zeros((3, len(self.labels)), object)
        for hands in examined:
            self._add(hands)

    def merge(self, other: "GainSums") -> None:
        self.decisions += other.decisions
        self.points += other.points
        self.sums += other.sums

    def _add(self, hands: ExaminedHands) -> None:
        self.decisions += hands.decisions
        self.points += hands.points
        found = hands.disagreements
        if not len(found.game):
            return
        groups = np.column_stack(
            [
                np.ones(len(found.game), np.bool_),
                found.phase[:, None] == np.arange(len(PHASES)),
                first_fit(found, self.kinds)[:, None] == np.arange(len(self.kinds) + 1),
                fits(found, ALL_KINDS),
            ]
        )
        starts = np.flatnonzero(np.diff(found.game // self.seatings, prepend=-1))
        by_deal = np.add.reduceat(groups * found.gain[:, None], starts)
        added = np.array([groups.sum(axis=0), by_deal.sum(axis=0), (by_deal**2).sum(axis=0)])
        self.sums += added.astype(object)
