"""The sections that end every run's chapter: its bots, rules, method and commands."""

from collections.abc import Iterator

from cyprus_sim._base.words import plural
from cyprus_sim._bots.about import About, joined
from cyprus_sim._chapters.bot_arguments import BotArguments
from cyprus_sim._chapters.brief import table_text
from cyprus_sim._chapters.reportable import Chapter
from cyprus_sim._document.blocks import Block, Code, Collapsed, Facts, Paragraph, Section, walk
from cyprus_sim._game.plain_words import describe
from cyprus_sim._game.rules import Rules
from cyprus_sim._report.contents import BOTS, COMMANDS, METHOD, RULES, Contents

_MOST_OPEN_COMMANDS = 8


class Ending:
    """Among several runs, most of it folds away. `bots` has just given the chapter's arguments."""

    def __init__(self, chapter: Chapter, bots: BotArguments, contents: Contents, is_many: bool) -> None:
        self._chapter = chapter
        self._files = {about.name: bots.file_of(about.name) for about in chapter.bots}
        self._needs = [*bots.needs(), *chapter.sources]
        self._sections, self._is_brief = contents
        self._is_many = is_many

    def sections(self) -> Iterator[Section]:
        parts = {
            BOTS: ("The bots", self._bots),
            RULES: ("Rules", self._rules),
            METHOD: ("Method", self._method),
            COMMANDS: ("To reproduce it", self._commands),
        }
        return (
            Section(heading, blocks()) for name, (heading, blocks) in parts.items() if name in self._sections
        )

    def _bots(self) -> list[Block]:
        told: list[Block] = []
        for about in dict.fromkeys(self._chapter.bots):
            plain = about.plain or self._lack(about)
            told.append(Paragraph(plain if self._is_brief else joined(plain, about.detail), about.name))
        if told and self._is_many and not self._is_brief:
            return [Collapsed("What each one does", told)]
        return told

    def _lack(self, about: About) -> str:
        if not about.is_known:
            return "The run keeps no description of it."
        lack = "Its author has not said what it does" if self._is_brief else "It has no docstring"
        if COMMANDS in self._sections and (file := self._files[about.name]):
            return f'{lack}: see its source, {file}, under "To reproduce it".'
        return f"{lack}: see its source, which this report leaves out."

    def _rules(self) -> list[Block]:
        """The first set in full, and any others by how they differ from it."""
        if not self._chapter.rules:
            return []
        first, *others = self._chapter.rules
        usual = describe(first.to_dict())
        topics = [Paragraph(text, topic) for topic, text in usual.items()]
        name = f"Cyprus: {self._name_of(first)}"
        blocks: list[Block] = [Collapsed(name, topics)] if self._is_many else [Paragraph(f"{name}."), *topics]
        changes = []
        for rules in others:
            told = describe(rules.to_dict())
            texts = [text for topic, text in told.items() if usual.get(topic) != text]
            texts += [f"{topic}: none." for topic in usual if topic not in told]
            changes.append(Paragraph(" ".join(texts), self._name_of(rules)))
        summary = f"What differs in the {plural(len(changes), 'other set')} of rules"
        return [*blocks, Collapsed(summary, changes)] if changes else blocks

    def _name_of(self, rules: Rules) -> str:
        return table_text(rules) if self._is_brief else str(rules)

    def _method(self) -> list[Block]:
        chapter = self._chapter
        facts = [block.by_label for block in walk(chapter.blocks) if isinstance(block, Facts)]
        blocks: list[Block] = []
        for by_label in [*facts, chapter.facts]:
            blocks += [Paragraph(text, label) for label, text in by_label.items() if label != "Rules"]
        told = [Paragraph(text) for text in chapter.method]
        if told and self._is_many:
            return [*blocks, Collapsed("How the figures are found", told)]
        return [*blocks, *told]

    def _commands(self) -> list[Block]:
        lines, version = self._chapter.commands, self._chapter.version
        if not lines:
            return []
        code = Code("\n\n".join(lines), "sh")
        what = "This command gives" if len(lines) == 1 else "These commands together give"
        return [
            Paragraph(f"{what} the same figures with cyprus-sim {version}, on any number of cores."),
            Collapsed(f"{len(lines):,} commands", [code]) if len(lines) > _MOST_OPEN_COMMANDS else code,
            *self._needs,
        ]
