"""A hand's record as data: what was written, and on which line. It may still be an impossible hand."""

import re
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass

from cyprus_sim._base.errors import InputError, mistakes_in
from cyprus_sim._game.rules import Rules
from cyprus_sim._game.tiles import Move, Tile

RECORD_VERSION = 1
LAST_HAND = 10**9  # `Table.hand` has 32 bits
PRONOUNS = ("i", "me", "you")


@dataclass(frozen=True)
class RecordStep:
    """One thing that a record says a seat did."""

    line: int
    seat: int | None  # `None` leaves it to the order of turns
    kind: str  # "open", "play", "draw" or "pass"
    text: str = ""  # a play's move; a draw's count or tiles


@dataclass(frozen=True)
class Record:
    """A whole record has every seat in `dealt`, and a seat's record only that one."""

    name: str  # of its file, for messages; empty for a text
    rules: Rules
    seed: int
    deal: int
    hand: int
    scores: tuple[int, ...]  # by seat, before this hand
    scores_line: int
    dealt: dict[int, list[Tile]]
    dealt_line: int  # the last that gives a seat's tiles
    boneyard: list[Tile] | None  # as dealt, in drawing order
    steps: list[RecordStep]
    names: tuple[str, ...] = ()  # by seat; empty if the record has none
    first_seat: int | None = None  # the last hand's winner, for opening=last-winner

    def at(self, line: int | None) -> AbstractContextManager[None]:
        """Begins the message of any mistake in the block with its place, and calls seats by their names."""
        return at_line(self.name, line, self.names)

    @property
    def is_whole(self) -> bool:
        return len(self.dealt) == self.rules.players

    @property
    def last_line(self) -> int:
        return self.steps[-1].line if self.steps else self.dealt_line


def move_text(move: Move, is_lead: bool) -> str:
    """A move as a record has it. A lead covers nothing."""
    return str(move.tile if is_lead else move)


@contextmanager
def at_line(name: str, line: int | None, names: Sequence[str] = ()) -> Iterator[None]:
    with mistakes_in(name, f"line {line}" if line else ""):
        try:
            yield
        except InputError as error:
            error.args = (with_names(str(error), names),)
            raise


def with_names(text: str, names: Sequence[str]) -> str:
    """The text with "Ann" for "seat 0". A player who is called "me" or "you" keeps the number."""
    by_seat = {f"seat {seat}": name for seat, name in enumerate(names) if name.lower() not in PRONOUNS}
    return re.sub(r"\bseat [0-9]+", lambda seat: by_seat.get(seat[0], seat[0]), text)
