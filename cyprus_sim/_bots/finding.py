"""From whatever names a bot to the bot."""

import copy
import functools
import importlib
import importlib.metadata
import os
import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from pathlib import Path
from types import FunctionType, ModuleType
from typing import Any, Protocol, TypeAlias

from cyprus_sim._base.errors import InputError, one_line
from cyprus_sim._base.files import file_name, user_path
from cyprus_sim._base.words import listed, one_of, quoted, slug, unknown
from cyprus_sim._bots.contract import Bot
from cyprus_sim._bots.function_bot import FunctionBot
from cyprus_sim._bots.home import Home
from cyprus_sim._bots.naming import split_call
from cyprus_sim._bots.user_code import load_file, load_module
from cyprus_sim._bots.weights_bot import WeightsBot, WeightSetsBot, weights_bot
from cyprus_sim._bots.weights_file import read_content, read_weights, read_weights_file


class Chooser(Protocol):
    """An object that plays as a batch bot."""

    def choose(self, views: Any, /) -> Any: ...


BotLike: TypeAlias = Bot | str | Path | Callable[..., Any] | Mapping[str, Any] | Chooser

TUNED = "-tuned"  # ends the name of a bot that `tune` made

_BUILT_IN = "cyprus_sim.strategies"  # the package that is scanned, and the entry point group
_FILE = re.compile(r"(.+\.py)(?::(.+))?", re.IGNORECASE)
_MODULE = re.compile(r"(\w[\w.]*):(.+)")
_UNNAMED = "weights"  # the bot of a dict


def bot(name: BotLike, /, **parameters: Any) -> Bot:
    """The bot that a text names, as in commands: `heavy-first`, `bot.toml`, `file.py:name` or `module:name`.

    Parameters go in the text, as in `"echo(weight=2)"`, or in keywords. A function becomes a bot, and so
    do a dict of features' weights and a class or object with a `choose` method.
    """
    if isinstance(name, str | Path):
        _refuse_a_tuning(str(name))
        address, typed = split_call(str(name))
        found, parameters = _at_address(address), typed | parameters
    else:
        found = _from_object(name)
    return found(**parameters) if parameters else found


def built_in_files() -> dict[str, Path]:
    folder = Path(importlib.import_module(_BUILT_IN).__path__[0])
    paths = sorted(folder.glob("[a-z]*"))
    return {slug(path.stem): path for path in paths if path.suffix in (".py", ".toml")}


def namesakes(bots: Iterable[Bot]) -> frozenset[str]:
    """The names of those that pass for built-in bots and are not, such as an edited copy of one."""
    return frozenset(each.name for each in bots if _is_namesake(each))


def _is_namesake(found: Bot) -> bool:
    if found._name not in built_in_files():
        return False
    try:
        original = _at_address(found._name)(**found._changed)
    except InputError:
        return True
    return (
        any(vars(original).get(key) is not vars(found).get(key) for key in ("_function", "_value"))
        or vars(original).get("_sets") != vars(found).get("_sets")
        or repr(dict(original.parameters)) != repr(dict(found.parameters))
        or any(isinstance(each, Bot) and _is_namesake(each) for each in found._changed.values())
    )


def plugged_in() -> dict[str, importlib.metadata.EntryPoint]:
    """The bots that other packages offer."""
    return {slug(point.name): point for point in importlib.metadata.entry_points(group=_BUILT_IN)}


def _at_address(address: str) -> Bot:
    if address.lower().endswith(".toml"):
        return weights_bot(read_weights_file(address))
    if match := _FILE.fullmatch(address):
        return at_home(*load_file(user_path(match[1])), match[1], match[2])
    if match := _MODULE.fullmatch(address):
        return at_home(*load_module(match[1]), match[1], match[2])
    if path := built_in_files().get(slug(address)):
        if path.suffix == ".toml":
            return weights_bot(read_weights_file(path))
        return _in_module(importlib.import_module(f"{_BUILT_IN}.{path.stem}"), address, path.stem)
    if point := plugged_in().get(slug(address)):
        try:
            return _from_object(point.load())._renamed(point.name)
        except Exception as error:
            raise InputError(
                f"the installed bot {quoted(point.name)} cannot be loaded: {one_line(error)}"
            ) from error
    _refuse_a_tuning(address)
    known = [*built_in_files(), *plugged_in()]
    raise unknown("bot", address, known, f"use {listed([*known, 'bot.toml', 'file.py:name'])}")


def _refuse_a_tuning(name: str) -> None:
    """Its folder or its record, in place of its bot's file."""
    path = user_path(name)
    folder = path.parent if path.name == "tuning.json" else path
    if not name.strip() or not os.path.isfile(folder / "tuning.json"):  # noqa: PTH113  (never raises)
        return
    if slug(name) not in (*built_in_files(), *plugged_in()):
        file = next((each for each in (folder / "bot.toml", folder / "bot.py") if each.is_file()), None)
        way_out = (
            f"name its file, {file_name(file)}" if file else "run the tuning again to get its bot's file"
        )
        raise InputError(f"{file_name(name)} is a tuning, not a bot; {way_out}")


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
        name = one_of(
            f"bot in {where}", name, bots or [key for key, value in members.items() if callable(value)]
        )
    found = _from_object(members[name])
    if found._name.endswith(TUNED) and getattr(module, "__all__", None) == [name]:
        return found._renamed(found._name)  # as `tune` saved it: the values found are its defaults
    return found._renamed(name) if _is_unnamed(found) else found


def _is_bot(value: object) -> bool:
    return isinstance(value, Bot) or (isinstance(value, type) and _chooses(value))


def _chooses(value: object) -> bool:
    """Whether it is the class of a batch bot, or an instance of one."""
    is_ours = isinstance(value, Bot | ModuleType) or (isinstance(value, type) and issubclass(value, Bot))
    is_array = hasattr(value, "__array__")  # NumPy's have a `choose` of their own
    return not is_ours and not is_array and callable(getattr(value, "choose", None))


def _is_unnamed(value: object) -> bool:
    return isinstance(value, WeightsBot | WeightSetsBot) and value._name == _UNNAMED


def _is_own_bot(value: object, module: ModuleType) -> bool:
    """Not one that the module merely imports."""
    if isinstance(value, WeightsBot | WeightSetsBot):
        return _is_unnamed(value)
    source = value if isinstance(value, type) else getattr(value, "_function", None)
    source = getattr(value, "_value", source) if isinstance(value, Bot) else source
    return _is_bot(value) and getattr(source, "__module__", module.__name__) == module.__name__


def _from_object(value: Any) -> Bot:
    if isinstance(value, Bot):
        return value
    if isinstance(value, Path):
        return _at_address(str(value))
    if isinstance(value, Mapping):
        is_whole_file = not value or {"weights", "set"} & {slug(str(key)) for key in value}
        return weights_bot(read_content(value, _UNNAMED)) if is_whole_file else _of_weights(value)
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


def _of_weights(weights: Mapping[str, Any]) -> Bot:
    """Its name shows the weights, which tells two such bots apart."""
    found: Bot = WeightsBot(_UNNAMED, {})(**read_weights(weights))
    return found
