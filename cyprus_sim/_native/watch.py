"""Noticing that a function may now behave differently, without reading its code again."""

import operator
from collections.abc import Iterable
from types import FunctionType
from typing import Any

import numpy as np

from cyprus_sim._native.arrays import Array, checksum
from cyprus_sim._native.outline import Outline, attributes_read, cells_read, globals_read


class Watch:
    """Looks at the places that an outline read, and at further arrays."""

    def __init__(self, outline: Outline, arrays: Iterable[Array] = ()) -> None:
        self.fingerprint = outline.fingerprint
        self.is_complete = outline.is_complete  # or else some changes go unseen
        self._holders = [each for each in outline.changeable if not isinstance(each, np.ndarray)]
        self._arrays = [*arrays, *(each for each in outline.changeable if isinstance(each, np.ndarray))]
        self._held = self._held_now()
        self._marks = self._marks_now()

    def sees_change(self) -> bool:
        """Since it was made. A name that is bound to another object counts, even if that is equal."""
        held = self._held_now()
        are_same = len(held) == len(self._held) and all(map(operator.is_, held, self._held))
        return not are_same or self._marks_now() != self._marks

    def _held_now(self) -> list[object]:
        return [value for holder in self._holders for value in (holder, *_held_by(holder))]

    def _marks_now(self) -> list[object]:
        return [(array.dtype, array.shape, checksum(array)) for array in self._arrays]


def _held_by(holder: Any) -> Iterable[object]:
    if isinstance(holder, FunctionType):
        own = holder.__code__, holder.__defaults__, holder.__kwdefaults__
        return *own, *globals_read(holder).values(), *cells_read(holder)
    if isinstance(holder, tuple):
        return attributes_read(*holder).values()
    if isinstance(holder, dict):
        return *holder, *holder.values()
    return list(holder)
