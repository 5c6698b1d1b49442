"""Plain-text tables, and figures written with the digits that their errors support."""

import math
import textwrap
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from rich.cells import cell_len, chop_cells

from cyprus_sim._base.terminal import printable
from cyprus_sim._document.figures import Figure, decimals, with_margin

WIDTH = 80
_GAP = "  "
_LONGEST_LABEL = 28

# `mean`, `se`, `low` and `high`. The last three are None without an interval, and all four without data.
# A heading, which may have several lines, and a cell for each row.
Column = tuple[Sequence[str], Sequence[str]]


class Table(NamedTuple):
    """A table's words, for a terminal or a notebook."""

    title: str
    corner: str
    labels: Sequence[str]
    columns: Sequence[Column]

    def __str__(self) -> str:
        return table(*self)


def figure_cells(figures: Sequence[Figure], scale: float = 1) -> list[str]:
    """A column of figures in one unit, all with the same decimal places."""
    places = decimals(figures, scale)
    return aligned([with_margin(figure, scale, places) for figure in figures])


def aligned(cells: Sequence[str], on: str = " ± ") -> list[str]:
    """The cells, padded so that `on` stands in one place when they are flush right."""
    tails = ["".join(cell.partition(on)[1:]) for cell in cells]
    longest = max(map(len, tails), default=0)
    return [cell + " " * (longest - len(tail)) for cell, tail in zip(cells, tails, strict=True)]


def paragraph(text: str, label: str = "", indent: int = 0) -> str:
    """Text folded to the tables' width, hanging beside its label."""
    return textwrap.fill(
        printable(text),
        WIDTH,
        initial_indent=label.ljust(indent),
        subsequent_indent=" " * indent,
        break_on_hyphens=False,
    )


def table(title: str, corner: str, labels: Sequence[str], columns: Sequence[Column]) -> str:
    """A titled table within `WIDTH`. Nothing is cut off.

    Columns that do not fit continue in a block below, and a label with no room gets lines of its own.
    """
    labels = [printable(label) for label in labels]
    spare = WIDTH - sum(_width((_folded(heading, WIDTH), cells)) for heading, cells in columns)
    label_width = max(size for size in map(cell_len, [corner, *labels]) if size <= max(spare, _LONGEST_LABEL))
    room = WIDTH - label_width
    columns = [(_folded(heading, room - len(_GAP)), cells) for heading, cells in columns]
    blocks = [_block(corner, labels, label_width, block) for block in _split(columns, room)]
    return paragraph(title) + "\n" + "\n\n".join(blocks)


def _folded(lines: Sequence[str], width: int) -> list[str]:
    return [piece for line in lines for piece in chop_cells(printable(line), width)]


def _width(column: Column) -> int:
    heading, cells = column
    return len(_GAP) + max(map(cell_len, [*heading, *cells]))


def _split(columns: Sequence[Column], room: int) -> list[Sequence[Column]]:
    """The fewest blocks of equally many columns that fit."""
    for count in range(1, len(columns)):
        size = math.ceil(len(columns) / count)
        blocks = [columns[start : start + size] for start in range(0, len(columns), size)]
        if all(sum(map(_width, block)) <= room for block in blocks):
            return blocks
    return [[column] for column in columns]


def _block(corner: str, labels: Sequence[str], label_width: int, columns: Sequence[Column]) -> str:
    widths = [_width(column) for column in columns]

    def line(label: str, cells: Iterable[str]) -> str:
        padded = (" " * (width - cell_len(cell)) + cell for cell, width in zip(cells, widths, strict=True))
        return (label + " " * (label_width - cell_len(label)) + "".join(padded)).rstrip()

    depth = max(len(heading) for heading, _ in columns)
    headings = [[""] * (depth - len(heading)) + list(heading) for heading, _ in columns]
    lines = [
        line(corner if row == depth - 1 else "", (each[row] for each in headings)) for row in range(depth)
    ]
    lines.append("-" * (label_width + sum(widths)))
    for row, label in enumerate(labels):
        fits = cell_len(label) <= label_width
        lines += [] if fits else chop_cells(label, WIDTH)
        lines.append(line(label if fits else "", (cells[row] for _, cells in columns)))
    return "\n".join(lines)
