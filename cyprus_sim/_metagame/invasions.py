"""Which bot gains by being alone at a table of another, and the cycles that this makes."""

import itertools
from collections.abc import Mapping
from typing import NamedTuple, TypeAlias

from cyprus_sim._document.figures import side_of
from cyprus_sim._metagame.columns import Columns
from cyprus_sim._metagame.mixes import changed, only
from cyprus_sim._metagame.tally import Tally
from cyprus_sim._stats.estimates import Estimate, difference

Edge: TypeAlias = tuple[int, int]  # the invader and the resident


class Cycle(NamedTuple):
    bots: tuple[int, ...]  # each invades the next, and the last the first
    is_one_way: bool  # each is also shown to keep the next out, as in rock-paper-scissors


def invasions(columns: Columns, tally: Tally, scorers: int) -> dict[Edge, Estimate]:
    """How much better the invader does than the resident among its own. All the intervals hold together."""
    edges = list(itertools.permutations(range(columns.bots), 2))
    gains = {}
    for invader, resident in edges:
        rivals = only(resident, columns.bots, columns.sides - 1)
        first, second = (columns.ratios[bot, changed(rivals, bot, 1)] for bot in (invader, resident))
        if columns.objective.fewer_is_better:
            first, second = second, first
        gains[invader, resident] = difference(tally, first, second, comparisons=len(edges), scorers=scorers)
    return gains


def cycles(bots: int, gains: Mapping[Edge, Estimate]) -> list[Cycle]:
    """Cycles of three or more bots in which every invasion is shown: one-way ones first, then the shortest.

    One whose invasions are all in earlier ones is left out, as there can be thousands.
    """
    signs = {edge: side_of(gain, 0) for edge, gain in gains.items()}
    rings = (ring for size in range(3, bots + 1) for ring in itertools.permutations(range(bots), size))
    shown = [
        Cycle(ring, all(signs[resident, invader] < 0 for invader, resident in _edges(ring)))
        for ring in rings
        if ring[0] == min(ring) and all(signs[edge] > 0 for edge in _edges(ring))
    ]
    kept = []
    covered: set[Edge] = set()
    for cycle in sorted(shown, key=lambda cycle: not cycle.is_one_way):
        if not covered.issuperset(_edges(cycle.bots)):
            kept.append(cycle)
            covered.update(_edges(cycle.bots))
    return kept


def _edges(ring: tuple[int, ...]) -> list[Edge]:
    return list(itertools.pairwise([*ring, ring[0]]))
