"""Tiles and plays as columns of text, in the notation that `Game` reads."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from cyprus_sim._engine.masks import TILES
from cyprus_sim._store import text_kernels

_TILE_WORDS = [str(tile) for tile in TILES]
_TILE_LETTERS = np.array([list(f"{word} ".encode()) for word in _TILE_WORDS], np.uint8)
_COMMA = ", "


def tile_column(places: NDArray[np.int8]) -> Any:
    """A category for each tile, given by its place in `TILES`."""
    return pa.DictionaryArray.from_arrays(places, _TILE_WORDS)


def tiles_column(masks: NDArray[np.int64]) -> Any:
    """Each set of tiles as text such as "9-9 3-5 0-1", heaviest first."""
    lengths = np.bitwise_count(masks).astype(np.int32) * _TILE_LETTERS.shape[1] - (masks != 0)
    starts, letters = _room_for(lengths)
    text_kernels.write_tiles(np.ascontiguousarray(masks), _TILE_LETTERS, starts, letters)
    return _as_column(starts, letters)


def openings_column(
    words: Sequence[str], lists: NDArray[Any], rows: NDArray[Any], counts: NDArray[Any]
) -> Any:
    """For each of `rows`, the first `counts` words of that row of `lists`, joined by commas.

    Each list is spelt once, and a row's text is copied from its start.
    """
    spelt = np.array([f"{word}{_COMMA}".encode() for word in words])
    sizes = np.strings.str_len(spelt)
    ends = np.cumsum(sizes[lists], axis=1)
    whole = np.empty((len(lists), ends.max(initial=0)), np.uint8)
    text_kernels.write_lists(lists, spelt.view(np.uint8).reshape(len(words), -1), sizes, whole)
    starts, letters = _room_for(np.where(counts > 0, ends[rows, counts - 1] - len(_COMMA), 0))
    text_kernels.copy_starts(whole, rows, starts, letters)
    return _as_column(starts, letters)


def _room_for(lengths: NDArray[Any]) -> tuple[NDArray[np.int32], NDArray[np.uint8]]:
    """Where each text starts, and then where the last one ends; and their letters, with one to spare."""
    starts = np.zeros(len(lengths) + 1, np.int32)
    np.cumsum(lengths, out=starts[1:])
    return starts, np.empty(starts[-1] + 1, np.uint8)


def _as_column(starts: NDArray[np.int32], letters: NDArray[np.uint8]) -> Any:
    return pa.StringArray.from_buffers(len(starts) - 1, pa.py_buffer(starts), pa.py_buffer(letters))
