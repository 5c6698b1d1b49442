"""Many records kept as columns in one block of memory, so that a vector load reads one field of several."""

import enum
import functools
from dataclasses import dataclass
from typing import Any, ClassVar, NamedTuple, Self, get_args, overload

import numpy as np
from numpy.typing import NDArray

from cyprus_sim._base.counting import divide_up
from cyprus_sim._native.processor import MOST_LANES

LINE = 64  # bytes in a cache line
COUNT, STRIDE = 0, 8  # where the block starts with these two, as 64-bit integers


class Kept(enum.Enum):
    ONCE = "one value, shared by all records"
    IN_COLUMNS = "a column for each of the field's items"
    IN_ROWS = "the items of one record side by side; for long lists that are read one record at a time"


class Field(NamedTuple):
    """How a field is stored. A record's class has one in the `Annotated` type of each attribute."""

    dtype: str
    items: int = 0  # for a list
    kept: Kept = Kept.IN_COLUMNS
    bits: int | None = None  # if it is never negative, and never has more

    @property
    def item_size(self) -> int:
        return np.dtype(self.dtype).itemsize

    @property
    def size(self) -> int:
        return self.item_size * max(self.items, 1)

    @property
    def shape(self) -> tuple[int, ...]:
        return (self.items,) if self.items else ()

    def strides(self, stride: int) -> tuple[int, int]:
        """The bytes to the next record, and to the next item, in a batch whose columns are `stride` long."""
        if self.kept is Kept.IN_COLUMNS:
            return self.item_size, self.item_size * stride
        return (self.size if self.kept is Kept.IN_ROWS else 0), self.item_size


@dataclass(frozen=True, eq=False)
class Layout:
    """A field kept once is at its offset. Any other starts at `header + offset * stride`."""

    fields: dict[str, Field]
    public: frozenset[str]
    offsets: dict[str, int]
    header: int

    @classmethod
    def of(cls, record: type, public: frozenset[str]) -> Self:
        fields: dict[str, Field] = {name: get_args(hint)[1] for name, hint in record.__annotations__.items()}
        offsets, ends = {}, {True: STRIDE + 8, False: 0}
        # The widest come first, which aligns them all. Rows come last.
        for name in sorted(fields, key=lambda name: _rank(fields[name])):
            is_once = fields[name].kept is Kept.ONCE
            offsets[name] = ends[is_once]
            ends[is_once] += fields[name].size
        return cls(fields, public, offsets, _rounded_up(ends[True], LINE))

    def start(self, name: str, stride: int) -> int:
        offset = self.offsets[name]
        return offset if self.fields[name].kept is Kept.ONCE else self.header + offset * stride


def _rank(field: Field) -> tuple[bool, int]:
    is_row = field.kept is Kept.IN_ROWS
    return is_row, field.size if is_row else -field.item_size


def _rounded_up(number: int, unit: int) -> int:
    return divide_up(number, unit) * unit


@functools.lru_cache(maxsize=64)
def _extent(layout: Layout, count: int) -> tuple[int, int]:
    """The stride and the bytes of a block. The longest row is last, and is not padded to the stride."""
    stride = (divide_up(count, MOST_LANES) | 1) * MOST_LANES  # odd: all cache sets are used
    last = max(layout.fields, key=lambda name: layout.start(name, stride))
    field = layout.fields[last]
    rows = max(count, 1) if field.kept is Kept.IN_ROWS else stride
    end = layout.start(last, stride) + field.size * rows
    return stride, _rounded_up(end, LINE) + LINE  # a vector load may read past the end


class Columns:
    """A batch of records. `batch["name"]` is a NumPy view of a field, as (records,) or (records, items)."""

    layout: ClassVar[Layout]

    def __init__(self, count: int) -> None:
        self._count = count
        self.stride, size = _extent(self.layout, count)
        memory = np.zeros(size + LINE, np.uint8)
        start = -memory.ctypes.data % LINE
        self.memory = memory[start : start + size]
        self.address: int = self.memory.ctypes.data
        self.memory[: STRIDE + 8].view(np.int64)[:] = count, self.stride
        self._views: dict[str, NDArray[Any]] = {}

    def __len__(self) -> int:
        return self._count

    @overload
    def __getitem__(self, name: str) -> NDArray[Any]: ...
    @overload
    def __getitem__(self, name: int) -> Any: ...  # a record, in compiled code only
    def __getitem__(self, name: Any) -> Any:
        if name not in self._views:
            self._views[name] = self._view(name)
        return self._views[name]

    def __setitem__(self, name: str, value: Any) -> None:
        self[name][...] = value

    def _view(self, name: str) -> NDArray[Any]:
        field = self.layout.fields[name]
        shape, start = (self._count, *field.shape), self.layout.start(name, self.stride)
        return np.ndarray(shape, field.dtype, self.memory, start, field.strides(self.stride)[: len(shape)])

    def copy(self) -> Self:
        twin = type(self)(self._count)
        twin.memory[:] = self.memory
        return twin

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self._count,), self.memory

    def __setstate__(self, memory: NDArray[np.uint8]) -> None:
        self.memory[:] = memory
