"""From whatever names a bot to the bot."""

import copy
import functools
import importlib
import importlib.metadata
import os
import re
import tomllib
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from pathlib import Path
from types import FunctionType, ModuleType
from typing import Any, Protocol, TypeAlias

from cyprus_sim._base.errors import InputError, one_line
from cyprus_sim._base.files import file_name, user_path
from cyprus_sim._base.words import listed, one_of, quoted, slug, unknown
from cyprus_sim._bots.contract import PYTHON, Bot
from cyprus_sim._bots.function_bot import FunctionBot
from cyprus_sim._bots.home import Home
from cyprus_sim._bots.naming import split_call
from cyprus_sim._bots.network.bot import network_bot
from cyprus_sim._bots.readers import READERS
from cyprus_sim._bots.user_code import TUNED, load_file, load_module
from cyprus_sim._bots.weights_bot import WeightsBot, weights_bot
from cyprus_sim._bots.weights_file import read_weights


class Chooser(Protocol):
    """An object that plays as a batch bot."""

    def choose(self, views: Any, /) -> Any: ...


BotLike: TypeAlias = Bot | str | Path | bytes | Callable[..., Any] | Mapping[str, Any] | Chooser

_BUILT_IN = "cyprus_sim.strategies"  # the package that is scanned, and the entry point group
_FILE = re.compile(r"(.+\.py)(?::(.+))?", re.IGNORECASE)
_MODULE = re.compile(r"(\w[\w.]*):(.+)")
_UNNAMED = "weights"  # the bot of a dict


def bot(name: BotLike, /, **parameters: Any) -> Bot:
    """The bot that a text names, as in commands: `tuned`, `bot.toml`, `bot.npz` or `file.py:name`.

    `module:name` serves too. Parameters go in the text, as in `"echo(weight=2)"`, or in keywords. A function
    becomes a bot, and so do a dict of features' weights, the bytes of a network's file, and a class or
    object with a `choose` method.
    """
    if isinstance(name, str | Path):
        _refuse_a_folder(str(name))
        address, typed = split_call(str(name))
        found = _at_address(address)
        parameters = typed | parameters
    else:
        found = _from_object(name)
    return found(**parameters) if parameters else found


def built_in_files() -> dict[str, Path]:
    folder = Path(importlib.import_module(_BUILT_IN).__path__[0])
    paths = sorted(folder.glob("[a-z]*"))
    return {slug(path.stem): path for path in paths if path.suffix in (PYTHON, *READERS)}


def impostors(bots: Iterable[Bot]) -> frozenset[str]:
    """The names of those that pass for built-in bots and are not, such as an edited copy of one."""
    built_in = built_in_files()
    return frozenset(found.name for found in bots if found._name in built_in and not is_built_in(found))


def is_built_in(found: Bot) -> bool:
    """Whether it is the built-in bot of its name, but for the parameters that the name shows."""
    if found._name not in built_in_files():
        return False
    try:
        original = _at_address(found._name)(**found._changed)
    except InputError:
        return False
    if found._is_data:
        return found._has_data_of(original)
    return (
        found._code is original._code
        and repr(dict(found.parameters)) == repr(dict(original.parameters))
        and not impostors(value for value in found._changed.values() if isinstance(value, Bot))
    )


def has_built_in_code(found: Bot) -> bool:
    """Whether it plays by the code of the built-in bot of its name, whatever its parameters are."""
    return not found._is_data and found._name in built_in_files() and found._code is bot(found._name)._code


def plugged_in() -> dict[str, importlib.metadata.EntryPoint]:
    """The bots that other packages offer."""
    return {slug(point.name): point for point in importlib.metadata.entry_points(group=_BUILT_IN)}


def _at_address(address: str) -> Bot:
    for suffix, read in READERS.items():
        if address.lower().endswith(suffix):
            return read(address)
    if match := _FILE.fullmatch(address):
        return at_home(*load_file(user_path(match[1])), match[1], match[2])
    if match := _MODULE.fullmatch(address):
        return at_home(*load_module(match[1]), match[1], match[2])
    if path := built_in_files().get(slug(address)):
        if path.suffix == WeightsBot._suffix:  # ours are UTF-8, and telling an encoding is slow to import
            return weights_bot(tomllib.loads(path.read_text("utf-8")), path.stem)
        if path.suffix in READERS:
            return READERS[path.suffix](path)
        return _in_module(importlib.import_module(f"{_BUILT_IN}.{path.stem}"), address, path.stem)
    if point := plugged_in().get(slug(address)):
        try:
            return _from_object(point.load())._renamed(point.name)
        except Exception as error:
            raise InputError(
                f"the installed bot {quoted(point.name)} cannot be loaded: {one_line(error)}"
            ) from error
    _refuse_a_folder(address)
    known = [*built_in_files(), *plugged_in()]
    way_out = f"use {listed([*known, 'bot.toml', 'file.py:name'])}"
    if address and os.path.exists(user_path(address)):  # noqa: PTH110  (never raises)
        way_out = f"no bot's file is there: finish the run that is to write one, or {way_out}"
    raise unknown("bot", address, known, way_out)


