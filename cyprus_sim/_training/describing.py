"""A network's inputs for many moves, as rows of levels."""

import functools
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cyprus_sim._bots.function_entrant import FunctionEntrant
from cyprus_sim._bots.move_lists import MoveList, listed_move
from cyprus_sim._bots.network import inputs
from cyprus_sim._bots.network.network import ExtraInput
from cyprus_sim._engine.table import LAYOUT, Tables
from cyprus_sim._engine.view.view import view_from
from cyprus_sim._native.jit import inline
from cyprus_sim._native.lanes.kernels import Kernel
from cyprus_sim._native.perceptron import IN_A_WORD, TOP_LEVEL, in_words


def describe(
    extras: Sequence[ExtraInput], features: Sequence[FunctionEntrant], tables: Tables, moves: MoveList
) -> NDArray[np.uint8]:
    """(moves, inputs). `features` has the function of each extra input."""
    words = np.empty((len(moves.codes), inputs.COUNT // IN_A_WORD), np.int32)
    _kernel().run(tables, moves.codes, words, numbers=moves.numbers)
    columns = [words.view(np.uint8)]
    for extra, feature in zip(extras, features, strict=True):
        levels = extra.offset + extra.scale * feature.score_moves(tables, moves)
        columns.append(levels.clip(0, TOP_LEVEL).astype(np.uint8)[:, None])
    return np.hstack(columns)


@functools.cache
def _kernel() -> Kernel:
    return Kernel(inline(_describe), LAYOUT, (), is_listed=True)


def _describe(table: Any, codes: NDArray[np.int16], words: NDArray[np.int32]) -> None:
    row = in_words(inputs.inputs(view_from(table, table.turn), listed_move(table, codes)))
    for column, word in enumerate(row):
        words[table.place * len(row) + column] = word
