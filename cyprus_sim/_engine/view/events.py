"""The plays, draws and passes of a hand."""

from collections.abc import Iterator
from dataclasses import dataclass

from cyprus_sim._engine import history, masks
from cyprus_sim._engine.table import Public
from cyprus_sim._engine.view.sets import Suits
from cyprus_sim._game.tiles import Move
from cyprus_sim._native.machine import at, pick, wide
from cyprus_sim._native.structs import struct, walk

_KINDS = ("none", "play", "draw", "pass")


@struct
@dataclass(frozen=True, repr=False)
class Event:
    """A play, the drawing of one tile, or a pass."""

    _code: int

    @property
    def exists(self) -> bool:
        """False only for the last play of a seat that has not played yet."""
        return history.kind_of(self._code) != history.NO_EVENT

    @property
    def kind(self) -> str:
        """One of "play", "draw" and "pass"; "none" if it does not exist."""
        return _KINDS[history.kind_of(self._code)]

    @property
    def is_play(self) -> bool:
        """Whether a tile was laid."""
        return history.kind_of(self._code) == history.PLAY

    @property
    def is_draw(self) -> bool:
        """Whether a tile was drawn."""
        return history.kind_of(self._code) == history.DRAW

    @property
    def is_pass(self) -> bool:
        """Whether the turn was passed."""
        return history.kind_of(self._code) == history.PASS

    @property
    def seat(self) -> int:
        """Who did it; -1 if it does not exist."""
        return pick(self.exists, history.seat_of(self._code), -1)

    @property
    def covers(self) -> int:
        """The suit that a play covered; otherwise -1."""
        return pick(self.is_play, masks.covers_of(history.detail_of(self._code)), -1)

    @property
    def exposes(self) -> int:
        """The suit that a play left showing; otherwise -1."""
        return pick(self.is_play, masks.exposes_of(history.detail_of(self._code)), -1)

    @property
    def move(self) -> Move:
        """The move of a play; otherwise `Move(-1, -1)`."""
        end = pick(self.is_play, masks.end_of(history.detail_of(self._code)), 0)
        return Move(self.covers, self.exposes, end)

    @property
    def open(self) -> Suits:
        """The suits that a player who drew or passed could not match; none for a play or before the lead."""
        return Suits(pick(self.is_play, 0, history.detail_of(self._code)))

    def __bool__(self) -> bool:
        return self.exists

    def __repr__(self) -> str:
        if self.is_play:
            return f"Event(seat {self.seat} plays {self.move})"
        if history.is_opening_draw(self._code):
            return f"Event(seat {self.seat} draws for the lead)"
        verb = "draws" if self.is_draw else "passes"
        return f"Event(seat {self.seat} {verb} at {' '.join(map(str, self.open))})" if self else "Event(none)"

    def _key(self) -> int:
        return self._code


@struct
@dataclass(frozen=True, repr=False, eq=False)
class History:
    """The events of this hand, oldest first. It has `len`, and indices such as `[0]` and `[-1]`."""

    _table: "Public"

    def __len__(self) -> int:
        return wide(self._table.events)

    def __bool__(self) -> bool:
        return self._table.events != 0

    def __getitem__(self, index: int) -> Event:
        place = index + len(self) if index < 0 else index
        if not 0 <= place < len(self):
            raise IndexError("the history has no such event")
        return self._item(place)

    def __iter__(self) -> Iterator[Event]:
        return walk(self)

    def __repr__(self) -> str:
        return f"History({list(self)})"

    def _start(self) -> int:
        return 0

    def _more(self, place: int) -> bool:
        return place < self._table.events

    def _item(self, place: int) -> Event:
        return Event(at(self._table.history, place) & 0xFFFF)

    def _after(self, place: int) -> int:
        return place + 1
