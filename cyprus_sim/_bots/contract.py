"""What every bot is: a name, parameters, and a way to give a move for each of many tables."""

import copy
import functools
import math
import numbers
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from types import FunctionType, MappingProxyType
from typing import TYPE_CHECKING, Any, Self, overload

import numpy as np
from numpy.typing import NDArray

import cyprus_sim
from cyprus_sim._base.errors import InputError, mistakes_in
from cyprus_sim._base.words import by_name, quoted, truth
from cyprus_sim._bots.about import About, is_a_name, of_docstring
from cyprus_sim._bots.entrant import Entrant
from cyprus_sim._bots.event_arrays import Ints
from cyprus_sim._bots.home import Home
from cyprus_sim._bots.kept_entrant import KeptEntrant
from cyprus_sim._bots.packing import Packed
from cyprus_sim._bots.seen_tables import legal_actions
from cyprus_sim._engine.view.python_views import rules_key, rules_of
from cyprus_sim._engine.view.view import View
from cyprus_sim._game.rules import Rules
from cyprus_sim._game.rules_file import RulesLike, resolve_rules
from cyprus_sim._game.tiles import Move

if TYPE_CHECKING:
    import pandas as pd

    from cyprus_sim._bots.views import Views

PYTHON = ".py"

_PLAIN = (numbers.Number, str, type(None))


