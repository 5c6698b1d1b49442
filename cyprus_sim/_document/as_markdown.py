"""A report as Markdown, with its images as files beside it."""

import html
from collections.abc import Iterable
from pathlib import Path
from urllib.parse import quote

from cyprus_sim._document import blocks as kinds
from cyprus_sim._document.blocks import Block, Picture, Table
from cyprus_sim._document.document import Document
from cyprus_sim._document.markdown_text import as_paragraph, escaped, fenced, pipe_table, prose_markdown
from cyprus_sim._document.plain_text import file_stem, one_line, unused

_FRONT_PAGES = ("readme", "index")  # each has its folder to itself, so its images need no prefix


class MarkdownPage:
    """The document as it would be written to `out`.

    Attributes:
        text: The page itself.
        images: The files to write beside it, by name.
        in_place: The user's image files that lie in its folder, or below, and are shown from there.
    """

    def __init__(self, document: Document, out: Path) -> None:
        stem = file_stem(out.stem, "report")
        self._prefix = "" if stem in _FRONT_PAGES else f"{stem}-"
        self._folder = out.parent.resolve()
        self._anchors = document.anchors()
        self.in_place: set[str] = set()
        self.images: dict[str, bytes] = {}
        self.text = f"# {_words(document.title)}\n\n{self._blocks(document.blocks)}\n"

    def _blocks(self, blocks: Iterable[Block]) -> str:
        return "\n\n".join(filter(None, map(self._block, blocks)))

    def _block(self, block: Block) -> str:
        match block:
            case kinds.Heading(level, text):
                return f"{'#' * level} {_words(text)}"
            case kinds.Paragraph(text, label):
                return as_paragraph(f"**{_words(label)}:** {_words(text)}" if label else _words(text))
            case kinds.Lines(lines):
                return as_paragraph(_words(" ".join(lines)))
            case kinds.Finding(text):
                return f"> {as_paragraph(_words(text))}"
            case kinds.Findings(entries):
                return "\n".join(
                    f"- **[{_words(heading.text)}](#{self._anchors[id(heading)]}).** {_words(text)}"
                    for heading, text in entries
                )
            case kinds.Code(text, language):
                return fenced(text, language)
            case kinds.Prose():
                return prose_markdown(block, self._picture)
            case Picture():
                return self._picture(block)
            case Table():
                return _table(block)
            case kinds.Collapsed(summary, inner):
                title = f"<summary>{html.escape(one_line(summary))}</summary>"
                return f"<details>\n{title}\n\n{self._blocks(inner)}\n\n</details>"
        raise AssertionError(f"a {type(block).__name__} has not been laid out")

    def _picture(self, picture: Picture) -> str:
        return f"![{escaped(picture.description)}]({quote(self._file_of(picture))})"

    def _file_of(self, picture: Picture) -> str:
        if picture.source and picture.source.resolve().is_relative_to(self._folder):
            name = picture.source.resolve().relative_to(self._folder).as_posix()
            self.in_place.add(name)
            return name
        for name, content in self.images.items():
            if content == picture.image.content:
                return name
        stems = [Path(name).stem for name in (*self.images, *self.in_place)]
        name = unused(self._prefix + picture.name, stems) + picture.image.suffix
        self.images[name] = picture.image.content
        return name


def _words(text: str) -> str:
    return escaped(one_line(text))


def _table(table: Table) -> str:
    numeric = table.numeric
    writers = [_figure if is_figure else escaped for is_figure in numeric]
    rows = [[write(cell) for write, cell in zip(writers, row, strict=True)] for row in table.rows]
    rules = ["--:" if is_figure else "---" for is_figure in numeric]
    text = pipe_table([escaped(heading) for heading in table.header], rules, rows)
    return f"**{escaped(table.caption)}**\n\n{text}" if table.caption else text


def _figure(cell: str) -> str:
    return cell.replace(" ", "\xa0").replace("<", "&lt;").replace("*", "\\*")
