"""How tiles, suits, ends and moves are packed into integers, with each bit trick named once.

A tile mask has a bit for each tile of the double-nine set, lightest first, so its top bit is its
heaviest tile. Smaller sets use some of the same bits.
A suit mask has a bit for each suit.
End counts have four bits for each suit: how many ends show it.
A move code is `end << 8 | covers << 4 | exposes`.
"""

from collections.abc import Callable, Iterable

import numpy as np
from numpy.typing import NDArray

from cyprus_sim._game.tiles import TOP_PIP, Move, Tile, tile_set
from cyprus_sim._native.jit import inline
from cyprus_sim._native.machine import at, count_bits, pick, top_bit, wide, wrapping_product

TILES = tile_set(TOP_PIP)
SUITS = TOP_PIP + 1
ALL_SUITS = (1 << SUITS) - 1
NO_MOVE = -1
NOT_A_TILE = 0xFF  # a move code that is never legal

_NO_PLACE = len(TILES)
_ALL_TILES = (1 << _NO_PLACE) - 1
_PLACE = {tile: place for place, tile in enumerate(TILES)}


def mask_of(tiles: Iterable[Tile]) -> int:
    return sum(1 << _PLACE[tile] for tile in set(tiles))


def place_of(tile: Tile) -> int:
    return _PLACE[tile]


def tiles_in(mask: int) -> list[Tile]:
    """The tiles of a mask, heaviest first."""
    return [tile for place, tile in enumerate(TILES) if mask >> place & 1][::-1]


def _where(test: Callable[[Tile], object]) -> int:
    return sum(1 << place for place, tile in enumerate(TILES) if test(tile))


def _unions(parts: Iterable[int]) -> NDArray[np.int64]:
    """For every subset of `parts`, indexed by its bits, the union of its members."""
    table = np.zeros(1, np.int64)
    for part in parts:
        table = np.concatenate([table, table | part])
    return table


def _bit(a: int, b: int) -> int:
    return 1 << _PLACE[Tile(a, b)] if max(a, b) <= TOP_PIP else 0


DOUBLES = _where(lambda tile: tile.is_double)
DOUBLE_BLANK = _bit(0, 0)
SET_OF = np.array([mask_of(tile_set(top_pip)) for top_pip in range(SUITS)])  # by top pip
SUIT = np.array([sum(_bit(suit, other) for other in range(SUITS)) for suit in range(16)])  # by suit
# By pips. Tiles of one weight lie side by side, in the order of their higher halves.
_PLACE_LESS_HIGH = np.array(list({tile.pips: place - tile.high for tile, place in _PLACE.items()}.values()))
# By a tile's place plus one, so that "no tile" is first: the code of its move on its higher half.
_HALVES = np.array([0] + [tile.high << 4 | tile.low for tile in TILES])

FITTING = _unions(SUIT[:SUITS])  # by suit mask: the tiles that have one of those suits
COUNT_FIELDS = _unions(15 << 4 * suit for suit in range(SUITS))  # by suit mask: those suits' end counts

# Plane k holds the tiles whose pips have bit k.
_PLANE_0, _PLANE_1, _PLANE_2, _PLANE_3, _PLANE_4 = (
    mask_of(tile for tile in TILES if tile.pips >> k & 1) for k in range(5)
)


@inline
def pip_total(tiles: int) -> int:
    return (
        count_bits(tiles & _PLANE_0)
        + 2 * count_bits(tiles & _PLANE_1)
        + 4 * count_bits(tiles & _PLANE_2)
        + 8 * count_bits(tiles & _PLANE_3)
        + 16 * count_bits(tiles & _PLANE_4)
    )


@inline
def suits_among(tiles: int) -> int:
    """From a tile mask to a suit mask."""
    suits = 0
    for suit in range(SUITS):
        suits |= pick(tiles & at(SUIT, suit) != 0, 1 << suit, 0)
    return suits


@inline
def has_bit(mask: int, place: int) -> bool:
    return mask >> place & 1 != 0


@inline
def without_top_bit(mask: int) -> int:
    return mask & ~(1 << top_bit(mask | 1))


@inline
def one_end(suit: int) -> int:
    return 1 << 4 * suit


@inline
def ends_showing(ends: int, suit: int) -> int:
    return ends >> 4 * suit & 15


@inline
def count_ends(ends: int) -> int:
    """The product gathers the sum of all ten counts in the last one's place."""
    return wrapping_product(ends, 0x1111111111) >> 36 & 15


@inline
def covers_of(move: int) -> int:
    return move >> 4 & 15


@inline
def exposes_of(move: int) -> int:
    return move & 15


@inline
def end_of(move: int) -> int:
    return move >> 8


@inline
def tile_of(move: int) -> int:
    """The move's tile as a mask; empty if there is no such tile."""
    covers, exposes = covers_of(move), exposes_of(move)
    high = max(covers, exposes)
    place = at(_PLACE_LESS_HIGH, min(covers + exposes, 2 * TOP_PIP)) + high
    return 1 << pick(high <= TOP_PIP, min(place, _NO_PLACE), _NO_PLACE) & _ALL_TILES


@inline
def change_of_ends(move: int) -> int:
    """What the move adds to the end counts."""
    return one_end(exposes_of(move)) - one_end(covers_of(move))


@inline
def covered_suit(move: int) -> int:
    """As a suit mask."""
    return 1 << covers_of(move)


@inline
def top_move(tiles: int, suits: int) -> int:
    """The heaviest tile on its higher half if that is among `suits`, else on its lower; or `NO_MOVE`."""
    place = top_bit(tiles)
    move = at(_HALVES, place + 1)
    move = pick(has_bit(suits, covers_of(move)), move, turned_round(move))
    return pick(place < 0, NO_MOVE, move)


@inline
def turned_round(move: int) -> int:
    return exposes_of(move) << 4 | covers_of(move)


@inline
def encode(move: Move) -> int:
    """The code of a move that a bot made, which may hold any numbers."""
    covers, exposes, end = wide(move.covers), wide(move.exposes), wide(move.end)
    in_range = ((covers | exposes) >> 4 | end >> 2) == 0
    return pick(in_range, end << 8 | covers << 4 | exposes, NOT_A_TILE)


@inline
def decode(move: int) -> Move:
    return Move(covers_of(move), exposes_of(move), end_of(move))
