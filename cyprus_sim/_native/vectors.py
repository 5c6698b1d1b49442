"""Work on many bytes of an array in one instruction, each with a Python twin that does the same."""

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils

from cyprus_sim._native.jit import Function, built_in
from cyprus_sim._native.machine import signed

_BYTE, _LANE, _WORD = ir.IntType(8), ir.IntType(32), ir.IntType(64)


def _copies(builder: Any, value: Any, count: int) -> Any:
    first = builder.insert_element(ir.VectorType(value.type, count)(ir.Undefined), value, _LANE(0))
    return builder.shuffle_vector(first, first, ir.VectorType(_LANE, count)(None))


def _bytes_at(context: Any, builder: Any, kinds: Any, given: Any, count: int) -> Any:
    """A pointer to `count` bytes, from an array and a place in it."""
    data = context.make_array(kinds[0])(context, builder, given[0]).data
    first = builder.gep(data, [context.cast(builder, given[1], kinds[1], types.int64)])
    return builder.bitcast(first, ir.VectorType(_BYTE, count).as_pointer())


def _on_bytes(count: int, emit: Callable[..., Any]) -> Callable[[Function], Function]:
    """In compiled code, `f(values, start, number)` is `emit` on a pointer to `count` bytes from `start`."""

    def lower(context: Any, builder: Any, call: Any, given: Any) -> Any:
        pointer = _bytes_at(context, builder, call.args, given, count)
        return emit(builder, pointer, context.cast(builder, given[2], call.args[2], types.int64))

    return built_in(lambda values, start, number: types.int64, lower)


def _emit_mask(builder: Any, pointer: Any, count: Any) -> Any:
    words = ir.VectorType(_WORD, 8)
    low_bits = builder.and_(builder.load(pointer, align=1), ir.VectorType(_BYTE, 8)([63] * 8))
    places = builder.zext(low_bits, words)
    wanted = builder.icmp_signed("<", words(list(range(8))), _copies(builder, count, 8))
    union_type = ir.FunctionType(_WORD, [words])
    union = cgutils.get_or_insert_function(builder.module, union_type, "llvm.vector.reduce.or.v8i64")
    return builder.call(union, [builder.shl(builder.zext(wanted, words), places)])


@_on_bytes(8, _emit_mask)
def mask_of_places(places: Any, start: int, count: int) -> int:
    """A bit for each of `count` values from `start`, up to eight. Eight must be there to read."""
    return sum({1 << int(place) for place in places[start : start + min(count, 8)]})


def _emit_flags(builder: Any, pointer: Any, least: Any) -> Any:
    values = builder.load(pointer, align=1)
    reaching = builder.icmp_signed(">=", values, _copies(builder, builder.trunc(least, _BYTE), 64))
    return builder.bitcast(reaching, _WORD)


@_on_bytes(64, _emit_flags)
def flags_from(values: Any, start: int, least: int) -> int:
    """A bit for each of 64 bytes from `start` that is at least `least`. All must be there to read."""
    return signed(sum(1 << place for place, value in enumerate(values[start : start + 64]) if value >= least))


def _emit_spreading(builder: Any, pointer: Any, bits: Any) -> Any:
    truths = builder.bitcast(builder.trunc(bits, ir.IntType(16)), ir.VectorType(ir.IntType(1), 16))
    builder.store(builder.zext(truths, ir.VectorType(_BYTE, 16)), pointer, align=1)
    return bits


@_on_bytes(16, _emit_spreading)
def spread_bits(values: Any, start: int, bits: int) -> int:
    """Sets 16 bytes from `start` to the lowest 16 bits, and gives the bits back."""
    values[start : start + 16] = [bits >> place & 1 for place in range(16)]
    return bits


def _lower_copy(context: Any, builder: Any, call: Any, given: Any) -> Any:
    source, target = (_bytes_at(context, builder, call.args[n : n + 2], given[n : n + 2], 64) for n in (0, 2))
    builder.store(builder.load(source, align=1), target, align=1)
    return context.get_dummy_value()


@built_in(lambda source, start, target, first: types.none, _lower_copy)
def copy_line(source: Any, start: int, target: Any, first: int) -> None:
    """Copies 64 bytes."""
    target[first : first + 64] = source[start : start + 64]
