"""The network that a training begins with, and the features that it reads."""

import keyword
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cyprus_sim import features as named_features
from cyprus_sim._base.errors import InputError
from cyprus_sim._base.words import quoted, slug, unknown, whole_number
from cyprus_sim._bots import finding
from cyprus_sim._bots.contract import Bot
from cyprus_sim._bots.finding import BotLike
from cyprus_sim._bots.function_bot import FunctionBot
from cyprus_sim._bots.function_entrant import FunctionEntrant
from cyprus_sim._bots.move_lists import MoveList
from cyprus_sim._bots.network.bot import NetworkBot
from cyprus_sim._bots.network.network import MOST_EXTRA_INPUTS, MOST_HIDDEN_LAYERS, ExtraInput, Network
from cyprus_sim._engine.table import EVERYTHING, Tables
from cyprus_sim._game.rules import Rules
from cyprus_sim._native.perceptron import MOST_UNITS, TOP_LEVEL
from cyprus_sim._stats.objective import WINS
from cyprus_sim._training.course import FIRST_DEAL, MOST_GAMES
from cyprus_sim._training.practice import Lesson, Practice
from cyprus_sim._training.real_layers import fresh_network

USUAL_HIDDEN = (64, 32)

_OUTLYING = 0.1  # the percent of a feature's values, at either end, that may lie beyond the levels


def read_start(start: BotLike | None, rules: Rules) -> NetworkBot | None:
    if start is None:
        return None
    found = finding.bot(start)
    if not isinstance(found, NetworkBot):
        raise InputError(
            f"the start must be a network, and {quoted(found.name)} is none: name expert, or a bot.npz"
        )
    return found._for_rules(rules)


def read_hidden(hidden: Iterable[int | str] | int | str | None, start: NetworkBot | None) -> tuple[int, ...]:
    if hidden is None:
        return start._network.hidden if start else USUAL_HIDDEN
    if start:
        raise InputError("the start has its own hidden layers: give either start or hidden, not both")
    given = hidden.split(",") if isinstance(hidden, str) else hidden
    sizes = list(given) if isinstance(given, Iterable) else [given]
    if not 1 <= len(sizes) <= MOST_HIDDEN_LAYERS:
        raise InputError(
            f"a network has 1 to {MOST_HIDDEN_LAYERS} hidden layers, as in 64,32, not {len(sizes)}"
        )
    return tuple(whole_number("the units of a hidden layer", size, 1, MOST_UNITS) for size in sizes)


def read_features(given: Sequence[BotLike], start: NetworkBot | None) -> list[Bot]:
    """Each is a bot that scores moves, under the name of its input."""
    features = [_read_feature(feature) for feature in given]
    names = [extra.name for extra in start._network.extra_inputs] if start else []
    for feature in features:
        if feature.name in names:
            raise InputError(f"the network would read two features named {feature.name}; rename one")
        names.append(feature.name)
    if len(names) > MOST_EXTRA_INPUTS:
        raise InputError(
            f"a network reads at most {MOST_EXTRA_INPUTS} features, not {len(names)}: leave some out"
        )
    return features


def _read_feature(given: BotLike) -> Bot:
    by_slug = {slug(name): name for name in named_features.__all__}
    if isinstance(given, str) and "." not in given and ":" not in given:
        if slug(given) not in by_slug:
            raise unknown("feature", given, named_features.__all__, "name it as file.py:name")
        given = getattr(named_features, by_slug[slug(given)])
    feature = finding.bot(given)
    if feature._scorer() is None:
        raise InputError(
            f"a feature is a function f(view, move) that gives a number, not {quoted(feature.name)}"
        )
    name = slug(feature._name).replace("-", "_")
    is_named = feature._code is getattr(named_features, name, None)
    if not name.isidentifier() or keyword.iskeyword(name) or (name in by_slug.values() and not is_named):
        raise InputError(
            f"a feature cannot be named {quoted(name)}: write it with def, under a name of its own"
        )
    return feature._renamed(name)


def feature_entrant(feature: Bot, rules: Rules) -> FunctionEntrant:
    entrant = feature._entrant(rules)
    assert isinstance(entrant, FunctionEntrant)
    if not entrant.scores_in_lanes:
        cause = entrant.not_in_lanes or "it cannot be compiled"
        raise InputError(
            f"the feature {feature.name} is too slow to train with ({cause}); "
            "docs/reference/compiling.md lists what runs in lanes, and cyprus check tries it"
        )
    return entrant


def feature_entrants(bot: NetworkBot, rules: Rules) -> list[FunctionEntrant]:
    """That of each extra input."""
    names = [extra.name for extra in bot._network.extra_inputs]
    return [feature_entrant(FunctionBot(bot._feature(name), name), rules) for name in names]


def first_bot(
    start: NetworkBot | None, hidden: Sequence[int], features: Sequence[Bot], rules: Rules, seed: int
) -> NetworkBot:
    """The start, or a random network. It reads the features too, but as yet gives them no weight."""
    bot = start or NetworkBot("untrained", {rules: fresh_network(hidden, seed)})
    if not features:
        return bot
    network = bot._network
    first, *later = network.layers
    weights = np.pad(first.weights, [(0, len(features)), (0, 0)])
    extras = network.extra_inputs + _scaled(features, bot, rules, seed)
    wider = Network((first._replace(weights=weights), *later), extras)
    own = {feature.name: feature for feature in features if feature.name not in named_features.__all__}
    return with_network(bot, wider, rules, bot._name, bot.__doc__ or "", own)


def with_network(
    bot: NetworkBot, network: Network, rules: Rules, name: str, description: str, features: Any = ()
) -> NetworkBot:
    """A bot that plays by `network`, and has the features of `bot` and any further ones."""
    return NetworkBot(name, {rules: network}, description)(**bot.parameters, **dict(features))._renamed(name)


def _scaled(features: Sequence[Bot], bot: NetworkBot, rules: Rules, seed: int) -> tuple[ExtraInput, ...]:
    """Each feature's levels span the values that it takes in a batch of hands."""
    entrants = [feature_entrant(feature, rules) for feature in features]

    def measure(tables: Tables, moves: MoveList) -> NDArray[np.float64]:
        return np.column_stack([entrant.score_moves(tables, moves) for entrant in entrants])

    player = bot._entrant(rules)
    player.extras = EVERYTHING  # whatever the features read
    trials = Practice(Lesson(rules, False, WINS, MOST_GAMES), player, None, measure, seed, FIRST_DEAL).play()
    columns = np.concatenate([trials.best, trials.rival]).T
    return tuple(_spanning(feature.name, values) for feature, values in zip(features, columns, strict=True))


def _spanning(name: str, values: NDArray[Any]) -> ExtraInput:
    finite = values[np.isfinite(values)]
    low, high = np.percentile(finite, [_OUTLYING, 100 - _OUTLYING]) if len(finite) else (0, 0)
    if low == high and len(finite):
        low, high = finite.min(), finite.max()
    scale = float(TOP_LEVEL / (high - low)) if high > low else 1.0  # it may yet vary, as with a match's score
    return ExtraInput(name, 0.5 - scale * float(low), scale)