class Bot(Packed, ABC):
    """A strategy. Make one with `@strategy`, or find one with `bot("heavy-first")`.

    Calling it with keywords, as in `echo(weight=2)`, gives a copy with those parameters. Calling it as
    `echo(view, move)` gives its score of that move, also inside another bot, and `echo(views)` gives the
    scores of a batch.
    """

    # Each kind of bot is a subclass, and all that differs between kinds is in the private members here.
    # A kind that is data, not code, sets `_suffix`, gives `_content`, and has a line in `readers.READERS`.
    _suffix = PYTHON  # of the file that it is saved as
    _code: Any = None  # the function, class or object that plays
    _scores = False  # whether it gives each move a score
    _home: Home | None = None  # unless its code is the package's

    __slots__ = ("_functions", "_kept")  # outside `vars`, so that no copy or pickle of the bot has them
    _functions: dict[bytes, FunctionType]  # by `rules_key`, once it has been called with a view
    _kept: dict[bytes, KeptEntrant]  # by `rules_key`, once it has chosen for a batch

    def __init__(self, name: str, defaults: Mapping[str, Any]) -> None:
        self._name = name
        self._defaults = dict(defaults)
        self._changed: dict[str, Any] = {}

    def __getstate__(self) -> dict[str, Any]:
        return vars(self)

    @property
    def name(self) -> str:
        """Its name in tables, with any parameters that were given."""
        given = ", ".join(f"{key}={value_text(value)}" for key, value in self._changed.items())
        return f"{self._name}({given})" if given else self._name

    @property
    def parameters(self) -> Mapping[str, Any]:
        """Every parameter, with its value."""
        return MappingProxyType(self._defaults | self._changed)

    def weights(self, rules: RulesLike = None, *, players: int | None = None) -> dict[str, Any]:
        """The numbers by which it scores moves under these rules.

        A weights bot gives the weight of each feature, which `bot` takes as a bot. A network gives the arrays
        of its layers, and a function those of its parameters that are numbers.
        """
        if not self._scores:
            raise InputError(
                f"bot {quoted(self.name)} scores no moves, so it has no weights; see .parameters"
            )
        return self._for_rules(resolve_rules(rules, players))._own_weights()

    @overload
    def choose(self, view: View) -> Move: ...
    @overload
    def choose(self, view: "Views") -> Ints: ...
    def choose(self, view: "View | Views") -> Move | Ints:
        """The move that it plays in one position. For a batch of `Views`, an action for each row."""
        if isinstance(view, View):
            if not view.moves:
                raise InputError(f"seat {view.seat} has no move to make: use the view of the seat to play")
            return self._choose(view)
        from cyprus_sim._bots.views import Views

        if not isinstance(view, Views):
            raise InputError(f"choose takes a view, such as game.view(), not a {type(view).__name__}")
        return self._choose_many(view)

    @abstractmethod
    def _choose(self, view: View) -> Move: ...

    def _choose_many(self, views: "Views") -> Ints:
        """By the compiled code of `_entrant`, or else row by row."""
        actions = self._kept_entrant(views[0]).actions(views)
        return views._actions_of([self._choose(row) for row in views]) if actions is None else actions

    def _kept_entrant(self, view: View) -> KeptEntrant:
        if not hasattr(self, "_kept"):
            self._kept = {}
        if (key := rules_key(view)) not in self._kept:
            make = functools.partial(copy.copy(self)._entrant, rules_of(view.rules))  # a copy avoids a cycle
            self._kept[key] = KeptEntrant(make, self._has_outside_code())
        return self._kept[key]

    def explain(self, view: View) -> "pd.DataFrame":
        """A row for each legal move, in the order of `view.moves`: the `move` and whether it is `chosen`.

        A bot that scores moves adds `score`, and a weights bot each feature's part of that score.
        """
        import pandas as pd

        if not isinstance(view, View):
            raise InputError(
                f"explain takes a view, such as game.view() or views[0], not a {type(view).__name__}"
            )
        chosen = self.choose(view)
        moves = list(view.moves)
        columns = {"move": [str(move) for move in moves], "chosen": [move == chosen for move in moves]}
        return pd.DataFrame({**columns, **self._reasons(view, moves)})

    def _reasons(self, view: View, moves: Sequence[Move]) -> dict[str, list[float]]:
        """The further columns of `explain`."""
        return {}

    def _has_outside_code(self) -> bool:
        """Whether it holds anything that its user could change: code, or any data but plain values."""
        return self._home is not None or any(
            value._has_outside_code() if isinstance(value, Bot) else not isinstance(value, _PLAIN)
            for value in self.parameters.values()
        )

    def _fix(self, arrays: Sequence[object]) -> None:
        """In a snapshot: fixes whatever copying its code has not. `arrays` are copies already."""

    def _for_rules(self, rules: Rules) -> "Bot":
        """The bot that plays for it under these rules: itself, unless it has several sets of weights."""
        return self

    @abstractmethod
    def _entrant(self, rules: Rules) -> Entrant:
        """Does whatever is slow, such as compiling."""

    def _entrant_like(self, model: Any, rules: Rules) -> Entrant:
        """The same as `_entrant`, given the entrant of a copy that differs from it only in its numbers."""
        return self._entrant(rules)

    def _scorer(self) -> Callable[[View, Move], float] | None:
        """The plain function by which it scores a move, if it has one."""
        return None

    def _function_for(self, rules: Rules) -> Any:
        """The plain function that stands for it under these rules, where another function calls it.

        A call that Python refuses compiles too, and fails: so the user gets that error, with no warning.
        """
        return _refusal

    def _own_weights(self) -> dict[str, Any]:
        """What `weights` gives, of a bot that `_for_rules` has given."""
        return {key: value for key, value in self.parameters.items() if isinstance(value, numbers.Real)}

    def _details(self, rules: Rules) -> dict[str, Any]:
        """What `cyprus bots NAME` says of it, besides its parameters and weights."""
        return {}

    def _about(self, rules: Rules) -> About:
        """What a report says of it. None of its code runs."""
        values = {key: value_text(value) for key, value in self.parameters.items() if is_shown(value)}
        return of_docstring(self.name, vars(self).get("__doc__"), values)

    @property
    def _weights(self) -> dict[str, float] | None:
        """The weight of each feature, if its score is just their weighted sum."""
        return None

    @property
    def _parameter_names(self) -> list[str]:
        """The names of all the parameters that it can be given."""
        return list(self.parameters)

    @property
    def _is_data(self) -> bool:
        """Whether it is saved as data, so that loading it runs nobody's code."""
        return self._suffix != PYTHON

    def _content(self) -> str | bytes:
        """The file that loads as this bot, if it is data. The same bot always gives the same content."""
        raise NotImplementedError

    def _facts(self) -> object:
        """All that its moves depend on, if it is data. Stored fingerprints are hashes of this."""
        return self._suffix, self._content()

    def _has_data_of(self, other: "Bot") -> bool:
        return self._is_data and other._is_data and self._facts() == other._facts()

    def _identity(self) -> object:
        """A key that two bots share only if they are sure to be one player."""
        return id(self)

    @overload
    def __call__(self, /, **parameters: Any) -> Self: ...
    @overload
    def __call__(self, views: "Views", /, **parameters: Any) -> NDArray[np.float64]: ...
    @overload
    def __call__(self, view: View, /, *arguments: Any, **parameters: Any) -> Any: ...
    def __call__(self, /, *arguments: Any, **parameters: Any) -> Any:
        if not arguments:
            return self._with(parameters)
        if len(arguments) == 1 and isinstance(arguments[0], cyprus_sim.Views):
            return (self._with(parameters) if parameters else self)._score_many(arguments[0])
        return self._called(arguments, parameters)

    def _score_many(self, views: "Views") -> NDArray[np.float64]:
        """(rows, actions): the score of each legal move, and 0 for other actions."""
        if not self._scores:
            raise self._wrong_call()
        rows, actions = np.nonzero(
            legal_actions(views._seen, views.actions)
        )  # a bot may have changed `legal`
        found = self._kept_entrant(views[0]).scores(views, rows, actions)
        scores = np.zeros((len(views), len(views.actions)))
        if found is not None:
            scores[rows, actions] = found
            return scores
        for row, view in enumerate(views):
            for move in view.moves:
                scores[row, views.actions.index(move)] = self(view, move)
        return scores

    def _called(self, arguments: Sequence[Any], parameters: Mapping[str, Any]) -> Any:
        """Its answer to a call with a view, in plain Python."""
        view = arguments[0]
        if not (self._scores and isinstance(view, View)):
            raise self._wrong_call()
        if len(arguments) != 2 or not isinstance(arguments[1], Move):
            raise self._wrong_call()
        if not hasattr(self, "_functions"):
            self._functions = {}
        if (key := rules_key(view)) not in self._functions:
            self._functions[key] = self._function_for(rules_of(view.rules))
        return self._functions[key](*arguments, **parameters)

    def _wrong_call(self) -> InputError:
        if not self._scores:
            return InputError(
                f"bot {quoted(self.name)} scores no moves, so it cannot be called with a view: "
                "call one that does, such as tuned or expert, or ask for its move with .choose(view)"
            )
        return InputError(
            f"bot {quoted(self.name)} scores moves: call it with (view, move), or with a batch of views, "
            "or with keywords alone for other parameters"
        )

    def _with(self, parameters: Mapping[str, Any]) -> Self:
        """A copy with these parameters."""
        with mistakes_in(f"bot {quoted(self._name)}"):
            given = by_name("parameter", parameters.items(), self._defaults)
            changed = self._changed | {key: _like(self._defaults[key], key, given[key]) for key in given}
        twin = copy.copy(self)
        twin._changed = {key: changed[key] for key in self._defaults if key in changed}
        return twin

    def _renamed(self, name: str) -> Self:
        """A copy whose present parameters are its defaults."""
        twin = copy.copy(self)
        twin._name = name
        twin._defaults = dict(self.parameters)
        twin._changed = {}
        return twin

    def __repr__(self) -> str:
        return f"<bot {self.name}>"


def _refusal(view: View, move: Move | None = None) -> float:
    if view.seat >= 0:  # always; Numba needs a `return` to know the type
        raise TypeError
    return 0.0


def is_shown(value: object) -> bool:
    """Whether a description gives a parameter's value. Text may be a path, and other values may be long."""
    return isinstance(value, numbers.Real | Bot) or (isinstance(value, str) and is_a_name(value))


def _like(default: object, key: str, value: Any) -> Any:
    """A parameter's new value. A number stays a number, and a float a float, so nothing is compiled again."""
    if isinstance(default, Bot):
        return cyprus_sim.bot(value)
    if isinstance(default, bool):
        return truth(key, value)
    if not isinstance(default, numbers.Real):
        return value
    number: Any = value if isinstance(value, numbers.Real) and not isinstance(value, bool) else math.nan
    if not abs(number) < 1e308:
        raise InputError(f"{key} must be a finite number, not {quoted(value)}")
    return int(number) if isinstance(default, numbers.Integral) and number == int(number) else float(number)


def value_text(value: object) -> str:
    if isinstance(value, Bot):
        return value.name
    return repr(value).removesuffix(".0") if isinstance(value, float) else " ".join(str(value).split())
