"""A report as one HTML file, which has no script and asks for nothing else."""

import base64
import importlib.resources
import re
from collections.abc import Mapping

import jinja2
from markupsafe import Markup
from rich.cells import cell_len

from cyprus_sim._document.blocks import Image, Prose, Table
from cyprus_sim._document.document import Document
from cyprus_sim._document.pictures import MEDIA_TYPES
from cyprus_sim._document.plain_text import foldable_parts, one_line
from cyprus_sim._document.prose import Reader

_PRINTED_WIDTH = 110  # letters of a table that fit across a sheet
_PADDING, _LONGEST_WORD = 3, 24


def as_html(document: Document) -> str:
    files = importlib.resources.files("cyprus_sim._document")
    anchors = document.anchors()
    environment = jinja2.Environment(
        autoescape=True, trim_blocks=True, lstrip_blocks=True, undefined=jinja2.StrictUndefined
    )
    environment.filters |= {
        "line": one_line,
        "kind": lambda block: type(block).__name__,
        "anchor": lambda heading: anchors[id(heading)],
        "address": _address,
        "prose": lambda prose: _prose(prose, anchors),
        "sheets": _sheets,
        "breakable": _breakable,
        "words": re.compile(r"(\s)").split,
    }
    template = environment.from_string((files / "page.html").read_text("utf-8"))
    return template.render(document=document, style=Markup((files / "page.css").read_text("utf-8"))) + "\n"


def _address(image: Image) -> str:
    return f"data:{MEDIA_TYPES[image.suffix]};base64,{base64.b64encode(image.content).decode()}"


def _breakable(cell: str) -> Markup:
    return Markup("<wbr>").join(foldable_parts(cell))


def _prose(prose: Prose, anchors: Mapping[int, str]) -> Markup:
    for token in prose.tokens:
        if id(token) in anchors:
            token.attrSet("id", anchors[id(token)])
        for image in (child for child in token.children or () if child.type == "image"):
            image.attrSet("src", _address(image.meta["picture"].image))
    reader = Reader()
    reader.add_render_rule("table_open", lambda *_: '<div class="scrolls" tabindex="0"><table>\n')
    reader.add_render_rule("table_close", lambda *_: "</table></div>\n")
    return Markup(reader.renderer.render(prose.tokens, reader.options, {}))


def _sheets(table: Table) -> list[list[int]]:
    """The columns, in groups that fit across a sheet of paper. Each group starts with the first."""
    widths = []
    for is_figure, heading, *cells in zip(table.numeric, table.header, *table.rows, strict=True):
        unbroken = [*heading.split(), *(cells if is_figure else " ".join(cells).split())]
        widths.append(_PADDING + min(max(map(cell_len, unbroken), default=0), _LONGEST_WORD))
    groups = [[0]]
    for place in range(1, len(widths)):
        if sum(widths[column] for column in (*groups[-1], place)) > _PRINTED_WIDTH:
            groups.append([0])
        groups[-1].append(place)
    return groups
