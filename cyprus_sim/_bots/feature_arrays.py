"""Named features of many moves, compiled from the functions that other bots use."""

import functools
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cyprus_sim import features
from cyprus_sim._base.words import one_of
from cyprus_sim._engine.masks import decode
from cyprus_sim._engine.table import LAYOUT, Numbers, Tables
from cyprus_sim._engine.view.view import view_from
from cyprus_sim._native.jit import inline
from cyprus_sim._native.lanes.kernels import Kernel
from cyprus_sim._native.outline import outline

_MOST_AT_ONCE = 2**20  # moves


def measure(tables: Tables, numbers: Numbers, codes: Any, names: tuple[str, ...] = ()) -> NDArray[np.float64]:
    """(moves, names): those features of the move `codes[i]` at the table `numbers[i]`. By default, all."""
    kernel, count = _compiled(names)
    numbers, codes = np.ascontiguousarray(numbers, np.uint32), np.ascontiguousarray(codes, np.int16)
    values = np.empty((len(numbers), count))
    for start in range(0, len(numbers), _MOST_AT_ONCE):
        part = slice(start, start + _MOST_AT_ONCE)
        kernel.run(tables, codes[part], values[part], numbers=numbers[part])
    return values


@inline
def _measure_move(table: Any, functions: Any, codes: NDArray[np.int16], values: NDArray[np.float64]) -> None:
    view, move = view_from(table, table.turn), decode(codes[table.place])
    for column, function in enumerate(functions):
        values[table.place * len(functions) + column] = function(view, move)


@functools.lru_cache(maxsize=256)
def _compiled(typed: tuple[str, ...]) -> tuple[Kernel, int]:
    names = [one_of("feature", name, features.__all__) for name in typed] or features.__all__
    functions = tuple(getattr(features, name) for name in names)
    return Kernel(_measure_move, LAYOUT, (), True, [functions], outline(functions).fingerprint), len(names)
