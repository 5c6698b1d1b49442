"""Indexing tuples, arrays and lists in memory."""

import functools
import operator
from dataclasses import dataclass
from typing import Any

import numpy as np

from cyprus_sim._native.arrays import is_plain
from cyprus_sim._native.lanes import arithmetic as arith
from cyprus_sim._native.lanes.branches import as_text, blend
from cyprus_sim._native.lanes.listing import operand, write
from cyprus_sim._native.lanes.lookups import look_up
from cyprus_sim._native.lanes.memory import Cells, limits_of
from cyprus_sim._native.lanes.records import Items
from cyprus_sim._native.lanes.values import (
    NotInLanesError,
    Reference,
    Scalar,
    Struct,
    Text,
    Value,
    describe,
    is_constant,
    is_scalar,
    kind_of,
    varies,
    widest_kind,
)

_MOST_ARRAY_BYTES = 2**20  # it is copied into the machine code
_MOST_BLENDED = 64
_USUAL_DTYPES = ("int64", "int32", "float64", "bool")  # others have an arithmetic of their own


class Row:
    """As a `Struct` of an array and an index: that row of the array."""


@dataclass(frozen=True)
class ParameterArray(Reference):
    """An array whose values are not known until the code runs."""

    cells: Cells
    shape: tuple[int, ...]

    def __len__(self) -> int:
        return self.shape[0]

    def reshape(self, *shape: int) -> "ParameterArray":
        return ParameterArray(self.cells, shape)


def array_at(address: Scalar, like: np.ndarray[Any, Any], shape: tuple[int, ...]) -> ParameterArray:
    """The form in lanes of `array_parameters.array_at`."""
    if varies(address):
        first = write(f"extractelement {address.type} {address.name}, i32 0")
    else:
        first = operand(address, float, 64, False)
    whole = write(f"fptoui double {first} to i64")
    pointer = write(f"inttoptr i64 {whole} to ptr")
    return ParameterArray(Cells(pointer, like.dtype, *limits_of(like.dtype), None), shape)


def is_sequence(value: Value) -> bool:
    return isinstance(value, tuple | np.ndarray | ParameterArray | Items) or _is_row(value)


def _is_row(value: Value) -> bool:
    return isinstance(value, Struct) and value.cls is Row


def shape_of_array(value: Value) -> tuple[int, ...] | None:
    if _is_row(value):
        return tuple(value.fields[0].shape[1:])
    return value.shape if isinstance(value, np.ndarray | ParameterArray) else None


def length(sequence: Value) -> int:
    return int(sequence.fields[0].shape[1]) if _is_row(sequence) else len(sequence)


def check_array(array: np.ndarray[Any, Any]) -> None:
    if not is_plain(array):
        raise NotInLanesError("reads an array that is more than its numbers")
    if array.dtype.name not in _USUAL_DTYPES or not array.dtype.isnative:
        raise NotInLanesError(f"reads an array of {array.dtype}, and not of {', '.join(_USUAL_DTYPES)}")
    if not (array.ndim and 0 < array.nbytes <= _MOST_ARRAY_BYTES):
        raise NotInLanesError(
            f"reads an array of {array.nbytes:,} bytes, and not of 1 to {_MOST_ARRAY_BYTES:,}"
        )


def from_the_start(sequence: Value, index: Scalar) -> tuple[Scalar, Scalar]:
    """An index as Python reads it, and whether it is out of range."""
    if kind_of(index) is not int:
        raise NotInLanesError("has an index that is not a whole number")
    count = length(sequence)
    index = arith.add(index, arith.multiply(arith.compare(operator.lt, index, 0), count))
    is_outside = arith.bit_or(arith.compare(operator.lt, index, 0), arith.compare(operator.ge, index, count))
    return index, is_outside


def nearest(sequence: Value, index: Scalar) -> Scalar:
    """An index that is safe in every lane."""
    return arith.clamp(arith.whole(index), 0, length(sequence) - 1)


def item(sequence: Value, index: Scalar) -> Value:
    """For an index that is out of range, some item of the sequence."""
    if isinstance(sequence, Cells):
        return sequence.load(index)
    if not is_sequence(sequence) or not length(sequence):
        raise NotInLanesError(f"takes an item of {describe(sequence)}")
    index = nearest(sequence, index)
    if isinstance(sequence, Items):
        return sequence.records.load(sequence.name, index)
    if isinstance(sequence, tuple):
        return _item_of_tuple(sequence, index)
    if _is_row(sequence):
        array, row = sequence.fields
        index = arith.add(arith.multiply(row, array.shape[1]), index)
        sequence = array.reshape(array.shape[0] * array.shape[1], *array.shape[2:])
    if len(sequence.shape) > 1:
        return Struct(Row, (sequence, index))
    if isinstance(sequence, ParameterArray):
        return sequence.cells.load(nearest(sequence, index))
    return look_up(sequence, index)


def _item_of_tuple(items: tuple[Value, ...], index: Scalar) -> Value:
    if is_constant(index):
        return items[index]
    if all(isinstance(word, str) for word in items):
        return Text(_item_of_tuple(tuple(as_text(word).place for word in items), index))
    if all(map(is_scalar, items)) and is_constant(*items):
        return look_up(np.array(items, widest_kind(*items)), index)
    if len(items) > _MOST_BLENDED:
        raise NotInLanesError(f"picks one of more than {_MOST_BLENDED} values that are not plain numbers")

    def with_place(found: Value, place: int) -> Value:
        return blend(arith.compare(operator.eq, index, place), items[place], found)

    return functools.reduce(with_place, range(1, len(items)), items[0])
