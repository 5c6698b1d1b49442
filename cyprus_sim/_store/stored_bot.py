"""A bot as a run records it: enough to notice that it has changed, and to make it again."""

import ast
import contextlib
import math
import numbers
import re
import sys
import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from pydantic import BaseModel, Field, SerializerFunctionWrapHandler, model_serializer

from cyprus_sim._base.errors import InputError
from cyprus_sim._base.files import file_name, read_text
from cyprus_sim._base.words import quoted
from cyprus_sim._bots import finding
from cyprus_sim._bots.about import About
from cyprus_sim._bots.contract import PYTHON, Bot, is_shown, value_text
from cyprus_sim._bots.describing import describe, describe_source
from cyprus_sim._bots.export import CannotExportError, export
from cyprus_sim._bots.neighbours import Script
from cyprus_sim._bots.opened_files import OpenedFile
from cyprus_sim._bots.readers import READERS
from cyprus_sim._bots.user_code import run_script
from cyprus_sim._bots.weights_bot import WeightsBot
from cyprus_sim._bots.weights_file import weights_toml
from cyprus_sim._game.rules import Rules
from cyprus_sim._store import bot_files
from cyprus_sim._store.bot_files import StoredFile
from cyprus_sim._store.fingerprints import fingerprint, fingerprint_of_data, is_own
from cyprus_sim._store.first_fingerprints import first_fingerprint

# A fingerprint holds within one Python and one way of making it. Release 0.1.0 named only the Python,
# and passes over a fingerprint with any other mark.
_FIRST_BYTECODE = str(sys.implementation.cache_tag)
_BYTECODE = f"{_FIRST_BYTECODE}/2"
_OPTIONAL_KEYS = ("data", "files", "member", "own_file")


class StoredBot(BaseModel, frozen=True):
    name: str
    built_in: str | None  # the name of the built-in function or class that it is
    parameters: dict[str, Any]
    weights: dict[str, float] | None  # of a weights bot, under the run's rules
    source: str | None
    why_no_source: str | None
    fingerprint: str  # of the user's code and data that play, helpers included
    bytecode: str  # within which the fingerprint holds
    # These are written only if they say something, so the checksum of a bot without them holds.
    data: str | None = None  # without a source: a hash of the numbers inside its objects too
    files: list[StoredFile] = []
    member: str | None = None  # the name by which it was picked from its own script, if that is in `files`
    own_file: str | None = None  # the path in `files` of a bot that is data, other than weights
    # These are known only of a bot at hand, and are never written.
    first_fingerprint: str | None = Field(default=None, exclude=True)
    has_own_code: bool = Field(default=False, exclude=True)  # the package's, whatever its parameters are

    @model_serializer(mode="wrap")
    def _without_silent_keys(self, dump: SerializerFunctionWrapHandler) -> dict[str, Any]:
        return {key: value for key, value in dump(self).items() if value or key not in _OPTIONAL_KEYS}

    def is_source_of(self, bot: Bot) -> bool:
        """Whether the bot was made from `source`, and so is known to be as it was."""
        script = bot._home.script if bot._home else None
        return script is not None and script.text == self.source

    def has_data_of(self, bot: Bot) -> bool:
        """Whether both are data, and the same."""
        if self.weights is not None:
            return self.weights == bot._weights
        return bot._is_data and self.fingerprint == fingerprint(bot)

    def about(self, rules: Rules, folder: Path) -> About:
        """What a report of the run in `folder` says of it. No user's code runs."""
        shown = {key: value_text(value) for key, value in self.parameters.items() if is_shown(value)}
        with contextlib.suppress(InputError, tomllib.TOMLDecodeError):
            if self.weights is not None:
                description = tomllib.loads(self.source or "").get("description", "")
                return describe(WeightsBot(self.name, self.weights, str(description)), rules)
            if self.built_in or self.own_file:
                return describe(rebuild(self, False, folder), rules)._replace(name=self.name)
            if self.source is not None:
                return describe_source(self.name, self.source, shown, rules)
            if script := self.own_script:
                member = self.member or self.name.partition("(")[0]
                return describe_source(self.name, read_text(folder / script.copy_path), shown, rules, member)
        return About(self.name, "", is_known=False)

    @property
    def own_script(self) -> StoredFile | None:
        """The user's whole file, which is kept of a bot that has no `source`."""
        return next((file for file in self.files if file.module == bot_files.OWN_SCRIPT), None)

    def file_named(self, name: str) -> tuple[str, str]:
        """The suffix and the text of a file for a bot that has a source. Only weights can take the name."""
        if self.weights is not None:
            return WeightsBot._suffix, weights_toml(name, self.weights)
        return PYTHON, self.source or ""


def record(bot: Bot, rules: Rules) -> StoredBot:
    playing = bot._for_rules(rules)
    # Any parameter but a number may be, or may name, a user's code.
    has_only_numbers = all(isinstance(value, int | float) for value in bot._changed.values())
    built_in = bot._name if has_only_numbers and finding.has_built_in_code(bot) else None
    source = why_no_source = None
    own_files = []
    if built_in:
        source = finding.built_in_files()[built_in].read_text("utf-8")
    elif playing._is_data and playing._weights is None:
        own_files = [_own_file(playing)]
    else:
        try:
            source = str(export(playing).content)
        except CannotExportError as error:
            why_no_source = error.reason
    return StoredBot(
        name=bot.name,
        built_in=built_in,
        parameters={key: _plain(value) for key, value in bot.parameters.items()},
        weights=playing._weights,
        source=source,
        why_no_source=why_no_source,
        fingerprint=fingerprint(playing),
        bytecode=_BYTECODE,
        data=None if source else fingerprint_of_data(playing),
        files=own_files or bot_files.files_of(playing, with_own_script=source is None),
        own_file=own_files[0].path if own_files else None,
        member=bot._home.member if bot._home and source is None else None,
        first_fingerprint=first_fingerprint(playing),
        has_own_code=is_own(playing._code),
    )


