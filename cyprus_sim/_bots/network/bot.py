"""`NetworkBot`: it plays the move that a network scores highest."""

import copy
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from types import FunctionType
from typing import Any, Self

from cyprus_sim import features
from cyprus_sim._base import limits
from cyprus_sim._base.errors import InputError, mistakes_in
from cyprus_sim._base.files import FilePath, file_name, read_bytes
from cyprus_sim._base.words import listed, quoted
from cyprus_sim._bots.about import About, joined
from cyprus_sim._bots.contract import PYTHON, Bot
from cyprus_sim._bots.function_bot import FunctionBot
from cyprus_sim._bots.function_entrant import FunctionEntrant
from cyprus_sim._bots.nearest_rules import nearest_rules
from cyprus_sim._bots.network.file import NetworkFile, network_bytes, read_network_bytes
from cyprus_sim._bots.network.network import Network, with_words
from cyprus_sim._engine.view.rule_options import Options
from cyprus_sim._engine.view.view import View
from cyprus_sim._game.rules import Rules
from cyprus_sim._game.tiles import Move

NETWORK = ".npz"

_LEARNT = "It rates each move by what it learnt in practice, and follows no written rule."


def _not_given(view: View, move: Move) -> float:
    raise NotImplementedError


_NOT_GIVEN = FunctionBot(_not_given, "not given")


class NetworkEntrant(FunctionEntrant):
    """Its scores are on the scale of wins, so the gap between two of them means something."""


class NetworkBot(Bot):
    """Of several networks, the one trained for the nearest rules plays.

    A file holds no code, so each feature of a user's own that a network reads is a parameter of the bot.
    """

    _scores = True

    def __init__(self, name: str, networks: Mapping[Rules, Network], description: str = "") -> None:
        read = [extra.name for network in networks.values() for extra in network.extra_inputs]
        super().__init__(name, {name: _NOT_GIVEN for name in read if name not in features.__all__})
        self._networks = dict(networks)
        self.__doc__ = description

    @property
    def _suffix(self) -> str:  # type: ignore[override]
        return PYTHON if self.parameters else NETWORK

    @property
    def _network(self) -> Network:
        """That of a bot which `_for_rules` has given."""
        (network,) = set(self._networks.values())
        return network

    def _for_rules(self, rules: Rules | Options) -> Self:
        nearest = self._networks[nearest_rules(self._networks, rules)]
        twin = copy.copy(self)
        twin._networks = {meant: network for meant, network in self._networks.items() if network is nearest}
        return twin

    def _choose(self, view: View) -> Move:
        return self._for_rules(view.rules)._plain().choose(view)

    def _reasons(self, view: View, moves: Sequence[Move]) -> dict[str, list[float]]:
        return {"score": self._for_rules(view.rules)._plain().scores(view, moves)}

    def _entrant(self, rules: Rules) -> NetworkEntrant:
        return self._for_rules(rules)._plain().compiled(rules)

    def _plain(self) -> NetworkEntrant:
        homes = (feature._home for feature in self.parameters.values())
        words = {"words": self._network.words}
        return NetworkEntrant(self.name, self._scorer_of_words(), True, words, next(homes, None))

    def _scorer_of_words(self) -> FunctionType:
        return self._network.scorer([self._feature(extra.name) for extra in self._network.extra_inputs])

    def _function_for(self, rules: Rules) -> Any:
        playing = self._for_rules(rules)
        return with_words(playing._scorer_of_words(), playing._network.words)

    def _own_weights(self) -> dict[str, Any]:
        return {
            f"{part}_{depth}": values.copy()
            for depth, layer in enumerate(self._network.layers)
            for part, values in layer._asdict().items()
        }

    def _details(self, rules: Rules) -> dict[str, Any]:
        network = self._for_rules(rules)._network
        return {
            "made_for": str(nearest_rules(self._networks, rules)),
            "layers": [len(network.layers[0].weights), *network.hidden, 1],
            "features": [extra.name for extra in network.extra_inputs],
        }

    def _about(self, rules: Rules) -> About:
        details = self._details(rules)
        inputs, *hidden, _ = details["layers"]
        weights = sum(layer.weights.size for layer in self._for_rules(rules)._network.layers)
        read = f" (with {listed(details['features'], 'and')})" if details["features"] else ""
        layers = f"hidden layers of {listed(hidden, 'and')} units" if hidden else "no hidden layer"
        size = f"The network that plays here has {inputs} inputs{read}, {layers}, and {weights:,} weights."
        trained = f"The nearest rules that it was trained for are {details['made_for']}."
        return About(self.name, joined(self.__doc__ or "", _LEARNT), joined(size, trained))

    def _feature(self, name: str) -> Callable[..., Any]:
        if name in features.__all__:
            named: FunctionType = getattr(features, name)
            return named
        given: Bot = self.parameters[name]
        if given._code is _not_given:
            raise InputError(
                f"bot {quoted(self._name)} reads the feature {name}, and a network's file holds no code: "
                f"name the bot.py beside it, or give the feature, as in bot.npz({name}=file.py:{name})"
            )
        if (function := given._scorer()) is None:
            raise InputError(f"the feature {name} must be a function f(view, move), not {quoted(given.name)}")
        return function

    def _facts(self) -> object:
        return "networks", [(rules, network.checksum) for rules, network in self._networks.items()]

    def _content(self) -> bytes:
        return network_bytes(NetworkFile(self._name, self.__doc__ or "", self._networks))


def read_network_bot(path: FilePath) -> NetworkBot:
    content = read_bytes(path, limits.NETWORK_BYTES)
    with mistakes_in(file_name(path)):
        return network_bot(content, Path(path).stem)


def network_bot(content: bytes, default_name: str = "network") -> NetworkBot:
    """The bot of a network file's bytes."""
    file = read_network_bytes(content)
    return NetworkBot(file.name or default_name, file.networks, file.description)
