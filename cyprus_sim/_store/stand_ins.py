"""Bots that a user gives, to play in place of those that a run has stored."""

import contextlib
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from cyprus_sim._base.errors import InputError
from cyprus_sim._base.files import file_name
from cyprus_sim._base.words import quoted, unknown
from cyprus_sim._bots import finding
from cyprus_sim._bots.contract import Bot, value_text
from cyprus_sim._bots.naming import split_call
from cyprus_sim._bots.snapshot import snapshot
from cyprus_sim._game.rules import Rules
from cyprus_sim._store import stored_bot
from cyprus_sim._store.stored_bot import StoredBot


def check_wanted(originals: Sequence[Bot], stored: Sequence[StoredBot], folder: Path) -> None:
    """Refuses a bot that stands in for none of the folder's."""
    stored_names = [bot.name for bot in stored]
    for bot in originals:
        if not any(_answers_to(bot, name) for name in stored_names):
            names = [name if bot._changed else name.partition("(")[0] for name in stored_names]
            raise unknown(f"bot in {file_name(folder)}", bot.name, names)


def entrants(
    stored: Sequence[StoredBot], rules: Rules, originals: Sequence[Bot], trust: bool, folder: Path
) -> list[Bot]:
    """For each stored bot, an original that answers to its name, or else the bot as it was stored."""
    found = []
    for wanted in stored:
        versions = [other for other in stored if other.name == wanted.name]
        bot = _stand_in(wanted, versions, rules, originals) or stored_bot.rebuild(wanted, trust, folder)
        found.append(_with_parameters(wanted, bot, originals) if wanted.source is None else bot)
    return found


def _stand_in(
    stored: StoredBot, versions: Sequence[StoredBot], rules: Rules, originals: Sequence[Bot]
) -> Bot | None:
    """`versions` are the stored bots of its name. Among several, an original's code tells which it is."""
    fitting = [_with_parameters(stored, bot, originals) for bot in _originals_of(stored.name, originals)]
    if len(fitting) == len(versions) == 1:
        return fitting[0]
    unknown_versions = []
    for bot in fitting:
        with snapshot([bot]) as (fixed,):  # which finds the files that it reads
            record = stored_bot.record(fixed, rules)
        same = [version for version in versions if not any(stored_bot.changes(version, record))]
        if any(version is stored for version in same):
            return bot
        if not same:
            unknown_versions.append(bot)
    return next(iter(unknown_versions), None)


def _originals_of(name: str, originals: Sequence[Bot]) -> list[Bot]:
    """Of the bots that answer to a stored name, those with the most parameters given."""
    fitting = [bot for bot in originals if _answers_to(bot, name)]
    most = max((len(bot._changed) for bot in fitting), default=0)
    return [bot for bot in fitting if len(bot._changed) == most]


def _with_parameters(stored: StoredBot, bot: Bot, originals: Sequence[Bot]) -> Bot:
    """The bot with the parameters that the run gave it."""
    if bot.name == stored.name:
        return bot
    keys = [key for key in stored.parameters if key not in bot._changed and _is_set(stored.name, key)]
    made = bot(**{key: _value(stored, key, bot, originals) for key in keys})
    if made.name != stored.name:
        raise InputError(
            f"the parameters of the bot {quoted(stored.name)} are not plain values; "
            "give it with them, as the run had it"
        )
    return made


def _answers_to(bot: Bot, name: str) -> bool:
    """Whether the name is the bot's, perhaps with further parameters."""
    are_set = (_is_set(name, key, value_text(value)) for key, value in bot._changed.items())
    return name == bot.name or (name.startswith(f"{bot._name}(") and all(are_set))


def _is_set(name: str, key: str, value: str | None = None) -> bool:
    ending = "" if value is None else rf"{re.escape(value)}(?:, |\)$)"
    return bool(re.search(rf"(?:\(|, ){re.escape(key)}={ending}", name))


def _value(stored: StoredBot, key: str, bot: Bot, originals: Sequence[Bot]) -> Any:
    value = stored.parameters[key]
    if isinstance(bot.parameters.get(key), Bot):
        return _inner_bot(str(value), originals)
    if isinstance(value, list | dict):  # the name keeps what JSON loses, such as a tuple
        with contextlib.suppress(InputError):
            typed = split_call(stored.name)[1].get(key)
            return typed if isinstance(typed, list | tuple | dict) else value
    return value


def _inner_bot(name: str, originals: Sequence[Bot]) -> Bot:
    """A bot that is another's parameter. A stored name is never looked up as a file, which would run it."""
    address, given = split_call(name)
    if all(isinstance(value, int | float) for value in given.values()):
        if fitting := _originals_of(name, originals):
            return fitting[0](**given)
        if address in finding.built_in_files():
            return finding.bot(address, **given)
    raise InputError(
        f"a stored bot has the bot {quoted(name)} as a parameter; give it with that, as the run had it"
    )
