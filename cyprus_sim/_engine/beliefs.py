"""What draws, passes and the opening prove about each hand.

A player who draws or passes holds none of the open suits, but tiles drawn later may be anything.
So each tile held has things that it cannot be, and an older tile has all those of a newer one. That
nesting lets one count per suit say it all: how many of the seat's tiles, the newest, may have it.

`Table.may_have` holds the counts, for each seat: ten suits, then one more count for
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
from cyprus_sim._engine.opening import first_seat, opening_of, top_double
from cyprus_sim._engine.table import ANY_DOUBLE, FIRST_DOUBLE, HIGHEST_DOUBLE, Public, Table, turns_from
from cyprus_sim._native.jit import inline
from cyprus_sim._native.machine import at, count_bits, ix, low_bit, pick

NOT_DEALT = SUITS  # the place of the count for `Table.not_dealt`

_PLACES, _COUNTS = NOT_DEALT + 1, 16  # for each seat: those in use, and those in all
# At 64 * n + k: the ways to pick k of n tiles.
_WAYS = np.array([float(math.comb(n, k)) for n in range(len(TILES) + 1) for k in range(64)])


@inline
def may_have(table: Public, seat: int, suit: int) -> int:
    """How many of the seat's tiles may have `suit`."""
    return at(table.may_have, _COUNTS * seat + suit)


@inline
def _forbid(table: Table, seat: int, places: int) -> None:
    for place in range(_PLACES):
        if has_bit(places, place):
            table.may_have[_COUNTS * seat + place] = 0
    table.lacks[seat] |= places
    table.once_lacked[seat] |= places


@inline
def begin(table: Table) -> None:
    opening = opening_of(table)
    table.not_dealt = pick(
        opening == FIRST_DOUBLE, DOUBLES, pick(opening == ANY_DOUBLE, top_double(table), 0)
    )
    for seat in range(table.players):
        for place in range(_PLACES):
            table.may_have[_COUNTS * seat + place] = table.hand_size
        table.lacks[seat] = table.once_lacked[seat] = 0
        if _is_ruled_out(table, seat):
            _forbid(table, seat, 1 << NOT_DEALT)


@inline
def _is_ruled_out(table: Table, seat: int) -> bool:
    """Those passed over in a blind opening hold no double. Else only the opener can hold the top double."""
    opening, first = opening_of(table), first_seat(table)
    is_passed_over = turns_from(table, first, seat) < turns_from(table, first, table.opener)
    return ((opening == FIRST_DOUBLE) & is_passed_over) | ((opening == ANY_DOUBLE) & (seat != table.opener))


@inline
def had_no_fit(table: Table, seat: int) -> None:
    _forbid(table, seat, table.open)


@inline
def drew(table: Table, seat: int, count: int) -> None:
    """Of the tiles that the seat now holds, only the last one drawn may have an open suit."""
    for place in range(_PLACES):
        so_far = may_have(table, seat, place)
        table.may_have[_COUNTS * seat + place] = pick(has_bit(table.open, place), 1, so_far + count)
    table.lacks[seat] = 0
    table.once_lacked[seat] |= table.open


@inline
def played(table: Table, seat: int, move: int) -> None:
    """Takes the tile to be the oldest that it could have been. Any other would claim too much."""
    tile = tile_of(move)
    if table.opening == HIGHEST_DOUBLE and table.tiles_played == 0:
        table.not_dealt = DOUBLES & -2 * tile
        for other in range(table.players):
            _forbid(table, other, 1 << NOT_DEALT)
    age = table.size[seat]
    for suit in range(SUITS):
        has_suit = (covers_of(move) == suit) | (exposes_of(move) == suit)
        age = min(age, pick(has_suit, may_have(table, seat, suit), age))
    age = min(age, pick(tile & table.not_dealt != 0, may_have(table, seat, NOT_DEALT), age))
    lacks = 0
    for place in range(_PLACES):
        count = may_have(table, seat, place)
        count -= count >= age
        table.may_have[_COUNTS * seat + place] = count
        lacks |= pick(count == 0, 1 << place, 0)
    table.lacks[seat] = lacks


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
    return chance_to_miss(count_bits(pool), count_bits(pool & wanted), sample)


@inline
def chance_to_miss(tiles: int, wanted: int, sample: int) -> float:
    """That a fair sample of so many tiles has none of so many that are wanted."""
    sample = min(sample, tiles)
    return float(_WAYS[ix(64 * (tiles - wanted) + sample)] / _WAYS[ix(64 * tiles + sample)])
