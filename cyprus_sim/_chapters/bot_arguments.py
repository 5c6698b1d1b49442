"""How a command line names a run's bots, and what a reader needs for those that are not built in."""

import re

from cyprus_sim._base.errors import InputError
from cyprus_sim._base.words import listed
from cyprus_sim._bots import finding
from cyprus_sim._bots.contract import Bot
from cyprus_sim._bots.naming import split_call
from cyprus_sim._bots.weights_bot import WeightsBot
from cyprus_sim._bots.weights_file import weights_toml
from cyprus_sim._document.blocks import Block, Code, Collapsed, Paragraph, file_stem, one_line, unused
from cyprus_sim._game.rules import Rules
from cyprus_sim._store.bot_files import StoredFile
from cyprus_sim._store.stored_bot import StoredBot
from cyprus_sim._tuning.folder import named
from cyprus_sim._tuning.tuning_record import Named

_LAST_STATEMENTS = re.compile(r"^bot\w* = .*\n+__all__ = .*\n\Z", re.MULTILINE)  # they give the parameters


class Addresses:
    """Those of one report, so that a file's name means one bot throughout. Loads only built-in bots."""

    def __init__(self) -> None:
        self._files: dict[object, str] = {}
        self._sources: dict[str, tuple[str, str]] = {}  # by file: the bot's name and its text
        self._lacking: dict[str, str] = {}  # by stand-in: the bot's name
        self._used: dict[str, None] = {}  # since the last `needs`
        self._roles: dict[str, None] = {}  # of a tuning's bots that are lacking, since then too
        self._read: dict[str, None] = {}  # a sentence for each file that a bot reads, since then too

    def of_name(self, name: str, is_namesake: bool) -> str:
        """For a bot of which nothing else is known."""
        return name if _reads_as_built_in(name) and not is_namesake else self._stand_in(name)

    def of_named(self, bot: Named, rules: Rules, role: str) -> str:
        """For a tuning's start or field."""
        built_in = _built_in(bot.name, rules)
        if built_in is not None and named(built_in) == bot:
            return bot.name
        self._roles[role] = None
        return self._stand_in(bot.name)

    def of_stored(self, bot: StoredBot, rules: Rules) -> str:
        self._read |= dict.fromkeys(
            _about(file, bot.name) for file in bot.files if not (file.module and bot.source)
        )
        if bot.built_in is not None:
            return self.of_name(bot.name, is_namesake=False)
        built_in = _built_in(bot.name, rules)
        if isinstance(built_in, WeightsBot) and dict(built_in.parameters) == bot.weights:
            return bot.name
        if bot.source is None:
            return self._stand_in(bot.name)
        # Bots that differ only in the numbers that their names show share a file.
        base, given = _split(bot.name)
        values = bot.parameters if bot.weights is None else bot.weights
        if not all(
            isinstance(value, int | float) and values.get(key) == value for key, value in given.items()
        ):
            base, given = bot.name, {}
        others = repr({key: value for key, value in values.items() if key not in given})
        if bot.weights is not None:
            file = self._file((base, others), base, ".toml", weights_toml(base, bot.weights))
        else:
            code = _LAST_STATEMENTS.sub("", bot.source) if given else bot.source
            file = self._file((base, others, code, *given), base, ".py", bot.source)
        return file + bot.name.removeprefix(base)

    def needs(self) -> tuple[list[Block], list[Block]]:
        """For the addresses given since the last call: what to do first, and the files' texts."""
        used, roles, self._used, self._roles = list(self._used), list(self._roles), {}, {}
        files, lacking = ([each for each in used if each in kind] for kind in (self._sources, self._lacking))
        notes: list[Block] = []
        if files:
            notes.append(
                Paragraph(
                    f"First save {listed(files, 'and')} from below, in the folder where you run it."
                    + " A .py file is someone's code, and will run: read it first."
                    * any(".py" in each for each in files)
                )
            )
        if lacking:
            replace = listed(
                (f"{each} with the bot {one_line(self._lacking[each])}" for each in lacking), "and"
            )
            lack = f"This report lacks the code of {'one bot' if len(lacking) == 1 else 'some bots'}"
            if roles:
                lack = f"A tuning does not keep the code of {listed(roles, 'or')}"
            notes.append(
                Paragraph(
                    f"{lack}. Replace {replace}, named as file.py:name or file.toml. "
                    "A bot from a notebook must first be saved in a file."
                )
            )
        notes += map(Paragraph, self._read)
        self._read = {}
        sources: list[Block] = [
            Collapsed(
                f"{file}: the bot {one_line(name)}", [Code(text, "python" if ".py" in file else "toml")]
            )
            for file in files
            for name, text in [self._sources[file]]
        ]
        return notes, sources

    def _file(self, key: object, name: str, suffix: str, text: str) -> str:
        if key not in self._files:
            # The prefix keeps a file such as random.py from standing in for a library.
            stem = unused(f"bot-{file_stem(name, 'own')}", (each.partition(".")[0] for each in self._sources))
            self._files[key], self._sources[stem + suffix] = stem + suffix, (name, text)
        self._used[self._files[key]] = None
        return self._files[key]

    def _stand_in(self, name: str) -> str:
        base, given = _split(name)
        if not all(isinstance(each, int | float) for each in given.values()):
            base = name
        if base not in self._files:
            self._files[base] = unused(f"BOT-{file_stem(base, 'own').upper()}", self._lacking)
            self._lacking[self._files[base]] = base
        self._used[self._files[base]] = None
        return self._files[base] + name.removeprefix(base)


def _about(file: StoredFile, bot: str) -> str:
    """By its name alone, as the rest of its path is its author's business."""
    needs = f"The bot {one_line(bot.partition('(')[0])} needs the file {one_line(file.name)}"
    if file.is_copied:
        return f"{needs}, which the run's folder keeps as {file.copy_path}."
    return f"{needs}, of {file.size:,} bytes, which the run does not keep. Its SHA-256 is {file.sha256}."


def _split(name: str) -> tuple[str, dict[str, object]]:
    try:
        base, given = split_call(name)
    except InputError:
        return name, {}
    return (base, given) if given and name.startswith(base) else (name, {})


def _reads_as_built_in(name: str) -> bool:
    """Its parameters are numbers or built-in bots too, so none can name a user's file."""
    base, given = _split(name)
    words = [base, *(each for each in given.values() if not isinstance(each, int | float))]
    return all(isinstance(each, str) and each in finding.built_in_files() for each in words)


def _built_in(name: str, rules: Rules) -> Bot | None:
    """The built-in bot of that name, as it plays under the rules."""
    try:
        return finding.bot(name)._for_rules(rules) if _reads_as_built_in(name) else None
    except InputError:
        return None
