"""A network's layers as real numbers, which can learn, and their rounding to the whole numbers that play."""

import itertools
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from cyprus_sim._bots.network import inputs
from cyprus_sim._bots.network.network import Network
from cyprus_sim._native.perceptron import MOST_BIAS, TOP_LEVEL, Layer

PER_LEVEL = 1 / 32  # what a level of an input or a hidden unit is, as a real number
PER_OUTPUT = 0.03  # the score for an output of 1: a usual gap between two moves, in wins

_USUAL_LEVEL = 30
_QUIET_START = 0.1  # so that at first all moves seem about as good, and all are tried
_LEAST_STEP = 1e-7  # between two weights, also in a unit that has none


class RealLayer(NamedTuple):
    """The first layer reads each input's distance from its centre, which makes learning quicker."""

    weights: Any  # (inputs, units)
    biases: Any  # (units,)


def fresh_network(hidden: Sequence[int], seed: int) -> Network:
    """One with random weights. `hidden` has the number of units in each hidden layer."""
    random = np.random.default_rng(seed)
    layers = []
    for shape in itertools.pairwise([inputs.COUNT, *hidden, 1]):
        weights = random.normal(0, np.sqrt(2 / shape[0]), shape)
        layers.append(RealLayer(weights, np.zeros(shape[1])))
    layers[-1].weights[:] *= _QUIET_START
    return Network(rounded(layers, np.full(len(layers[0].weights), _USUAL_LEVEL, np.float32)))


def rounded(layers: Sequence[RealLayer], centres: NDArray[np.float32]) -> tuple[Layer, ...]:
    """Each unit has a scale of its own, so that its largest weight is the largest that a byte holds."""
    whole = []
    for depth, layer in enumerate(layers):
        is_last = depth == len(layers) - 1
        per_value = PER_OUTPUT if is_last else 1 / PER_LEVEL
        weights = np.asarray(layer.weights, np.float64) * PER_LEVEL * per_value
        biases = np.asarray(layer.biases, np.float64) * per_value + _rounding(is_last)
        steps = np.maximum(np.abs(weights).max(axis=0) / TOP_LEVEL, _LEAST_STEP)
        in_steps = np.rint(weights / steps)
        biases = biases / steps - (centres @ in_steps if depth == 0 else 0)
        biases = np.rint(biases).clip(-MOST_BIAS, MOST_BIAS)
        whole.append(Layer(in_steps.astype(np.int8), biases.astype(np.int32), steps.astype(np.float32)))
    return tuple(whole)


def unrounded(layers: Sequence[Layer], centres: NDArray[np.float32]) -> list[RealLayer]:
    """The inverse of `rounded`."""
    real = []
    for depth, layer in enumerate(layers):
        is_last = depth == len(layers) - 1
        per_value = PER_OUTPUT if is_last else 1 / PER_LEVEL
        weights = layer.weights.astype(np.float64) * layer.scales
        biases = layer.biases * layer.scales.astype(np.float64) + (centres @ weights if depth == 0 else 0)
        weights = weights / (PER_LEVEL * per_value)
        biases = (biases - _rounding(is_last)) / per_value
        real.append(RealLayer(weights.astype(np.float32), biases.astype(np.float32)))
    return real


def _rounding(is_last: bool) -> float:
    """A hidden unit drops the fraction of its level, so half a level more makes it round."""
    return 0.0 if is_last else 0.5
