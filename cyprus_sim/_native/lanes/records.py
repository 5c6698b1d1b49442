"""One record of `Columns` in each lane."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from cyprus_sim._native.columns import COUNT, STRIDE, Kept, Layout
from cyprus_sim._native.lanes import arithmetic as arith
from cyprus_sim._native.lanes.listing import operand, write
from cyprus_sim._native.lanes.memory import Cells, limits_of
from cyprus_sim._native.lanes.values import NotInLanesError, Reference, Scalar, varies

MEMORY = "%memory"  # the address of the batch
MOST_RECORDS = 2**21 - 1  # so that the place of any item has 32 bits


@dataclass(frozen=True)
class Records(Reference):
    layout: Layout
    number: Scalar  # of each lane's record
    place: Scalar  # of each lane in the kernel's list
    first: Scalar | None  # that of the first lane, if the others follow it
    changing: frozenset[str]  # the fields that the kernel may write
    is_public: bool = False

    def public(self) -> Self:
        return replace(self, is_public=True)

    def attribute(self, name: str) -> "Scalar | Items":
        if name == "place" and not self.is_public:
            return self.place
        if name not in (self.layout.public if self.is_public else self.layout.fields):
            raise NotInLanesError(f"reads {name}, which a view does not have")
        return Items(self, name) if self.layout.fields[name].items else self.load(name, 0)

    def load(self, name: str, item: Scalar) -> Scalar:
        cells, place = self._locate(name, item)
        return cells.load_run(self.first) if place is None else cells.load(place)

    def store(self, name: str, item: Scalar, value: Scalar, mask: Scalar) -> None:
        assert name in self.changing, name
        cells, place = self._locate(name, item)
        if place is None:
            cells.store_run(self.first, value, mask)
        else:
            cells.store(place, value, mask)

    def _locate(self, name: str, item: Scalar) -> tuple[Cells, Scalar | None]:
        """Each lane's place among some cells; `None` if they are the neighbours from `first` on."""
        field, cells = self.layout.fields[name], self._cells(name)
        if field.kept is Kept.ONCE:
            return cells, item
        if field.kept is Kept.IN_ROWS:
            last = arith.maximum(arith.subtract(_header_word(COUNT), 1), 0)
            return cells, arith.add(arith.multiply(arith.minimum(self.number, last), field.items), item)
        column = arith.multiply(item, _header_word(STRIDE))
        if varies(item):
            return cells, arith.add(column, self.number)
        return cells.starting_at(column), self.number if self.first is None else None

    def _cells(self, name: str) -> Cells:
        field, start = self.layout.fields[name], self.layout.offsets[name]
        if field.kept is not Kept.ONCE:
            start = arith.add(arith.multiply(start, _header_word(STRIDE)), self.layout.header)
        address = write(f"getelementptr i8, ptr {MEMORY}, i64 {operand(start, int, 64, False)}")
        dtype = np.dtype(field.dtype)
        low, high = limits_of(dtype) if field.bits is None else (0, 2**field.bits - 1)
        return Cells(address, dtype, low, high, name if name in self.changing else None)


@dataclass(frozen=True)
class Items(Reference):
    """A field that is a list."""

    records: Records
    name: str

    def __len__(self) -> int:
        return self.records.layout.fields[self.name].items


def _header_word(offset: int) -> Scalar:
    return Cells(MEMORY, np.dtype(np.int64), 0, MOST_RECORDS, None).load(offset // 8)
