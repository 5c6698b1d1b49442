"""Blocks as text for a terminal."""

import math
import textwrap
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from rich.cells import cell_len, chop_cells

from cyprus_sim._base.terminal import printable
from cyprus_sim._document import blocks as kinds
from cyprus_sim._document.blocks import Block, Table

WIDTH = 80
_GAP = "  "
_LONGEST_LABEL = 28
_UNBROKEN = "\N{NO-BREAK SPACE}"


class _Column(NamedTuple):
    heading: Sequence[str]
    cells: Sequence[str]

    @property
    def width(self) -> int:
        return len(_GAP) + max(map(cell_len, [*self.heading, *self.cells]))


def as_text(blocks: Iterable[Block]) -> str:
    return "\n\n".join(filter(None, map(_block, blocks)))


def _block(block: Block, indent: int = 0) -> str:
    match block:
        case kinds.Finding(text):
            return paragraph(text)
        case kinds.Paragraph(text, label):
            return paragraph(f"{label}: {text}" if label else text, indent=indent)
        case kinds.Facts(by_label):
            return "\n".join(paragraph(text, label, indent=8) for label, text in by_label.items())
        case kinds.Lines(lines):
            return _verbatim(lines, indent)
        case kinds.Code(text):
            return _verbatim(text.splitlines(), indent)
        case Table():
            return _labels_last(block) if block.has_sentences else _table(block)
        case kinds.Section():
            return as_text(block.blocks)
        case kinds.Collapsed() if not isinstance(block, kinds.Appendix):
            return "\n".join([paragraph(block.summary), *(_block(inner, indent=2) for inner in block.blocks)])
    return ""


def paragraph(text: str, label: str = "", indent: int = 0) -> str:
    """Text folded to the tables' width, hanging beside its label."""
    safe = _UNBROKEN.join(map(printable, text.split(_UNBROKEN)))
    folded = textwrap.fill(
        safe,
        WIDTH,
        initial_indent=label.ljust(indent),
        subsequent_indent=" " * indent,
        break_on_hyphens=False,
    )
    return folded.replace(_UNBROKEN, " ")


def _verbatim(lines: Iterable[str], indent: int) -> str:
    return textwrap.indent("\n".join(map(printable, lines)), " " * indent)


def _table(table: Table) -> str:
    """The table within `WIDTH`, with nothing cut off.

    Columns that do not fit continue in a panel below, and a label with no room gets lines of its own.
    """
    labels = [printable(label) for label in table.labels]
    spare = WIDTH - sum(column.width for column in _columns(table, WIDTH))
    sizes = map(cell_len, [table.corner, *labels])
    label_width = max(size for size in sizes if size <= max(spare, _LONGEST_LABEL))
    room = WIDTH - label_width
    groups = _split(_columns(table, room - len(_GAP)), room)
    panels = [_panel(table.corner, labels, label_width, columns) for columns in groups]
    return paragraph(table.title) + "\n" + "\n\n".join(panels)


def _columns(table: Table, widest_heading: int) -> list[_Column]:
    columns = []
    for lines, cells in table.columns:
        heading = [piece for line in lines for piece in chop_cells(printable(line), widest_heading)]
        columns.append(_Column(heading, _aligned([printable(cell) for cell in cells])))
    return columns


def _aligned(cells: Sequence[str]) -> list[str]:
    """The cells, padded so that "±" or "to" stands in one place when they are flush right."""
    pivot = " ± " if any(" ± " in cell for cell in cells) else " to "
    tails = ["".join(cell.partition(pivot)[1:]) for cell in cells]
    longest = max(map(len, tails), default=0)
    return [cell + " " * (longest - len(tail)) for cell, tail in zip(cells, tails, strict=True)]


def _split(columns: Sequence[_Column], room: int) -> list[Sequence[_Column]]:
    """The fewest groups of equally many columns that fit."""
    for count in range(1, len(columns)):
        size = math.ceil(len(columns) / count)
        groups = [columns[start : start + size] for start in range(0, len(columns), size)]
        if all(sum(column.width for column in group) <= room for group in groups):
            return groups
    return [[column] for column in columns]


def _panel(corner: str, labels: Sequence[str], label_width: int, columns: Sequence[_Column]) -> str:
    widths = [column.width for column in columns]

    def line(label: str, cells: Iterable[str]) -> str:
        padded = (" " * (width - cell_len(cell)) + cell for cell, width in zip(cells, widths, strict=True))
        return (label + " " * (label_width - cell_len(label)) + "".join(padded)).rstrip()

    depth = max(len(column.heading) for column in columns)
    headings = [[""] * (depth - len(column.heading)) + list(column.heading) for column in columns]
    *upper, lowest = zip(*headings, strict=True)
    lines = [*(line("", cells) for cells in upper), line(corner, lowest), "-" * (label_width + sum(widths))]
    for row, label in enumerate(labels):
        cells = [column.cells[row] for column in columns]
        if cell_len(label) <= label_width:
            lines.append(line(label, cells))
        else:
            lines += [*chop_cells(label, WIDTH), line("", cells)]
    return "\n".join(lines)


def _labels_last(table: Table) -> str:
    lines = [""] * (1 + len(table.labels))
    for column in _columns(table, WIDTH):
        cells = [" ".join(column.heading), *column.cells]
        width = max(map(len, cells))
        lines = [line + cell.rjust(width) + _GAP for line, cell in zip(lines, cells, strict=True)]
    labels = [table.corner, *table.labels]
    heading, *rows = (line + printable(label) for line, label in zip(lines, labels, strict=True))
    return "\n".join([paragraph(table.title), heading, "-" * max(map(len, [heading, *rows])), *rows])