def changes(stored: StoredBot, now: StoredBot) -> Iterator[str]:
    """How the stored bot differs from one at hand, each to follow "a run with"."""
    name = quoted(stored.name)
    before = stored.weights or stored.parameters
    after = now.weights or now.parameters
    if now.has_own_code and now.weights is None:  # a built-in bot may have gained parameters
        after = {key: value for key, value in after.items() if key in before}
    changed = [key for key in before | after if before.get(key) != after.get(key)]
    for key in changed[:3]:
        old, new = (quoted(values[key]) if key in values else "unset" for values in (before, after))
        yield f"{key} {old} in the bot {name} (now {new})"
    files = [f"{change}, in the bot {name}" for change in bot_files.changes(stored.files, now.files)]
    yield from files
    if not changed and not files and _has_other_code(stored, now):
        yield f"another version of the code of the bot {name}"


def _has_other_code(stored: StoredBot, now: StoredBot) -> bool:
    if stored.weights is not None and now.weights is not None:
        return False
    if stored.built_in != now.built_in:
        return True
    if stored.built_in is None and stored.source and now.source and _bare(stored.source) != _bare(now.source):
        return True
    if stored.data and now.data and stored.bytecode == now.bytecode and stored.data != now.data:
        return True
    fingerprints = {_BYTECODE: now.fingerprint, _FIRST_BYTECODE: now.first_fingerprint}
    return fingerprints.get(stored.bytecode) not in (None, stored.fingerprint)


def rebuild(stored: StoredBot, trust: bool, folder: Path) -> Bot:
    """Makes a bot of the run in `folder`. Without `trust`, it must be data or a built-in bot."""
    name = quoted(stored.name)
    if stored.weights is not None:
        return WeightsBot(stored.name, stored.weights)
    for file in stored.files:
        if file.path == stored.own_file:
            return _read_own_file(file, folder)._renamed(stored.name)
    if stored.built_in is not None:
        if stored.built_in not in finding.built_in_files():
            raise InputError(
                f"this release has no bot {quoted(stored.built_in)}; use the one that made the run"
            )
        given = {key: value for key, value in stored.parameters.items() if isinstance(value, int | float)}
        return finding.bot(stored.built_in, **given)
    if stored.source is None and stored.own_script is None:
        raise InputError(
            f"the bot {name} could not be stored ({stored.why_no_source}); give the original with --bot"
        )
    if not trust:
        raise InputError(
            f"replaying needs the bot {name}, which is someone's code; "
            f"read its source in manifest.json{' and files/' if stored.files else ''}, "
            "then allow it to run with --trust (in Python, trust=True)"
        )
    home = bot_files.home_from(folder, stored.files)
    if stored.source is not None:
        home.script = Script("stored_bot.py", stored.source)
    return finding.at_home(run_script(home), home, f"the stored bot {name}", stored.member)


def _own_file(bot: Bot) -> StoredFile:
    content = bot._content()
    file = OpenedFile.of(content.encode() if isinstance(content, str) else content)
    return StoredFile(
        path=f"bot{bot._suffix}", sha256=file.sha256, size=file.size, is_copied=True, module=None, opened=file
    )


def _read_own_file(file: StoredFile, folder: Path) -> Bot:
    path = folder / file.copy_path
    if path.suffix not in READERS:
        raise InputError(f"this release cannot read {file_name(path)}; use the one that made the run")
    if damage := next(bot_files.damaged_copies(folder, [file]), None):
        raise InputError(f"{damage.text()}; restore it, or give the original with --bot")
    return READERS[path.suffix](path)


def _plain(value: object) -> object:
    """A parameter as JSON. Any other value is only described; the fingerprint holds its content."""
    if value is None or isinstance(value, bool | str):
        return value
    if isinstance(value, numbers.Integral):
        return int(value)
    if isinstance(value, numbers.Real):
        return float(value) if math.isfinite(value) else str(float(value))
    if isinstance(value, list | tuple):
        return [_plain(item) for item in value]
    if isinstance(value, dict):
        return {re.sub(r" at 0x\w+", "", str(key)): _plain(item) for key, item in value.items()}
    return value.name if isinstance(value, Bot) else f"<{getattr(value, '__name__', type(value).__name__)}>"


def _bare(source: str) -> str:
    """The source's syntax tree, without docstrings."""
    try:
        tree = ast.parse(source)
    except (SyntaxError, ValueError):
        return source
    # What was set on a class after it was made is in the fingerprint, and older sources leave it out.
    classes = tuple(f"{node.name}." for node in tree.body if isinstance(node, ast.ClassDef))
    tree.body = [node for node in tree.body if not ast.unparse(node).startswith(classes)]
    for node in ast.walk(tree):
        if isinstance(node, ast.FunctionDef | ast.ClassDef) and ast.get_docstring(node) is not None:
            del node.body[0]
    return ast.dump(tree)
