"""Beam search for the list of rules that gives up least to `expert`.

`expert`'s score for a move is its chance to win, so the *regret* of a choice is the best score less that of
the move chosen. Summed over a hand, regrets estimate what a player loses at a table of `expert`. A list is
thus valued on recorded positions, with no play and no luck of the deal.
"""

import statistics
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np
import pandas as pd
from numpy.typing import NDArray

import cyprus_sim as cy
from experiments.rulebook.follower import SPAN
from experiments.rulebook.rules import Rule

Names: TypeAlias = tuple[str, ...]  # of rules, in order
_EXPERT: Rule = cy.bot("expert")


def _chance_to_win(view: cy.View, move: cy.Move) -> float:
    return _EXPERT(view, move)


@dataclass(frozen=True)
class Positions:
    """Choices at one kind of table. An array has a row for each legal move, the heaviest first."""

    starts: NDArray[np.intp]  # each position's first row
    last_first: NDArray[np.int64]  # SPAN - 1 for a position's first move, and one less for each later one
    regrets: NDArray[np.float64]
    counts: dict[str, NDArray[np.int64]]  # by rule

    def regret(self, names: Names) -> float:
        """Of following the list in every position."""
        scores = np.zeros_like(self.last_first)
        for name in names:
            scores += self.counts[name]
            scores *= SPAN
        best = np.maximum.reduceat(scores + self.last_first, self.starts)
        chosen = self.starts + (SPAN - 1 - best % SPAN)
        return float(self.regrets[chosen].sum())

    def saving(self, names: Names) -> float:
        """The share of `heavy-first`'s regret that the list avoids."""
        return 1 - self.regret(names) / float(self.regrets[self.starts].sum())


def positions_of(bot: Any, rules: Iterable[Rule], /, **settings: Any) -> Positions:
    """Those that the bot meets at a table of `expert`."""
    counted = {rule.__name__: rule for rule in rules}
    columns = {"chance": _chance_to_win, **counted}
    moves = cy.decisions(bot, field="expert", features=columns, progress=False, **settings)
    assert isinstance(moves, pd.DataFrame)
    by_position = moves.groupby("decision")
    places = by_position.cumcount().to_numpy()
    return Positions(
        starts=np.flatnonzero(places == 0),
        last_first=(SPAN - 1 - places).astype(np.int64),
        regrets=(by_position["chance"].transform("max") - moves["chance"]).to_numpy(),
        counts={name: moves[name].to_numpy(np.int64) for name in counted},
    )


def insertions(names: Names, others: Iterable[str]) -> list[Names]:
    """Every list that has one of the others too, at any place."""
    new = [other for other in others if other not in names]
    return [(*names[:place], other, *names[place:]) for other in new for place in range(len(names) + 1)]


def best_lists(tables: Sequence[Positions], longest: int, width: int) -> list[Names]:
    """Of each length, the list that saves most regret, as a mean over the tables."""

    def saving(names: Names) -> float:
        mean = statistics.fmean(table.saving(names) for table in tables)
        return round(mean, 9)  # so that no processor's rounding breaks a tie

    beam: list[Names] = [()]
    best = []
    for _ in range(longest):
        longer = dict.fromkeys(names for shorter in beam for names in insertions(shorter, tables[0].counts))
        beam = sorted(longer, key=saving, reverse=True)[:width]
        best.append(beam[0])
    return best
