"""Reading a hand's record. docs/reference/records.md describes the notation."""

import os
import re
import unicodedata
from dataclasses import replace

from cyprus_sim._base import limits
from cyprus_sim._base.errors import InputError
from cyprus_sim._base.files import FilePath, file_name, read_text
from cyprus_sim._base.words import check_version, listed, plural, quoted, slug, unknown, whole_number
from cyprus_sim._game import presets
from cyprus_sim._game.notation_steps import ME, SEAT, read_steps, seat_in, tells_play
from cyprus_sim._game.notation_told import without_number, without_remarks
from cyprus_sim._game.record import LAST_HAND, RECORD_VERSION, Record, RecordStep, at_line
from cyprus_sim._game.rules import Rules, sides
from cyprus_sim._game.tiles import Tile, parse_tiles, set_name, tile_set

_LONGEST_LINE = 10_000
_TOP_SCORE = 10**9
_NUMBERS = {"seed": limits.SEED, "deal": limits.HANDS, "hand": LAST_HAND}
_LISTS = ("scores", "boneyard")
_SETTINGS = ("version", "rules", *_NUMBERS, *_LISTS, *presets.OPTIONS)
_NAMES = "|".join(name.replace("_", "[-_ ]") for name in sorted(_SETTINGS, key=len, reverse=True))
_SETTING = re.compile(rf"(?P<name>{_NAMES})(?![a-z_]) ?[=:]? ?(?P<value>.*)|(?P<count>[0-9]+) ?players")
_NEXT_SETTING = re.compile(rf" ?[,;] ?(?![0-9]{{3}}\b)| (?=(?:{_NAMES}) ?[=:]|[0-9]+ ?players)")
_HOLDS = re.compile(rf"{SEAT.pattern}(?:holds?|held|has|have)(?![a-z]):?(?P<tiles>.*)")
_DRAW_STEP = re.compile(r"draw(?! ?=|[: ]*(?:until|one|never))")
_DASHES = re.compile("[-\u2010-\u2015\u2212]+")
_UNSEEN = re.compile("[\ufeff\u200b-\u200f\u2060\xad\x1a\"'`\u2018\u2019\u201c\u201d]")  # and quotation marks
_HOLDS_EXAMPLE = '"seat 0 holds 6-6 3-5 ..."'


def read_record(source: FilePath) -> Record:
    """The record in a file, or in a text."""
    if not isinstance(source, str | os.PathLike):
        raise InputError(f"a record is given as a text or a file's path, not {quoted(source)}")
    if isinstance(source, str) and _is_text(source):
        return parse_record(source)
    return parse_record(read_text(source), file_name(source))


def _is_text(source: str) -> bool:
    if "\n" in source or "\r" in source or not source.strip():
        return True
    return bool(_HOLDS.match(_plain(source[:100]))) and not os.path.isfile(source)  # noqa: PTH113 (never raises)


def parse_record(text: str, name: str = "") -> Record:
    """The record in a text. `name` begins any error's message."""
    if len(text) > limits.FILE_BYTES:
        raise InputError(f"the record is over the limit of {limits.FILE_BYTES // 10**6} MB; give one hand")
    lines = [(number, _plain(line)) for number, line in enumerate(re.split("\r\n?|\n", text), 1) if line]
    reader = _Reader(name)
    # The version goes first, because a later notation may have lines that this one cannot read.
    for number, line in sorted(lines, key=lambda numbered: not numbered[1].startswith("version")):
        if line:
            with at_line(name, number):
                reader.read(line, number)
    return reader.record()


def _plain(line: str) -> str:
    """Without its comment or remarks, in small letters, with single spaces and plain dashes."""
    line = unicodedata.normalize("NFKC", _UNSEEN.sub("", line)).partition("#")[0]
    return without_remarks(_DASHES.sub("-", " ".join(without_number(line).lower().split())))


