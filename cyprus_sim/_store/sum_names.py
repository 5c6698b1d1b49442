"""The names under which sums are stored, so that no file depends on their order in memory."""

import functools
from collections import Counter
from collections.abc import Mapping

from cyprus_sim._stats import columns_kernels as col
from cyprus_sim._stats.split_sums import SplitSums
from cyprus_sim._stats.sums import Sums
from cyprus_sim._stats.sums_layout import MEETING_COLUMNS, PAIRED_FIGURES, SumsLayout, meetings

_OF_TABLES = {
    col.GAMES: "games",
    col.HANDS: "hands",
    col.TILES_PLAYED: "tiles_played",
    col.ALL_DRAWS: "draws",
    col.ALL_PASSES: "passes",
    col.ALL_POINTS: "points",
    col.BLOCKED: "blocked",
    col.OPENER_OUT: "opener_out",
}
_OF_BOTS = {
    col.SEAT_GAMES: "games",
    col.GAME_WINS: "game_wins",
    col.SEAT_HANDS: "hands",
    col.HAND_WINS: "hand_wins",
    col.POINTS: "points",
    col.WON: "won",
    col.POINTS_WON: "points_won",
    col.LOST: "lost",
    col.PIPS_LOST: "pips_lost",
    col.DRAWS: "draws",
    col.PASSES: "passes",
    col.FIVES: "fives",
}


def named(sums: Sums) -> dict[str, int]:
    """Totals such as `bot0.points`, products such as `games*hands`, and bins such as `tiles_played=38`."""
    histograms = _histograms(sums.layout)
    counts = sorted(sums.histograms.items())
    bins = {f"{histograms[row]}={value}": count for (row, value), count in counts if count}
    return dict(zip(_values(sums.layout), sums.values, strict=True)) | bins | sums.split.named()


def from_named(layout: SumsLayout, deals: int, values: Mapping[str, int]) -> Sums:
    """Raises `KeyError` for a sum that is needed and missing. Sums that are not needed are left out."""
    rows = {name: row for row, name in _histograms(layout).items()}
    histograms: Counter[tuple[int, int]] = Counter()
    for key, count in values.items():
        name, is_bin, value = key.partition("=")
        if is_bin and name in rows:
            histograms[rows[name], int(value)] = count
    totals = [values[name] for name in _values(layout)]
    return Sums(layout, deals, totals, histograms, split=SplitSums.from_named(values))


@functools.lru_cache(maxsize=4)
def _values(layout: SumsLayout) -> list[str]:
    of_bots = dict(_OF_BOTS)
    columns = dict(_OF_TABLES)
    for distance in range(layout.players):
        of_bots[col.BY_DISTANCE + 2 * distance] = f"hands_at_{distance}"
        of_bots[col.BY_DISTANCE + 2 * distance + 1] = f"wins_at_{distance}"
    for bot in range(layout.reported):
        start = col.bot_columns(bot, layout.players)
        columns |= {start + place: f"bot{bot}.{name}" for place, name in of_bots.items()}
    for meeting, (bot, field) in enumerate(meetings(layout.league)):
        start = layout.in_meeting(meeting, PAIRED_FIGURES[0]).top
        for place, column in enumerate(MEETING_COLUMNS, start):
            columns[place] = f"bot{bot}.against{field}.{of_bots[column]}"
    products = ["*".join(sorted([columns[first], columns[second]])) for first, second in layout.pairs]
    return [columns[place] for place in range(layout.totals)] + products


def _histograms(layout: SumsLayout) -> dict[int, str]:
    of_bots = {col.FIRST_BOT_HISTOGRAM + bot: f"bot{bot}.points" for bot in range(layout.reported)}
    return {col.TILES_HISTOGRAM: "tiles_played", col.MATCH_HISTOGRAM: "hands_per_match", **of_bots}
