"""A bot from a function that scores a move, or picks one."""

import functools
import numbers
from collections.abc import Callable, Mapping, Sequence
from types import FunctionType
from typing import Any

from cyprus_sim._base import sources
from cyprus_sim._base.errors import InputError
from cyprus_sim._base.origins import is_our_code
from cyprus_sim._base.signatures import signature
from cyprus_sim._base.words import quoted
from cyprus_sim._bots.contract import Bot
from cyprus_sim._bots.entrant import Entrant
from cyprus_sim._bots.function_entrant import FunctionEntrant, Twin
from cyprus_sim._bots.home import Home
from cyprus_sim._bots.inner_bots import bots_read
from cyprus_sim._engine.view.view import View
from cyprus_sim._game.rules import Rules
from cyprus_sim._game.tiles import Move

_FORMS = "write f(view, move) to score a move or f(view) to pick one, and give any parameters defaults"


class FunctionBot(Bot):
    """Called with a view, it is its function, so one bot can be a helper of another."""

    def __init__(self, function: Callable[..., Any], name: str | None = None) -> None:
        function = getattr(function, "py_func", function)
        if not isinstance(function, FunctionType):
            raise InputError(f"@strategy takes a function, not {quoted(function)}: {_FORMS}")
        name = name or function.__name__.strip("<>")
        arguments = signature(function).parameters.values()
        required = [argument for argument in arguments if argument.default is argument.empty]
        are_positional = all(argument.kind <= argument.POSITIONAL_OR_KEYWORD for argument in required)
        if len(required) not in (1, 2) or not are_positional:
            raise InputError(
                f"bot {quoted(name)} has the arguments ({', '.join(map(str, arguments))}): {_FORMS}"
            )
        defaults = {argument.name: argument.default for argument in arguments if argument not in required}
        super().__init__(name, defaults)
        self._code = function
        self._scores = len(required) == 2
        self.__doc__ = function.__doc__
        if not is_our_code(function):
            self._home = Home()
            sources.remember_around(function)

    def _choose(self, view: View) -> Move:
        return self._plain().choose(view)

    def _called(self, arguments: Sequence[Any], parameters: Mapping[str, Any]) -> Any:
        if self._scores and len(arguments) == 1 and not parameters:
            raise self._wrong_call()
        if not self._scores and len(arguments) > 1 and isinstance(arguments[1], Move) and self._takes_no_move:
            raise InputError(
                f"bot {quoted(self.name)} picks a move and scores none: call it with the view alone, "
                "as in move == bot(view)"
            )
        return self._as_function()(*arguments, **parameters)

    @property
    def _takes_no_move(self) -> bool:
        """Whether a move could not be meant as its first parameter."""
        return isinstance(next(iter(self._defaults.values()), 0), numbers.Number | str)

    def _function_for(self, rules: Rules) -> Any:
        function = self._as_function()
        return function if self._scores or self._defaults else _refusing_a_move(function)

    def _details(self, rules: Rules) -> dict[str, Any]:
        return {"calls": [inner.name for inner in bots_read(self._as_function())]}

    def _reasons(self, view: View, moves: Sequence[Move]) -> dict[str, list[float]]:
        return {"score": self._plain().scores(view, moves)} if self._scores else {}

    def _as_function(self) -> FunctionType:
        """The function, with this bot's parameters as its defaults."""
        given = self._code
        values = self.parameters
        if hasattr(given, "__wrapped__"):
            bound = functools.partial(given, **values)
            return lambda *arguments, **parameters: bound(*arguments, **parameters)  # type: ignore[return-value]
        by_keyword = given.__kwdefaults__ or {}
        defaults = tuple(value for key, value in values.items() if key not in by_keyword)
        code = given.__code__
        function = FunctionType(code, given.__globals__, given.__name__, defaults, given.__closure__)
        function.__kwdefaults__ = {key: values[key] for key in by_keyword} or None
        return function

    def _plain(self) -> FunctionEntrant:
        return FunctionEntrant(self.name, self._code, self._scores, dict(self.parameters), self._home)

    def _entrant(self, rules: Rules) -> Entrant:
        return self._plain().compiled(rules)

    def _entrant_like(self, model: FunctionEntrant, rules: Rules) -> Entrant:
        """Saves reading its code again, which is the slow part."""
        return Twin(model, self.name, dict(self.parameters))

    def _scorer(self) -> FunctionType | None:
        return self._as_function() if self._scores else None

    def _identity(self) -> object:
        values = [
            (key, repr(value) if isinstance(value, str | int | float | tuple) else id(value))
            for key, value in self.parameters.items()
        ]
        return id(self._code), self.name, *values


def _refusing_a_move(pick: FunctionType) -> Any:
    def picked(view: View, move: Move | None = None) -> Any:
        if move is not None and view.seat >= 0:  # any seat; Numba needs a `return` to know the type
            raise TypeError
        return pick(view)

    return picked
