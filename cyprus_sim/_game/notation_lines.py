"""A record's text as numbered lines, rid of what an editor or a keyboard adds."""

import re
import unicodedata
from typing import NamedTuple

from cyprus_sim._base import limits
from cyprus_sim._base.errors import InputError
from cyprus_sim._game.notation_told import without_number
from cyprus_sim._game.record import at_line

_MOST_LINES = 2_000
_MOST_CHARACTERS = 100_000  # outside comments
_LONGEST_LINE = 10_000
_DASHES = re.compile("[-\u2010-\u2015\u2212]+")
_UNSEEN = re.compile("[\ufeff\u200b-\u200f\u2060\xad\x1a]|\x1b\\[[0-9;]{0,20}m")  # and a terminal's colours
QUOTES = "\"'`\u2018\u2019\u201c\u201d"
_WITHOUT_QUOTES = str.maketrans("", "", QUOTES)


class Line(NamedTuple):
    number: int
    typed: str  # as it stands, for the names of players and files
    text: str  # `folded`


def read_lines(text: str, name: str) -> list[Line]:
    """The lines that are more than a comment. `name` begins any error's message."""
    if len(text) > limits.FILE_BYTES:
        raise InputError(f"the record is over the limit of {limits.FILE_BYTES // 10**6} MB; give one hand")
    lines: list[Line] = []
    characters = 0
    for number, typed in enumerate(re.split("\r\n?|\n", _UNSEEN.sub("", text)), 1):
        words = " ".join(typed.partition("#")[0].split())
        if not words:
            continue
        characters += len(words)
        with at_line(name, number):
            if len(words) > _LONGEST_LINE:
                raise InputError(f"the line is over the limit of {_LONGEST_LINE:,} characters; split it")
            if len(lines) == _MOST_LINES:
                raise InputError(f"the record is over the limit of {_MOST_LINES:,} lines; give one hand")
            if characters > _MOST_CHARACTERS:
                raise InputError(
                    f"the record is over the limit of {_MOST_CHARACTERS:,} characters; give one hand"
                )
        lines.append(Line(number, typed.strip(), folded(typed)))
    return [line for line in lines if line.text]


def folded(typed: str) -> str:
    """Without its comment or quotation marks, in small letters, with single spaces and plain dashes."""
    line = _without_comment(typed.translate(_WITHOUT_QUOTES))
    return _DASHES.sub("-", " ".join(without_number(line).lower().split()))


def tidied(typed: str) -> str:
    """Without its comment, and with single spaces."""
    return " ".join(_without_comment(typed).split())


def _without_comment(typed: str) -> str:
    return unicodedata.normalize("NFKC", typed.partition("#")[0]).partition("#")[0]  # the second, a wide one
