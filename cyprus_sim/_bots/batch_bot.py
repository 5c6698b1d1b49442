"""A bot from a class, or an object, with `choose(views) -> moves` on NumPy arrays."""

import contextlib
import copy
import inspect
import weakref
from collections.abc import Sequence
from pathlib import Path
from types import FunctionType
from typing import Any

import numpy as np

from cyprus_sim._base import sources
from cyprus_sim._base.errors import CyprusError, InputError
from cyprus_sim._base.origins import is_our_code
from cyprus_sim._base.signatures import signature
from cyprus_sim._base.words import listed, quoted
from cyprus_sim._bots.batch_entrant import BatchEntrant
from cyprus_sim._bots.contract import Bot
from cyprus_sim._bots.event_arrays import Ints
from cyprus_sim._bots.home import Home
from cyprus_sim._bots.views import Views
from cyprus_sim._engine.view.python_views import table_of
from cyprus_sim._engine.view.view import View
from cyprus_sim._game.rules import Rules
from cyprus_sim._game.tiles import Move
from cyprus_sim._native.outline import globals_read

# Players that were slow to make in a snapshot, and wait to play. A sweep may have thousands of bots.
_made_early: "weakref.WeakKeyDictionary[BatchBot, tuple[Any, ...]]" = weakref.WeakKeyDictionary()
_MOST_MADE_EARLY = 8


class BatchBot(Bot):
    """A class's parameters are its constructor's keywords. An object has none, and plays as a copy."""

    def __init__(self, value: Any, name: str | None = None) -> None:
        kind = value if isinstance(value, type) else type(value)
        name = name or kind.__name__
        super().__init__(name, _keywords(kind, name) if value is kind else {})
        _check_choose(value, name)
        self._code = value
        is_made_up = (kind.__doc__ or "").startswith(f"{kind.__name__}(")  # by `dataclass`, as its signature
        self.__doc__ = None if is_made_up else kind.__doc__
        if not is_our_code(kind):
            self._home = Home()
            for method in vars(kind).values():
                if isinstance(method, FunctionType):
                    sources.remember_around(method)

    def _choose(self, view: View) -> Move:
        """A new player is asked, so it has no memory, and both `new_hand` and `new_match` are true."""
        entrant = self._plain()
        entrant.make_player()
        views = Views(table_of(view), np.zeros(1, np.int64), 1, np.ones(1, bool), np.ones(1, bool))
        return views.actions[entrant.ask(views, lambda _: f"in {view!r}")[0]]

    def _choose_many(self, views: Views) -> Ints:
        """A new player is asked for all the rows at once."""
        entrant = self._plain()
        entrant.make_player()
        is_new = np.ones(len(views), bool)
        fresh = Views(views._afresh()._seen, np.arange(len(views)), len(views), is_new, is_new.copy())
        return entrant.ask(fresh, lambda row: f"in {views[row]!r}")

    def _entrant(self, rules: Rules) -> BatchEntrant:
        entrant = self._plain()
        entrant.memory = _made_early.pop(self, entrant.memory)
        return entrant

    def _plain(self) -> BatchEntrant:
        return BatchEntrant(self.name, self._new_player, self._home, self._has_outside_code())

    def _fix(self, arrays: Sequence[object]) -> None:
        """A player is made, to see which files it reads. If that fails, it fails again where it plays."""
        if isinstance(self._code, type):
            with contextlib.suppress(CyprusError):
                entrant = self._plain()
                entrant.make_player()
                if entrant.is_kept and len(_made_early) < _MOST_MADE_EARLY:
                    _made_early[self] = entrant.memory
            return
        with contextlib.suppress(Exception):
            self._code = copy.deepcopy(self._code, {id(array): array for array in arrays})

    def _new_player(self) -> Any:
        exact = repr([value for value in self.parameters.values() if isinstance(value, int | str | Path)])
        with self._home.making(self._named(), exact) if self._home else contextlib.nullcontext():
            return self._code(**self.parameters) if isinstance(self._code, type) else _copy_of(self._code)

    def _named(self) -> list[object]:
        """Whatever may be the path of a file that its constructor reads."""
        constructor = inspect.getattr_static(self._code, "__init__")
        if not (isinstance(self._code, type) and isinstance(constructor, FunctionType)):
            return []
        in_its_code = [*constructor.__code__.co_consts, *globals_read(constructor).values()]
        return [*self.parameters.values(), *in_its_code]


def _copy_of(player: Any) -> Any:
    try:
        return copy.deepcopy(player)
    except Exception:  # it holds a lock, a file or the like, which the copies then share
        return copy.copy(player)


def _keywords(kind: type, name: str) -> dict[str, Any]:
    try:
        arguments = signature(kind).parameters.values()
    except ValueError:  # the constructor is written in C
        return {}
    named = [arg for arg in arguments if arg.kind not in (arg.VAR_POSITIONAL, arg.VAR_KEYWORD)]
    if required := [arg.name for arg in named if arg.default is arg.empty]:
        raise InputError(
            f"bot {quoted(name)} cannot be made without {listed(required, 'and')}: "
            "give each argument of its constructor a default, or use an instance as the bot"
        )
    # A dataclass shows a placeholder where a field's default comes from a factory.
    named = [arg for arg in named if type(arg.default).__module__ != "dataclasses"]
    return {arg.name: arg.default for arg in named if arg.kind != arg.POSITIONAL_ONLY}


def _check_choose(value: Any, name: str) -> None:
    needs_self = isinstance(value, type) and inspect.isfunction(inspect.getattr_static(value, "choose", None))
    try:
        signature(value.choose).bind(*[None] * (1 + needs_self))
    except (TypeError, AttributeError):
        raise InputError(f"bot {quoted(name)} needs a method of the form choose(self, views)") from None
    except ValueError:  # it is written in C
        pass
