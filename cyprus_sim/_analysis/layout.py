"""Every figure is a ratio of two columns' sums. This names the figures, and lists the sums that they need."""

import functools
import itertools
from typing import NamedTuple

from cyprus_sim._analysis import columns_kernels as col
from cyprus_sim._base import limits
from cyprus_sim._engine.table import WHOLE_WIN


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


class Layout(NamedTuple):
    """The shape of one tournament's sums."""

    bots: int
    players: int

    @property
    def columns(self) -> int:
        return col.bot_columns(self.bots, self.players)

    @property
    def pairs(self) -> dict[tuple[int, int], int]:
        """Each pair of columns whose products are summed, lower first, and its place among them."""
        return _pairs(self)

    def figure(self, bot: int, name: str) -> Ratio:
        return self._of_bot(bot, BOT_FIGURES[name])

    def win_rate_at(self, bot: int, distance: int) -> Ratio:
        """Of the hands in which the bot sat `distance` seats after the opener."""
        hands = col.BY_DISTANCE + 2 * distance
        return self._of_bot(bot, Ratio(hands + 1, hands, WHOLE_WIN, is_share=True))

    def _of_bot(self, bot: int, ratio: Ratio) -> Ratio:
        start = col.bot_columns(bot, self.players)
        return ratio._replace(top=start + ratio.top, bottom=start + ratio.bottom)


@functools.lru_cache(maxsize=16)
def _pairs(layout: Layout) -> dict[tuple[int, int], int]:
    bots = range(layout.bots)
    groups = [[ratio] for ratio in GAME_FIGURES.values()]
    groups += [[layout.figure(bot, name)] for bot in bots for name in BOT_FIGURES]
    groups += [[layout.win_rate_at(bot, distance)] for bot in bots for distance in range(layout.players)]
    if layout.bots <= limits.BOTS:
        groups += [[layout.figure(bot, name) for bot in bots] for name in PAIRED_FIGURES]
    pairs: set[tuple[int, int]] = set()
    for group in groups:
        columns = sorted({column for ratio in group for column in (ratio.top, ratio.bottom)})
        pairs.update(itertools.combinations_with_replacement(columns, 2))
    return {pair: place for place, pair in enumerate(sorted(pairs))}
