"""A network's inputs for many moves, as rows of levels."""

import functools
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cyprus_sim._bots.move_lists import MoveList
from cyprus_sim._bots.network import inputs
from cyprus_sim._engine.masks import decode
from cyprus_sim._engine.table import LAYOUT, Tables
from cyprus_sim._engine.view.view import view_from
from cyprus_sim._native.jit import inline
from cyprus_sim._native.lanes.kernels import Kernel
from cyprus_sim._native.perceptron import IN_A_WORD, in_words


def usual_inputs(tables: Tables, moves: MoveList) -> NDArray[np.uint8]:
    """(moves, inputs)."""
    words = np.empty((len(moves.codes), inputs.COUNT // IN_A_WORD), np.int32)
    _kernel().run(tables, moves.codes, words, numbers=moves.numbers)
    return words.view(np.uint8)


@functools.cache
def _kernel() -> Kernel:
    return Kernel(inline(_describe), LAYOUT, (), is_listed=True)


def _describe(table: Any, codes: NDArray[np.int16], words: NDArray[np.int32]) -> None:
    row = in_words(inputs.inputs(view_from(table, table.turn), decode(codes[table.place] & 1023)))
    for column, word in enumerate(row):
        words[table.place * len(row) + column] = word
