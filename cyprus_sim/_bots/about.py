"""A bot in words, for a report."""

import inspect
import re
from collections.abc import Mapping
from typing import NamedTuple

_HEADING = re.compile(
    r"^(Args|Arguments|Parameters|Attributes|Returns|Raises|Examples?)(:|\n-+)", re.MULTILINE
)


class About(NamedTuple):
    name: str
    plain: str  # what it does, for anybody; empty if its author has not said
    detail: str = ""  # what a researcher wants to know besides
    is_known: bool = True  # whether the run keeps anything of it but its name


def of_docstring(name: str, docstring: object, parameters: Mapping[str, str]) -> About:
    """The first paragraph is for anybody. `parameters` has the text of each one's value."""
    text = inspect.cleandoc(docstring) if isinstance(docstring, str) else ""
    first, *others = (" ".join(part.split()) for part in _prose(text).split("\n\n"))
    plain = re.sub(r"`(\w+)`", lambda word: parameters.get(word[1], word[1]), first)
    if parameters:
        others.append(f"Its parameters: {', '.join(f'{key}={value}' for key, value in parameters.items())}.")
    return About(name, sentence(plain.replace("`", "")), joined(*others).replace("`", ""))


def is_a_name(text: str) -> bool:
    return bool(re.fullmatch(r"[a-z][a-z0-9_-]{,30}", text))


def sentence(text: str) -> str:
    return f"{text}." if text[-1:].isalnum() else text


def joined(*sentences: str) -> str:
    return " ".join(sentence(text) for text in sentences if text)


def _prose(docstring: str) -> str:
    """Without its sections on arguments and the like."""
    heading = _HEADING.search(docstring)
    return docstring[: heading.start()] if heading else docstring
