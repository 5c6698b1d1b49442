"""What is known about each seat."""

from collections.abc import Iterator
from dataclasses import dataclass

from cyprus_sim._engine import beliefs, masks
from cyprus_sim._engine.table import Public
from cyprus_sim._engine.view.events import Event
from cyprus_sim._engine.view.sets import Suits, Tiles
from cyprus_sim._native.jit import inline
from cyprus_sim._native.machine import at, pick, wide
from cyprus_sim._native.structs import struct, walk


@inline
def unseen_tiles(table: Public, held: int) -> int:
    return table.whole_set & ~(table.played | held)


@struct
@dataclass(frozen=True, repr=False, eq=False)
class Seat:
    """One seat, as the viewer knows it."""

    _table: "Public"
    _held: int  # by the viewer
    _viewer: int
    number: int

    @property
    def size(self) -> int:
        """How many tiles it holds."""
        return at(self._table.size, self.number)

    @property
    def draws(self) -> int:
        """How many tiles it has drawn in this hand."""
        return at(self._table.draws, self.number)

    @property
    def passes(self) -> int:
        """How often it has passed in this hand."""
        return at(self._table.passes, self.number)

    @property
    def score(self) -> int:
        """Its score in the match, this hand's fives included. Partners show the same."""
        return at(self._table.score, self.number)

    @property
    def last_play(self) -> Event:
        """Its latest play in this hand. Test `exists` first."""
        return Event(at(self._table.last_play, self.number) & 0xFFFF)

    @property
    def suits_played(self) -> Suits:
        """The suits on the tiles that it has played in this hand."""
        return Suits(at(self._table.suits_played, self.number))

    @property
    def _declined(self) -> Tiles:
        """The tiles that fitted at one of its plays. It is less likely to hold those."""
        return Tiles(at(self._table.declined, self.number))

    @property
    def lacks(self) -> Suits:
        """The suits that its draws and passes prove, to the whole table, that it does not hold."""
        return Suits(at(self._table.lacks, self.number) & (2 << self._table.top_pip) - 1)

    @property
    def may_hold(self) -> Tiles:
        """The tiles that it could be holding."""
        possible = beliefs.may_hold(self._table, self.number, unseen_tiles(self._table, self._held))
        return Tiles(pick(self.number == self._viewer, self._held, possible))

    def chance_to_match(self, suits: Suits) -> float:
        """An estimate of the chance that it holds a tile of any of these suits."""
        wanted = suits._suit_mask() & masks.ALL_SUITS
        is_held = self._held & at(masks.FITTING, wanted) != 0
        unseen = unseen_tiles(self._table, self._held)
        chance = beliefs.chance_to_match(self._table, self.number, unseen, wanted)
        return pick(self.number == self._viewer, 1.0 * is_held, chance)

    def __repr__(self) -> str:
        facts = (f"{fact}={getattr(self, fact)}" for fact in ("size", "draws", "passes", "score"))
        return f"Seat({self.number}, {', '.join(facts)})"


@struct
@dataclass(frozen=True, repr=False, eq=False)
class Seats:
    """The seats, by number. Numbers go round the table, so `[view.seat + 2]` is always a seat."""

    _table: "Public"
    _held: int
    _viewer: int

    def __len__(self) -> int:
        return wide(self._table.players)

    def __getitem__(self, seat: int) -> Seat:
        number, players = wide(seat), len(self)
        number = pick(number >= players, number - players, pick(number < 0, number + players, number))
        return self._item(number if 0 <= number < players else number % players)

    def __iter__(self) -> Iterator[Seat]:
        return walk(self)

    def __repr__(self) -> str:
        return f"Seats({list(self)})"

    def _start(self) -> int:
        return 0

    def _more(self, seat: int) -> bool:
        return seat < self._table.players

    def _item(self, seat: int) -> Seat:
        return Seat(self._table, self._held, self._viewer, seat & 15)  # so that 32 bits hold what follows

    def _after(self, seat: int) -> int:
        return seat + 1
