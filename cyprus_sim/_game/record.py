"""A hand's record as data: what was written, and on which line. It may still be an impossible hand."""

from contextlib import AbstractContextManager
from dataclasses import dataclass

from cyprus_sim._base.errors import mistakes_in
from cyprus_sim._game.rules import Rules
from cyprus_sim._game.tiles import Move, Tile

RECORD_VERSION = 1
LAST_HAND = 10**9  # `Table.hand` has 32 bits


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

    @property
    def is_whole(self) -> bool:
        return len(self.dealt) == self.rules.players

    @property
    def last_line(self) -> int:
        return self.steps[-1].line if self.steps else self.dealt_line


def move_text(move: Move, is_lead: bool) -> str:
    """A move as a record has it. A lead covers nothing."""
    return str(move.tile if is_lead else move)


def at_line(name: str, line: int | None) -> AbstractContextManager[None]:
    return mistakes_in(name, f"line {line}" if line else "")
