"""Blocks as the output of a notebook's cell: the finding first, small pictures, and details folded away."""

from collections.abc import Iterable, Sequence

from cyprus_sim._base import markup
from cyprus_sim._base.markup import LEFT, text
from cyprus_sim._document import blocks as kinds
from cyprus_sim._document.blocks import Block, Table, walk
from cyprus_sim._document.sparklines import curve_picture, interval_pictures

_MOST_COLUMNS = 16  # beyond which a table, such as a league's matrix, would swell the notebook


def as_cell(blocks: Sequence[Block]) -> str:
    findings = [markup.finding(block.text) for block in walk(blocks) if isinstance(block, kinds.Finding)]
    facts = [markup.facts(block.by_label) for block in walk(blocks) if isinstance(block, kinds.Facts)]
    return markup.cell_output(*findings, _blocks(blocks), *facts)


def _blocks(blocks: Iterable[Block]) -> str:
    return "".join(map(_block, blocks))


def _block(block: Block) -> str:
    match block:
        case kinds.Note():
            return markup.note(block.text)
        case kinds.Paragraph(words, label):
            return markup.paragraph(f"{label}: {words}" if label else words)
        case kinds.Lines(lines):
            return f"<p>{'<br>'.join(map(text, lines))}</p>"
        case kinds.Code(code):
            return "<pre>" + "\n".join(map(text, code.splitlines())) + "</pre>"
        case Table() if len(block.columns) > _MOST_COLUMNS:
            return markup.note(f"{block.title}: too wide to show here; print the result to see it.")
        case Table():
            return _table(block)
        case kinds.Plot(sketch=kinds.Curve() as curve):
            return curve_picture(curve)
        case kinds.Section(heading, inner, is_folded):
            return markup.folded(heading, _blocks(inner)) if is_folded else _blocks(inner)
        case kinds.Collapsed(summary, inner) if not isinstance(block, kinds.Appendix):
            return markup.folded(summary, _blocks(inner))
    return ""


def _table(table: Table) -> str:
    headings = [f"<th>{'<br>'.join(map(text, lines))}</th>" for lines, _ in table.columns]
    columns = [[_unbroken(cell) for cell in cells] for _, cells in table.columns]
    if table.intervals:
        headings.insert(0, f'<th style="text-align:center">{text(table.intervals.heading)}</th>')
        columns.insert(0, interval_pictures(table.intervals))
    rows = []
    for label, *cells in zip(table.labels, *columns, strict=True):
        name = text(label).replace("  ", "\N{EM SPACE}")
        rows.append(f"<tr><th {LEFT}>{name}</th>{''.join(f'<td>{cell}</td>' for cell in cells)}</tr>")
    head = f"<thead><tr><th {LEFT}>{text(table.corner)}</th>{''.join(headings)}</tr></thead>"
    body = f"<tbody>{''.join(rows)}</tbody>"
    return f'{markup.paragraph(table.title)}<table style="margin-left:0">{head}{body}</table>'


def _unbroken(cell: str) -> str:
    return text(cell.strip()).replace(" ", "\N{NO-BREAK SPACE}")
