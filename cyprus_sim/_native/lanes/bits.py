"""Counting and finding the bits of an int in lanes."""

import operator

from cyprus_sim._native.lanes import arithmetic as arith
from cyprus_sim._native.lanes.listing import intrinsic, operand, write, write_number
from cyprus_sim._native.lanes.values import HIGHEST, Number, Scalar, llvm_type, varies
from cyprus_sim._native.processor import vector_bits

_MANTISSA_BITS, _EXPONENT_BIAS = 52, 1023


def _width(bits: Number) -> int:
    """A negative number has all 64 bits."""
    return max(bits.bits, 32) if bits.low >= 0 else 64


def _length(bits: Number) -> int:
    return bits.high.bit_length() if bits.low >= 0 else 64


def _count(name: str, bits: Number, low: int, high: int, *flags: tuple[str, str]) -> Scalar:
    width = _width(bits)
    argument = llvm_type(int, width, bits.varies), operand(bits, int, width, bits.varies)
    return arith.integer(intrinsic(name, argument, *flags), width, bits.varies, low, high, 3)


def count_bits(bits: Number) -> Scalar:
    return _count("ctpop", bits, 0, _length(bits))


def low_bit(bits: Number) -> Scalar:
    below = arith.bit_and(arith.invert(bits), arith.subtract(bits, 1))
    return count_bits(below)


def top_bit(bits: Number) -> Scalar:
    lowest, highest = (bits.low.bit_length() - 1 if bits.low >= 0 else -1), _length(bits) - 1
    if varies(bits) and vector_bits() < 512:
        return arith.clamp(_top_bit_by_floats(bits), lowest, highest)
    last = _width(bits) - 1
    return arith.subtract(last, _count("ctlz", bits, last - highest, last - lowest, ("i1", "false")))


def _top_bit_by_floats(bits: Number) -> Scalar:
    """Only AVX-512 counts a vector's leading zeros. A float's exponent is that count, by another name."""
    if _length(bits) <= _MANTISSA_BITS:
        exact = _exactly(bits, 0)
    else:
        upper, lower = _exactly(bits, 32), _exactly(arith.bit_and(bits, 2**32 - 1), 0)
        exact = arith.select(arith.compare(operator.gt, upper, lower), upper, lower)
    word = Number(int, True, 0, HIGHEST)
    word = write_number(f"bitcast {exact.type} {exact.name} to {word.type}", word)
    return arith.subtract(arith.shift_right(word, _MANTISSA_BITS), _EXPONENT_BIAS)


def _exactly(bits: Number, dropped: int) -> Scalar:
    """As a float, without its lowest bits: written into the mantissa of a power of two, less that power."""
    power, result = _MANTISSA_BITS + dropped, Number(float, True)
    words = llvm_type(int, 64, True)
    mantissa = write(f"lshr {words} {operand(bits, int, 64, True)}, splat (i64 {dropped})")
    word = write(f"or {words} {mantissa}, splat (i64 {(_EXPONENT_BIAS + power) << _MANTISSA_BITS})", 2)
    return arith.subtract(write_number(f"bitcast {words} {word} to {result.type}", result), 2.0**power)
