"""Gradient descent on trials, with JAX and optax. Nothing else in the package imports them.

The network learns by least squares that the gap between two scores is the gain that trying both moves showed.
"""

from collections.abc import Sequence
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np
import optax
from numpy.typing import NDArray

from cyprus_sim._base.counting import divide_up
from cyprus_sim._native.perceptron import TOP_LEVEL
from cyprus_sim._training.practice import Trials
from cyprus_sim._training.real_layers import PER_LEVEL, PER_OUTPUT, RealLayer

_MUON_STEP = 3.0  # makes its steps about as long as Adam's


def _methods(layers: Sequence[RealLayer]) -> list[RealLayer]:
    """Muon evens out the directions of a matrix's step, which helps with inputs as alike as ours."""
    return [*(RealLayer("muon", "adam") for _ in layers[:-1]), RealLayer("adam", "adam")]


def _as_matrices(layers: Any) -> Any:
    return jax.tree.map(lambda _: optax.contrib.MuonDimensionNumbers(), layers)


_MUON = optax.contrib.scale_by_muon(beta=0.9, weight_dimension_numbers=_as_matrices)
_OPTIMISER = optax.partition(
    {"muon": optax.chain(_MUON, optax.scale(_MUON_STEP)), "adam": optax.scale_by_adam()}, _methods
)


class Learner:
    def __init__(self, layers: Sequence[RealLayer], centres: NDArray[np.float32]) -> None:
        self._centres = centres
        self._state = list(layers), _OPTIMISER.init(list(layers))

    @property
    def layers(self) -> list[RealLayer]:
        return self._state[0]

    @property
    def arrays(self) -> list[NDArray[Any]]:
        """All that it has learnt, the optimiser's momentum included."""
        return [np.asarray(leaf) for leaf in jax.tree.leaves(self._state)]

    @arrays.setter
    def arrays(self, arrays: Sequence[NDArray[Any]]) -> None:
        self._state = jax.tree.unflatten(jax.tree.structure(self._state), arrays)

    def learn(self, trials: Trials, rate: float, at_once: int, random: np.random.Generator) -> None:
        """One pass over the trials, a step for every `at_once`. A few come twice, to fill the last step."""
        order = random.permutation(len(trials.gains))
        for rows in np.resize(order, (divide_up(len(order), at_once), at_once)):
            levels = np.concatenate([trials.best[rows], trials.rival[rows]])
            self._state = _step(self._state, levels, self._centres, trials.gains[rows], np.float32(rate))


def scores(layers: Sequence[RealLayer], levels: Any, centres: Any) -> Any:
    """What `perceptron.forward` gives for each row of `levels`, but for its rounding."""
    values = (levels - centres) * PER_LEVEL
    for layer in layers[:-1]:
        values = jnp.clip(values @ layer.weights + layer.biases, 0, TOP_LEVEL * PER_LEVEL)
    return (values @ layers[-1].weights + layers[-1].biases)[:, 0] * PER_OUTPUT


def _loss(layers: Sequence[RealLayer], levels: Any, centres: Any, gains: Any) -> Any:
    best, rival = jnp.split(scores(layers, levels, centres), 2)
    return jnp.mean((rival - best - gains) ** 2)


@jax.jit
def _step(state: Any, levels: Any, centres: Any, gains: Any, rate: Any) -> Any:
    layers, momentum = state
    slopes = jax.grad(_loss)(layers, levels, centres, gains)
    steps, momentum = _OPTIMISER.update(slopes, momentum, layers)
    return jax.tree.map(lambda value, step: value - rate * step, layers, steps), momentum
