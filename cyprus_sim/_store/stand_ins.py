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
from cyprus_sim._store.bots import StoredBot


def check_wanted(originals: Sequence[Bot], stored: Sequence[StoredBot], folder: Path) -> None:
    """Refuses a bot that stands in for none of the folder's."""
    for bot in originals:
        if not any(_answers_to(bot, each.name) for each in stored):
            names = [each.name if bot._changed else each.name.partition("(")[0] for each in stored]
            raise unknown(f"bot in {file_name(folder)}", bot.name, names)


def original_of(name: str, originals: Sequence[Bot]) -> Bot | None:
    """Of the bots that answer to a stored name, that with the most parameters given."""
    fitting = [bot for bot in originals if _answers_to(bot, name)]
    return max(fitting, key=lambda bot: len(bot._changed), default=None)


def stand_in(stored: StoredBot, originals: Sequence[Bot]) -> Bot | None:
    """The original, with the parameters that the run gave it."""
    bot = original_of(stored.name, originals)
    if bot is None or bot.name == stored.name:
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
    return name == bot.name or (
        name.startswith(f"{bot._name}(")
        and all(_is_set(name, key, value_text(value)) for key, value in bot._changed.items())
    )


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
        if bot := original_of(name, originals):
            return bot(**given)
        if address in finding.built_in_files():
            return finding.bot(address, **given)
    raise InputError(
        f"a stored bot has the bot {quoted(name)} as a parameter; give it with that, as the run had it"
    )
