"""From what a user gives as keys to `Key`s, with every refusal before anything is compiled."""

import os
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from types import FunctionType
from typing import Any, NamedTuple, TypeAlias

from cyprus_sim import features
from cyprus_sim._base.errors import InputError, mistakes_in
from cyprus_sim._base.signatures import signature
from cyprus_sim._base.words import listed, one_of, quoted, slug, unknown
from cyprus_sim._bots import finding
from cyprus_sim._bots.contract import Bot
from cyprus_sim._bots.function_bot import FunctionBot
from cyprus_sim._bots.naming import split_call
from cyprus_sim._keys import ready_made
from cyprus_sim._keys.bins import Bins, read_bins

KeyLike: TypeAlias = str | Callable[..., Any]
Binned: TypeAlias = tuple[KeyLike, float | str | Iterable[float]]
Keys: TypeAlias = KeyLike | Binned | Iterable[KeyLike | Binned] | Mapping[str, KeyLike | Binned]

READY_MADE: dict[str, Any] = {name: getattr(features, name) for name in features.__all__} | {
    function.__name__: function for function in (*ready_made.OF_POSITIONS, *ready_made.OF_MOVES)
}
WITHOUT_A_MOVE = [function.__name__ for function in ready_made.OF_POSITIONS]
_NAMELESS = "key"  # such as a lambda; a later one also gets its place in the list


class Key(NamedTuple):
    """Its function is held as a bot, so that it is copied, sent, stored and checked for changes like one."""

    name: str  # of its column
    code: FunctionBot
    ready_made: str | None = None  # its name among `READY_MADE`, if it is one of those
    bins: Bins | None = None

    @property
    def takes_move(self) -> bool:
        return self.code._scores


def read_keys(given: object, noun: str) -> list[Key]:
    """`noun` is what the caller calls a key. One that is given twice counts once."""
    keys: dict[str, Key] = {}
    for name, item in _items(given):
        key = _read_key(name, item, noun)
        if name is None and key.name == _NAMELESS and _NAMELESS in keys:
            key = _read_key(f"{_NAMELESS}_{len(keys) + 1}", item, noun)
        first = keys.setdefault(key.name, key)
        if first.code._identity() != key.code._identity() or first.bins != key.bins:
            raise _named_twice(key.name, noun)
    return list(keys.values())


def key_of(name: str, source: str | Bot) -> Key:
    """From a name among `READY_MADE`, or from a copy of its `own_code`."""
    if isinstance(source, str):
        return _read_key(name, source, "key")
    if not isinstance(source, FunctionBot):
        raise InputError(f"the key {quoted(name)} must be a function, not the bot {quoted(source.name)}")
    return Key(name, source)


def named_keys(texts: Iterable[str]) -> dict[str, str]:
    """Keys as a command line has them, each as KEY or NAME=KEY, by their names."""
    keys: dict[str, str] = {}
    for text in texts:
        for part in [text] if "=" in text or ":" in text or ".py" in text.lower() else text.split(","):
            name, equals, source = (word.strip() for word in part.partition("="))
            if not equals or name.count("(") != name.count(")"):  # as in file.py:key(least=2)
                source = part.strip()
                name = _ready_made_name(source, "key") or _own_name(source)
            if keys.setdefault(name, source) != source:
                raise _named_twice(name, "key")
    return keys


def _named_twice(name: str, noun: str) -> InputError:
    return InputError(f"two {noun}s are called {quoted(name)}: name each, as in {{NAME: KEY}} or NAME=KEY")


def own_code(keys: Iterable[Key]) -> list[Bot]:
    """What a run must copy and store of these keys."""
    return [key.code for key in keys if key.ready_made is None]


def _items(given: Any) -> Iterator[tuple[object, object]]:
    """Each key, after its name or `None`."""
    if isinstance(given, Mapping):
        yield from given.items()
    elif isinstance(given, str | bytes) or not isinstance(given, Iterable) or _has_bins(given):
        yield None, given
    else:
        yield from ((None, item) for item in given)


def _has_bins(item: object) -> bool:
    """A pair of two keys has none."""
    return isinstance(item, tuple) and len(item) == 2 and not (isinstance(item[1], str) or callable(item[1]))


def _read_key(name: object, item: Any, noun: str) -> Key:
    is_pair = isinstance(item, tuple | list) and len(item) == 2
    source, typed_bins = item if is_pair else (item, None)
    known = _ready_made_name(source, noun)
    name = _checked_name((known or _own_name(source)) if name is None else name, noun)
    with mistakes_in(f"{noun} {quoted(name)}"):
        bins = None if typed_bins is None else read_bins(typed_bins)
        return Key(name, _code(READY_MADE[known] if known else source, name), known, bins)


def _ready_made_name(source: object, noun: str) -> str | None:
    if isinstance(source, str) and ":" not in source and ".py" not in source.lower():
        if slug(source) not in map(slug, READY_MADE):
            others = (
                f"use {listed(WITHOUT_A_MOVE)}, a feature's name, or a function of yours, as file.py:name"
            )
            raise unknown(noun, source, READY_MADE, others)
        return one_of(noun, source, READY_MADE)
    if not (callable(source) or isinstance(source, str | os.PathLike)):
        raise unknown(noun, source, (), "give a name such as doubles, a function, or a dict of those by name")
    return next((name for name, function in READY_MADE.items() if function is source), None)


def _own_name(source: Any) -> str:
    if isinstance(source, str | os.PathLike):
        name = split_call(str(source))[0].rpartition(":")[2].strip()
        return name if name.isidentifier() else _NAMELESS
    name = (
        source._name if isinstance(source, Bot) else getattr(getattr(source, "func", source), "__name__", "")
    )
    return name if name.isidentifier() else _NAMELESS


def _checked_name(name: object, noun: str) -> str:
    """A command line must be able to give it as NAME=KEY."""
    if not (isinstance(name, str) and name.strip() and name.isprintable()):
        raise InputError(f"{quoted(repr(name))} is no name for a {noun}: give a text on one line")
    if "=" in name or name.count("(") != name.count(")"):
        raise InputError(f'the name of the {noun} {quoted(name)} has an "=" or a lone bracket: leave it out')
    return name.strip()


def _code(source: Any, name: str) -> FunctionBot:
    if isinstance(source, FunctionType):
        _check_arguments(source)
        return FunctionBot(source, name)
    found = finding.bot(source) if isinstance(source, str | os.PathLike | Bot) or _wraps(source) else None
    if not isinstance(found, FunctionBot):
        raise InputError(
            f"{quoted(source)} is no plain function: call it from one, as f(view) or f(view, move)"
        )
    return found._renamed(name)


def _wraps(source: object) -> bool:
    """Whether it is a partial function, or a jitted one."""
    return hasattr(source, "func") or hasattr(source, "py_func")


def _check_arguments(function: FunctionType) -> None:
    arguments: Sequence[Any] = list(signature(function).parameters.values())
    if sum(argument.default is argument.empty for argument in arguments) not in (1, 2):
        raise InputError(
            f"it has the arguments ({', '.join(map(str, arguments))}): write f(view) or f(view, move), "
            "and give any parameters defaults"
        )
