"""A table as it stands, as data: what one player sees and remembers. It may still be impossible."""

from contextlib import AbstractContextManager
from dataclasses import dataclass
from typing import NamedTuple

from cyprus_sim._game.record import at_line
from cyprus_sim._game.rules import Rules
from cyprus_sim._game.tiles import Tile


class Knock(NamedTuple):
    """At some turn or turns, a seat had no fit while these suits were open."""

    line: int
    seat: int
    suits: tuple[int, ...]
    draws: int  # at least


@dataclass(frozen=True)
class StandingTable:
    """It is the turn of `seat`. What is `None` was not given."""

    name: str  # of its file, for messages; empty for a text
    lines: dict[str, int]  # the last line that gives each field
    rules: Rules
    names: tuple[str, ...]
    hand: int | None
    first_seat: int | None  # the last hand's winner
    scores: tuple[int, ...]  # by seat, before this hand
    seat: int
    held: tuple[Tile, ...]
    sizes: tuple[int, ...]  # by seat
    ends: tuple[int, ...]  # the arms that are left out are unstarted
    crosswise: tuple[int, ...]  # the suits of the ends that are known to be doubles
    played: tuple[Tile, ...]  # some or all, with the lead and those doubles
    played_count: int | None
    boneyard: int | None
    lead: Tile | None
    opener: int | None
    knocks: tuple[Knock, ...]

    @property
    def spinner(self) -> int | None:
        return self.lead.high if self.lead and self.lead.is_double else None

    @property
    def idle_arms(self) -> int:
        """How many are said to be unstarted."""
        return self.rules.arms - len(self.ends)

    def at(self, field: str | int | None = None) -> AbstractContextManager[None]:
        """Begins the message of any mistake in the block with its place: a line, or that of a field."""
        return at_line(self.name, self.lines.get(field) if isinstance(field, str) else field, self.names)
