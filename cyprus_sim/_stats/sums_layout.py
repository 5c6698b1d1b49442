"""Every figure is a ratio of two columns' sums. This names the figures, and lists the sums that they need."""

import functools
import itertools
from typing import NamedTuple

from cyprus_sim._base import limits
from cyprus_sim._engine.table import WHOLE_WIN
from cyprus_sim._stats import columns_kernels as col


class Ratio(NamedTuple):
    """The sum of the column `top`, over `unit` times the sum of the column `bottom`."""

    top: int
    bottom: int
    unit: int = 1
    is_share: bool = False  # so it lies between 0 and 1


GAME_FIGURES = {
    "tiles_played": Ratio(col.TILES_PLAYED, col.HANDS),
    "draws": Ratio(col.ALL_DRAWS, col.HANDS),
    "passes": Ratio(col.ALL_PASSES, col.HANDS),
    "points": Ratio(col.ALL_POINTS, col.HANDS),
    "blocked": Ratio(col.BLOCKED, col.HANDS, is_share=True),
    "opener_goes_out": Ratio(col.OPENER_OUT, col.HANDS, is_share=True),
    "hands_per_match": Ratio(col.HANDS, col.GAMES),
}
WIN_FIGURES = {
    "win_rate": Ratio(col.GAME_WINS, col.SEAT_GAMES, WHOLE_WIN, is_share=True),
    "hand_win_rate": Ratio(col.HAND_WINS, col.SEAT_HANDS, WHOLE_WIN, is_share=True),
    "opener_win_rate": Ratio(col.BY_DISTANCE + 1, col.BY_DISTANCE, WHOLE_WIN, is_share=True),
}
SCORING_FIGURES = {
    "points_per_hand": Ratio(col.POINTS, col.SEAT_HANDS),
    "points_per_win": Ratio(col.POINTS_WON, col.WON),
    "pips_left_when_losing": Ratio(col.PIPS_LOST, col.LOST),
    "draws_per_hand": Ratio(col.DRAWS, col.SEAT_HANDS),
    "passes_per_hand": Ratio(col.PASSES, col.SEAT_HANDS),
    "fives_per_hand": Ratio(col.FIVES, col.SEAT_HANDS),
}
BOT_FIGURES = WIN_FIGURES | SCORING_FIGURES
PAIRED_FIGURES = ("win_rate", "points_per_hand")  # whose difference between two bots has an error
# What a league keeps of each bot against each field: the top and the bottom of each paired figure.
MEETING_COLUMNS = [column for name in PAIRED_FIGURES for column in BOT_FIGURES[name][:2]]


def meetings(bots: int) -> list[tuple[int, int]]:
    """A league's (challenger, field) pairs, in the order of their labels."""
    return list(itertools.permutations(range(bots), 2))


class SumsLayout(NamedTuple):
    """The shape of one tournament's sums.

    A league counts each of its `meetings` apart. Before a deal's row is added up, the meetings are pooled
    into a block for each bot, and only their `MEETING_COLUMNS` are kept, after those blocks.
    """

    bots: int  # the labels that are counted: in a league, its meetings
    players: int
    league: int = 0  # how many bots it has

    @property
    def reported(self) -> int:
        return self.league or self.bots

    @property
    def columns(self) -> int:
        """How many columns a deal's row has, as it is counted."""
        return col.bot_columns(self.bots, self.players)

    @property
    def totals(self) -> int:
        """How many columns are added up."""
        return self._meeting_columns(self.bots) if self.league else self.columns

    @property
    def pairs(self) -> dict[tuple[int, int], int]:
        """Each pair of columns whose products are summed, lower first, and its place among them."""
        return _pairs(self)

    def figure(self, bot: int, name: str) -> Ratio:
        return self._of_bot(bot, BOT_FIGURES[name])

    def win_rate_at(self, bot: int, distance: int) -> Ratio:
        """The bot's share of wins in the hands in which it sat `distance` seats after the opener."""
        hands = col.BY_DISTANCE + 2 * distance
        return self._of_bot(bot, Ratio(hands + 1, hands, WHOLE_WIN, is_share=True))

    def in_meeting(self, meeting: int, name: str) -> Ratio:
        """One of `PAIRED_FIGURES`, of a league's challenger against one field."""
        top = self._meeting_columns(meeting) + 2 * PAIRED_FIGURES.index(name)
        return BOT_FIGURES[name]._replace(top=top, bottom=top + 1)

    def _meeting_columns(self, meeting: int) -> int:
        return col.bot_columns(self.league, self.players) + len(MEETING_COLUMNS) * meeting

    def _of_bot(self, bot: int, ratio: Ratio) -> Ratio:
        start = col.bot_columns(bot, self.players)
        return ratio._replace(top=start + ratio.top, bottom=start + ratio.bottom)


@functools.lru_cache(maxsize=16)
def _pairs(layout: SumsLayout) -> dict[tuple[int, int], int]:
    bots = range(layout.reported)
    groups = [[ratio] for ratio in GAME_FIGURES.values()]
    groups += [[layout.figure(bot, name)] for bot in bots for name in BOT_FIGURES]
    groups += [[layout.win_rate_at(bot, distance)] for bot in bots for distance in range(layout.players)]
    if layout.league:
        for meeting in range(layout.bots):
            groups += [[layout.in_meeting(meeting, name)] for name in PAIRED_FIGURES]
    if layout.reported <= limits.BOTS:
        groups += [[layout.figure(bot, name) for bot in bots] for name in PAIRED_FIGURES]
    pairs: set[tuple[int, int]] = set()
    for group in groups:
        columns = sorted({column for ratio in group for column in (ratio.top, ratio.bottom)})
        pairs.update(itertools.combinations_with_replacement(columns, 2))
    return {pair: place for place, pair in enumerate(sorted(pairs))}
