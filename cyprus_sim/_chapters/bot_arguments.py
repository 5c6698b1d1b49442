"""How a command line names a run's bots, and what a reader needs for those that are not built in."""

import re
from collections.abc import Collection
from pathlib import PurePath, PurePosixPath
from typing import TYPE_CHECKING, NamedTuple

from cyprus_sim._base.errors import InputError
from cyprus_sim._base.words import listed
from cyprus_sim._bots import finding
from cyprus_sim._bots.contract import Bot
from cyprus_sim._bots.naming import split_call
from cyprus_sim._chapters.portable import Portable
from cyprus_sim._document.blocks import Block, Code, Collapsed, Paragraph
from cyprus_sim._document.plain_text import file_stem, unused
from cyprus_sim._game.rules import Rules
from cyprus_sim._stats.design import Design

if TYPE_CHECKING:  # a run without a folder starts sooner without the store
    from cyprus_sim._store.bot_files import StoredFile
    from cyprus_sim._store.stored_bot import StoredBot

_LAST_STATEMENTS = re.compile(r"^bot\w* = .*\n+__all__ = .*\n\Z", re.MULTILINE)  # they give the parameters


class _Source(NamedTuple):
    bot: str
    text: str | None  # unless the reader is to copy the file from the run's folder


class BotArguments:
    """One serves a whole report, so that a file's name means one bot throughout. It runs no user's code."""

    def __init__(self) -> None:
        self._arguments: dict[object, str] = {}  # by whatever tells one bot from another
        self._sources: dict[str, _Source] = {}  # by the file that the reader is to save
        self._placeholders: dict[str, str] = {}  # by placeholder: the bot whose code is lacking
        # These hold what has come up since the last call of `needs`.
        self._used: list[str] = []
        self._notes: list[str] = []

    def of_design(self, design: Design, impostors: Collection[str]) -> list[str]:
        """For entrants of which only the names are known. `impostors` merely have a built-in bot's name."""
        arguments: list[str] = []
        for place, name in enumerate(design.entrant_names):
            twins = [earlier for earlier in range(place) if design.are_twins(earlier, place)]
            if twins:
                argument = arguments[twins[0]]
            elif _reads_as_built_in(name) and name not in impostors:
                argument = name
            else:
                argument = self.placeholder(name)
                if argument in arguments:  # only the field's name is not made distinct
                    argument = self.placeholder(f"{name} of the field")
            arguments.append(argument)
        return arguments

    def of_stored(self, bot: "StoredBot", rules: Rules, within: str = "") -> str:
        """`within` is the folder, inside the run's, whose manifest has the bot."""
        if bot.built_in is not None:
            return bot.name if _reads_as_built_in(bot.name) else self.placeholder(bot.name)
        built_in = built_in_bot(bot.name, rules)
        if built_in is not None and bot.has_data_of(built_in):
            return bot.name
        # Bots that differ only in the numbers that their names show share a file.
        base, given = _split(bot.name)
        values = bot.parameters if bot.weights is None else bot.weights
        if not all(
            isinstance(value, int | float) and values.get(key) == value for key, value in given.items()
        ):
            base, given = bot.name, {}
        if bot.source is None:
            return self._of_copies(bot, base, within)
        others = repr({key: value for key, value in values.items() if key not in given})
        suffix, text = bot.file_named(base)
        key: tuple[object, ...] = (base, others)
        if bot.weights is None:
            portable = Portable(text, [file.path for file in bot.files])
            data = [file for file in bot.files if not file.module]
            self._notes += [_how_to_get(file, portable.path(file.path), within) for file in data]
            text = portable.source
            key += (_LAST_STATEMENTS.sub("", text) if given else text, *given)
        file = self._file(key, suffix, _Source(base, text))
        return file + bot.name.removeprefix(base)

    def _of_copies(self, bot: "StoredBot", base: str, within: str) -> str:
        """For a bot whose file is too much for a page: a network, or a whole script and its modules."""
        own = bot.own_script or next((file for file in bot.files if file.path == bot.own_file), None)
        if own is None or base != _split(bot.name)[0]:
            return self.placeholder(bot.name)
        file = self._file(own.sha256, PurePath(own.name).suffix, _Source(base, None))
        portable = Portable("", [other.path for other in bot.files])
        for other in bot.files:
            self._notes.append(
                _how_to_get(other, file if other is own else portable.path(other.path), within)
            )
        return f"{file}{f':{bot.member}' if bot.member else ''}{bot.name.removeprefix(base)}"

    def file_of(self, name: str) -> str | None:
        """The file that has the code of a bot, if it has come up since the last call of `needs`."""
        files = (file for file in self._used if file in self._sources)
        return next((file for file in files if self._sources[file].bot in (name, _split(name)[0])), None)

    def note(self, text: str) -> None:
        """Something else that a reader must do first."""
        self._notes.append(text)

    def placeholder(self, name: str) -> str:
        """For a bot whose code is lacking."""
        base, given = _split(name)
        if not all(isinstance(value, int | float) for value in given.values()):
            base = name
        if base not in self._arguments:
            self._arguments[base] = unused(f"BOT-{file_stem(base, 'own').upper()}", self._placeholders)
            self._placeholders[self._arguments[base]] = base
        self._used.append(self._arguments[base])
        return self._arguments[base] + name.removeprefix(base)

    def needs(self) -> list[Block]:
        """What a reader must do first, for the arguments given since the last call; then the files' texts."""
        used = dict.fromkeys(self._used)
        shown = {file: source for file, source in self._sources.items() if source.text is not None}
        files = [argument for argument in used if argument in shown]
        lacking = [argument for argument in used if argument in self._placeholders]
        notes = [_how_to_save(files), self._how_to_replace(lacking), *dict.fromkeys(self._notes)]
        self._used, self._notes = [], []
        blocks: list[Block] = [Paragraph(note) for note in notes if note]
        for file in files:
            bot, text = shown[file]
            blocks.append(Collapsed(f"{file}: the bot {bot}", [source_code(file, text or "")]))
        return blocks

    def _how_to_replace(self, placeholders: list[str]) -> str:
        if not placeholders:
            return ""
        lack = f"This report lacks the code of {'one bot' if len(placeholders) == 1 else 'some bots'}."
        replacements = [f"{word} with the bot {self._placeholders[word]}" for word in placeholders]
        return (
            f"{lack} Replace {listed(replacements, 'and')}, "
            "named as file.py:name or file.toml. A bot from a notebook must first be saved in a file."
        )

    def _file(self, key: object, suffix: str, source: _Source) -> str:
        if key not in self._arguments:
            stems = [file.partition(".")[0] for file in self._sources]
            # The prefix keeps a file such as random.py from standing in for a library.
            file = unused(f"bot-{file_stem(source.bot, 'own')}", stems) + suffix
            self._arguments[key] = file
            self._sources[file] = source
        self._used.append(self._arguments[key])
        return self._arguments[key]


