"""From whatever names a bot to the bot."""

import functools
import importlib
import importlib.metadata
import re
from collections.abc import Callable
from pathlib import Path
from types import FunctionType, ModuleType
from typing import Any, TypeAlias

from cyprus_sim._base.errors import InputError, one_line
from cyprus_sim._base.words import listed, one_of, quoted, slug, unknown
from cyprus_sim._bots.contract import Bot
from cyprus_sim._bots.function_bot import FunctionBot
from cyprus_sim._bots.naming import split_call
from cyprus_sim._bots.user_code import load_file, load_module

BotLike: TypeAlias = Bot | str | Path | Callable[..., Any]

_BUILT_IN = "cyprus_sim.strategies"  # the package that is scanned, and the entry point group
_FILE = re.compile(r"(.+\.py)(?::(.+))?", re.IGNORECASE)
_MODULE = re.compile(r"(\w[\w.]*):(.+)")


def bot(name: BotLike, /, **parameters: Any) -> Bot:
    """The bot that a text names, as on the command line: `heavy-first`, `file.py:name` or `module:name`.

    Parameters go in the text, as in `"echo(weight=2)"`, or in keywords. A function becomes a bot.
    """
    if isinstance(name, str | Path):
        address, typed = split_call(str(name))
        found, parameters = _at_address(address), typed | parameters
    else:
        found = _from_object(name)
    return found(**parameters) if parameters else found


def built_in_files() -> dict[str, Path]:
    folder = Path(importlib.import_module(_BUILT_IN).__path__[0])
    return {slug(path.stem): path for path in sorted(folder.glob("[a-z]*.py"))}


def plugged_in() -> dict[str, importlib.metadata.EntryPoint]:
    """The bots that other packages offer."""
    return {slug(point.name): point for point in importlib.metadata.entry_points(group=_BUILT_IN)}


def _at_address(address: str) -> Bot:
    if match := _FILE.fullmatch(address):
        return _in_module(load_file(Path(match[1]).expanduser()), match[1], match[2])
    if match := _MODULE.fullmatch(address):
        return _in_module(load_module(match[1]), match[1], match[2])
    if path := built_in_files().get(slug(address)):
        return _in_module(importlib.import_module(f"{_BUILT_IN}.{path.stem}"), address, path.stem)
    if point := plugged_in().get(slug(address)):
        try:
            return _from_object(point.load())._renamed(point.name)
        except Exception as error:
            raise InputError(
                f"the installed bot {quoted(point.name)} cannot be loaded: {one_line(error)}"
            ) from error
    known = [*built_in_files(), *plugged_in()]
    raise unknown("bot", address, known, f"use {listed([*known, 'file.py:name'])}")


def _in_module(module: ModuleType, where: str, name: str | None) -> Bot:
    members = {key: value for key, value in vars(module).items() if not key.startswith("__")}
    bots = [key for key, value in members.items() if _is_own_bot(value, module)]
    if name is None and len(bots) != 1:
        choice = f"has {listed(bots, 'and')}" if bots else "has no @strategy"
        raise InputError(f"{where} {choice}; name one bot, as in {where}:{(bots or ['name'])[0]}")
    name = bots[0] if name is None else name.strip()
    if name not in members:
        name = one_of(
            f"bot in {where}", name, bots or [key for key, value in members.items() if callable(value)]
        )
    return _from_object(members[name])


def _is_own_bot(value: object, module: ModuleType) -> bool:
    """Not one that the module merely imports."""
    home = getattr(getattr(value, "_function", None), "__module__", module.__name__)
    return isinstance(value, Bot) and home == module.__name__


def _from_object(value: Any) -> Bot:
    if isinstance(value, Bot):
        return value
    if isinstance(value, functools.partial) and not value.args:
        return _from_object(value.func)(**value.keywords)
    if isinstance(getattr(value, "py_func", value), FunctionType):
        return FunctionBot(value)
    raise InputError(
        f'{quoted(value)} is not a bot: give a name such as "heavy-first", or a @strategy function'
    )