class _Reader:
    """Gathers a record's lines, each with its number, and then checks them against each other."""

    def __init__(self, name: str) -> None:
        self._name = name
        self._settings: dict[str, tuple[int, str]] = {}
        self._holds: list[tuple[int, int, list[Tile]]] = []  # line, seat and tiles
        self._steps: list[RecordStep] = []

    def read(self, text: str, line: int) -> None:
        if len(text) > _LONGEST_LINE:
            raise InputError(f"the line is over the limit of {_LONGEST_LINE:,} characters; split it")
        is_draw = _DRAW_STEP.match(text) or (self._steps and re.match(r"draw(?! ?=)", text))
        if holds := _HOLDS.fullmatch(text):
            self._holds.append((line, seat_in(holds), parse_tiles(holds["tiles"].rstrip("."))))
        elif _SETTING.match(text) and not is_draw:
            for clause in [text] if text.startswith(_LISTS) else filter(None, _NEXT_SETTING.split(text)):
                self._set(clause.rstrip("."), line)
        elif tells_play(text):
            self._steps += read_steps(text, line)
        else:
            raise _unknown_word(text)

    def _set(self, clause: str, line: int) -> None:
        setting = _SETTING.fullmatch(clause)
        if setting is None:
            raise _unknown_word(clause)
        name = slug(setting["name"] or "players").replace("-", "_")
        value = setting["count"] or setting["value"]
        if name in self._settings:
            raise InputError(f"{name} is given twice, first on line {self._settings[name][0]}; keep one")
        if name == "version":
            check_version("records", value, RECORD_VERSION)
        if name == "hand" and not value.isdigit():
            raise InputError(
                f"hand is the hand's number in the match, from 0; give tiles as {_HOLDS_EXAMPLE}"
            )
        if name == "rules":
            presets.combine(presets.preset_names(value))
        elif name in presets.OPTIONS:
            presets.read_options({name: value})
        elif name in _NUMBERS:
            value = str(whole_number(name, value, 0, _NUMBERS[name]))
        self._settings[name] = line, value

    def record(self) -> Record:
        if not self._holds:
            with at_line(self._name, None):
                raise InputError(f"the record gives nobody's tiles; add yours, as dealt: {_HOLDS_EXAMPLE}")
        rules = self._rules()
        dealt, boneyard = self._deal(rules)
        steps = []
        for step in self._steps:
            if step.seat is not None:
                with at_line(self._name, step.line):
                    step = replace(step, seat=_seat(step.seat, rules, list(dealt)))
            steps.append(step)
        seed, deal, hand = (int(self._settings.get(name, (0, 0))[1]) for name in _NUMBERS)
        line, scores = self._settings.get("scores", (0, "0 " * rules.players))
        with at_line(self._name, line):
            by_seat = _scores(scores, rules)
        dealt_line = self._holds[-1][0]
        return Record(self._name, rules, seed, deal, hand, by_seat, line, dealt, dealt_line, boneyard, steps)

    def _rules(self) -> Rules:
        given = {name: self._settings[name] for name in ("rules", *presets.OPTIONS) if name in self._settings}
        options = {name: value for name, (_, value) in given.items()}
        if len(self._holds) >= 4 or (len(self._holds) > 1 and "block" in options.get("rules", "")):
            options.setdefault("players", str(len(self._holds)))
        with at_line(self._name, max((line for line, _ in given.values()), default=self._holds[-1][0])):
            return Rules(options.pop("rules", "standard"), **options)

    def _deal(self, rules: Rules) -> tuple[dict[int, list[Tile]], list[Tile] | None]:
        dealt: dict[int, list[Tile]] = {}
        seen: dict[Tile, str] = {}
        for line, named, tiles in self._holds:
            with at_line(self._name, line):
                seat = _seat(named, rules, [0])
                if seat in dealt:
                    raise InputError(f"the tiles of seat {seat} are given twice; give them once, as dealt")
                _note_tiles(tiles, f"seat {seat}'s hand", seen, rules)
                if len(tiles) != rules.hand_size:
                    raise InputError(
                        f"seat {seat} holds {plural(len(tiles), 'tile')}, and the rules ({rules}) deal "
                        f"{rules.hand_size}: list all that it was dealt, played or not, or change the rules"
                    )
                dealt[seat] = tiles
        absent = [seat for seat in range(rules.players) if seat not in dealt]
        line, text = self._settings.get("boneyard", (self._holds[-1][0], None))
        with at_line(self._name, line):
            if absent and (len(dealt) > 1 or text is not None):
                raise InputError(
                    f"a record has one seat's tiles and no boneyard, or else every seat's: "
                    f"add those that are missing (seat {listed(absent, 'and')}), or keep only your own"
                )
            return dealt, None if text is None else _boneyard(text, seen, rules)


def _unknown_word(text: str) -> InputError:
    word = re.split("[ :=]", text)[0] or text
    if all(slug(name) in presets.PRESETS for name in word.split("+")):
        return InputError(f'name a preset as "rules {word}"')
    if re.match("player ?[0-9]+[: ]+[^ ]", text):
        return InputError('name a player by their seat, from 0, as in "seat 0 plays 3-5"')
    known = (*_SETTINGS, "seat", "plays", "draws", "pass")
    return unknown("word", word, known, f"give tiles as {_HOLDS_EXAMPLE}, and start a comment with #")


def _seat(seat: int, rules: Rules, seen: list[int]) -> int:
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


def check_in_set(tile: Tile, rules: Rules) -> None:
    if tile.high > rules.top_pip:
        raise InputError(
            f"a {set_name(rules.top_pip)} set has no {tile}; change the tile, or the rules ({rules})"
        )


def _note_tiles(tiles: list[Tile], place: str, seen: dict[Tile, str], rules: Rules) -> None:
    for tile in tiles:
        check_in_set(tile, rules)
        if tile in seen:
            raise InputError(f"{tile} is already in {seen[tile]}, and a set has one of each tile")
        seen[tile] = place


def _boneyard(text: str, seen: dict[Tile, str], rules: Rules) -> list[Tile]:
    tiles = parse_tiles(text)
    _note_tiles(tiles, "the boneyard", seen, rules)
    if rest := [str(tile) for tile in tile_set(rules.top_pip) if tile not in seen]:
        raise InputError(
            f"the boneyard lacks {' '.join(rest)}: list every tile that was not dealt, or leave the line out"
        )
    return tiles


def _scores(text: str, rules: Rules) -> tuple[int, ...]:
    scores = [whole_number("a score", word, 0, _TOP_SCORE) for word in re.findall("[^ ,;]+", text)]
    count = sides(rules)
    if len(scores) not in (count, rules.players):
        side = "pair" if rules.teams else "seat"
        raise InputError(f"give {count} scores, one for each {side} from seat 0 on, not {len(scores)}")
    if scores[count:] not in ([], scores[:count]):
        raise InputError(f"partners pool their points: give {count} scores, one for each pair from seat 0 on")
    return tuple(scores[seat % count] for seat in range(rules.players))
