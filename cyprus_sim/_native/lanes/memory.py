"""Reading and writing memory in lanes. Every index must be safe in every lane, masked off or not."""

from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np

from cyprus_sim._native.lanes import arithmetic as arith
from cyprus_sim._native.lanes.listing import (
    current,
    operand,
    resized,
    spread,
    typed_mask,
    write,
    write_number,
)
from cyprus_sim._native.lanes.values import Number, Reference, Scalar, bits_for, llvm_type, varies, vector_of
from cyprus_sim._native.processor import lane_count

SPARE = "%spare"  # the address to which a lane that is masked off writes


@dataclass(frozen=True)
class Cells(Reference):
    """An array in memory, with bounds that all its values keep."""

    address: str
    dtype: np.dtype[Any]
    low: int
    high: int
    region: str | None  # names memory that the kernel may change; no two regions overlap

    def load(self, index: Scalar) -> Scalar:
        if varies(index):
            return self._widened(self._gather(index), True)
        return self._widened(self._read(self._element, self._address_of(index), 0), False)

    def starting_at(self, index: Scalar) -> Self:
        return replace(self, address=self._address_of(index))

    def load_run(self, first: Scalar) -> Scalar:
        """Neighbouring values, one for each lane."""
        return self._widened(self._read(vector_of(self._element), self._address_of(first), 1), True)

    def store_run(self, first: Scalar, value: Scalar, mask: Scalar) -> None:
        address, vector = self._address_of(first), vector_of(self._element)
        old = write(f"load {vector}, ptr {address}, align 1{self._alias()}", 1, is_shared=False)
        new = write(f"select {typed_mask(mask)}, {vector} {self._narrowed(value)}, {vector} {old}", 1)
        current().add_effect(f"store {vector} {new}, ptr {address}, align 1{self._alias()}")

    def store(self, index: Scalar, value: Scalar, mask: Scalar) -> None:
        """Lane by lane, with no jump, which is quicker than a processor's own scatter."""
        if lane_count() == 1:
            self.store_run(index, value, mask)
            return
        pointers, values = vector_of("ptr"), self._narrowed(value)
        chosen = typed_mask(mask)
        addresses = self._address_of(index) if varies(index) else spread(self._address_of(index), "ptr")
        addresses = write(f"select {chosen}, {pointers} {addresses}, {pointers} {spread(SPARE, 'ptr')}")
        for lane in range(lane_count()):
            address = write(f"extractelement {pointers} {addresses}, i32 {lane}")
            item = write(f"extractelement {vector_of(self._element)} {values}, i32 {lane}")
            current().add_effect(f"store {self._element} {item}, ptr {address}, align 1{self._alias()}", 2)

    @property
    def _element(self) -> str:
        return "double" if self.dtype.kind == "f" else f"i{8 * self.dtype.itemsize}"

    def _address_of(self, index: Scalar) -> str:
        bits, is_varying = (max(index.bits, 32), True) if varies(index) else (64, False)
        place = f"{llvm_type(int, bits, is_varying)} {operand(index, int, bits, is_varying)}"
        return write(f"getelementptr {self._element}, ptr {self.address}, {place}")

    def _alias(self) -> str:
        """Tells LLVM what this access cannot overlap, so that it may keep values in registers."""
        region, declarations = self.region or "constants", current().declarations
        if region not in declarations:
            node = 2 * len(declarations) + 1
            declarations[region] = (
                f'!{node} = !{{!{node + 1}, !{node + 1}, i64 0}}\n!{node + 1} = !{{!"{region}", !0}}'
            )
        return f", !tbaa {declarations[region].split()[0]}"

    def _gather(self, index: Number) -> str:
        """Lane by lane, which on many processors is quicker than their own gather."""
        vector, found = vector_of(self._element), "poison"
        for lane in range(lane_count()):
            place = write(f"extractelement {index.type} {index.name}, i32 {lane}")
            if index.bits < 64:
                place = write(f"zext i{index.bits} {place} to i64")
            address = write(f"getelementptr {self._element}, ptr {self.address}, i64 {place}")
            item = self._read(self._element, address, 1)
            found = write(f"insertelement {vector} {found}, {self._element} {item}, i32 {lane}")
        return found

    def _read(self, llvm: str, address: str, cost: int) -> str:
        is_constant = self.region is None
        notes = self._alias() + ", !invariant.load !{}" * is_constant
        return write(f"load {llvm}, ptr {address}, align 1{notes}", cost, is_shared=is_constant)

    def _widened(self, name: str, is_varying: bool) -> Scalar:
        if self.dtype.kind == "f":
            stored = vector_of(self._element, is_varying)
            return write_number(f"bitcast {stored} {name} to {stored}", Number(float, is_varying), 0)
        like = Number(int, is_varying, self.low, max(self.high, self.low + 1))
        value = resized(name, 8 * self.dtype.itemsize, like)
        return arith.truth(value) if self.dtype.kind == "b" else value

    def _narrowed(self, value: Scalar) -> str:
        if self.dtype.kind == "f":
            return operand(value, float, 64, True)
        return operand(arith.whole(value), int, 8 * self.dtype.itemsize, True)


def limits_of(dtype: np.dtype[Any]) -> tuple[int, int]:
    return (int(np.iinfo(dtype).min), int(np.iinfo(dtype).max)) if dtype.kind in "iu" else (0, 1)


def constant_cells(values: np.ndarray[Any, Any], name: str) -> Cells:
    """A flat array, copied into the machine code."""
    low, high = (int(values.min()), int(values.max())) if values.dtype.kind != "f" else (0, 1)
    if values.dtype.kind in "iu":
        values = values.astype(f"i{bits_for(low, high) // 8}")
    if name not in current().declarations:
        content = values.tobytes()
        escaped = "\\" + content.hex("\\")
        constant = f'[{len(content)} x i8] c"{escaped}"'
        current().declarations[name] = f"@{name} = private constant {constant}, align 64"
    return Cells(f"@{name}", values.dtype, low, high, None)