def source_code(file: str, text: str) -> Code:
    return Code(text, "python" if file.endswith(".py") else "toml")


def built_in_bot(name: str, rules: Rules) -> Bot | None:
    """The built-in bot of that name, as it plays under the rules."""
    try:
        return finding.bot(name)._for_rules(rules) if _reads_as_built_in(name) else None
    except InputError:
        return None


def _how_to_save(files: list[str]) -> str:
    if not files:
        return ""
    note = f"First save {listed(files, 'and')} from below, in the folder where you run it."
    if any(file.endswith(".py") for file in files):
        note += " A .py file is someone's code, and will run: read it first."
    return note


def _how_to_get(file: "StoredFile", path: str, within: str) -> str:
    if file.is_copied:
        return f"Copy {PurePosixPath(within, file.copy_path)} from the run's folder to {path}."
    return (
        f"It needs {path}, of {file.size:,} bytes, which the run does not keep. Its SHA-256 is {file.sha256}."
    )


def _split(name: str) -> tuple[str, dict[str, object]]:
    try:
        base, given = split_call(name)
    except InputError:
        return name, {}
    return (base, given) if given and name.startswith(base) else (name, {})


def _reads_as_built_in(name: str) -> bool:
    """Whether the bot is built in, and its parameters are too or are numbers, so that none names a file."""
    base, given = _split(name)
    words = [base, *(value for value in given.values() if not isinstance(value, int | float))]
    return all(isinstance(word, str) and word in finding.built_in_files() for word in words)
