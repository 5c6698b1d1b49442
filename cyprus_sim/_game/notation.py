"""Reading a hand's record. docs/reference/records.md describes the notation."""

import os
import re
from dataclasses import replace
from pathlib import Path

from cyprus_sim._base.errors import InputError
from cyprus_sim._base.files import FilePath, file_name, read_text, user_path
from cyprus_sim._base.words import listed, plural, quoted
from cyprus_sim._game.notation_lines import Line, folded, read_lines
from cyprus_sim._game.notation_reader import Reader, seat_at
from cyprus_sim._game.notation_settings import HOLDS_EXAMPLE, is_setting
from cyprus_sim._game.notation_steps import SEAT, StepNumbers, read_steps, seat_in, tells_play
from cyprus_sim._game.notation_told import without_remarks
from cyprus_sim._game.record import Record, RecordStep, at_line
from cyprus_sim._game.rules import Rules
from cyprus_sim._game.standing_headings import is_standing
from cyprus_sim._game.tile_spellings import respelled
from cyprus_sim._game.tiles import Tile, parse_tiles, set_name, tile_set

_MOST_STEPS = 2_000
_HOLDS = re.compile(rf"{SEAT.pattern}(?:holds?|held|has|have)(?![a-z]):?(?P<tiles>.*)")
_NAME_HOLDS = re.compile(r"[^/\\]+ (?:holds?|held|has|have):? \[?[0-9]")


def read_record(source: FilePath) -> Record:
    """The record in a file, or in a text."""
    return record_of(*lines_of(source))


def parse_record(text: str, name: str = "", folder: Path = Path()) -> Record:
    """The record in a text. `name` begins any error's message, and `folder` has any rules file."""
    return record_of(read_lines(text, name), name, folder)


def lines_of(source: FilePath) -> tuple[list[Line], str, Path]:
    """The lines of a file or a text, its name for messages, and its folder."""
    if not isinstance(source, str | os.PathLike):
        raise InputError(f"a record is given as a text or a file's path, not {quoted(source)}")
    if isinstance(source, str) and _is_text(source):
        return read_lines(source, ""), "", Path()
    name = file_name(source)
    return read_lines(read_text(source), name), name, user_path(source).parent


def _is_text(source: str) -> bool:
    if "\n" in source or "\r" in source or not source.strip():
        return True
    start = respelled(without_remarks(folded(source[:100])))
    gives_tiles = _HOLDS.match(start) or _NAME_HOLDS.match(start)
    return bool(gives_tiles) and not os.path.isfile(source)  # noqa: PTH113 (never raises)


def record_of(lines: list[Line], name: str, folder: Path) -> Record:
    with at_line(name, None):
        if is_standing(lines):
            raise InputError("this is a table as it stands, with no steps to follow; only advise takes one")
    return _RecordReader(lines, name, folder).record()


class _RecordReader(Reader):
    """Gathers a record's lines, each with its number, and then checks them against each other."""

    def __init__(self, lines: list[Line], name: str, folder: Path) -> None:
        super().__init__(lines, name, folder)
        self._holds: list[tuple[int, int, list[Tile]]] = []  # line, seat and tiles
        self._steps: list[RecordStep] = []
        self._numbers = StepNumbers()
        self.read_each(self._read)

    def _read(self, line: Line) -> None:
        if is_setting(line.text, in_play=bool(self._steps)):
            self.settings.read(line)
            return
        unnumbered = self._numbers.without(self.names.as_seats(line.text))
        text = respelled(without_remarks(unnumbered))
        if holds := _HOLDS.fullmatch(text):
            self._holds.append((line.number, seat_in(holds), parse_tiles(holds["tiles"].rstrip("."))))
        elif tells_play(text):
            self._steps += read_steps(text, line.number)
        elif text:
            raise self.unreadable(text, ("plays", "draws", "pass", "knocks"))
        if len(self._steps) > _MOST_STEPS:
            raise InputError(f"the record is over the limit of {_MOST_STEPS:,} steps; give one hand")

    def record(self) -> Record:
        if not self._holds:
            with self.at(None):
                raise InputError(f"the record gives nobody's tiles; add yours, as dealt: {HOLDS_EXAMPLE}")
        dealt_line = self._holds[-1][0]
        is_whole = len(self._holds) >= (2 if self.settings.may_seat_two() else 4)
        rules = self.rules(len(self._holds) if is_whole else None, dealt_line)
        dealt, boneyard = self._deal(rules)
        steps = []
        for step in self._steps:
            if step.seat is not None:
                with self.at(step.line):
                    step = replace(step, seat=seat_at(step.seat, rules, list(dealt)))
            steps.append(step)
        return Record(
            name=self.name,
            rules=rules,
            seed=self.settings.number("seed"),
            deal=self.settings.number("deal"),
            hand=self.settings.number("hand"),
            scores=self.scores(rules),
            scores_line=self.settings.line("scores"),
            dealt=dealt,
            dealt_line=dealt_line,
            boneyard=boneyard,
            steps=steps,
            names=self.names.by_seat,
            first_seat=self.first_seat(rules, list(dealt)),
        )

    def _deal(self, rules: Rules) -> tuple[dict[int, list[Tile]], list[Tile] | None]:
        dealt: dict[int, list[Tile]] = {}
        seen: dict[Tile, str] = {}
        for line, named, tiles in self._holds:
            with self.at(line):
                seat = seat_at(named, rules, [0])
                if seat in dealt:
                    raise InputError(f"the tiles of seat {seat} are given twice; give them once, as dealt")
                note_tiles(tiles, f"seat {seat}'s hand", seen, rules)
                if len(tiles) != rules.hand_size:
                    raise InputError(
                        f"seat {seat} holds {plural(len(tiles), 'tile')}, and the rules ({rules}) deal "
                        f"{rules.hand_size}: list all that it was dealt, played or not, or change the rules"
                    )
                dealt[seat] = tiles
        absent = [f"seat {seat}" for seat in range(rules.players) if seat not in dealt]
        text = self.settings.value("boneyard")
        with self.at(self.settings.line("boneyard") or self._holds[-1][0]):
            if absent and (len(dealt) > 1 or text is not None):
                raise InputError(
                    f"a record has one seat's tiles and no boneyard, or else every seat's: "
                    f"add those that are missing ({listed(absent, 'and')}), or keep only your own"
                )
            return dealt, None if text is None else _boneyard(text, seen, rules)


def check_in_set(tile: Tile, rules: Rules) -> None:
    if tile.high > rules.top_pip:
        raise InputError(
            f"a {set_name(rules.top_pip)} set has no {tile}; change the tile, or the rules ({rules})"
        )


def note_tiles(tiles: list[Tile], place: str, seen: dict[Tile, str], rules: Rules) -> None:
    for tile in tiles:
        check_in_set(tile, rules)
        if tile in seen:
            raise InputError(f"{tile} is already in {seen[tile]}, and a set has one of each tile")
        seen[tile] = place


def _boneyard(text: str, seen: dict[Tile, str], rules: Rules) -> list[Tile]:
    tiles = parse_tiles(text)
    note_tiles(tiles, "the boneyard", seen, rules)
    if rest := [str(tile) for tile in tile_set(rules.top_pip) if tile not in seen]:
        raise InputError(
            f"the boneyard lacks {' '.join(rest)}: list every tile that was not dealt, or leave the line out"
        )
    return tiles
