"""Looking up a constant array in lanes. A short one is held in registers, where it takes no gather."""

import functools
import hashlib
from typing import Any, TypeAlias

import numpy as np

from cyprus_sim._native.lanes import arithmetic as arith
from cyprus_sim._native.lanes.listing import call, operand, write, write_number
from cyprus_sim._native.lanes.memory import constant_cells
from cyprus_sim._native.lanes.processor import lane_count, vector_bits
from cyprus_sim._native.lanes.values import Number, Scalar, bits_for, bounds, is_constant, vector_of

Array: TypeAlias = np.ndarray[Any, Any]

_MOST_PERMUTES = 4  # with more, a gather is quicker


def look_up(values: Array, index: Scalar) -> Scalar:
    """`values[index]` of a flat array. An index outside it gives some value from within."""
    index = arith.clamp(arith.whole(index), 0, len(values) - 1)
    if is_constant(index):
        return values[index].item()
    values = values[: bounds(index)[1] + 1]
    if index.varies and values.dtype.kind in "iu" and vector_bits() > 128:
        values = values.astype(np.int64)
        if _permutes_for(values) <= _MOST_PERMUTES:
            return _from_registers(values, index)
        if vector_bits() == 512 and (parts := _as_union(values)):
            found = (look_up(part, arith.bit_and(arith.shift_right(index, 4 * n), 15)) for n, part in parts)
            return functools.reduce(arith.bit_or, found)
    name = hashlib.sha256(values.dtype.str.encode() + values.tobytes()).hexdigest()[:16]
    return constant_cells(values, f"constant_{name}").load(index)


def _as_union(values: Array) -> list[tuple[int, Array]]:
    """If each value is the union of one part for each four bits of its index: those parts, numbered."""
    indices = np.arange(len(values))
    nibbles = range(-(-(len(values) - 1).bit_length() // 4))
    parts = [(nibble, values[:: 16**nibble][:16]) for nibble in nibbles]
    union = np.bitwise_or.reduce([part[(indices >> 4 * nibble) & 15] for nibble, part in parts])
    return parts if len(parts) <= 3 and (union == values).all() else []


def _limits(values: Array) -> tuple[int, int]:
    return int(values.min()), int(values.max())


def _entries_in_a_permute(values: Array) -> int:
    if vector_bits() == 512:
        return 1024 // bits_for(*_limits(values))
    return 16 if _are_bytes(values) else 8


def _are_bytes(values: Array) -> bool:
    return bool(values.min() >= 0 and values.max() < 256)


def _permutes_for(values: Array) -> int:
    halves = 2 if vector_bits() == 256 and bits_for(*_limits(values)) == 64 else 1
    return halves * -(-len(values) // _entries_in_a_permute(values))


def _from_registers(values: Array, index: Number) -> Scalar:
    low, high = _limits(values)
    if low == high:
        return low
    result = Number(int, True, low, high)
    if vector_bits() == 256 and result.bits == 64:
        halves = [_permuted(part.astype(np.int32), index, 32) for part in (values, values >> 32)]
        order = ", ".join(f"i32 {lane + half}" for lane in range(8) for half in (0, 8))
        pairs = write(f"shufflevector <8 x i32> {halves[0]}, <8 x i32> {halves[1]}, <16 x i32> <{order}>", 2)
        return write_number(f"bitcast <16 x i32> {pairs} to {result.type}", result)
    name = _permuted(values, index, result.bits)
    return write_number(f"bitcast {result.type} {name} to {result.type}", result)


def _permuted(values: Array, index: Number, bits: int) -> str:
    """Looks in each register's worth of the array, and keeps the find from the right one."""
    size, vector = _entries_in_a_permute(values), vector_of(f"i{bits}")
    permute = _permute_512 if vector_bits() == 512 else _permute_bytes if _are_bytes(values) else _permute_256
    found = permute(np.resize(values[:size], size), index, bits)
    for start in range(size, len(values), size):
        later = permute(np.resize(values[start : start + size], size), index, bits)
        is_later = write(f"icmp sge {index.type} {index.name}, splat (i32 {start})", 1)
        found = write(f"select {vector_of('i1')} {is_later}, {vector} {later}, {vector} {found}", 1)
    return found


def _constant(values: Array, bits: int) -> tuple[str, str]:
    return f"<{len(values)} x i{bits}>", f"<{', '.join(f'i{bits} {value}' for value in values.tolist())}>"


def _permute_256(values: Array, index: Number, bits: int) -> str:
    return write(call("llvm.x86.avx2.permd", index.type, _constant(values, bits), (index.type, index.name)), 1)


def _permute_bytes(values: Array, index: Number, _: int) -> str:
    """A byte of the index with its top bit set gives zero, which clears the three upper bytes."""
    marked = write(f"or {index.type} {index.name}, splat (i32 {-0x7F7F8000})", 1)
    places = write(f"bitcast {index.type} {marked} to <32 x i8>")
    table = _constant(np.tile(values, 2).astype(np.int8), 8)
    found = write(call("llvm.x86.avx2.pshuf.b", "<32 x i8>", table, ("<32 x i8>", places)), 1)
    return write(f"bitcast <32 x i8> {found} to {index.type}")


def _permute_512(values: Array, index: Number, bits: int) -> str:
    first, second = (_constant(half, bits) for half in np.split(values, 2))
    register, places = first[0], operand(index, int, bits, True)
    if bits == 32:
        return write(call("llvm.x86.avx512.vpermi2var.d.512", register, first, (register, places), second), 1)
    found, vector = [], vector_of("i64")
    for start in (0, 8):
        half = write(f"shufflevector {vector} {places}, {vector} poison, {_lanes(start, start + 8)}")
        found.append(write(call("llvm.x86.avx512.vpermi2var.q.512", register, first, (register, half), second), 1))
    return write(f"shufflevector {register} {found[0]}, {register} {found[1]}, {_lanes(0, lane_count())}")


def _lanes(start: int, stop: int) -> str:
    return " ".join(_constant(np.arange(start, stop), 32))
