"""The lines of a record that set the table: the rules, the hand's number, the scores."""

import re
from pathlib import Path

from cyprus_sim._base import limits
from cyprus_sim._base.errors import InputError
from cyprus_sim._base.files import user_path
from cyprus_sim._base.words import check_version, slug, unknown, whole_number
from cyprus_sim._game import presets
from cyprus_sim._game.notation.lines import QUOTES, Line, folded
from cyprus_sim._game.record import LAST_HAND, RECORD_VERSION
from cyprus_sim._game.rules import Rules, sides
from cyprus_sim._game.rules_file import resolve_rules

HOLDS_EXAMPLE = '"seat 0 holds 6-6 3-5 ..."'

_TOP_SCORE = 10**9
_NUMBERS = {"seed": limits.SEED, "deal": limits.HANDS, "hand": LAST_HAND}
_LISTS = ("scores", "boneyard")
_SETTINGS = ("version", "rules", *_NUMBERS, *_LISTS, "first_seat", "last_winner", *presets.OPTIONS)
SETTING_NAMES = "|".join(name.replace("_", "[-_ ]") for name in sorted(_SETTINGS, key=len, reverse=True))
SETTING = re.compile(
    rf"(?P<name>{SETTING_NAMES})(?![^\W0-9]) ?[=:]? ?(?P<value>.*)|(?P<count>[0-9]+) ?players"
)
_NEXT_SETTING = re.compile(rf" ?[,;] ?(?![0-9]{{3}}\b)| (?=(?:{SETTING_NAMES}) ?[=:]|[0-9]+ ?players)")
# "draw" and "double blank" also begin steps. They are settings with "=", or with a value before any step.
_STEP_WORDS = re.compile(r"(?:draw|double[- ]blank)(?! ?=)")
_WITH_VALUE = re.compile(
    r"draw[: ]*(?:until|one|never)"
    rf"|(?:draw[: ]*[1-9]|double[- ]blank[: ]*[0-9]+)(?:\.?$|[,; ]+(?:{SETTING_NAMES}|[0-9]+ ?players))"
)
_RULES_FILE = re.compile(
    r"(?:^|(?<=[,;]))\s{0,9}rules\b\s{0,9}[=:]?\s{0,9}(?P<file>"
    rf"[{QUOTES}].{{1,300}}?\.[a-z]\w*[{QUOTES}]|[^#]{{1,300}}?\.[a-z]\w*)(?=\.?\s*(?:$|[,;#]))",
    re.IGNORECASE,
)


def is_setting(text: str, in_play: bool) -> bool:
    """Whether a line begins as a setting does. `in_play` says that steps came before it."""
    if _STEP_WORDS.match(text) and (in_play or not _WITH_VALUE.match(text)):
        return False
    return bool(SETTING.match(text))


class Settings:
    """Gathers the settings of one record, each with the number of its line."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder  # where a rules file is looked for
        self._rules_file: Path | None = None
        self._given: dict[str, tuple[int, str]] = {}

    def read(self, line: Line) -> None:
        text = line.text
        named = _RULES_FILE.search(line.typed)
        if named and "#" not in line.typed[: named.start()] and not _is_preset(named["file"]):
            self._keep("rules", "", line.number)
            self._rules_file = self._folder / user_path(named["file"].strip(QUOTES))
            text = folded(line.typed[: named.start()] + line.typed[named.end() :]).rstrip(".")
        for clause in [text] if text.startswith(_LISTS) else filter(None, _NEXT_SETTING.split(text)):
            self._set(clause.rstrip("."), line.number)

    def value(self, name: str) -> str | None:
        return self._given[name][1] if name in self._given else None

    def line(self, *names: str) -> int:
        """The last line that gives any of these settings, or 0."""
        return max((self._given[name][0] for name in names if name in self._given), default=0)

    def number(self, name: str) -> int:
        return int(self.value(name) or 0)

    def rules(self, players: int | None) -> Rules:
        """`players` is the number that the other lines suggest."""
        options = {name: self.value(name) for name in presets.OPTIONS if name in self._given}
        return resolve_rules(
            self._rules_file or self.value("rules"), options.pop("players", players), options
        )

    def may_seat_two(self) -> bool:
        """Whether the rules may be for fewer than four players."""
        return self._rules_file is not None or "block" in (self.value("rules") or "")

    def scores(self, rules: Rules) -> tuple[int, ...]:
        """By seat."""
        text = self.value("scores")
        if text is None:
            return (0,) * rules.players
        scores = [whole_number("a score", word, 0, _TOP_SCORE) for word in re.findall("[^ ,;]+", text)]
        count = sides(rules)
        if len(scores) not in (count, rules.players):
            side = "pair" if rules.teams else "seat"
            raise InputError(f"give {count} scores, one for each {side} from seat 0 on, not {len(scores)}")
        if scores[count:] not in ([], scores[:count]):
            raise InputError(
                f"partners pool their points: give {count} scores, one for each pair from seat 0 on"
            )
        return tuple(scores[seat % count] for seat in range(rules.players))

    def _set(self, clause: str, line: int) -> None:
        setting = SETTING.fullmatch(clause)
        if setting is None:
            raise unknown_word(clause)
        name = slug(setting["name"] or "players").replace("-", "_").replace("last_winner", "first_seat")
        value = setting["count"] or setting["value"]
        self._keep(name, value, line)
        if name == "version":
            check_version("records", value, RECORD_VERSION)
        if name == "hand" and not value.isdigit():
            raise InputError(f"hand is the hand's number in the match, from 0; give tiles as {HOLDS_EXAMPLE}")
        if name == "rules":
            presets.combine(presets.preset_names(value))
        elif name in presets.OPTIONS:
            presets.read_options({name: value})
        elif name in _NUMBERS:
            self._given[name] = line, str(whole_number(name, value, 0, _NUMBERS[name]))

    def _keep(self, name: str, value: str, line: int) -> None:
        if name in self._given:
            raise InputError(f"{name} is given twice, first on line {self.line(name)}; keep one")
        self._given[name] = line, value


def _is_preset(typed: str) -> bool:
    """A quoted preset, with a comment that ends as a file's name does."""
    return all(slug(name) in presets.PRESETS for name in folded(typed).split("+"))


def unknown_word(text: str, others: tuple[str, ...] = ()) -> InputError:
    """The error for a line that starts with no setting, and none of the `others`."""
    word = re.split("[ :=]", text)[0] or text
    if all(slug(name) in presets.PRESETS for name in word.split("+")):
        return InputError(f'name a preset as "rules {word}"')
    if re.match("player ?[0-9]+[: ]+[^ ]", text):
        return InputError('name a player by their seat, from 0, as in "seat 0 plays 3-5"')
    way_out = f"give tiles as {HOLDS_EXAMPLE}, and start a comment with #"
    return unknown("word", word, (*_SETTINGS, "seat", *others), way_out)
