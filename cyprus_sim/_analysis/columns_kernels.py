"""The columns of a deal's row of counts, and the products of columns that standard errors need."""

from typing import Any

from cyprus_sim._native.jit import inline, kernel
from cyprus_sim._native.machine import ix

# A row starts with these, over all tables of the deal. A game is a match, or else a single hand.
GAMES, HANDS, TILES_PLAYED, ALL_DRAWS, ALL_PASSES, ALL_POINTS, BLOCKED, OPENER_OUT, FIRST_BOT = range(9)

# Then comes a block for each bot, over all its seats. Wins are in parts of `WHOLE_WIN`.
SEAT_GAMES, GAME_WINS, SEAT_HANDS, HAND_WINS, POINTS, WON, POINTS_WON, LOST, PIPS_LOST = range(9)
DRAWS, PASSES, FIVES = range(9, 12)
BY_DISTANCE = 12  # the block ends with the hands and the wins at each distance from the opener

# Histograms have a row for each of these, then one for each bot's points in a hand.
TILES_HISTOGRAM, MATCH_HISTOGRAM, FIRST_BOT_HISTOGRAM = range(3)
BINS = 1024  # the last one holds every larger value too


@inline
def bot_columns(bot: int, players: int) -> int:
    """Where a bot's block starts."""
    return FIRST_BOT + bot * (BY_DISTANCE + 2 * players)


@kernel
def sum_columns(rows: Any, deals: int, pairs: Any, sums: Any) -> int:
    """Fills `sums` with each column's total, then each pair's sum of products. Returns a bound on the counts.

    `rows` is (columns, deals) and `pairs` is (pairs, 2).
    """
    bound = 0
    for column in range(len(rows)):
        total, values = 0, rows[column]
        for deal in range(deals):
            total += values[ix(deal)]
            bound |= values[ix(deal)]
        sums[column] = total
    for pair in range(len(pairs)):
        total, first, second = 0, rows[pairs[pair, 0]], rows[pairs[pair, 1]]
        for deal in range(deals):
            total += (first[ix(deal)] & 0xFFFFFFFF) * (second[ix(deal)] & 0xFFFFFFFF)
        sums[len(rows) + pair] = total
    return bound
