"""A multilayer perceptron in whole numbers, so that every processor gives the same digits.

Inputs and hidden units are levels from 0 to 127, and weights are bytes, as in Stockfish's NNUE. A unit sums
its weighted inputs exactly, and multiplies the sum by one 32-bit float. `lanes/perceptron.py` does the same.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numba.extending import overload
from numpy.typing import NDArray

from cyprus_sim._base.counting import divide_up
from cyprus_sim._native.jit import has_compiled_form, inline

TOP_LEVEL = 127  # two products of a level and a weight then fit in 16 bits
MOST_UNITS = 512  # in a layer, and inputs to the first
MOST_BIAS = 2**30  # which leaves room in 32 bits for the rest of a sum
IN_A_WORD = 4  # levels, or weights
BLOCK = 16  # a hidden layer is padded to a multiple of so many units


class Layer(NamedTuple):
    weights: NDArray[np.int8]  # (inputs, units)
    biases: NDArray[np.int32]  # (units,)
    scales: NDArray[np.float32]  # (units,)


def pack(layers: Sequence[Layer]) -> NDArray[np.int32]:
    """The words that `forward` reads. The last layer has one unit.

    Each layer is its count of units, then the biases, the scales, and for each four inputs a word of weights
    for each unit.
    """
    words = []
    inputs = IN_A_WORD * divide_up(len(layers[0].weights), IN_A_WORD)
    for layer in layers:
        units = 1 if layer is layers[-1] else BLOCK * divide_up(len(layer.biases), BLOCK)
        spare = units - len(layer.biases)
        weights = np.pad(layer.weights, [(0, inputs - len(layer.weights)), (0, spare)])
        in_fours = weights.reshape(-1, IN_A_WORD, units).transpose(0, 2, 1)
        words += [
            np.array([units], np.int32),
            np.pad(layer.biases, (0, spare)),
            np.pad(layer.scales, (0, spare)).view(np.int32),
            in_fours.ravel().view(np.int32),
        ]
        inputs = units
    return np.concatenate(words)


@inline
def level(value: float) -> int:
    """The whole part of a number, held to the range of levels. NaN gives 0."""
    return int(min(value, TOP_LEVEL)) if value > 0 else 0


@has_compiled_form
def in_words(inputs: tuple[int, ...]) -> tuple[int, ...]:
    """Some whole numbers as levels, four to a word, the first in its lowest byte. Not under Numba."""
    levels = bytes(map(level, inputs))
    starts = range(0, len(levels), IN_A_WORD)
    return tuple(int.from_bytes(levels[start : start + IN_A_WORD], "little") for start in starts)


@has_compiled_form
def forward(inputs: tuple[int, ...], words: NDArray[np.int32]) -> float:
    """The output for some whole numbers, each of which is first held to the range of levels."""
    levels = np.zeros(IN_A_WORD * ((len(inputs) + IN_A_WORD - 1) // IN_A_WORD), np.int32)
    levels[: len(inputs)] = np.array(inputs).clip(0, TOP_LEVEL)
    while True:
        units = words[0]
        quads = len(levels) // IN_A_WORD
        biases = words[1 : 1 + units]
        scales = words[1 + units : 1 + 2 * units].view(np.float32)
        end = 1 + (2 + quads) * units
        weights = words[1 + 2 * units : end].view(np.int8).reshape(quads, units, IN_A_WORD)
        products = weights * levels.reshape(quads, 1, IN_A_WORD)
        values = (biases + products.sum(axis=0).sum(axis=1)).astype(np.float32) * scales
        if units == 1:
            return float(values[0])
        levels = values.clip(0, TOP_LEVEL).astype(np.int32)
        words = words[end:]


@overload(forward, strict=False)  # type: ignore[untyped-decorator]
def _forward_under_numba(inputs: Any, words: Any) -> Any:
    return forward
