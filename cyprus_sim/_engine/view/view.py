"""`View`: a seat's own tiles, and everything public."""

from collections.abc import Iterator
from dataclasses import dataclass

from cyprus_sim._engine import chance, masks, moves
from cyprus_sim._engine.table import Public, Table, partner_of, public_part, seat_after
from cyprus_sim._engine.view.events import Event, History
from cyprus_sim._engine.view.rule_options import Options
from cyprus_sim._engine.view.seats import Seats, unseen_tiles
from cyprus_sim._engine.view.sets import Ends, Suits, Tiles
from cyprus_sim._game.tiles import Move, Tile
from cyprus_sim._native.jit import inline
from cyprus_sim._native.machine import at, pick, wide
from cyprus_sim._native.structs import struct, walk


@struct
@dataclass(frozen=True, repr=False, eq=False)
class Moves:
    """The distinct legal moves, in the order that `heavy-first` prefers. It has `len`, `in` and indices."""

    _table: "Public"
    _held: int

    def __len__(self) -> int:
        return moves.count_moves(self._table, self._held)

    def __bool__(self) -> bool:
        return self._held & self._table.fitting != 0

    def __contains__(self, move: Move) -> bool:
        return moves.is_legal(self._table, self._held, masks.encode(move))

    def __getitem__(self, index: int) -> Move:
        count = len(self)
        place = wide(index + count if index < 0 else index)
        if not 0 <= place < count:
            raise IndexError("there are not that many legal moves")
        return masks.decode(moves.move_at(self._table, self._held, place, count))

    def __iter__(self) -> Iterator[Move]:
        return walk(self)

    def __repr__(self) -> str:
        return f"Moves({', '.join(map(str, self))})"

    def _start(self) -> int:
        return moves.first_move(self._table, self._held)

    def _more(self, move: int) -> bool:
        return move != masks.NO_MOVE

    def _item(self, move: int) -> Move:
        return masks.decode(move)

    def _after(self, move: int) -> int:
        return moves.next_move(self._table, self._held, move)


@struct
@dataclass(frozen=True, repr=False, eq=False)
class View:
    """What one seat knows. Nothing in it leads to a hidden tile, and what is not read costs nothing."""

    _table: "Public"
    _held: int
    seat: int

    @property
    def held(self) -> Tiles:
        """This seat's tiles."""
        return Tiles(self._held)

    @property
    def played(self) -> Tiles:
        """The tiles on the table."""
        return Tiles(self._table.played)

    @property
    def unseen(self) -> Tiles:
        """The tiles in the other hands and the boneyard."""
        return Tiles(unseen_tiles(self._table, self._held))

    @property
    def ends(self) -> Ends:
        """What each arm shows; nothing before the lead."""
        return Ends(self._table.ends, wide(self._table.shown))

    @property
    def open(self) -> Suits:
        """The suits that may be covered now. While arms wait for their first tile, only the spinner's."""
        return Suits(wide(self._table.open) & wide(self._table.shown))

    @property
    def moves(self) -> Moves:
        """The legal moves; none if it is not this seat's turn."""
        return Moves(self._table, pick(self.seat == self._table.turn, self._held, 0))

    @property
    def heaviest_move(self) -> Move:
        """The move of `heavy-first`, which is the first of `moves`."""
        fitting = self._held & self._table.fitting
        if fitting == 0:
            raise IndexError("this seat has no tile that fits")
        return masks.decode(moves.heaviest_move(self._table, fitting))

    @property
    def seats(self) -> Seats:
        """What is known about each seat."""
        return Seats(self._table, self._held, self.seat)

    @property
    def next_seat(self) -> int:
        """The seat after this one."""
        return seat_after(self._table, self.seat)

    @property
    def previous_seat(self) -> int:
        """The seat before this one."""
        return pick(self.seat == 0, wide(self._table.players), self.seat) - 1

    @property
    def partner(self) -> int:
        """The seat opposite in a team game; otherwise this seat itself."""
        return partner_of(self._table, self.seat)

    @property
    def opener(self) -> int:
        """Who opened this hand."""
        return wide(self._table.opener)

    @property
    def spinner(self) -> int:
        """The suit of the double that was led; -1 if there is none."""
        return wide(self._table.spinner)

    @property
    def boneyard_size(self) -> int:
        """How many tiles lie face down."""
        return wide(self._table.boneyard)

    @property
    def hand(self) -> int:
        """This hand's number in its match, from 0."""
        return wide(self._table.hand)

    @property
    def rules(self) -> Options:
        """The options of the rules."""
        return Options(self._table)

    @property
    def history(self) -> History:
        """This hand's plays, draws and passes."""
        return History(self._table)

    def last_play(self, seat: int) -> Event:
        """A seat's latest play in this hand. Test `exists` first."""
        return self.seats[seat].last_play

    def held_after(self, move: Move) -> Tiles:
        """This seat's tiles after a legal move."""
        return Tiles(self._held & ~masks.tile_of(_code(move)))

    def ends_after(self, move: Move) -> Ends:
        """What each arm shows after a legal move."""
        code = _code(move)
        before = moves.ends_before(self._table, code)
        return Ends(moves.ends_after(before, code), moves.shown_after(wide(self._table.shown), before, code))

    def open_after(self, move: Move) -> Suits:
        """The suits that the next player may cover after a legal move."""
        return Suits(moves.open_after(self._table, self.ends_after(move)._shown, _code(move)))

    def fives_for(self, move: Move) -> int:
        """The points that a legal move scores at once; 0 unless the rules score fives."""
        return moves.fives_for(self._table, _code(move))

    def cost_of(self, tile: Tile | Move) -> int:
        """What a tile, or a move's, would add to a total if it were left in hand."""
        is_double_blank = tile.is_double & (tile.pips == 0)
        return pick(is_double_blank, wide(self._table.double_blank), wide(tile.pips))

    def random(self) -> float:
        """A number from 0 up to 1, from a stream of this seed, deal, hand, seat and turn."""
        table = self._table
        turn = wide(table.tiles_played) << 32
        place = pick(table.random_place & -1 << 32 == turn, table.random_place, turn)
        table.random_place = place + 1
        return chance.random_fraction(table.random_key, place | self.seat << 40)

    def _afresh(self) -> "View":
        """Python only: takes the turn's random numbers from their start again."""
        self._table.random_place = 0
        return self

    def __repr__(self) -> str:
        held, ends = (" ".join(map(str, part)) or "none" for part in (self.held, self.ends))
        return f"View(seat {self.seat}, held {held}, ends {ends})"


@inline
def _code(move: Move) -> int:
    """Quicker than `masks.encode`: a move that is not legal gives a safe code, but a meaningless one."""
    return (wide(move.end) & 3) << 8 | (wide(move.covers) & 15) << 4 | wide(move.exposes) & 15


@inline
def view_from(table: Table, seat: int) -> View:
    """Compiled code only. In Python, use `snapshot.view_of`."""
    return View(public_part(table), at(table.held, seat), seat)
