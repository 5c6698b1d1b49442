"""From items to a document: the findings first, then each item in the order given."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import pandas as pd

from cyprus_sim._chapters.bot_arguments import Addresses
from cyprus_sim._document.blocks import (
    Block,
    Code,
    Collapsed,
    Document,
    Finding,
    Findings,
    Heading,
    Paragraph,
    Picture,
    Prose,
    Table,
    file_stem,
    headings_in,
    one_line,
    unused,
)
from cyprus_sim._game.plain_words import describe
from cyprus_sim._game.rules import Rules
from cyprus_sim._report.chapters import Chapter, chapter_of
from cyprus_sim._report.items import Item, NoFigures, Run
from cyprus_sim._report.user_tables import of_frame

_MOST_OPEN_COMMANDS = 8


def compose(items: Sequence[Item], title: str | None) -> Document:
    first, title = items[0], one_line(title or "")
    if not title and isinstance(first, Prose) and first.tokens and first.tokens[0].tag == "h1":
        title, items = one_line(headings_in(first)[0][1]), [Prose(first.tokens[3:]), *items[1:]]
    runs = _Runs(is_many=sum(isinstance(each, Run) for each in items) > 1)
    blocks: list[Block] = []
    topic = ""  # the user's latest heading, which names their tables' files
    for item in items:
        if isinstance(item, Run):
            blocks += runs.blocks(item)
        elif isinstance(item, pd.DataFrame):
            blocks.append(of_frame(item, file_stem(topic, "table")))
        else:
            blocks.append(item)
            if isinstance(item, Prose) and (headings := headings_in(item)):
                topic = headings[-1][1]
    if len(runs.findings) == 1:
        ((heading, finding),) = runs.findings
        return Document(title or heading.text, [Finding(finding), *blocks])
    if runs.findings:
        introduction, rest = _at_first_heading(blocks)
        blocks = [*introduction, Heading(2, "Findings"), Findings(runs.findings), *rest]
    return Document(title or (f"{len(runs.findings)} runs of Cyprus" if runs.findings else "Report"), blocks)


def _at_first_heading(blocks: Sequence[Block]) -> tuple[list[Block], list[Block]]:
    """What comes before it, and the rest."""
    for place, block in enumerate(blocks):
        if isinstance(block, Heading):
            return list(blocks[:place]), list(blocks[place:])
        tokens = block.tokens if isinstance(block, Prose) else ()
        for cut, token in enumerate(tokens):
            if token.type == "heading_open" and not token.level:
                before = [Prose(tokens[:cut])] if cut else []
                return [*blocks[:place], *before], [Prose(tokens[cut:]), *blocks[place + 1 :]]
    return list(blocks), []


class _Runs:
    """Of several runs, each has a heading, and its rules and method fold away."""

    def __init__(self, is_many: bool) -> None:
        self._is_many, self._level, self._addresses = is_many, 3 if is_many else 2, Addresses()
        self._stems: list[str] = []
        self.findings: list[tuple[Heading, str]] = []

    def blocks(self, run: Run) -> Iterator[Block]:
        chapter = chapter_of(run, self._addresses)
        folder = run.folder.resolve().name if run.folder else ""
        heading = Heading(2, one_line(self._title(chapter, folder)))
        cautions = [f"{each[0].upper()}{each[1:]}." for each in run.warnings]
        finding = one_line(" ".join([*cautions, chapter.finding]))
        self.findings.append((heading, finding))
        self._stems.append(unused(file_stem(folder or chapter.title.split()[0], "run"), self._stems))
        if self._is_many:
            yield from (heading, Finding(finding))
        if isinstance(run.found, NoFigures):
            return
        sections = {**chapter.sections, "Rules": self._rules(chapter.rules), "Method": self._method(chapter)}
        for name, blocks in {**sections, "To reproduce it": self._commands(chapter)}.items():
            yield from [Heading(self._level, name), *map(self._named, blocks)] if blocks else ()

    def _title(self, chapter: Chapter, folder: str) -> str:
        rules = f" ({chapter.rules[0]})" if len(chapter.rules) == 1 else ""
        return f"{folder}: " * bool(folder and self._is_many) + chapter.title + rules

    def _named(self, block: Block) -> Block:
        """With files whose names say which run they are of."""
        if isinstance(block, Collapsed):
            return replace(block, blocks=[self._named(each) for each in block.blocks])
        if self._is_many and isinstance(block, Picture | Table) and block.name != self._stems[-1]:
            return replace(block, name=f"{self._stems[-1]}-{block.name}")
        return block

    def _rules(self, all_rules: Sequence[Rules]) -> list[Block]:
        """Those of a sweep's later points, by how they differ from the first."""
        first, *others = ((str(each), describe(each.to_dict())) for each in all_rules)
        topics: list[Block] = [Paragraph(text, topic) for topic, text in first[1].items()]
        name = f"Cyprus: {first[0]}"
        blocks: list[Block] = [Collapsed(name, topics)] if self._is_many else [Paragraph(f"{name}."), *topics]
        changes: list[Block] = []
        for name, told in others:
            texts = [text for topic, text in told.items() if first[1].get(topic) != text]
            texts += [f"{topic}: none." for topic in first[1] if topic not in told]
            changes.append(Paragraph(" ".join(texts), name))
        return [*blocks, Collapsed("What differs at the other points", changes)] if changes else blocks

    def _method(self, chapter: Chapter) -> list[Block]:
        facts = [
            Paragraph(one_line(text), label) for label, text in chapter.facts.items() if label != "Rules"
        ]
        told = [Paragraph(each) for each in chapter.method]
        return [*facts, *([Collapsed("How the figures are found", told)] if self._is_many else told)]

    def _commands(self, chapter: Chapter) -> list[Block]:
        lines = chapter.commands
        notes, sources = self._addresses.needs()
        code: Block = Code("\n\n".join(lines), "sh")
        what = "This command gives" if len(lines) == 1 else "These commands, one for each point, give"
        return [
            Paragraph(f"{what} the same figures with cyprus-sim {chapter.version}, on any number of cores."),
            Collapsed(f"{len(lines):,} commands", [code]) if len(lines) > _MOST_OPEN_COMMANDS else code,
            *notes,
            *sources,
        ]
