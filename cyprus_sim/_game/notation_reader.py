"""What a record of the steps and a table as it stands share: their settings, names and seats."""

import re
from collections.abc import Callable
from contextlib import AbstractContextManager
from pathlib import Path

from cyprus_sim._base.errors import InputError
from cyprus_sim._base.words import near_miss, quoted, unknown
from cyprus_sim._game import presets
from cyprus_sim._game.notation_lines import Line
from cyprus_sim._game.notation_names import LIST_THE_PLAYERS, Names
from cyprus_sim._game.notation_settings import Settings, unknown_word
from cyprus_sim._game.notation_steps import ME, SEAT, seat_in
from cyprus_sim._game.record import at_line
from cyprus_sim._game.rules import Rules

_SOMEONE = re.compile(
    r"(?P<name>[^\W\d][^\d:,;]{0,29}?)"
    r"(?:: ?[0-9\[]|:? (?:play|lead|led|open|dr[ae]w|pass|knock|hold|held|has))"
)


class Reader:
    """Gathers the lines of one text. `name` begins any error's message, and `folder` has any rules file."""

    def __init__(self, lines: list[Line], name: str, folder: Path) -> None:
        self.name = name
        self.settings = Settings(folder)
        # The version goes first, because a later notation may have lines that this one cannot read.
        for line in lines:
            if line.text.startswith("version"):
                with at_line(name, line.number):
                    self.settings.read(line)
        self.names = Names([line for line in lines if not line.text.startswith("version")], name)

    def read_each(self, read: Callable[[Line], None]) -> None:
        for line in self.names.other_lines:
            if line.text:
                with self.at(line.number):
                    read(line)

    def at(self, line: int | None) -> AbstractContextManager[None]:
        return at_line(self.name, line, self.names.by_seat)

    def rules(self, players: int | None, line: int) -> Rules:
        """`players` is the number that the seats' lines suggest, the last of which is `line`."""
        named = len(self.names.by_seat)
        with self.at(self.settings.line("rules", *presets.OPTIONS) or self.names.line or line):
            rules = self.settings.rules(named or players)
        with self.at(self.names.line):
            if named not in (0, rules.players):
                raise InputError(
                    f"{named} players are named, and the table has {rules.players}; {LIST_THE_PLAYERS}"
                )
        return rules

    def scores(self, rules: Rules) -> tuple[int, ...]:
        with self.at(self.settings.line("scores")):
            return self.settings.scores(rules)

    def first_seat(self, rules: Rules, seen: list[int]) -> int | None:
        typed = self.settings.value("first_seat")
        if typed is None:
            return None
        with self.at(self.settings.line("first_seat")):
            return seat_at(self.seat_named(typed, "the last winner"), rules, seen)

    def seat_named(self, typed: str, who: str) -> int:
        named = SEAT.fullmatch(f"seat {typed}" if typed.isdigit() else self.names.as_seats(typed))
        if named is None:
            raise InputError(f"{who} is a seat's number or a player's name, not {quoted(typed)}")
        return seat_in(named)

    def unreadable(self, text: str, words: tuple[str, ...]) -> InputError:
        """The error for a line that starts with no setting, no seat and none of the `words`."""
        someone = _SOMEONE.match(text)
        if someone is None:
            return unknown_word(text, words)
        if self.names.by_seat:
            return unknown("player", someone["name"], self.names.by_seat)
        if near_miss(someone["name"], (*words, "seat", "scores", "boneyard", *presets.OPTIONS)):
            return unknown_word(text, words)
        return InputError(f"unknown player {quoted(someone['name'])}; {LIST_THE_PLAYERS}")


def seat_at(seat: int, rules: Rules, seen: list[int]) -> int:
    """The seat, if the table has it. `seen` has those whose tiles are given, one of which is `ME`."""
    if seat == ME:
        if len(seen) > 1:
            raise InputError(
                'every seat\'s tiles are given, so "you" or "I" could be anyone; write the seat\'s number'
            )
        return seen[0]
    if seat >= rules.players:
        raise InputError(
            f"there is no seat {seat}: {rules.players} players sit at seats 0 to {rules.players - 1}; "
            'change the seat, or the number of players, as in "players 6"'
        )
    return seat
