"""Reading a table as it stands. docs/reference/records.md describes the notation."""

import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

from cyprus_sim._base.errors import InputError
from cyprus_sim._base.words import listed, plural, quoted
from cyprus_sim._game.notation.lines import Line
from cyprus_sim._game.notation.reader import Reader, seat_at
from cyprus_sim._game.notation.records import note_tiles
from cyprus_sim._game.notation.settings import is_setting
from cyprus_sim._game.notation.standing_headings import HEADING, NEXT_HEADING, WORDS
from cyprus_sim._game.notation.standing_values import (
    read_count,
    read_counts,
    read_ends,
    read_one_tile,
    read_suits,
)
from cyprus_sim._game.notation.steps import ME, SEAT, seat_in
from cyprus_sim._game.rules import Rules
from cyprus_sim._game.standing_table import Knock, StandingTable
from cyprus_sim._game.tiles import Tile, parse_tiles

_HOLDS = re.compile(r"(?:(?P<verb>holds?|has|have)\b)?(?! ?no\b):? ?(?P<value>.+)")
_OPENED = re.compile(r"(?:opened|opens|led|leads)\b(?: with)?:? ?(?P<value>.*)")
_KNOCKED = re.compile(r"(?:knock(?:s|ed)?|pass(?:es|ed)?)\b(?: on\b:? ?(?P<suits>.*))?")
_DREW = re.compile(r"(?:drew|draws?)\b ?(?P<count>(?!on\b).+?)??(?: ?\bon\b:? ?(?P<suits>.*))?")
_DEED = r"(?:holds?|has|have|opened|opens|led|leads|knock(?:s|ed)?|pass(?:es|ed)?|drew|draws?)\b"
_NEXT_CLAUSE = re.compile(rf"(?:[,;.] ?(?:and )?| and )(?=seat ?[0-9]|(?:i|you)\b|{_DEED})")


def standing_table_of(lines: list[Line], name: str, folder: Path) -> StandingTable:
    return _TableReader(lines, name, folder).table()


