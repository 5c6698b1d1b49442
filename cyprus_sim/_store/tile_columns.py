"""Tiles as columns of text, in the notation that `Game` reads."""

from typing import Any

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from cyprus_sim._engine.masks import TILES, without_top_bit
from cyprus_sim._native.jit import kernel
from cyprus_sim._native.machine import ix, top_bit

_WORDS = [str(tile) for tile in TILES]


def tile_column(places: NDArray[np.int8]) -> Any:
    """A category for each tile, given by its place in `TILES`."""
    return pa.DictionaryArray.from_arrays(places, _WORDS)


def tiles_column(masks: NDArray[np.int64]) -> Any:
    """Each set of tiles as text such as "9-9 3-5 0-1", heaviest first."""
    import pyarrow.compute as pc  # here, as a run that keeps no hands starts sooner without it

    starts = np.concatenate([[0], np.cumsum(np.bitwise_count(masks), dtype=np.int32)], dtype=np.int32)
    places = np.empty(starts[-1], np.int8)
    _list_places(np.ascontiguousarray(masks), places)
    return pc.binary_join(pa.ListArray.from_arrays(starts, pa.array(_WORDS).take(places)), " ")


@kernel
def _list_places(masks: Any, places: Any) -> None:
    listed = 0
    for row in range(len(masks)):
        tiles = masks[row]
        while tiles:
            places[ix(listed)] = top_bit(tiles)
            tiles, listed = without_top_bit(tiles), listed + 1
