"""Many bots side by side: every pair's difference, a league's meetings, ratings and ranks."""

import itertools
import math
from collections.abc import Mapping
from typing import Any

from cyprus_sim._game.rules import sides
from cyprus_sim._stats.certainties import fixed_by_seating
from cyprus_sim._stats.design import Design
from cyprus_sim._stats.estimates import Estimate, difference, estimate
from cyprus_sim._stats.sums import Sums
from cyprus_sim._stats.sums_layout import PAIRED_FIGURES, meetings

Rows = list[dict[str, Any]]

_ELO_SCALE = 400 / math.log(10)


def differences(design: Design, sums: Sums) -> Rows:
    """A less B, for every pair. One figure's intervals all hold together (Bonferroni)."""
    pairs = list(itertools.combinations(range(len(design.names)), 2))

    def paired(a: int, b: int, name: str) -> Estimate:
        first, second = sums.layout.figure(a, name), sums.layout.figure(b, name)
        return difference(sums, first, second, design.are_twins(a, b), len(pairs), design.scorers)

    return [
        {"a": design.names[a], "b": design.names[b], **{name: paired(a, b, name) for name in PAIRED_FIGURES}}
        for a, b in pairs
    ]


def league(design: Design, sums: Sums) -> Rows:
    """Each bot against a field of each other."""
    rows = []
    for meeting, (bot, field) in enumerate(meetings(len(design.names))):
        fixed = fixed_by_seating(design, bot, field)
        figures = {
            name: estimate(sums, sums.layout.in_meeting(meeting, name), name in fixed)
            for name in PAIRED_FIGURES
        }
        rows.append({"bot": design.names[bot], "field": design.names[field], **figures})
    return rows


def ratings(design: Design, rates: Mapping[str, Estimate], pairs: Rows) -> Rows:
    """A row for each bot, best first, from the bots' win rates and their `differences`."""
    means = {name: rate["mean"] or 0.0 for name, rate in rates.items()}
    gaps = [(pair["a"], pair["b"], pair["win_rate"]) for pair in pairs if pair["win_rate"]["low"] is not None]
    beats = {(a, b) for a, b, gap in gaps if gap["low"] > 0}
    beats |= {(b, a) for a, b, gap in gaps if gap["high"] < 0}
    order = sorted(means, key=lambda name: -means[name])

    def row(name: str) -> dict[str, Any]:
        above = {other for other in order if (other, name) in beats}
        below = {other for other in order if (name, other) in beats}
        apart = {name, *above, *below}
        return {
            "bot": name,
            "elo": _rating(rates[name], sides(design.rules)),
            "rank": 1 + sum(mean > means[name] for mean in means.values()),
            "best_rank": 1 + len(above),
            "worst_rank": len(order) - len(below),
            "tied_with": [other for other in order if other not in apart],
        }

    return [row(name) for name in order]


def _rating(rate: Estimate, rivals: int) -> Estimate:
    """A win rate among `rivals` on the Elo scale, where par is 0. An infinite value is `None`."""

    def elo(share: float | None) -> float | None:
        if share is None or not 0 < share < 1:
            return None
        return _ELO_SCALE * math.log(share * (rivals - 1) / (1 - share))

    mean, se = rate["mean"], rate["se"]
    error = None if se is None or mean is None or not 0 < mean < 1 else _ELO_SCALE * se / (mean * (1 - mean))
    return Estimate(mean=elo(mean), se=error, low=elo(rate["low"]), high=elo(rate["high"]))
