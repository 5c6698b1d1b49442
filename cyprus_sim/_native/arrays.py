"""Users' arrays and machine code. Numba copies a small array into the code, and points at any other."""

import functools
import operator
import weakref
import zlib
from collections.abc import Iterable, Iterator
from types import SimpleNamespace
from typing import Any, TypeAlias

import numpy as np

Array: TypeAlias = np.ndarray[Any, Any]

_MOST_COPIED_BYTES = 10**6  # Numba's own limit
_PIECE_ITEMS = 2**16

# Large copies, by their `id`s. Once its run has ended, one lives only while machine code points at it.
_in_a_run: weakref.WeakValueDictionary[int, Array] = weakref.WeakValueDictionary()
_left_over: weakref.WeakValueDictionary[int, Array] = weakref.WeakValueDictionary()


def pieces_of(array: Array) -> Iterator[bytes]:
    """The bytes of `array.tobytes()`, a few at a time."""
    if array.size <= _PIECE_ITEMS:
        yield array.tobytes()
        return
    for piece in np.nditer(array, ["external_loop", "buffered"], order="C", buffersize=_PIECE_ITEMS):
        yield piece.tobytes()  # type: ignore[attr-defined]


def checksum(array: Array) -> int:
    """Quick, to notice a change."""
    return functools.reduce(lambda so_far, piece: zlib.crc32(piece, so_far), pieces_of(array), 0)


def copy_for_run(array: Array) -> Array:
    """An equal copy that is left over serves again, so that no large array is held twice."""
    if not is_pointed_at(array):
        return array.copy(order="K")
    for key, old in list(_left_over.items()):
        is_alike = (old.dtype, old.shape, old.strides) == (array.dtype, array.shape, array.strides)
        is_equal = is_alike and all(map(operator.eq, pieces_of(old), pieces_of(array)))
        if is_equal and _left_over.pop(key, None) is old:
            return _in_a_run.setdefault(key, old)
    twin = array.copy(order="K")
    return _in_a_run.setdefault(id(twin), twin)


def end_of_run(copies: Iterable[Array]) -> None:
    for array in copies:
        if _in_a_run.pop(id(array), None) is array:
            _left_over[id(array)] = array


def is_plain(array: Array) -> bool:
    """Compiled code would drop a mask, and multiply matrices item by item."""
    return not (isinstance(array, np.matrix) or hasattr(array, "mask") or array.dtype.hasobject)


def is_pointed_at(array: Array) -> bool:
    return array.nbytes > _MOST_COPIED_BYTES


def kept_copy(array: Array) -> Array:
    """One that only the package has, and that lies in one piece."""
    if array.flags.c_contiguous or array.flags.f_contiguous:
        return array if _in_a_run.get(id(array)) is array else np.array(array, order="K")
    return np.array(array, order="C")


def borrowed(array: Array) -> Array:
    """The same memory, without keeping it alive: Numba never forgets what it has compiled."""
    return np.asarray(SimpleNamespace(__array_interface__=array.__array_interface__))
