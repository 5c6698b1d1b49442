"""Laying each run's chapter out: its finding, its own blocks, then its ending."""

from collections import Counter
from collections.abc import Iterable, Iterator

from cyprus_sim._base.errors import InputError
from cyprus_sim._chapters.bot_arguments import BotArguments
from cyprus_sim._chapters.brief import table_text
from cyprus_sim._chapters.reportable import Chapter
from cyprus_sim._document import blocks as kinds
from cyprus_sim._document.blocks import Block, Collapsed, Heading, Paragraph, Plot, Section, Table, walk
from cyprus_sim._document.plain_text import file_stem, one_line, unused
from cyprus_sim._document.plot_pictures import of_plot
from cyprus_sim._report.contents import FINDINGS, PLOTS, TABLES, Contents
from cyprus_sim._report.endings import Ending
from cyprus_sim._report.runs import Run

_MOST_OPEN_ROWS = 40


class ChapterLayout:
    """Of several runs, each has a heading. `layouts` are those in which each plot is drawn.

    Attributes:
        findings: By run, with its heading.
        tables: All those of the runs, whether or not the page has them.
    """

    def __init__(self, contents: Contents, is_many: bool, layouts: tuple[str, ...]) -> None:
        self._contents, self._is_many, self._layouts = contents, is_many, layouts
        self._bots = BotArguments()
        self._stems: list[str] = []  # by run: how the names of its files start
        self._titles: Counter[str] = Counter()
        self.findings: list[tuple[Heading, str]] = []
        self.tables: list[Table] = []

    def blocks(self, run: Run) -> Iterator[Block]:
        chapter = run.result._chapter(self._bots)
        folder = run.folder.resolve().name if run.folder else ""
        heading = Heading(2, self._title(chapter, folder))
        finding = " ".join([*run.cautions(), self._finding(chapter)])
        self.findings.append((heading, finding))
        self._stems.append(unused(file_stem(folder or chapter.title.split()[0], "run"), self._stems))
        self.tables += [self._named(block) for block in walk(chapter.blocks) if isinstance(block, Table)]
        if self._is_many:
            yield heading
            if FINDINGS in self._contents.sections:
                yield kinds.Finding(finding)
        ending = Ending(chapter, self._bots, self._contents, self._is_many)
        yield from self._laid_out([*self._body(chapter), *ending.sections()])

    def _title(self, chapter: Chapter, folder: str) -> str:
        is_brief = self._contents.is_brief
        title = chapter.brief.title if is_brief and chapter.brief else chapter.title
        if len(chapter.rules) == 1:
            title += f" ({table_text(chapter.rules[0]) if is_brief else chapter.rules[0]})"
        title = one_line(f"{folder}: {title}" if folder and self._is_many else title)
        self._titles[title] += 1
        return title if self._titles[title] == 1 else f"{title}, run {self._titles[title]}"

    def _finding(self, chapter: Chapter) -> str:
        if self._contents.is_brief and chapter.brief:
            return chapter.brief.finding
        own = [block.text for block in walk(chapter.blocks) if isinstance(block, kinds.Finding)]
        return chapter.abstract or " ".join(own)

    def _body(self, chapter: Chapter) -> list[Block]:
        sections = self._contents.sections
        if not self._contents.is_brief:
            return list(_kept(chapter.blocks, sections))
        plots = [block for block in walk(chapter.blocks) if isinstance(block, Plot)][:1]
        if chapter.brief:
            plots = [Plot("plot", chapter.brief.bars.draw)] if chapter.brief.bars else []
        return [*_kept(plots, sections), *_kept(chapter.blocks, sections - {PLOTS})]

    def _laid_out(self, blocks: Iterable[Block], is_open: bool = True) -> Iterator[Block]:
        for block in blocks:
            match block:
                case Section(blocks=[]):
                    pass
                case Section(heading, inner):
                    yield Heading(3 if self._is_many else 2, heading)
                    yield from self._laid_out(inner)
                case Collapsed(summary, inner):
                    yield Collapsed(summary, list(self._laid_out(inner, is_open=False)))
                case Plot():
                    yield self._drawn(block)
                case Table() if is_open and len(block.labels) > _MOST_OPEN_ROWS:
                    yield Collapsed(f"All {len(block.labels):,} rows", [block])
                case _:
                    yield block

    def _drawn(self, plot: Plot) -> Block:
        try:
            return of_plot(plot._replace(name=self._file_name(plot.name)), self._layouts)
        except InputError as error:
            return Paragraph(f"There is no plot, as {error}.")

    def _named(self, table: Table) -> Table:
        return table._replace(name=self._file_name(table.name))

    def _file_name(self, name: str) -> str:
        """Among several runs, it says which run the file is of."""
        return f"{self._stems[-1]}-{name}" if self._is_many and name != self._stems[-1] else name


def _kept(blocks: Iterable[Block], sections: frozenset[str]) -> Iterator[Block]:
    """A result's own blocks that belong to those sections. Notes and examples go with the tables."""
    for block in blocks:
        match block:
            case kinds.Finding() | kinds.Facts():
                pass
            case Section(_, inner):
                yield block._replace(blocks=list(_kept(inner, sections)))
            case _ if (PLOTS if isinstance(block, Plot) else TABLES) in sections:
                yield block