class _TableReader(Reader):
    """Gathers the facts, each with the number of its line, and then seats them."""

    def __init__(self, lines: list[Line], name: str, folder: Path) -> None:
        super().__init__(lines, name, folder)
        self._line = 0
        self._facts: dict[str, Any] = {}
        self._lines: dict[str, int] = {}
        self._sizes: list[tuple[int, int, int]] = []  # line, seat and count
        self._played: list[tuple[int, list[Tile]]] = []  # line and tiles
        self._knocks: list[Knock] = []
        self.read_each(self._read)

    def _read(self, line: Line) -> None:
        self._line = line.number
        first, *later = NEXT_HEADING.split(line.text)
        if is_setting(first, in_play=False) and not HEADING.match(first):
            self.settings.read(line._replace(text=first))
        else:
            later.insert(0, first)
        for part in later:
            seat = None
            for clause in _NEXT_CLAUSE.split(self.names.as_seats(part)):
                seat = self._read_clause(clause.strip(" ,;."), seat)

    def _read_clause(self, text: str, seat: int | None) -> int | None:
        """Gives the seat that the clause is about, which by default is that of the one before."""
        if text in ("my turn", "your turn", "my move"):
            return None
        if heading := HEADING.fullmatch(text):
            self._read_heading(heading["word"], heading["value"])
            return None
        if named := SEAT.match(text):
            seat, text = seat_in(named), text[named.end() :]
        if seat is None:
            raise self.unreadable(text, WORDS)
        self._read_deed(seat, text)
        return seat

    def _read_heading(self, word: str, value: str) -> None:
        readers: dict[str, Callable[[str], object]] = {"ends": read_ends, "others": read_counts}
        if word in readers:
            self._keep(word, readers[word](value))
        elif word == "spinner":
            self._keep("lead", read_one_tile(value, is_double=True))
        elif word == "opener":
            self._keep("opener", self.seat_named(value, "the opener"))
        elif word == "boneyard":
            self._keep(word, read_count(value, "the boneyard's size"))
        elif word != "table":
            self._keep("held", (ME, parse_tiles(value)))
        elif re.fullmatch("[0-9]{2}", value):
            tile = "-".join(value)
            raise InputError(
                f'{value} may be a count or a tile; write "table {value} tiles" or "table {tile}"'
            )
        elif re.fullmatch("[0-9]|[^ ]+ tiles?", value):
            self._keep("played_count", read_count(value, "the number of tiles on the table"))
        else:
            self._played.append((self._line, parse_tiles(value)))
            self._lines["played"] = self._line

    def _read_deed(self, seat: int, text: str) -> None:
        if not text:
            raise InputError(f'say of each player what they did, as in "seat {max(seat, 0)} knocked on 3"')
        if opened := _OPENED.fullmatch(text):
            self._keep("opener", seat)
            if opened["value"]:
                self._keep("lead", read_one_tile(opened["value"], is_double=False))
        elif knocked := _KNOCKED.fullmatch(text):
            self._knocks.append(Knock(self._line, seat, read_suits(knocked["suits"]), 0))
        elif drew := _DREW.fullmatch(text):
            count = read_count(drew["count"] or "1", "the number of tiles drawn")
            self._knocks.append(Knock(self._line, seat, read_suits(drew["suits"]), count))
        elif (holds := _HOLDS.fullmatch(text)) and (holds["verb"] or not text[0].isalpha()):
            self._read_holding(seat, holds["verb"] or "", holds["value"])
        else:
            raise InputError(
                f"cannot read {quoted(text)}; a table as it stands has no steps, only facts such as "
                '"seat 1 has 4 tiles", "seat 1 opened" and "seat 1 knocked on 3"'
            )

    def _read_holding(self, seat: int, verb: str, value: str) -> None:
        """Two digits alone are a tile after "I" or "holds", and otherwise a count."""
        is_tile = re.fullmatch("[0-9]{2}", value) and (seat == ME or verb.startswith("hold"))
        if re.fullmatch(r"(?:[0-9]+|[a-z]+)(?: tiles?)?(?: left)?", value) and not is_tile:
            self._sizes.append((self._line, seat, read_count(value, "a count of tiles")))
        elif "held" in self._facts:
            raise InputError(
                f"your tiles are on line {self._lines['held']}; of the others give only how many they have, "
                f'as in "seat {max(seat, 0)} has 4 tiles"'
            )
        else:
            self._keep("held", (seat, parse_tiles(value)))

    def _keep(self, field: str, value: object) -> None:
        if self._facts.setdefault(field, value) != value:
            raise InputError(f"this contradicts line {self._lines[field]}; keep one of the two")
        self._lines[field] = self._line

    def table(self) -> StandingTable:
        with self.at(None):
            if "held" not in self._facts:
                raise InputError('the table lacks your tiles; add those that you hold now: "I hold 6-6 3-5"')
            if "ends" not in self._facts:
                raise InputError(
                    'the table lacks its ends; add what each started arm shows, as in "ends 6 3 3 0", or '
                    '"ends none" beside a lone spinner'
                )
        named, held = self._facts["held"]
        counted = {seat for _, seat, _ in self._sizes} - {named, ME}
        players = 1 + len(self._facts.get("others", counted))
        is_table = players >= (2 if self.settings.may_seat_two() else 4)
        rules = self.rules(players if is_table else None, self._lines["held"])
        own = [self._seat(named, rules, [0], self._lines["held"])]
        ends, crosswise = self._facts["ends"]
        lead = self._facts.get("lead")
        opener = self._facts.get("opener")
        return StandingTable(
            name=self.name,
            lines=self._lines | {"scores": self.settings.line("scores")},
            rules=rules,
            names=self.names.by_seat,
            hand=None if self.settings.value("hand") is None else self.settings.number("hand"),
            first_seat=self.first_seat(rules, own),
            scores=self.scores(rules),
            seat=own[0],
            held=tuple(held),
            sizes=self._all_sizes(rules, own[0], len(held)),
            ends=ends,
            crosswise=tuple(suit for suit in crosswise if Tile(suit, suit) != lead),
            played=self._all_played(rules, held),
            played_count=self._facts.get("played_count"),
            boneyard=self._facts.get("boneyard"),
            lead=lead,
            opener=None if opener is None else self._seat(opener, rules, own, self._lines["opener"]),
            knocks=tuple(
                knock._replace(seat=self._seat(knock.seat, rules, own, knock.line)) for knock in self._knocks
            ),
        )

    def _seat(self, seat: int, rules: Rules, own: list[int], line: int) -> int:
        with self.at(line):
            return seat_at(seat, rules, own)

    def _all_sizes(self, rules: Rules, own: int, held: int) -> tuple[int, ...]:
        given = [(line, self._seat(seat, rules, [own], line), size) for line, seat, size in self._sizes]
        if others := self._facts.get("others"):
            line = self._lines["others"]
            with self.at(line):
                if len(others) != rules.players - 1:
                    raise InputError(
                        f"give {rules.players - 1} counts, from the seat after yours on, not {len(others)}"
                    )
            given += [(line, (own + after) % rules.players, size) for after, size in enumerate(others, 1)]
        sizes = {own: held}
        for line, seat, size in given:
            with self.at(line):
                if sizes.setdefault(seat, size) != size:
                    raise InputError(
                        f"seat {seat} has {plural(size, 'tile')} here, and {sizes[seat]} on another line; "
                        "correct one of them"
                    )
        with self.at(None):
            if absent := [f"seat {seat}" for seat in range(rules.players) if seat not in sizes]:
                raise InputError(
                    f"the table lacks the count of {listed(absent, 'and')}; "
                    f'add it, as in "{absent[0]} has 4 tiles"'
                )
        return tuple(sizes[seat] for seat in range(rules.players))

    def _all_played(self, rules: Rules, held: list[Tile]) -> tuple[Tile, ...]:
        """The lead, and a double at an end, may be listed again with the table."""
        seen: dict[Tile, str] = {}
        with self.at(self._lines["held"]):
            note_tiles(held, "your hand", seen, rules)
        doubles = [Tile(suit, suit) for suit in self._facts["ends"][1]]
        lead = [self._facts["lead"]] if "lead" in self._facts else []
        for line, tiles in self._played:
            with self.at(line):
                note_tiles(tiles, "the layout", seen, rules)
        for field, tiles in (("lead", lead), ("ends", doubles)):
            with self.at(self._lines.get(field)):
                is_new = [tile for tile in tiles if tile in held or tile not in seen]
                note_tiles(is_new, "the layout", seen, rules)
        return tuple(tile for tile in seen if tile not in held)
