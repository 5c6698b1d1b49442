"""A report as Markdown, with its images as files beside it."""

import html
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import assert_never
from urllib.parse import quote

from cyprus_sim._document import blocks as parts
from cyprus_sim._document.blocks import Block, Document, Picture, Table, file_stem, unused
from cyprus_sim._document.markdown_text import ProseWriter, as_paragraph, escaped, fenced, pipe_table
from cyprus_sim._store.sealed_files import Bundle

_FRONT_PAGES = ("readme", "index")  # each has its folder to itself, so its images need no prefix


def as_markdown(document: Document, out: Path) -> Bundle:
    """An image file of the user's that lies in the page's folder, or below it, is shown from there."""
    stem = file_stem(out.stem, "report")
    writer = _Writer(out.parent.resolve(), "" if stem in _FRONT_PAGES else f"{stem}-", document.anchors())
    text = f"# {escaped(document.title)}\n\n{writer.blocks(document.blocks)}\n"
    return Bundle(out, text, writer.images, frozenset(writer.in_place))


class _Writer:
    def __init__(self, folder: Path, prefix: str, anchors: Mapping[int, str]) -> None:
        self._folder, self._prefix, self._anchors = folder, prefix, anchors
        self.in_place: set[str] = set()
        self.images: dict[str, bytes] = {}

    def blocks(self, blocks: Iterable[Block]) -> str:
        return "\n\n".join(filter(None, map(self._block, blocks)))

    def _block(self, block: Block) -> str:
        match block:
            case parts.Heading():
                return f"{'#' * block.level} {escaped(block.text)}"
            case parts.Paragraph():
                return as_paragraph(f"**{escaped(block.label)}:** " * bool(block.label) + escaped(block.text))
            case parts.Finding():
                return f"> {as_paragraph(escaped(block.text))}"
            case parts.Findings():
                return "\n".join(
                    f"- **[{escaped(heading.text)}](#{self._anchors[id(heading)]}).** {escaped(text)}"
                    for heading, text in block.entries
                )
            case parts.Code():
                return fenced(block.text, block.language)
            case parts.Prose():
                return ProseWriter(self._picture).write(block)
            case Picture():
                return self._picture(block)
            case Table():
                return _table(block)
            case parts.Collapsed():
                summary = f"<summary>{html.escape(block.summary)}</summary>"
                return f"<details>\n{summary}\n\n{self.blocks(block.blocks)}\n\n</details>"
        assert_never(block)

    def _picture(self, picture: Picture) -> str:
        if picture.source and (source := picture.source.resolve()).is_relative_to(self._folder):
            self.in_place.add(relative := source.relative_to(self._folder).as_posix())
            return f"![{escaped(picture.description)}]({quote(relative)})"
        image = picture.image
        name = next((name for name, content in self.images.items() if content == image.content), None)
        name = (
            name
            or unused(
                self._prefix + picture.name, (Path(each).stem for each in (*self.images, *self.in_place))
            )
            + image.suffix
        )
        self.images[name] = image.content
        return f"![{escaped(picture.description)}]({name})"


def _table(table: Table) -> str:
    numeric = table.numeric
    rows = [
        [
            cell.replace(" ", "\xa0").replace("<", "&lt;").replace("*", "\\*") if is_figure else escaped(cell)
            for cell, is_figure in zip(row, numeric, strict=True)
        ]
        for row in table.rows
    ]
    text = pipe_table(
        [escaped(each) for each in table.header], ["--:" if each else "---" for each in numeric], rows
    )
    return f"**{escaped(table.caption)}**\n\n{text}" if table.caption else text
