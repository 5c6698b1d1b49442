"""How often each bot scores each number of points in a hand."""

from typing import Any

from cyprus_sim._stats import columns_kernels as col
from cyprus_sim._stats.design import Design
from cyprus_sim._stats.sums import Sums


def point_rows(design: Design, sums: Sums) -> list[dict[str, Any]]:
    """A row for each bot and each score that came up. The sums leave out hands without points."""
    counts = sorted(sums.histograms.items())
    rows = []
    for bot, name in enumerate(design.names):
        own = col.FIRST_BOT_HISTOGRAM + bot
        scored = {points: hands for (histogram, points), hands in counts if histogram == own}
        played = sums.values[sums.layout.figure(bot, "points_per_hand").bottom]
        rows += [
            {"bot": name, "points": points, "hands": hands, "share": hands / played}
            for points, hands in {0: played - sum(scored.values()), **scored}.items()
            if hands
        ]
    return rows
