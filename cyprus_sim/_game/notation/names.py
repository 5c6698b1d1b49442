"""Players' names in a record. Each stands for "seat N"."""

import re
import unicodedata
from collections.abc import Iterable, Sequence

from cyprus_sim._base.errors import InputError
from cyprus_sim._base.words import quoted
from cyprus_sim._game import presets
from cyprus_sim._game.notation.lines import QUOTES, Line, folded, tidied
from cyprus_sim._game.notation.settings import SETTING, SETTING_NAMES
from cyprus_sim._game.record import PRONOUNS, at_line
from cyprus_sim._game.tile_spellings import NUMBERS

LIST_THE_PLAYERS = 'list the players in their order of play, as in "players Ann, Bob, Cy, Dee"'

_LONGEST_NAME = 30
_NOTATION = """
    and are at blanks boneyard crosswise dealt double doubles draw drawn draws drew each end ends hand has
    have held hold holds is knock knocked knocks lacks last lead leads led left move my names no of on open
    opened opener opens or others partner pass passed passes plain play played plays scoring seat spinner
    step table the then tile tiles to turn unstarted with
"""
_RESERVED = {*_NOTATION.split(), *NUMBERS, *PRONOUNS}
_LIST = re.compile(
    r"(?:^|[,;] ?)(?:players|names)(?: ?[=:] ?| )(?P<names>[^0-9 =:+].*?)"
    rf"(?=$|[,;] ?(?:(?:{SETTING_NAMES})[ =:]+[^ ,]|[0-9]+ ?players))",
    re.IGNORECASE,
)
_HOLDER = re.compile(r"(?P<name>[^0-9:,;]{1,30}?):? (?:holds?|held|has|have)\b(?! no\b)", re.IGNORECASE)


def checked_names(names: Iterable[str]) -> tuple[str, ...]:
    """The names with single spaces, if a record can tell them from each other and from its own words."""
    checked: dict[str, str] = {}
    for typed in names:
        name = " ".join(typed.split())
        _check_name(name)
        key = "you" if folded(name) in PRONOUNS else folded(name)
        if key in checked:
            raise InputError(f"two players are called {quoted(name)}; add an initial to one of them")
        checked[key] = name
    return tuple(checked.values())


def with_names_line(record: str, names: Sequence[str]) -> str:
    """A record as `Game` writes it, with a line after the rules that names the seats, if they have names."""
    version, rules, rest = record.split("\n", 2)
    return "\n".join([version, rules, f"names {', '.join(names)}", rest]) if names else record


def _check_name(name: str) -> None:
    if len(name) > _LONGEST_NAME:
        raise InputError(f"the name {quoted(name)} is over the limit of {_LONGEST_NAME} letters; shorten it")
    is_spelt = all(unicodedata.category(sign)[0] in "LMN" or sign in " -_.'\u2019" for sign in name)
    if not (name[:1].isalpha() and is_spelt):
        raise InputError(
            f"{quoted(name)} cannot be a name: start it with a letter, and go on with letters, digits, "
            "spaces, hyphens, dots or apostrophes"
        )
    if _is_notation(folded(name)) and folded(name) not in PRONOUNS:
        raise InputError(
            f"{quoted(name)} cannot be a name, since it means something else in a record; "
            "add an initial before it"
        )


def _is_notation(text: str) -> bool:
    words = re.findall(r"[^-_. 0-9]+", text)
    return set(words) <= _RESERVED or bool(SETTING.match(text))


class Names:
    """The names of one record: from its list of players, or else from the lines that give their tiles."""

    def __init__(self, lines: list[Line], file: str) -> None:
        self.by_seat: tuple[str, ...] = ()
        self.line = 0  # that lists them
        self.other_lines = [self._less_the_list(line, file) for line in lines]
        self._words: dict[str, str] = {}
        if not self.by_seat:
            self._take_holders(lines, file)
        self._pattern = self._pattern_of_names()

    def _pattern_of_names(self) -> re.Pattern[str]:
        for seat, name in enumerate(self.by_seat):
            spellings = PRONOUNS if folded(name) in PRONOUNS else [folded(name)]
            self._words |= dict.fromkeys(spellings, f"seat {seat}")
        longest_first = "|".join(map(re.escape, sorted(self._words, key=len, reverse=True)))
        return re.compile(rf"(?<![\w-])(?!a tile)(?:{longest_first})(?![\w-]|(?<=[0-9])[|/])")

    def as_seats(self, text: str) -> str:
        """A folded line with "seat 0" for "ann"."""
        return self._pattern.sub(lambda name: self._words[name[0]], text) if self._words else text

    def _less_the_list(self, line: Line, file: str) -> Line:
        typed = tidied(line.typed)
        found = _LIST.search(typed)
        names = _split(found["names"]) if found else []
        if found is None or len(names) < 2 or not names[0][0].isalpha():
            return line
        with at_line(file, line.number):
            if self.by_seat:
                raise InputError(f"the players are named twice, first on line {self.line}; keep one")
            self._take(names, line)
        rest = (typed[: found.start()] + typed[found.end() :]).lstrip(",; ")
        return Line(line.number, rest, folded(rest))

    def _take(self, names: list[str], line: Line) -> None:
        most = presets.COUNTS["players"].most
        if len(names) > most:
            raise InputError(f"{len(names)} players are named, and a table seats at most {most}")
        self.by_seat, self.line = checked_names(names), line.number

    def _take_holders(self, lines: list[Line], file: str) -> None:
        holders = [(found["name"], line) for line in lines if (found := _HOLDER.match(tidied(line.typed)))]
        holders = [(name.strip(QUOTES), line) for name, line in holders if _may_be_name(folded(name))]
        named = [(name, line) for name, line in holders if folded(name) not in PRONOUNS]
        if not named:
            return
        lines_by_name: dict[str, int] = {}
        for name, line in named:
            if (first := lines_by_name.setdefault(folded(name), line.number)) != line.number:
                with at_line(file, line.number):
                    raise InputError(
                        f"line {first} already says what {quoted(name)} has; keep one of the two lines, or "
                        "add an initial if these are two players"
                    )
        with at_line(file, named[-1][1].number):
            self._take([name for name, _ in holders], named[-1][1])
            if any(re.match("seat ?[0-9]+:? h[ao][slv]", line.text) for line in lines):
                raise InputError(f"{quoted(named[-1][0])} could sit anywhere; {LIST_THE_PLAYERS}")
        if len(holders) == 1:  # which says nothing of the other seats
            self._words[folded(self.by_seat[0])] = "you"
            self.by_seat = ()


def _may_be_name(text: str) -> bool:
    return text in PRONOUNS or (
        text[:1].isalpha() and not _is_notation(text) and text.split()[-1] not in PRONOUNS
    )


def _split(names: str) -> list[str]:
    """Commas part names of several words. With none, each word is a name."""
    if re.search("[,;]", names):
        parts = re.split(r"[,;] ?(?:and |& )?| and | & ", names, flags=re.IGNORECASE)
    else:
        parts = [word for word in names.split() if word.lower() not in ("and", "&")]
    parts = [part.strip(QUOTES + " ") for part in parts]
    if parts and not re.search(r"\b\w\.$", parts[-1]):  # a full stop, unless it follows an initial
        parts[-1] = parts[-1].rstrip(".")
    return [part for part in parts if part]
