"""Tiles and moves, and their notation."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from numbers import Integral

from cyprus_sim._base.errors import InputError
from cyprus_sim._base.words import quoted
from cyprus_sim._game.tile_spellings import respelled

TOP_PIP = 9

# `Move.end`. Ends of one suit differ only under fives=sum-of-ends; the usual one is that which adds most.
USUAL_END, PLAIN_END, UNSTARTED_END = range(3)
END_WORDS = {PLAIN_END: "plain", UNSTARTED_END: "unstarted"}

# Hyphen to horizontal bar, and the minus sign: what word processors make of "-".
# `cyprus play` prints a tile with a box-drawing bar, and with a star if it fits.
_TILE = re.compile(
    r"(?:\*?\[)?\s*(?<![0-9])([0-9])\s*[-\u2010-\u2015\u2212|\u2502:/]?\s*([0-9])\s*\]?(?![0-9])"
)
MOVE = re.compile(rf"{_TILE.pattern}(?:\s*on\s*([0-9]))?(?:\s+(plain|unstarted|crosswise))?", re.IGNORECASE)


@dataclass(frozen=True, eq=False, repr=False)
class Tile:
    """A domino. `Tile(3, 5)` and `Tile(5, 3)` are the same tile."""

    _a: int
    _b: int

    @property
    def low(self) -> int:
        """The smaller half."""
        return min(self._a, self._b)

    @property
    def high(self) -> int:
        """The larger half."""
        return max(self._a, self._b)

    @property
    def pips(self) -> int:
        """Both halves added up."""
        return self._a + self._b

    @property
    def is_double(self) -> bool:
        """Whether the halves are equal."""
        return self._a == self._b

    def has(self, suit: int) -> bool:
        """Whether either half shows `suit`."""
        return (self._a == suit) | (self._b == suit)

    def _key(self) -> tuple[int, int]:
        return self.low, self.high

    def __eq__(self, other: object) -> bool:
        way_out = "compare a tile with a Tile, such as cy.Tile(3, 5) or move.tile"
        _refuse_lookalike(other, (Move, tuple), way_out)
        return isinstance(other, Tile) and self._key() == other._key()

    def __lt__(self, other: "Tile") -> bool:
        """The lighter tile is the lesser; of equal weights, that with the lower high half."""
        return (self.pips, self.high) < (other.pips, other.high)

    def __hash__(self) -> int:
        return hash(self._key())

    def __str__(self) -> str:
        return f"{self.low}-{self.high}"

    def __repr__(self) -> str:
        return f"Tile({self.low}, {self.high})"


@dataclass(frozen=True, eq=False)
class Move:
    """A tile laid on an end of the suit `covers`, so that the end then shows `exposes`.

    A lead covers nothing, and has its higher half as `covers`. `end` is 0, except under
    `fives="sum-of-ends"` where a suit shows on ends that add different amounts: there 0 is the end
    that adds most, 1 a plain end beside a crosswise one, and 2 an unstarted arm.
    """

    covers: int
    exposes: int
    end: int = USUAL_END

    @property
    def tile(self) -> Tile:
        """The tile laid."""
        return Tile(self.covers, self.exposes)

    @property
    def pips(self) -> int:
        """The tile's pips."""
        return self.covers + self.exposes

    @property
    def is_double(self) -> bool:
        """Whether the tile is a double."""
        return self.covers == self.exposes

    def _key(self) -> tuple[int, int, int]:
        return self.covers, self.exposes, self.end

    def __eq__(self, other: object) -> bool:
        _refuse_lookalike(other, (Tile,), "compare a move with a Move, or move.tile with cy.Tile(3, 5)")
        return isinstance(other, Move) and self._key() == other._key()

    def __hash__(self) -> int:
        return hash(self._key())

    def __str__(self) -> str:
        place = "" if self.is_double else f" on {self.covers}"
        return f"{self.tile}{place} {END_WORDS.get(self.end, '')}".rstrip()


def _refuse_lookalike(other: object, kinds: tuple[type, ...], way_out: str) -> None:
    """A comparison that can only be a slip must not quietly be false."""
    if isinstance(other, kinds) or (isinstance(other, str) and MOVE.fullmatch(other)):
        raise TypeError(f"{other!r} can never be equal here: {way_out}")


@dataclass(frozen=True)
class TypedMove:
    """A move as a person gives it: the place may be left for the position to decide."""

    tile: Tile
    covers: int | None = None
    end: str | None = None


def tile_set(top_pip: int) -> list[Tile]:
    """A whole set, lightest first; of equal weights, that with the higher half is heavier."""
    return sorted(Tile(low, high) for high in range(top_pip + 1) for low in range(high + 1))


def set_name(top_pip: int) -> str:
    """The set's usual name, such as "double-six"."""
    return "double-" + {6: "six", 7: "seven", 8: "eight", 9: "nine"}[top_pip]


def parse_tiles(tiles: str | Iterable[Tile | str | tuple[int, int]]) -> list[Tile]:
    """Tiles from text such as "3-5 6|6, (0, 1) double four", or from a list of tiles, texts or pairs."""
    if not isinstance(tiles, str):
        return [tile for item in tiles for tile in _tiles_in(item)]
    tiles = respelled(" ".join(tiles.split()))
    if stray := _TILE.sub(" ", tiles).replace(",", " ").replace(";", " ").split():
        raise InputError(f"{quoted(stray[0])} is not a tile; write tiles like 3-5")
    return [Tile(int(a), int(b)) for a, b in _TILE.findall(tiles)]


def _tiles_in(item: object) -> list[Tile]:
    if isinstance(item, Tile):
        return [item]
    if isinstance(item, str):
        return parse_tiles(item)
    halves = list(item) if isinstance(item, Iterable) else []
    if len(halves) == 2 and all(isinstance(half, Integral) for half in halves):
        return [Tile(*map(int, halves))]
    raise InputError(f"{quoted(item)} is not a tile; write tiles like 3-5")


def parse_move(text: str) -> TypedMove:
    """A move from text such as "3-5", "3-5 on 3" or "3-5 on 3 plain"."""
    match = MOVE.fullmatch(respelled(" ".join(text.split())))
    if match is None:
        raise InputError(f'{quoted(text)} is not a move; write a tile like "3-5", or "3-5 on 3"')
    a, b, covers, end = match.groups()
    return TypedMove(Tile(int(a), int(b)), None if covers is None else int(covers), end and end.lower())
