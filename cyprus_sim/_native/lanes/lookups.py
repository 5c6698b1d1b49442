"""Looking up a constant array in lanes. A short one is held in registers, where it takes no gather."""

import functools
import hashlib
from typing import TypeAlias

import numpy as np

from cyprus_sim._base.counting import divide_up
from cyprus_sim._native.arrays import Array
from cyprus_sim._native.lanes import arithmetic as arith
from cyprus_sim._native.lanes.listing import call, lane_numbers, operand, write
from cyprus_sim._native.lanes.memory import constant_cells
from cyprus_sim._native.lanes.values import Number, Scalar, bits_for, bounds, is_constant, varies, vector_of
from cyprus_sim._native.processor import lane_count, vector_bits

Typed: TypeAlias = tuple[str, str]  # a type, and a value of it

_MOST_PERMUTES = 4  # with more, a gather is quicker


def look_up(values: Array, index: Scalar) -> Scalar:
    """`values[index]` of a flat array. An index outside it gives some value from within."""
    index = arith.clamp(arith.whole(index), 0, len(values) - 1)
    if is_constant(index):
        return values[index].item()
    values = values[: bounds(index)[1] + 1]
    if varies(index) and values.dtype.kind in "iu" and vector_bits() > 128:
        values = values.astype(np.int64)
        if vector_bits() == 256 and _are_bytes(values):
            return _from_bytes(values, index)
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
    nibbles = range(divide_up((len(values) - 1).bit_length(), 4))
    parts = [(nibble, values[:: 16**nibble][:16]) for nibble in nibbles]
    union = np.bitwise_or.reduce([part[(indices >> 4 * nibble) & 15] for nibble, part in parts])
    return parts if len(parts) <= 3 and (union == values).all() else []


def _limits(values: Array) -> tuple[int, int]:
    return int(values.min()), int(values.max())


def _width(values: Array) -> int:
    return max(bits_for(*_limits(values)), 32)


def _entries_in_a_permute(values: Array) -> int:
    return 1024 // _width(values) if vector_bits() == 512 else 8


def _are_bytes(values: Array) -> bool:
    return bool(values.min() >= 0 and values.max() < 256 and len(values) <= 16 * _MOST_PERMUTES)


def _permutes_for(values: Array) -> int:
    halves = 2 if vector_bits() == 256 and _width(values) == 64 else 1
    return halves * divide_up(len(values), _entries_in_a_permute(values))


def _from_registers(values: Array, index: Number) -> Scalar:
    low, high = _limits(values)
    if low == high:
        return low
    bits = _width(values)
    vector = vector_of(f"i{bits}")
    if vector_bits() == 512 or bits == 32:
        found = f"{vector} {_permuted(values, index, bits)}"
    else:
        halves = (half.astype(np.int32) for half in (values, values >> 32))
        lower, upper = (f"{vector_of('i32')} {_permuted(half, index, 32)}" for half in halves)
        order = np.arange(2 * lane_count()).reshape(2, -1).T.ravel()
        pairs = write(f"shufflevector {lower}, {upper}, {' '.join(_constant(order, 32))}", 2)
        found = f"<{len(order)} x i32> {pairs}"
    return arith.integer(f"bitcast {found} to {vector}", bits, True, low, high)


def _permuted(values: Array, index: Number, bits: int) -> str:
    """Looks in each register's worth of the array, and keeps the find from the right one."""
    size, vector = _entries_in_a_permute(values), vector_of(f"i{bits}")
    registers, found = _split(operand(index, int, bits, True), bits), ""
    for start in range(0, len(values), size):
        part = np.resize(values[start : start + size], size)
        finds = _joined([_permute(part, register, bits) for register in registers], bits)
        if found:
            places = f"{vector_of('i32')} {operand(index, int, 32, True)}"
            is_later = write(f"icmp sge {places}, splat (i32 {start})", 1)
            finds = write(f"select {vector_of('i1')} {is_later}, {vector} {finds}, {vector} {found}", 1)
        found = finds
    return found


def _split(name: str, bits: int) -> list[Typed]:
    """A vector, as the registers that hold it."""
    vector, count = vector_of(f"i{bits}"), vector_bits() // bits
    parts = (lane_numbers(start, start + count) for start in range(0, lane_count(), count))
    names = [write(f"shufflevector {vector} {name}, {vector} poison, {part}") for part in parts]
    return [(f"<{count} x i{bits}>", register) for register in names]


def _joined(names: list[str], bits: int) -> str:
    while len(names) > 1:
        count = lane_count() // len(names)
        half, pairs = f"<{count} x i{bits}>", zip(names[::2], names[1::2], strict=True)
        names = [
            write(f"shufflevector {half} {a}, {half} {b}, {lane_numbers(0, 2 * count)}") for a, b in pairs
        ]
    return names[0]


def _constant(values: Array, bits: int) -> Typed:
    return f"<{len(values)} x i{bits}>", f"<{', '.join(f'i{bits} {value}' for value in values.tolist())}>"


def _permute(values: Array, places: Typed, bits: int) -> str:
    if vector_bits() == 256:
        return write(call("llvm.x86.avx2.permd", places[0], _constant(values, bits), places), 1)
    first, second = (_constant(half, bits) for half in np.split(values, 2))
    intrinsic = f"llvm.x86.avx512.vpermi2var.{'d' if bits == 32 else 'q'}.512"
    return write(call(intrinsic, places[0], first, places, second), 1)


def _from_bytes(values: Array, index: Number) -> Scalar:
    """A byte shuffle looks in sixteen entries for all lanes at once."""
    lanes, vector = lane_count(), vector_of("i8")
    width = max(lanes, 16)
    register = f"<{width} x i8>"
    intrinsic = "llvm.x86.avx2.pshuf.b" if width == 32 else "llvm.x86.ssse3.pshuf.b.128"
    places = operand(index, int, 8, True)
    places = write(f"shufflevector {vector} {places}, {vector} zeroinitializer, {lane_numbers(0, width)}")
    found = ""
    for start in range(0, len(values), 16):
        table = _constant(np.resize(np.resize(values[start : start + 16], 16), width).astype(np.int8), 8)
        finds = write(call(intrinsic, register, table, (register, places)), 1)
        if found:
            is_later = write(f"icmp sge {register} {places}, splat (i8 {start})", 1)
            finds = write(f"select <{width} x i1> {is_later}, {register} {finds}, {register} {found}", 1)
        found = finds
    found = write(f"shufflevector {register} {found}, {register} poison, {lane_numbers(0, lanes)}")
    return arith.integer(f"zext {vector} {found} to {vector_of('i16')}", 16, True, *_limits(values))
