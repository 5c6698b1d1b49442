"""What draws, passes and the opening prove about each hand.

A player who draws or passes holds none of the open suits, but tiles drawn later may be anything.
So each tile held has things that it cannot be, and an older tile has all those of a newer one. That
nesting lets one count per suit say it all: how many of the seat's tiles, the newest, may have it.

`Table.may_have` holds the counts, in 16 bytes a seat: ten suits, then one more count for
the tiles of `Table.not_dealt`, which the opening rules out of the hands as dealt. `Table.lacks` has
a bit for each count that is zero, and `Table.once_lacked` for each that has been.
"""

import math

import numpy as np

from cyprus_sim._engine.masks import (
    ALL_SUITS,
    DOUBLES,
    FITTING,
    SUIT,
    SUITS,
    TILES,
    covers_of,
    exposes_of,
    has_bit,
    tile_of,
)
from cyprus_sim._engine.table import (
    ANY_DOUBLE,
    FIRST_DOUBLE,
    HIGHEST_DOUBLE,
    SEATS,
    Public,
    Table,
    seat_after,
)
from cyprus_sim._native.jit import inline
from cyprus_sim._native.machine import at, count_bits, ix, low_bit, pick, wide
from cyprus_sim._native.vectors import clear_counts, lower_counts

NOT_DEALT = SUITS  # the place of the count for `Table.not_dealt`

_COUNTS = 16
# At 64 * n + k: the ways to pick k of n tiles.
_WAYS = np.array([float(math.comb(n, k)) for n in range(len(TILES) + 1) for k in range(64)])


@inline
def may_have(table: Public, seat: int, suit: int) -> int:
    """How many of the seat's tiles may have `suit`."""
    return at(table.may_have, _COUNTS * seat + suit)


@inline
def _forbid(table: Table, seat: int, places: int) -> None:
    clear_counts(table.may_have, _COUNTS * seat, places)
    table.lacks[ix(seat)] |= places
    table.once_lacked[ix(seat)] |= places


@inline
def begin(table: Table, first_seat: int) -> None:
    hand_size = table.hand_size
    for place in range(_COUNTS * SEATS):
        table.may_have[place] = hand_size
    for seat in range(SEATS):
        table.lacks[seat] = table.once_lacked[seat] = 0
    table.not_dealt = 0
    if table.opening == FIRST_DOUBLE or table.opening == ANY_DOUBLE:
        # Those passed over hold no double; or else only the opener can hold the set's top double.
        blind = table.opening == FIRST_DOUBLE
        table.not_dealt = DOUBLES if blind else tile_of(table.top_pip * 0x11)
        seat = first_seat if blind else seat_after(table, wide(table.opener))
        while seat != table.opener:
            _forbid(table, seat, 1 << NOT_DEALT)
            seat = seat_after(table, seat)


@inline
def had_no_fit(table: Table, seat: int) -> None:
    _forbid(table, seat, wide(table.open))


@inline
def drew(table: Table, seat: int) -> None:
    for place in range(_COUNTS):
        table.may_have[ix(_COUNTS * seat + place)] += 1
    table.lacks[ix(seat)] = 0


@inline
def played(table: Table, seat: int, move: int) -> None:
    """Takes the tile to be the oldest that it could have been. Any other would claim too much."""
    tile = tile_of(move)
    if table.tiles_played == 0 and table.opening == HIGHEST_DOUBLE:
        table.not_dealt = DOUBLES & -2 * tile
        for other in range(table.players):
            _forbid(table, other, 1 << NOT_DEALT)
    age = min(may_have(table, seat, covers_of(move)), may_have(table, seat, exposes_of(move)))
    age = pick(tile & table.not_dealt != 0, min(age, may_have(table, seat, NOT_DEALT)), age)
    table.lacks[ix(seat)] = lower_counts(table.may_have, _COUNTS * seat, age) & (ALL_SUITS | 1 << NOT_DEALT)


@inline
def may_hold(table: Public, seat: int, unseen: int) -> int:
    """The tiles of `unseen` that the seat could be holding."""
    lacks = at(table.lacks, seat)
    return unseen & ~at(FITTING, lacks & ALL_SUITS) & ~pick(has_bit(lacks, NOT_DEALT), table.not_dealt, 0)


@inline
def chance_to_match(table: Public, seat: int, unseen: int, suits: int) -> float:
    """The chance that the seat holds a tile of one of `suits`.

    Suit by suit, its tiles that may have the suit are taken as a fair sample of those it may hold.
    That is exact while nothing is known, and takes no account of what is known about other seats.
    """
    doubtful = suits & at(table.once_lacked, seat) & ~at(table.lacks, seat)
    pool, others = may_hold(table, seat, unseen), at(FITTING, suits & ~doubtful)
    misses = _chance_to_miss(pool, others, at(table.size, seat))
    pool &= ~others
    while doubtful:
        suit = low_bit(doubtful)
        doubtful &= doubtful - 1
        misses *= _chance_to_miss(pool, at(SUIT, suit), may_have(table, seat, suit))
        pool &= ~at(SUIT, suit)
    return 1.0 - misses


@inline
def _chance_to_miss(pool: int, wanted: int, sample: int) -> float:
    """That a fair sample of the tiles in `pool` has none that is wanted."""
    size = count_bits(pool)
    sample = min(sample, size)
    return float(_WAYS[ix(64 * count_bits(pool & ~wanted) + sample)] / _WAYS[ix(64 * size + sample)])
