"""`Document`: the blocks of a whole page, and the anchors of its headings."""

import itertools
import re
from collections.abc import Sequence
from dataclasses import dataclass

from markdown_it.token import Token

from cyprus_sim._document.blocks import Block, Heading, Prose, Table, words_of
from cyprus_sim._document.plain_text import unused


@dataclass(frozen=True)
class Document:
    """Its blocks are laid out: each `Section` has become a `Heading`, and each `Plot` a `Picture`."""

    title: str
    blocks: Sequence[Block]
    tables: Sequence[Table] = ()  # for CSV and LaTeX, whether or not they are among the blocks

    def anchors(self) -> dict[int, str]:
        """By the `id` of a `Heading`, or of the token that opens one: its anchor, as GitHub makes it."""
        headings: list[tuple[object, str]] = [(self, self.title)]
        for block in self.blocks:
            if isinstance(block, Heading):
                headings.append((block, block.text))
            elif isinstance(block, Prose):
                headings += headings_in(block)
        anchors: dict[int, str] = {}
        for heading, text in headings:
            anchor = re.sub(r"[^\w\- ]", "", text.lower()).replace(" ", "-")
            anchors[id(heading)] = unused(anchor, anchors.values(), first=1)
        return anchors


def headings_in(prose: Prose) -> list[tuple[Token, str]]:
    pairs = itertools.pairwise(prose.tokens)
    return [(token, words_of(inline)) for token, inline in pairs if token.type == "heading_open"]
