"""From items to a document: the findings first, then each item in the order given."""

from collections.abc import Sequence

import pandas as pd

from cyprus_sim._report.document import Block, Document, Prose, file_stem, headings_in, one_line
from cyprus_sim._report.frames import of_frame
from cyprus_sim._report.items import Item, Run


def compose(items: Sequence[Item], title: str | None) -> Document:
    blocks: list[Block] = []
    topic = ""
    for item in items:
        if isinstance(item, pd.DataFrame):
            blocks.append(of_frame(item, file_stem(topic, "table")))
        elif not isinstance(item, Run):
            blocks.append(item)
            topic = (
                [topic, *(text for _, text in headings_in(item))][-1] if isinstance(item, Prose) else topic
            )
    return Document(one_line(title or "Report"), blocks)
