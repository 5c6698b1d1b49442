"""From items to a document: the findings first, then each item in the order given."""

from collections.abc import Sequence

import pandas as pd

from cyprus_sim._document.blocks import Block, Finding, Findings, Heading, Prose
from cyprus_sim._document.document import Document, headings_in
from cyprus_sim._document.plain_text import file_stem, one_line
from cyprus_sim._report.chapter_layout import ChapterLayout
from cyprus_sim._report.items import Item
from cyprus_sim._report.runs import Run
from cyprus_sim._report.user_tables import of_frame

_TOKENS_OF_A_HEADING = 3  # its opening, its text and its closing


def compose(items: Sequence[Item], title: str | None) -> Document:
    title = one_line(title or "")
    first = items[0]
    if not title and isinstance(first, Prose) and first.tokens and first.tokens[0].tag == "h1":
        title = one_line(headings_in(first)[0][1])
        items = [Prose(first.tokens[_TOKENS_OF_A_HEADING:]), *items[1:]]
    chapters = ChapterLayout(is_many=sum(isinstance(item, Run) for item in items) > 1)
    blocks: list[Block] = []
    topic = ""  # the user's latest heading, which names their tables' files
    for item in items:
        if isinstance(item, Run):
            blocks += chapters.blocks(item)
        elif isinstance(item, pd.DataFrame):
            blocks.append(of_frame(item, file_stem(topic, "table")))
        else:
            blocks.append(item)
            if isinstance(item, Prose) and (headings := headings_in(item)):
                topic = headings[-1][1]
    if not chapters.findings:
        return Document(title or "Report", blocks)
    if len(chapters.findings) == 1:
        heading, finding = chapters.findings[0]
        return Document(title or heading.text, [Finding(finding), *blocks])
    introduction, rest = _at_first_heading(blocks)
    blocks = [*introduction, Heading(2, "Findings"), Findings(chapters.findings), *rest]
    return Document(title or f"{len(chapters.findings)} runs of Cyprus", blocks)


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
