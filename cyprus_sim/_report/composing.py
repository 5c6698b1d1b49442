"""From items to a document: the findings first, then each item in the order given."""

import sys
from collections.abc import Sequence

import pandas as pd
from matplotlib.figure import Figure

from cyprus_sim._base.progress import Progress
from cyprus_sim._chapters.brief import KEY
from cyprus_sim._document.blocks import Block, Finding, Findings, Heading, Paragraph, Prose
from cyprus_sim._document.document import Document, headings_in
from cyprus_sim._document.plain_text import file_stem, one_line
from cyprus_sim._document.plot_pictures import NARROW, WIDE, of_figure
from cyprus_sim._report.chapter_layout import ChapterLayout
from cyprus_sim._report.contents import FINDINGS, PLOTS, Contents
from cyprus_sim._report.items import Item
from cyprus_sim._report.runs import Run
from cyprus_sim._report.user_tables import of_frame

_TOKENS_OF_A_HEADING = 3  # its opening, its text and its closing
_MOST_RUNS_DRAWN_TWICE = 30  # beyond which a page's plots have only the layout that fits every screen


def compose(items: Sequence[Item], title: str | None, contents: Contents, fits_phones: bool) -> Document:
    title = one_line(title or "")
    first = items[0]
    if not title and isinstance(first, Prose) and first.tokens and first.tokens[0].tag == "h1":
        title = one_line(headings_in(first)[0][1])
        items = [Prose(first.tokens[_TOKENS_OF_A_HEADING:]), *items[1:]]
    runs = sum(isinstance(item, Run) for item in items)
    layouts = (WIDE, NARROW) if fits_phones else (WIDE,)
    is_long = runs > _MOST_RUNS_DRAWN_TWICE and not contents.is_brief
    chapters = ChapterLayout(contents, runs > 1, layouts[-1:] if is_long else layouts)
    blocks: list[Block] = []
    topic = ""  # the user's latest heading, which names their tables' files
    with Progress(runs, "runs", shown=runs > 1 and _has_a_terminal()) as bar:
        for item in items:
            if isinstance(item, Run):
                blocks += chapters.blocks(item)
                bar.advance(1)
            elif isinstance(item, pd.DataFrame):
                chapters.tables.append(of_frame(item, file_stem(topic, "table")))
                blocks.append(chapters.tables[-1])
            else:
                blocks.append(of_figure(item, layouts) if isinstance(item, Figure) else item)
                if isinstance(item, Prose) and (headings := headings_in(item)):
                    topic = headings[-1][1]
    usual_title, blocks = _with_findings(blocks, chapters.findings, contents)
    return Document(title or usual_title, blocks, chapters.tables)


def _has_a_terminal() -> bool:
    return sys.stderr is not None and sys.stderr.isatty()


def _with_findings(
    blocks: list[Block], findings: Sequence[tuple[Heading, str]], contents: Contents
) -> tuple[str, list[Block]]:
    """Gives the title that they suggest too."""
    if not findings:
        return "Report", blocks
    has_findings = FINDINGS in contents.sections
    key = [Paragraph(KEY)] if contents.is_brief and contents.sections & {FINDINGS, PLOTS} else []
    if len(findings) == 1:
        heading, finding = findings[0]
        return heading.text, [*([Finding(finding)] if has_findings else []), *key, *blocks]
    introduction, rest = _at_first_heading(blocks)
    summary: list[Block] = [Heading(2, "Findings"), Findings(findings)] if has_findings else []
    return f"{len(findings)} runs of Cyprus", [*introduction, *summary, *key, *rest]


def _at_first_heading(blocks: Sequence[Block]) -> tuple[list[Block], list[Block]]:
    """The blocks before the first heading, and the rest."""
    for place, block in enumerate(blocks):
        if isinstance(block, Heading):
            return list(blocks[:place]), list(blocks[place:])
        tokens = block.tokens if isinstance(block, Prose) else ()
        for cut, token in enumerate(tokens):
            if token.type == "heading_open" and not token.level:
                before = [Prose(tokens[:cut])] if cut else []
                return [*blocks[:place], *before], [Prose(tokens[cut:]), *blocks[place + 1 :]]
    return list(blocks), []
