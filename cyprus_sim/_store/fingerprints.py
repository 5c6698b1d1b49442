"""The fingerprint that a run keeps of a bot: a hash of the user's code and data.

The package's own things enter it by their public names, so that they can move and be rewritten.
Stored runs hold these hashes, so the facts that a walk adds, and their order, are part of the format.
"""

import dis
import sys
from types import CodeType, FunctionType, ModuleType, SimpleNamespace
from typing import Any

from cyprus_sim import features
from cyprus_sim._base.origins import SHIPPED_STRATEGIES, is_users
from cyprus_sim._bots import finding
from cyprus_sim._bots.class_variables import unwrapped
from cyprus_sim._bots.contract import Bot
from cyprus_sim._game.rules import Rules, set_options
from cyprus_sim._native.outline import Outline, is_library
from cyprus_sim._native.structs import is_struct

PACKAGE = "cyprus_sim"


def fingerprint(bot: Bot) -> str:
    """A hash that holds within one version of Python, and for every version of the package."""
    return _WalkByNames().fingerprint_of(bot)


def fingerprint_of_data(bot: Bot) -> str:
    """Like `fingerprint`, and it also goes into the user's own objects, such as a model that a bot reads."""
    return _WalkIntoObjects().fingerprint_of(bot)


def is_own(value: object) -> bool:
    """Whether a value is a module, function or class of the package, or an instance of such a class."""
    if isinstance(value, ModuleType):
        home = value.__name__
    elif isinstance(value, FunctionType):
        home = value.__globals__.get("__name__", "")  # a user's wrapper may have taken over `__module__`
    else:
        home = (value if isinstance(value, type) else type(value)).__module__
    folder, _, module = str(home).rpartition(".")
    if folder == f"{PACKAGE}.strategies":
        return module in SHIPPED_STRATEGIES
    return str(home).partition(".")[0] == PACKAGE


class Walk(Outline):
    """Goes through users' code, also into classes and bots, and leaves docstrings out.

    A subclass says what becomes of the package's own things.
    """

    def fingerprint_of(self, bot: Bot) -> str:
        try:
            self.add(bot, bot._code)
        except RecursionError:  # data that holds itself
            return ""
        return self.fingerprint

    def add(self, value: Any, reader: FunctionType) -> None:
        if isinstance(value, Bot) and not value._is_data and not is_own(value._code):
            self._add_users_bot(value, reader)
        elif isinstance(value, Bot) or is_own(value):
            self._add_own(value, reader)
        elif isinstance(value, type) and not is_library(value):
            self._add_users_class(value, reader)
        else:
            super().add(value, reader)

    def _add_own(self, value: Any, reader: FunctionType) -> None:
        raise NotImplementedError

    def _add_users_bot(self, bot: Bot, reader: FunctionType) -> None:
        code = bot._code
        if code is None:  # it is data, but for its parameters
            self.add((bot._facts(), dict(bot.parameters)), reader)
            return
        is_instance = not isinstance(code, type | FunctionType)
        state = (type(code), getattr(code, "__dict__", None)) if is_instance else code
        self.add((state, dict(bot.parameters)), reader)

    def _add_users_class(self, kind: type, reader: FunctionType) -> None:
        if kind not in self._seen:
            self._seen[kind] = len(self._seen)
            lineage = [base for base in kind.__mro__ if not is_library(base) and not is_own(base)]
            self.add([_members(base) for base in lineage], reader)

    def _add_function(self, helper: object, function: FunctionType) -> None:
        if is_own(function):  # such as a feature that a user has jitted
            self._add_own(function, function)
            return
        code = function.__code__
        if function.__doc__ is not None and code.co_consts[:1] == (function.__doc__,):
            code = code.replace(co_consts=(None, *code.co_consts[1:]))
        super()._add_function(helper, _with_code(function, code))


def _with_code(function: FunctionType, code: CodeType) -> FunctionType:
    copy = FunctionType(code, function.__globals__, None, function.__defaults__, function.__closure__)
    copy.__kwdefaults__ = function.__kwdefaults__
    return copy