def _refuse_a_folder(name: str) -> None:
    """Refuses a folder that holds a bot's file, or some other file in it, named in place of the bot's."""
    path = user_path(name)
    suffixes = (*READERS, PYTHON)
    if not name.strip() or not os.path.exists(path) or path.suffix.lower() in suffixes:  # noqa: PTH110
        return
    if slug(name) in (*built_in_files(), *plugged_in()):
        return
    folder = path if path.is_dir() else path.parent
    for file in (folder / f"bot{suffix}" for suffix in suffixes):
        if os.path.isfile(file):  # noqa: PTH113  (never raises)
            raise InputError(f"{file_name(name)} is not a bot; name the bot's file, {file_name(file)}")


def at_home(module: ModuleType, home: Home, where: str, name: str | None) -> Bot:
    """The bot of that name in a module that has just been loaded."""
    found = _in_module(module, where, name)
    if found._home is None or not (home.script or home.loaded):
        return found
    twin = copy.copy(found)
    twin._home = replace(home, member=name)
    if found._home.script:  # the module has itself loaded it from a file
        twin._home = replace(found._home, script=None, loaded=home.loaded | found._home.loaded)
    return twin


def _in_module(module: ModuleType, where: str, name: str | None) -> Bot:
    members = {key: value for key, value in vars(module).items() if not key.startswith("__")}
    bots = [key for key, value in members.items() if _is_own_bot(value, module)]
    if name is None:
        bots = [key for key in getattr(module, "__all__", ()) if _is_bot(members.get(key))] or bots
    if name is None and len(bots) != 1:
        choice = f"has {listed(bots, 'and')}" if bots else "has no @strategy"
        raise InputError(f"{where} {choice}; name one bot, as in {where}:{(bots or ['name'])[0]}")
    name = bots[0] if name is None else name.strip()
    if name not in members:
        callables = [key for key, value in members.items() if callable(value)]
        name = one_of(f"bot in {where}", name, bots or callables)
    found = _from_object(members[name])
    if found._name.endswith(TUNED) and getattr(module, "__all__", None) == [name]:
        return found._renamed(found._name)
    return found._renamed(name) if _is_unnamed(found) else found


def _is_bot(value: object) -> bool:
    return isinstance(value, Bot) or (isinstance(value, type) and _chooses(value))


def _chooses(value: object) -> bool:
    """Whether it is the class of a batch bot, or an instance of one."""
    is_ours = isinstance(value, Bot | ModuleType) or (isinstance(value, type) and issubclass(value, Bot))
    is_array = hasattr(value, "__array__")  # NumPy's have a `choose` of their own
    return not is_ours and not is_array and callable(getattr(value, "choose", None))


def _is_unnamed(value: object) -> bool:
    return isinstance(value, Bot) and value._is_data and value._name == _UNNAMED


def _is_own_bot(value: object, module: ModuleType) -> bool:
    """Whether it is a bot that the module makes, and does not merely import."""
    if isinstance(value, Bot) and value._is_data:
        return _is_unnamed(value)
    code = value._code if isinstance(value, Bot) else value
    return _is_bot(value) and getattr(code, "__module__", module.__name__) == module.__name__


def _from_object(value: Any) -> Bot:
    if isinstance(value, Bot):
        return value
    if isinstance(value, Path):
        return _at_address(str(value))
    if isinstance(value, bytes):
        return network_bot(value)
    if isinstance(value, Mapping):
        is_whole_file = not value or {"weights", "set"} & {slug(str(key)) for key in value}
        if is_whole_file:
            return weights_bot(value, _UNNAMED)
        # As parameters, the weights show in its name, which tells two such bots apart.
        return bot(WeightsBot(_UNNAMED, {}), **read_weights(value))
    if _chooses(value):
        from cyprus_sim._bots.batch_bot import BatchBot

        return BatchBot(value)
    if isinstance(value, functools.partial) and not value.args:
        return _from_object(value.func)(**value.keywords)
    if isinstance(getattr(value, "py_func", value), FunctionType):
        return FunctionBot(value)
    raise InputError(
        f'{quoted(value)} is not a bot: give a name such as "heavy-first", a @strategy function, '
        "a dict of weights or a class with a choose method"
    )
