"""Users' text as one line of a page, or as the name of a file."""

import itertools
import re
import unicodedata
from collections.abc import Iterable

_LONGEST_STEM = 60
_BETWEEN_WORDS = re.compile(r"(?<=\w[(_/])(?=\w)|(?<=[a-z],)(?=[a-z])|(?<=[a-z])(?=[A-Z])")


def file_stem(text: str, otherwise: str) -> str:
    """The text's first words, in the letters that every file system and address takes."""
    plain = unicodedata.normalize("NFKD", text).encode("ascii", "ignore").decode().lower().replace("'", "")
    stem = "-".join(re.findall(r"[a-z0-9]+", plain))
    if len(stem) > _LONGEST_STEM:
        stem = stem[: _LONGEST_STEM + 1].rpartition("-")[0]
    return stem or otherwise


def unused(name: str, taken: Iterable[str], first: int = 2) -> str:
    """The name, with a number if it is taken."""
    taken = set(taken)
    numbered = (f"{name}-{number}" for number in itertools.count(first))
    return next(found for found in itertools.chain([name], numbered) if found not in taken)


def foldable_parts(text: str) -> list[str]:
    """The parts between which a name such as `textbook(draw_counting=0)` may fold, besides at its spaces."""
    return _BETWEEN_WORDS.split(text)


def one_line(text: object) -> str:
    """Control characters are spelt out, and so are those that turn the text around them."""
    spaced = re.sub(r"[^\S\xa0]+", " ", str(text))
    return "".join(ascii(letter)[1:-1] if _is_control(letter) else letter for letter in spaced).strip()


def _is_control(letter: str) -> bool:
    turns_the_text = "\u202a" <= letter <= "\u202e" or "\u2066" <= letter <= "\u2069"
    return turns_the_text or unicodedata.category(letter) in ("Cc", "Cs")