def _with_constants_as_loaded(code: CodeType) -> CodeType:
    """From Python 3.14 a docstring shifts the constants' numbers. This code has none, and cannot be run."""
    steps = bytearray(code.co_code)
    constants = [None]
    for step in dis.get_instructions(code):
        if step.opcode in dis.hasconst:
            steps[step.offset + 1] = 0
            constants.append(step.argval)
    return code.replace(co_code=bytes(steps), co_consts=tuple(constants))


class _WalkByNames(Walk):
    def add(self, value: Any, reader: FunctionType) -> None:
        if isinstance(value, set | frozenset) and value and all(map(_is_own_class, value)):
            self._facts.append(sorted(map(_public_name, value)))
        else:
            super().add(value, reader)

    def _add_function(self, helper: object, function: FunctionType) -> None:
        if sys.version_info >= (3, 14) and not is_own(function):
            function = _with_code(function, _with_constants_as_loaded(function.__code__))
        super()._add_function(helper, function)

    def _add_own(self, value: Any, reader: FunctionType) -> None:
        if isinstance(value, Bot):
            self.add(_bot_facts(value), reader)
        elif isinstance(value, Rules):
            self.add(_rules_facts(value), reader)
        elif is_struct(type(value)):  # such as a tile
            self._facts.append(repr(value))
        elif isinstance(value, ModuleType | FunctionType | type):
            self._facts.append(_public_name(value))  # what is taken from a module is in the reader's code
        else:
            self._facts.append(("an instance", _public_name(type(value))))


class _WalkIntoObjects(_WalkByNames):
    def add(self, value: Any, reader: FunctionType) -> None:
        is_an_object = isinstance(value, SimpleNamespace) or is_users(type(value))
        if is_an_object and not isinstance(value, Bot | type) and id(value) not in self._seen:
            self._seen[id(value)] = len(self._seen)
            self.add((type(value), getattr(value, "__dict__", None)), reader)
        super().add(value, reader)


def _is_own_class(value: object) -> bool:
    return isinstance(value, type) and is_own(value)


def _members(kind: type) -> dict[str, object]:
    members = {name: unwrapped(value) for name, value in vars(kind).items()}
    return {
        name: value for name, value in members.items() if isinstance(value, FunctionType) or name[:2] != "__"
    }


def _public_name(value: Any) -> str:
    """A name such as "cyprus_sim.features.pips". Whatever is private is just "cyprus_sim"."""
    if value is features:
        return f"{PACKAGE}.features"
    for name in features.__all__:
        if getattr(features, name) is value:
            return f"{PACKAGE}.features.{name}"
    is_public = value.__name__ in sys.modules[PACKAGE].__all__
    return f"{PACKAGE}.{value.__name__}" if is_public else PACKAGE


def _rules_facts(rules: Rules) -> object:
    """An option that a later release adds is left out while it has its usual value."""
    return "rules", rules.preset, sorted(set_options(rules).items())


def _bot_facts(bot: Bot) -> object:
    """What a bot is, and what its user chose, if its code is the package's."""
    if bot._is_data:
        return bot._facts()
    if (original := _built_in_original(bot)) is None:
        return bot._code, dict(bot.parameters)  # such as a feature that plays as a bot
    # A later release may give a built-in bot more parameters, so those at their defaults are left out.
    defaults = original.parameters
    chosen = {key: value for key, value in bot.parameters.items() if not _is_same(value, defaults[key])}
    return "built-in", original.name, sorted(chosen.items())


def _is_same(value: object, default: object) -> bool:
    return value is default or (isinstance(value, int | float | str) and value == default)


def _built_in_original(bot: Bot) -> Bot | None:
    """The built-in bot with the same code. Tuning gives a copy another name, and other defaults."""
    names = [name for name, path in finding.built_in_files().items() if path.stem in SHIPPED_STRATEGIES]
    for name in sorted(names, key=lambda name: name != bot._name):
        original = finding.bot(name)
        if original._code is bot._code:
            return original
    return None
