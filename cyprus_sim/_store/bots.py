"""A bot as a run records it: enough to notice that it has changed, and to make it again."""

import ast
import math
import numbers
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from types import FunctionType
from typing import Any

from pydantic import BaseModel

from cyprus_sim._base.errors import InputError
from cyprus_sim._base.words import quoted
from cyprus_sim._bots import finding
from cyprus_sim._bots.contract import Bot
from cyprus_sim._bots.export import export
from cyprus_sim._bots.weights_bot import WeightsBot
from cyprus_sim._game.rules import Rules
from cyprus_sim._native.outline import Outline, is_library

_BYTECODE = str(sys.implementation.cache_tag)


class StoredBot(BaseModel, frozen=True):
    name: str
    built_in: str | None  # the name of the built-in function or class that it is
    parameters: dict[str, Any]
    weights: dict[str, float] | None  # of a weights bot, under the run's rules
    source: str | None
    why_no_source: str | None
    fingerprint: str  # of the code that plays, features and helpers included
    bytecode: str  # the kind of Python within which the fingerprint holds

    @property
    def is_users_code(self) -> bool:
        return self.built_in is None and self.weights is None


def record(bot: Bot, rules: Rules) -> StoredBot:
    playing, built_in = bot._for_rules(rules), _built_in_name(bot)
    source = why_no_source = None
    try:
        source = finding.built_in_files()[built_in].read_text("utf-8") if built_in else export(playing)[1]
    except InputError as error:
        why_no_source = str(error).partition("cannot be saved as a file: ")[2] or str(error)
    return StoredBot(
        name=bot.name,
        built_in=built_in,
        parameters={key: _plain(value) for key, value in bot.parameters.items()},
        weights=dict(playing.parameters) if isinstance(playing, WeightsBot) else None,
        source=source,
        why_no_source=why_no_source,
        fingerprint=_fingerprint(playing),
        bytecode=_BYTECODE,
    )


def changes(stored: StoredBot, now: StoredBot) -> Iterator[str]:
    """How the stored bot differs, each to follow "a run with"."""
    name = quoted(stored.name)
    before, after = (each.weights or each.parameters for each in (stored, now))
    changed = [key for key in before | after if before.get(key) != after.get(key)]
    for key in changed[:3]:
        old, new = (quoted(values[key]) if key in values else "unset" for values in (before, after))
        yield f"{key} {old} in the bot {name} (now {new})"
    if changed:
        return
    sources = [each.source for each in (stored, now) if each.is_users_code and each.source]
    if (len(sources) == 2 and _bare(sources[0]) != _bare(sources[1])) or (
        stored.bytecode == now.bytecode and stored.fingerprint != now.fingerprint
    ):
        what = "a feature" if stored.weights and now.weights else "the code"
        yield f"another version of {what} of the bot {name}"


def rebuild(stored: StoredBot, trust: bool, scratch: Path) -> Bot:
    """Without `trust`, it makes only weights bots and built-in ones. A user's source goes into `scratch`."""
    name = quoted(stored.name)
    if stored.weights is not None:
        return WeightsBot(stored.name, stored.weights)
    if stored.built_in is not None:
        if stored.built_in not in finding.built_in_files():
            raise InputError(
                f"this release has no bot {quoted(stored.built_in)}; use the one that made the run"
            )
        given = {key: value for key, value in stored.parameters.items() if isinstance(value, int | float)}
        return finding.bot(stored.built_in, **given)
    if stored.source is None:
        raise InputError(
            f"the bot {name} could not be stored ({stored.why_no_source}); give the original with --bot"
        )
    if not trust:
        raise InputError(
            f"replaying needs the bot {name}, which is someone's code; "
            "read its source in manifest.json, then allow it to run with --trust (in Python, trust=True)"
        )
    path = scratch / f"stored_bot_{len(list(scratch.iterdir()))}.py"
    path.write_text(stored.source, "utf-8")
    return finding.bot(path)


def _code_of(bot: Bot) -> Any:
    return getattr(bot, "_function", None) or getattr(bot, "_value", None)


def _built_in_name(bot: Bot) -> str | None:
    """Only with numbers for parameters: any other value may be, or may name, a user's code."""
    is_plain = all(isinstance(value, int | float) for value in bot._changed.values())
    if not is_plain or _code_of(bot) is None or bot._name not in finding.built_in_files():
        return None
    is_same = not isinstance(bot, WeightsBot) and _code_of(bot) is _code_of(finding.bot(bot._name))
    return bot._name if is_same else None


def _plain(value: object) -> object:
    """A parameter as JSON. Any other value is only described; the fingerprint holds its content."""
    if value is None or isinstance(value, bool | str):
        return value
    if isinstance(value, numbers.Integral):
        return int(value)
    if isinstance(value, numbers.Real):
        return float(value) if math.isfinite(value) else str(float(value))
    if isinstance(value, list | tuple):
        return [_plain(each) for each in value]
    if isinstance(value, dict):
        return {re.sub(r" at 0x\w+", "", str(key)): _plain(each) for key, each in value.items()}
    return value.name if isinstance(value, Bot) else f"<{getattr(value, '__name__', type(value).__name__)}>"


class _Walk(Outline):
    """Also goes into classes and bots, and leaves docstrings out."""

    def add(self, value: Any, reader: FunctionType) -> None:
        if isinstance(value, Bot) and (code := _code_of(value)) is not None:
            is_instance = not isinstance(code, type | FunctionType)
            state = (type(code), getattr(code, "__dict__", None)) if is_instance else code
            super().add((state, dict(value.parameters)), reader)
        elif isinstance(value, type) and not _is_known(value):
            if value not in self._seen:
                self._seen[value] = len(self._seen)
                super().add([_members(each) for each in value.__mro__ if not _is_known(each)], reader)
        else:
            super().add(value, reader)

    def _add_function(self, helper: object, function: FunctionType) -> None:
        code = function.__code__
        if function.__doc__ is not None and code.co_consts[:1] == (function.__doc__,):
            code = code.replace(co_consts=(None, *code.co_consts[1:]))
        bare = FunctionType(code, function.__globals__, None, function.__defaults__, function.__closure__)
        bare.__kwdefaults__ = function.__kwdefaults__
        super()._add_function(helper, bare)


def _is_known(kind: type) -> bool:
    return is_library(kind) or kind.__module__.startswith("cyprus_sim._")


def _members(kind: type) -> dict[str, object]:
    members = {
        name: getattr(value, "fget", None) or getattr(value, "__func__", value)
        for name, value in vars(kind).items()
    }
    return {
        name: each for name, each in members.items() if isinstance(each, FunctionType) or name[:2] != "__"
    }


def _fingerprint(bot: Bot) -> str:
    walk = _Walk()
    try:
        walk.add(bot, _code_of(bot))
    except RecursionError:  # data that holds itself
        return ""
    return walk.fingerprint


def _bare(source: str) -> str:
    """The source's syntax tree, without docstrings."""
    try:
        tree = ast.parse(source)
    except (SyntaxError, ValueError):
        return source
    for node in ast.walk(tree):
        if isinstance(node, ast.FunctionDef | ast.ClassDef) and ast.get_docstring(node) is not None:
            del node.body[0]
    return ast.dump(tree)
