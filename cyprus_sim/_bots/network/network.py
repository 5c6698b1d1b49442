"""`Network`: the layers of a trained bot, and the function by which it scores a move."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cyprus_sim._bots.network.inputs import inputs
from cyprus_sim._engine.view.view import View
from cyprus_sim._game.tiles import Move
from cyprus_sim._native.perceptron import Layer, forward, pack


class ExtraInput(NamedTuple):
    """A feature that a network reads after the usual inputs, as the level `offset + scale * value`."""

    name: str
    offset: float
    scale: float


@dataclass(frozen=True, eq=False)
class Network:
    layers: tuple[Layer, ...]
    extra_inputs: tuple[ExtraInput, ...] = ()

    @cached_property
    def words(self) -> NDArray[np.int32]:
        return pack(self.layers)

    @property
    def hidden(self) -> tuple[int, ...]:
        """How many units each hidden layer has."""
        return tuple(len(layer.biases) for layer in self.layers[:-1])


def score(view: View, move: Move, words: NDArray[np.int32]) -> float:
    return forward(inputs(view, move), words)
