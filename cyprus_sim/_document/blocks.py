"""What a report is made of, whatever it is written as. Every `str` here is plain text, never markup."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TypeAlias

import pandas as pd
from markdown_it.token import Token

_NUMBER = r"[<>]?[-+\u2212]?\d[\d,]*(?:\.\d+)?(?:e[-+]?\d+)?%?"
_FIGURE = re.compile(rf"|-|par|-?inf|{_NUMBER}(?: ± (?:{_NUMBER}|\?)| to {_NUMBER})?(?: ?[%*\u00d7x])?")
_LONGEST_STEM = 60


@dataclass(frozen=True)
class Heading:
    level: int
    text: str


@dataclass(frozen=True)
class Paragraph:
    text: str
    label: str = ""  # in bold, before it


@dataclass(frozen=True)
class Finding:
    text: str


@dataclass(frozen=True)
class Findings:
    """Those of several runs, each with the heading of its run."""

    entries: Sequence[tuple[Heading, str]]


@dataclass(frozen=True)
class Code:
    text: str
    language: str = "text"


@dataclass(frozen=True)
class Image:
    suffix: str
    content: bytes
    width: int | None = None  # in CSS pixels


@dataclass(frozen=True)
class Picture:
    name: str  # of its file
    description: str  # for those who cannot see it
    image: Image
    for_phones: Callable[[], Image] | None = None  # draws it again, narrower
    least_scale: float = 0.55  # without that, it shrinks this far, and then scrolls
    source: Path | None = None  # the user's file


@dataclass(frozen=True)
class Prose:
    """The user's Markdown, parsed. An image's token has its `Picture` in `meta`."""

    tokens: Sequence[Token]


@dataclass(frozen=True)
class Table:
    name: str  # of its files
    caption: str
    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    data: pd.DataFrame  # with every digit, for CSV

    @property
    def numeric(self) -> list[bool]:
        """By column, whether it holds figures, which stand flush right and are never broken."""
        columns = [[row[place] for row in self.rows] for place in range(len(self.header))]
        return [any(cells) and all(map(_FIGURE.fullmatch, cells)) for cells in columns]


@dataclass(frozen=True)
class Collapsed:
    summary: str
    blocks: Sequence["Block"]


Block: TypeAlias = Heading | Paragraph | Finding | Findings | Code | Picture | Prose | Table | Collapsed


@dataclass(frozen=True)
class Document:
    title: str
    blocks: Sequence[Block]

    def anchors(self) -> dict[int, str]:
        """By the `id` of a `Heading`, or of the token that opens one: its anchor, as GitHub makes it."""
        headings: list[tuple[object, str]] = [(self, self.title)]
        for block in self.blocks:
            headings += [(block, block.text)] if isinstance(block, Heading) else []
            headings += headings_in(block) if isinstance(block, Prose) else []
        anchors: dict[int, str] = {}
        for heading, text in headings:
            anchor = re.sub(r"[^\w\- ]", "", text.lower()).replace(" ", "-")
            anchors[id(heading)] = unused(anchor, anchors.values(), first=1)
        return anchors


def headings_in(prose: Prose) -> list[tuple[Token, str]]:
    pairs = zip(prose.tokens, prose.tokens[1:], strict=False)
    return [(token, words_of(inline)) for token, inline in pairs if token.type == "heading_open"]


def words_of(token: Token) -> str:
    """An inline token's text, without its markup."""
    if token.children is not None:
        return "".join(map(words_of, token.children))
    return " " if token.type.endswith("break") else token.content


def walk(blocks: Iterable[Block]) -> Iterator[Block]:
    """Also those that are collapsed."""
    for block in blocks:
        yield block
        if isinstance(block, Collapsed):
            yield from walk(block.blocks)


def file_stem(text: str, otherwise: str) -> str:
    """Its first words, in the letters that every file system and address takes."""
    plain = unicodedata.normalize("NFKD", text).encode("ascii", "ignore").decode().lower().replace("'", "")
    stem = "-".join(re.findall(r"[a-z0-9]+", plain))
    if len(stem) > _LONGEST_STEM:
        stem = stem[: _LONGEST_STEM + 1].rpartition("-")[0]
    return stem or otherwise


def unused(name: str, taken: Iterable[str], first: int = 2) -> str:
    """The name, with a number if it is taken."""
    taken, found, number = set(taken), name, first
    while found in taken:
        found, number = f"{name}-{number}", number + 1
    return found


def one_line(text: object) -> str:
    """Control characters are spelt out, and so are those that turn the text around them."""
    return "".join(
        ascii(each)[1:-1] if _is_control(each) else each for each in re.sub(r"[^\S\xa0]+", " ", str(text))
    ).strip()


def _is_control(letter: str) -> bool:
    return unicodedata.category(letter) in ("Cc", "Cs") or bool(
        re.match("[\u202a-\u202e\u2066-\u2069]", letter)
    )
