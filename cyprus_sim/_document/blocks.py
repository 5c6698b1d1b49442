"""Blocks: what a result shows, whatever it is shown in. Every `str` here is plain text, never markup.

`as_text` writes blocks for a terminal and `as_cell` for a notebook. A report lays them out as a `Document`,
for `as_html` or `as_markdown`, and gives its tables to `as_latex` and `as_csv`.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias

from cyprus_sim._document.figures import Figure, is_figure
from cyprus_sim._document.plain_text import one_line

if TYPE_CHECKING:
    import pandas as pd
    from markdown_it.token import Token
    from matplotlib.axes import Axes


class Finding(NamedTuple):
    """The answer in plain words. A notebook and a report put it first."""

    text: str


class Facts(NamedTuple):
    """How the figures were made, such as the rules and the seed. A report has them under "Method"."""

    by_label: Mapping[str, str]


class Paragraph(NamedTuple):
    text: str
    label: str = ""  # stands before it, with a colon


class Note(Paragraph):
    """A paragraph of small print."""


class Lines(NamedTuple):
    """Sentences that each keep a line of their own in a terminal."""

    lines: Sequence[str]


class Code(NamedTuple):
    text: str
    language: str = "text"


class Intervals(NamedTuple):
    """A dot and a bar for each row of a table, which a notebook draws beside its labels."""

    heading: str
    figures: Sequence[Figure]
    colors: Sequence[str]
    marks: Sequence[float] = ()  # for each row, where a line stands, such as at par


class Table(NamedTuple):
    """A label for each row, and columns of cells."""

    name: str  # of its CSV and LaTeX files
    title: str
    corner: str  # the heading of the labels
    labels: Sequence[str]
    columns: Sequence[tuple[Sequence[str], Sequence[str]]]  # each has the lines of its heading, and its cells
    data: "Callable[[], pd.DataFrame] | None" = None  # has every digit, for CSV; by default the cells serve
    intervals: Intervals | None = None
    has_sentences: bool = False  # as its labels, so that a terminal puts them last

    @property
    def caption(self) -> str:
        return one_line(self.title)

    @property
    def header(self) -> list[str]:
        headings = [self.corner, *(" ".join(lines) for lines, _ in self.columns)]
        return [one_line(heading) for heading in headings]

    @property
    def rows(self) -> list[list[str]]:
        rows = zip(self.labels, *(cells for _, cells in self.columns), strict=True)
        return [[one_line(cell) for cell in row] for row in rows]

    @property
    def numeric(self) -> list[bool]:
        """By column, whether it holds figures, which stand flush right and are never broken."""
        columns = [self.labels, *(cells for _, cells in self.columns)]
        return [any(cells) and all(is_figure(cell.strip()) for cell in cells) for cells in columns]


class Curve(NamedTuple):
    """Figures in turn, in the band of their intervals, with a dashed line at `mark`."""

    figures: Sequence[Figure]
    color: str
    mark: float
    caption: str


class Plot(NamedTuple):
    """A report draws it with matplotlib. A notebook shows only its `sketch`, and a terminal nothing."""

    name: str  # of its file
    draw: "Callable[[Axes], Any]"
    sketch: Curve | None = None
    draw_narrow: "Callable[[Axes], Any] | None" = None  # for a phone, if laying it out again is not enough


class Section(NamedTuple):
    """Blocks under a heading. A terminal leaves the heading out."""

    heading: str
    blocks: Sequence["Block"]
    is_folded: bool = False  # in a notebook


class Collapsed(NamedTuple):
    """Blocks that a reader unfolds. A terminal indents them."""

    summary: str
    blocks: Sequence["Block"]


class Appendix(Collapsed):
    """Collapsed blocks that only a report has room for."""


# Results have no need of the blocks from here on, which a report makes.


class Heading(NamedTuple):
    level: int
    text: str


class Findings(NamedTuple):
    """The findings of several runs, each with the heading of its run."""

    entries: Sequence[tuple[Heading, str]]


class Image(NamedTuple):
    suffix: str
    content: bytes
    width: int | None = None  # in CSS pixels


class Picture(NamedTuple):
    """A plot that has been drawn, or the user's figure or image."""

    name: str  # of its file
    description: str  # for those who cannot see it
    image: Image
    for_phones: Image | None = None  # the same, laid out narrower
    source: Path | None = None  # the user's file


class Prose(NamedTuple):
    """The user's Markdown, parsed. An image's token has its `Picture` in `meta`."""

    tokens: Sequence["Token"]


_OfResults: TypeAlias = Finding | Facts | Paragraph | Lines | Code | Table | Plot | Section | Collapsed
Block: TypeAlias = _OfResults | Heading | Findings | Picture | Prose


def walk(blocks: Iterable[Block]) -> Iterator[Block]:
    """Each block, followed by the blocks inside it."""
    for block in blocks:
        yield block
        if isinstance(block, Section | Collapsed):
            yield from walk(block.blocks)


def words_of(token: "Token") -> str:
    """An inline token's text, without its markup."""
    if token.children is not None:
        return "".join(map(words_of, token.children))
    return " " if token.type.endswith("break") else token.content
