"""Laying each run's chapter out: its finding, its own blocks, then its rules, method and command."""

from collections.abc import Iterable, Iterator, Sequence

from cyprus_sim._base.errors import InputError
from cyprus_sim._chapters.bot_arguments import BotArguments
from cyprus_sim._chapters.reportable import Chapter
from cyprus_sim._document import blocks as kinds
from cyprus_sim._document.blocks import Block, Code, Collapsed, Heading, Paragraph, Section, walk
from cyprus_sim._document.plain_text import file_stem, one_line, unused
from cyprus_sim._document.plot_pictures import picture_of
from cyprus_sim._game.plain_words import describe
from cyprus_sim._game.rules import Rules
from cyprus_sim._report.runs import Run

_MOST_OPEN_COMMANDS, _MOST_OPEN_ROWS = 8, 40


class ChapterLayout:
    """Of several runs, each has a heading, and its rules and method fold away."""

    def __init__(self, is_many: bool) -> None:
        self._is_many = is_many
        self._bots = BotArguments()
        self._stems: list[str] = []  # by run: how the names of its files start
        self.findings: list[tuple[Heading, str]] = []

    def blocks(self, run: Run) -> Iterator[Block]:
        chapter = run.result._chapter(self._bots)
        folder = run.folder.resolve().name if run.folder else ""
        heading = Heading(2, one_line(self._title(chapter, folder)))
        own_findings = [block.text for block in walk(chapter.blocks) if isinstance(block, kinds.Finding)]
        finding = " ".join([*run.cautions(), chapter.abstract or " ".join(own_findings)])
        self.findings.append((heading, finding))
        self._stems.append(unused(file_stem(folder or chapter.title.split()[0], "run"), self._stems))
        if self._is_many:
            yield from (heading, kinds.Finding(finding))
        ending = [
            Section("Rules", self._rules(chapter.rules)),
            Section("Method", self._method(chapter)),
            Section("To reproduce it", self._commands(chapter)),
        ]
        yield from self._laid_out([*chapter.blocks, *ending])

    def _title(self, chapter: Chapter, folder: str) -> str:
        title = f"{chapter.title} ({chapter.rules[0]})" if len(chapter.rules) == 1 else chapter.title
        return f"{folder}: {title}" if folder and self._is_many else title

    def _laid_out(self, blocks: Iterable[Block], is_open: bool = True) -> Iterator[Block]:
        for block in blocks:
            match block:
                case kinds.Finding() | kinds.Facts() | Section(blocks=[]):
                    pass
                case Section(heading, inner):
                    yield Heading(3 if self._is_many else 2, heading)
                    yield from self._laid_out(inner)
                case Collapsed(summary, inner):
                    yield Collapsed(summary, list(self._laid_out(inner, is_open=False)))
                case kinds.Plot():
                    yield self._drawn(block)
                case kinds.Table():
                    table = block._replace(name=self._file_name(block.name))
                    is_long = is_open and len(table.labels) > _MOST_OPEN_ROWS
                    yield Collapsed(f"All {len(table.labels):,} rows", [table]) if is_long else table
                case _:
                    yield block

    def _drawn(self, plot: kinds.Plot) -> Block:
        try:
            return picture_of(plot._replace(name=self._file_name(plot.name)))
        except InputError as error:
            return Paragraph(f"There is no plot, as {error}.")

    def _file_name(self, name: str) -> str:
        """Among several runs, it says which run the file is of."""
        return f"{self._stems[-1]}-{name}" if self._is_many and name != self._stems[-1] else name

    def _rules(self, all_rules: Sequence[Rules]) -> list[Block]:
        """The first set in full, and any others by how they differ from it."""
        if not all_rules:
            return []
        first, *others = all_rules
        usual = describe(first.to_dict())
        topics = [Paragraph(text, topic) for topic, text in usual.items()]
        name = f"Cyprus: {first}"
        blocks: list[Block] = [Collapsed(name, topics)] if self._is_many else [Paragraph(f"{name}."), *topics]
        changes = []
        for rules in others:
            told = describe(rules.to_dict())
            texts = [text for topic, text in told.items() if usual.get(topic) != text]
            texts += [f"{topic}: none." for topic in usual if topic not in told]
            changes.append(Paragraph(" ".join(texts), str(rules)))
        return [*blocks, Collapsed("What differs at the other points", changes)] if changes else blocks

    def _method(self, chapter: Chapter) -> list[Block]:
        facts = [block.by_label for block in walk(chapter.blocks) if isinstance(block, kinds.Facts)]
        blocks: list[Block] = []
        for by_label in [*facts, chapter.facts]:
            blocks += [Paragraph(text, label) for label, text in by_label.items() if label != "Rules"]
        told = [Paragraph(text) for text in chapter.method]
        if told and self._is_many:
            return [*blocks, Collapsed("How the figures are found", told)]
        return [*blocks, *told]

    def _commands(self, chapter: Chapter) -> list[Block]:
        lines = chapter.commands
        if not lines:
            return []
        code = Code("\n\n".join(lines), "sh")
        what = "This command gives" if len(lines) == 1 else "These commands, one for each point, give"
        return [
            Paragraph(f"{what} the same figures with cyprus-sim {chapter.version}, on any number of cores."),
            Collapsed(f"{len(lines):,} commands", [code]) if len(lines) > _MOST_OPEN_COMMANDS else code,
            *self._bots.needs(),
        ]
