"""Sets of tiles, suits and ends. Any number that is no suit is simply in none of them."""

from collections.abc import Iterator
from dataclasses import dataclass

from cyprus_sim._engine import masks
from cyprus_sim._game.tiles import Move, Tile
from cyprus_sim._native.jit import inline
from cyprus_sim._native.machine import at, count_bits, pick, top_bit, wide
from cyprus_sim._native.structs import struct, walk

_NO_SUIT = 15


@inline
def suit_or_none(suit: int) -> int:
    """A user's number as a safe index of the tables in `masks`."""
    return pick(wide(suit) >> 4 == 0, wide(suit), _NO_SUIT)


@struct
@dataclass(frozen=True, repr=False)
class Suits:
    """A set of suits. It has `len`, `in`, `&`, `|` and `-`, and is looped over from the highest."""

    _mask: int

    def __len__(self) -> int:
        return count_bits(self._mask)

    def __bool__(self) -> bool:
        return self._mask != 0

    def __contains__(self, suit: int) -> bool:
        return masks.has_bit(self._mask, suit_or_none(suit))

    def __and__(self, other: "Suits") -> "Suits":
        return Suits(self._mask & other._suit_mask())

    def __or__(self, other: "Suits") -> "Suits":
        return Suits(self._mask | other._suit_mask())

    def __sub__(self, other: "Suits") -> "Suits":
        return Suits(self._mask & ~other._suit_mask())

    def __iter__(self) -> Iterator[int]:
        return walk(self)

    def __repr__(self) -> str:
        return f"Suits({' '.join(map(str, self))})"

    def _suit_mask(self) -> int:
        """Only suits have this, so that tiles given in their place are an error and not a wrong answer."""
        return self._mask

    def _key(self) -> int:
        return self._mask

    def _start(self) -> int:
        return self._mask

    def _more(self, left: int) -> bool:
        return left != 0

    def _item(self, left: int) -> int:
        return top_bit(left)

    def _after(self, left: int) -> int:
        return masks.without_top_bit(left)


@struct
@dataclass(frozen=True, repr=False)
class Tiles:
    """A set of tiles. It has `len`, `in`, `&`, `|` and `-`, and is looped over from the heaviest."""

    _bits: int

    @property
    def pips(self) -> int:
        """Their pips, added up."""
        return masks.pip_total(self._bits)

    @property
    def suits(self) -> Suits:
        """The suits that occur on them."""
        return Suits(masks.suits_among(self._bits))

    @property
    def doubles(self) -> "Tiles":
        """Those that are doubles."""
        return Tiles(self._bits & masks.DOUBLES)

    def suit(self, suit: int) -> "Tiles":
        """Those that have this suit."""
        return Tiles(self._bits & at(masks.SUIT, suit_or_none(suit)))

    def matching(self, suits: Suits) -> "Tiles":
        """Those that have any of these suits."""
        return Tiles(self._bits & at(masks.FITTING, suits._suit_mask() & masks.ALL_SUITS))

    def __len__(self) -> int:
        return count_bits(self._bits)

    def __bool__(self) -> bool:
        return self._bits != 0

    def __contains__(self, tile: Tile) -> bool:
        return self._bits & masks.tile_of(masks.encode(Move(tile.high, tile.low))) != 0

    def __and__(self, other: "Tiles") -> "Tiles":
        return Tiles(self._bits & other._bits)

    def __or__(self, other: "Tiles") -> "Tiles":
        return Tiles(self._bits | other._bits)

    def __sub__(self, other: "Tiles") -> "Tiles":
        return Tiles(self._bits & ~other._bits)

    def __iter__(self) -> Iterator[Tile]:
        return walk(self)

    def __repr__(self) -> str:
        return f"Tiles({' '.join(map(str, self))})"

    def _key(self) -> int:
        return self._bits

    def _start(self) -> int:
        return self._bits

    def _more(self, left: int) -> bool:
        return left != 0

    def _item(self, left: int) -> Tile:
        halves = masks.top_move(left, masks.ALL_SUITS)
        return Tile(masks.exposes_of(halves), masks.covers_of(halves))

    def _after(self, left: int) -> int:
        return masks.without_top_bit(left)


@struct
@dataclass(frozen=True, repr=False)
class Ends:
    """The suit that each arm shows, highest first, with `len` and `in`. Unstarted arms show the spinner."""

    _counts: int
    _shown: int

    @property
    def suits(self) -> Suits:
        """The suits shown, each once."""
        return Suits(self._shown)

    def count(self, suit: int) -> int:
        """How many ends show this suit."""
        return masks.ends_showing(self._counts, suit_or_none(suit))

    def matching(self, suits: Suits) -> "Ends":
        """The ends that show any of these suits."""
        shown = self._shown & suits._suit_mask()
        return Ends(self._counts & at(masks.COUNT_FIELDS, shown & masks.ALL_SUITS), shown)

    def __len__(self) -> int:
        return masks.count_ends(self._counts)

    def __bool__(self) -> bool:
        return self._counts != 0

    def __contains__(self, suit: int) -> bool:
        return masks.has_bit(self._shown, suit_or_none(suit))

    def __iter__(self) -> Iterator[int]:
        return walk(self)

    def __repr__(self) -> str:
        return f"Ends({' '.join(map(str, self))})"

    def _key(self) -> int:
        return self._counts

    def _start(self) -> int:
        return self._counts

    def _more(self, left: int) -> bool:
        return left != 0

    def _item(self, left: int) -> int:
        return top_bit(left) >> 2

    def _after(self, left: int) -> int:
        return left - masks.one_end(top_bit(left) >> 2)
