"""Bots that play the move with the highest weighted sum of features."""

import copy
import functools
import tomllib
from collections.abc import Mapping, Sequence
from pathlib import Path
from types import FunctionType
from typing import Any, Self

from cyprus_sim import features
from cyprus_sim._base.errors import InputError, mistakes_in
from cyprus_sim._base.files import FilePath, file_name, read_toml
from cyprus_sim._base.words import quoted, unknown
from cyprus_sim._bots import weight_words, weights_file
from cyprus_sim._bots.about import About, joined
from cyprus_sim._bots.contract import Bot
from cyprus_sim._bots.entrant import Entrant
from cyprus_sim._bots.function_bot import FunctionBot
from cyprus_sim._bots.nearest_rules import nearest_rules
from cyprus_sim._bots.weights_file import read_weights
from cyprus_sim._engine.view.rule_options import Options
from cyprus_sim._engine.view.view import View
from cyprus_sim._game.rules import Rules
from cyprus_sim._game.tiles import Move


class WeightsBot(FunctionBot):
    """One set of weights. They are its parameters, and naming a further feature as a parameter adds it."""

    _suffix = ".toml"

    def __init__(self, name: str, weights: Mapping[str, float], description: str = "") -> None:
        weights = read_weights(weights)
        super().__init__(_weighted_sum(tuple(weights)), name)
        self._defaults = weights
        self.__doc__ = description

    def _with(self, parameters: Mapping[str, Any]) -> Self:
        given = _given_weights(self, parameters)
        wider = copy.copy(self)
        wider._defaults = read_weights(dict.fromkeys(given, 0.0) | self._defaults)
        wider._code = _weighted_sum(tuple(wider._defaults))
        return Bot._with(wider, given)

    def _called(self, arguments: Sequence[Any], parameters: Mapping[str, Any]) -> Any:
        for key in parameters:
            if key not in features.__all__:
                raise unknown("feature", key, features.__all__)
            if key not in self._defaults:
                raise InputError(
                    f"bot {quoted(self.name)} has no weight for {key} here, and a call cannot add one: "
                    f"add it where the bot is made, as in cy.bot(..., {key}=0)"
                )
        return super()._called(arguments, parameters)

    def __setstate__(self, state: Any) -> None:
        vars(self).update(state, _code=_weighted_sum(tuple(state["_defaults"])))

    def _reasons(self, view: View, moves: Sequence[Move]) -> dict[str, list[float]]:
        parts = {
            name: [weight * getattr(features, name)(view, move) + 0.0 for move in moves]  # never -0.0
            for name, weight in self.parameters.items()
        }
        return super()._reasons(view, moves) | parts

    def _about(self, rules: Rules) -> About:
        plain = joined(self.__doc__ or "", weight_words.in_words(self.parameters, rules))
        return About(self.name, plain, weight_words.in_numbers(self.parameters, rules))

    @property
    def _weights(self) -> dict[str, float]:
        return dict(self.parameters)

    @property
    def _parameter_names(self) -> list[str]:
        return list(features.__all__)

    def _facts(self) -> object:
        return "weights", sorted(self.parameters.items())

    def _content(self) -> str:
        return weights_file.weights_toml(self.name, self.parameters, self.__doc__ or "")


class WeightSetsBot(Bot):
    """Several sets of weights, each for some rules. A parameter replaces that weight in every set."""

    _suffix = ".toml"
    _scores = True

    def __init__(self, name: str, sets: Mapping[Rules, Mapping[str, float]], description: str = "") -> None:
        super().__init__(name, {})
        self._sets = {rules: read_weights(weights) for rules, weights in sets.items()}
        self.__doc__ = description

    def _choose(self, view: View) -> Move:
        return self._for_rules(view.rules).choose(view)

    def _with(self, parameters: Mapping[str, Any]) -> Self:
        twin = copy.copy(self)
        twin._changed = read_weights(self._changed | _given_weights(self, parameters))
        return twin

    def _for_rules(self, rules: Rules | Options) -> WeightsBot:
        nearest = nearest_rules(self._sets, rules)
        return WeightsBot(self.name, {**self._sets[nearest], **self.parameters}, self.__doc__ or "")

    def _entrant(self, rules: Rules) -> Entrant:
        return self._for_rules(rules)._entrant(rules)

    def _called(self, arguments: Sequence[Any], parameters: Mapping[str, Any]) -> Any:
        if parameters and isinstance(arguments[0], View):
            return self._for_rules(arguments[0].rules)._called(arguments, parameters)
        return super()._called(arguments, parameters)

    def _function_for(self, rules: Rules) -> FunctionType:
        return self._for_rules(rules)._as_function()

    def _about(self, rules: Rules) -> About:
        return self._for_rules(rules)._about(rules)

    def _details(self, rules: Rules) -> dict[str, Any]:
        return {"made_for": str(nearest_rules(self._sets, rules))}

    def _reasons(self, view: View, moves: Sequence[Move]) -> dict[str, list[float]]:
        return self._for_rules(view.rules)._reasons(view, moves)

    @property
    def _parameter_names(self) -> list[str]:
        return list(features.__all__)

    def _facts(self) -> object:
        sets = [(rules, sorted(weights.items())) for rules, weights in self._sets.items()]
        return "sets of weights", sets, sorted(self.parameters.items())

    def _tables(self) -> dict[str, Any]:
        """What `weights_bot` reads as this bot, without its parameters."""
        return tomllib.loads(weights_file.sets_toml(self._name, self._sets))

    def _content(self) -> str:
        sets = {rules: {**weights, **self.parameters} for rules, weights in self._sets.items()}
        return weights_file.sets_toml(self.name, sets, self.__doc__ or "")


def read_weights_bot(path: FilePath) -> Bot:
    content = read_toml(path)
    with mistakes_in(file_name(path)):
        return weights_bot(content, Path(path).stem)


def weights_bot(content: Mapping[str, Any], default_name: str) -> Bot:
    """The bot of a weights file's tables."""
    file = weights_file.read_content(content)
    if file.sets:
        return WeightSetsBot(file.name or default_name, file.sets, file.description)
    return WeightsBot(file.name or default_name, file.weights, file.description)


def _given_weights(bot: Bot, parameters: Mapping[str, Any]) -> dict[str, float]:
    with mistakes_in(f"bot {quoted(bot._name)}"):
        return read_weights(parameters)


@functools.lru_cache(maxsize=256)
def _weighted_sum(names: tuple[str, ...]) -> FunctionType:
    """A function that calls only these features, and has a parameter for the weight of each."""
    scope: dict[str, Any] = {"__name__": __name__} | {f"_{name}": getattr(features, name) for name in names}
    arguments = ", ".join(["view", "move", *(f"{name}=0.0" for name in names)])
    terms = " + ".join(f"{name} * _{name}(view, move)" for name in names) or "0.0"
    exec(compile(f"def weighted_sum({arguments}): return {terms}", "<bot>", "exec"), scope)
    function: FunctionType = scope["weighted_sum"]
    return function
