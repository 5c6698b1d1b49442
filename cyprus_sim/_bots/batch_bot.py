"""A bot from a class, or an object, with `choose(views) -> moves` on NumPy arrays."""

import copy
import functools
import inspect
from collections.abc import Callable
from typing import Any

import numpy as np

from cyprus_sim._base.errors import InputError
from cyprus_sim._base.signatures import signature
from cyprus_sim._base.words import listed, quoted
from cyprus_sim._bots.batch_entrant import BatchEntrant
from cyprus_sim._bots.contract import Bot
from cyprus_sim._bots.views import Views
from cyprus_sim._engine.view.snapshot import table_of
from cyprus_sim._engine.view.view import View
from cyprus_sim._game.rules import Rules
from cyprus_sim._game.tiles import Move


class BatchBot(Bot):
    """A class's parameters are its constructor's keywords. An object has none, and plays as a copy."""

    def __init__(self, value: Any, name: str | None = None) -> None:
        kind = value if isinstance(value, type) else type(value)
        name = name or kind.__name__
        super().__init__(name, _keywords(kind, name) if value is kind else {})
        _check_choose(value, name)
        self._value = value
        self.__doc__ = kind.__doc__

    def _choose(self, view: View) -> Move:
        """A new player is asked, so it has no memory, and both `new_hand` and `new_match` are true."""
        if not view.moves:
            raise InputError(f"seat {view.seat} has no move to make: use the view of the seat to play")
        entrant = BatchEntrant(self.name, self._maker())
        entrant.make_player()
        views = Views(table_of(view), np.zeros(1, np.int64), 1, np.ones(1, bool), np.ones(1, bool))
        return views.actions[entrant.ask(views, lambda _: f"in {view!r}")[0]]

    def _entrant(self, rules: Rules) -> BatchEntrant:
        return BatchEntrant(self.name, self._maker())

    def _maker(self) -> Callable[[], Any]:
        if isinstance(self._value, type):
            return functools.partial(self._value, **self.parameters)
        return functools.partial(_copy_of, self._value)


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
    named = [each for each in arguments if each.kind not in (each.VAR_POSITIONAL, each.VAR_KEYWORD)]
    if required := [each.name for each in named if each.default is each.empty]:
        raise InputError(
            f"bot {quoted(name)} cannot be made without {listed(required, 'and')}: "
            "give each argument of its constructor a default, or use an instance as the bot"
        )
    # A dataclass shows a placeholder where a field's default comes from a factory.
    named = [each for each in named if type(each.default).__module__ != "dataclasses"]
    return {each.name: each.default for each in named if each.kind != each.POSITIONAL_ONLY}


def _check_choose(value: Any, name: str) -> None:
    needs_self = isinstance(value, type) and inspect.isfunction(inspect.getattr_static(value, "choose", None))
    try:
        signature(value.choose).bind(*[None] * (1 + needs_self))
    except (TypeError, AttributeError):
        raise InputError(f"bot {quoted(name)} needs a method of the form choose(self, views)") from None
    except ValueError:  # it is written in C
        pass
