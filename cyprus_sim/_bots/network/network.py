"""`Network`: the layers of a trained bot, and the function by which it scores a move."""

import hashlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from types import FunctionType
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from cyprus_sim._bots.network.inputs import inputs
from cyprus_sim._engine.view.view import View
from cyprus_sim._game.tiles import Move
from cyprus_sim._native.perceptron import Layer, forward, level, pack

MOST_HIDDEN_LAYERS = 4
MOST_EXTRA_INPUTS = 64


class ExtraInput(NamedTuple):
    """A feature that a network reads after the usual inputs, as the level `offset + scale * value`."""

    name: str
    offset: float
    scale: float


@dataclass(frozen=True, eq=False)
class Network:
    """It scores a move by what it expects the move to bring, plus some constant of the position."""

    layers: tuple[Layer, ...]
    extra_inputs: tuple[ExtraInput, ...] = ()

    @cached_property
    def words(self) -> NDArray[np.int32]:
        return pack(self.layers)

    @property
    def hidden(self) -> tuple[int, ...]:
        """How many units each hidden layer has."""
        return tuple(len(layer.biases) for layer in self.layers[:-1])

    @property
    def checksum(self) -> str:
        """Of all that its scores depend on."""
        return hashlib.sha256(self.words.tobytes() + repr(self.extra_inputs).encode()).hexdigest()

    def scorer(self, features: Sequence[Callable[..., Any]]) -> FunctionType:
        """A function of `(view, move, words)`, given that of each extra input."""
        if not self.extra_inputs:
            return score  # type: ignore[return-value]
        scope: dict[str, Any] = {"__name__": __name__, "forward": forward, "inputs": inputs, "level": level}
        levels = ""
        for place, extra in enumerate(self.extra_inputs):
            scope[f"feature_{place}"] = features[place]
            levels += f"level({extra.offset!r} + {extra.scale!r} * feature_{place}(view, move)), "
        text = f"def score(view, move, words): return forward(inputs(view, move) + ({levels}), words)"
        exec(compile(text, "<bot>", "exec"), scope)
        function: FunctionType = scope["score"]
        return function


def score(view: View, move: Move, words: NDArray[np.int32]) -> float:
    return forward(inputs(view, move), words)


def with_words(scorer: FunctionType, words: NDArray[np.int32]) -> Any:
    """A function of `(view, move)`, for another bot to call. The words are a constant of its code."""

    def score_move(view: View, move: Move) -> float:
        return float(scorer(view, move, words))

    return score_move
