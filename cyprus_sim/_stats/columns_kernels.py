"""The columns of a deal's row of counts, and the products of columns that standard errors need."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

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

BLOCK = 112  # deals whose counts are summed in one run of vector instructions


@inline
def bot_columns(bot: int, players: int) -> int:
    """Where a bot's block starts."""
    return FIRST_BOT + bot * (BY_DISTANCE + 2 * players)


def new_rows(columns: int, deals: int) -> NDArray[np.int64]:
    """Rows for some deals, as (blocks, columns, deals in a block)."""
    return np.zeros((deals // BLOCK + 1, columns, BLOCK), np.int64)


@inline
def add(row: Any, column: int, count: int) -> None:
    """`row` is a block's cells, from one deal's first count on."""
    row[ix(column * BLOCK)] += count


@kernel
def sum_columns(rows: Any, pairs: Any, sums: Any) -> int:
    """Adds to `sums` each column's total, then each pair's sum of products. Returns a bound on the counts."""
    bound, (blocks, columns, deals) = 0, rows.shape
    for block in range(blocks):
        for column in range(columns):
            total, counts = 0, rows[block, column]
            for deal in range(deals):
                total += counts[ix(deal)]
                bound |= counts[ix(deal)]
            sums[column] += total
        for pair in range(len(pairs)):
            total, first, second = 0, rows[block, ix(pairs[pair, 0])], rows[block, ix(pairs[pair, 1])]
            for deal in range(deals):
                total += (first[ix(deal)] & 0xFFFFFFFF) * (second[ix(deal)] & 0xFFFFFFFF)
            sums[columns + pair] += total
    return bound
