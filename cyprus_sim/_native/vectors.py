"""Work on several numbers in one instruction, each with a Python twin that gives the same answer."""

from collections.abc import Callable, Sequence
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import lower_builtin, type_callable

from cyprus_sim._native.jit import Function, has_compiled_form
from cyprus_sim._native.machine import instruction

_BYTE, _LANE, _WORD = ir.IntType(8), ir.IntType(32), ir.IntType(64)


def _copies(builder: Any, value: Any, count: int) -> Any:
    first = builder.insert_element(ir.VectorType(value.type, count)(ir.Undefined), value, _LANE(0))
    return builder.shuffle_vector(first, first, ir.VectorType(_LANE, count)(None))


def _as_bits(builder: Any, truths: Any) -> Any:
    return builder.zext(builder.bitcast(truths, ir.IntType(truths.type.count)), _WORD)


def overlaps(masks: Sequence[int]) -> Callable[[int], int]:
    """A function that tests its argument against all `masks` at once, with a bit for each that it meets."""
    lanes = [*masks, *[0] * (-len(masks) % 4)]
    vector = ir.VectorType(_WORD, len(lanes))

    def emit(builder: Any, bits: Any) -> Any:
        common = builder.and_(_copies(builder, bits, len(lanes)), vector(lanes))
        return _as_bits(builder, builder.icmp_unsigned("!=", common, vector(None)))

    @instruction(emit)
    def which_overlap(bits: int) -> int:
        return sum(1 << place for place, mask in enumerate(masks) if bits & mask)

    return which_overlap


def _on_bytes(count: int, emit: Callable[..., Any]) -> Callable[[Function], Function]:
    """In compiled code, `f(values, start, number)` is `emit` on a pointer to `count` bytes from `start`."""

    def register(function: Function) -> Function:
        def lower(context: Any, builder: Any, call: Any, given: Any) -> Any:
            start, number = (context.cast(builder, given[i], call.args[i], types.int64) for i in (1, 2))
            first = builder.gep(context.make_array(call.args[0])(context, builder, given[0]).data, [start])
            return emit(builder, builder.bitcast(first, ir.VectorType(_BYTE, count).as_pointer()), number)

        type_callable(function)(lambda _: lambda values, start, number: types.int64)
        lower_builtin(function, types.Array, types.Integer, types.Integer)(lower)
        return has_compiled_form(function)

    return register


def _emit_mask(builder: Any, pointer: Any, count: Any) -> Any:
    words = ir.VectorType(_WORD, 8)
    places = builder.zext(
        builder.and_(builder.load(pointer, align=1), ir.VectorType(_BYTE, 8)([63] * 8)), words
    )
    wanted = builder.icmp_signed("<", words(list(range(8))), _copies(builder, count, 8))
    union = cgutils.get_or_insert_function(
        builder.module, ir.FunctionType(_WORD, [words]), "llvm.vector.reduce.or.v8i64"
    )
    return builder.call(union, [builder.shl(builder.zext(wanted, words), places)])


@_on_bytes(8, _emit_mask)
def mask_of_places(places: Any, start: int, count: int) -> int:
    """A bit for each of `count` values from `start`, up to eight. Eight must be there to read."""
    return sum({1 << int(place) for place in places[start : start + min(count, 8)]})


def _emit_lowering(builder: Any, pointer: Any, least: Any) -> Any:
    counts = builder.load(pointer, align=1)
    reaching = builder.icmp_signed(">=", counts, _copies(builder, builder.trunc(least, _BYTE), 16))
    counts = builder.add(counts, builder.sext(reaching, counts.type))
    builder.store(counts, pointer, align=1)
    return _as_bits(builder, builder.icmp_signed("==", counts, counts.type(None)))


@_on_bytes(16, _emit_lowering)
def lower_counts(counts: Any, start: int, least: int) -> int:
    """Takes one from each of 16 counts that is at least `least`. Gives a bit for each that is then zero."""
    counts[start : start + 16] -= counts[start : start + 16] >= least
    return sum(1 << place for place in range(16) if counts[start + place] == 0)


def _emit_clearing(builder: Any, pointer: Any, which: Any) -> Any:
    counts = builder.load(pointer, align=1)
    halves = ir.VectorType(ir.IntType(16), 16)
    bits = builder.and_(
        _copies(builder, builder.trunc(which, ir.IntType(16)), 16), halves([1 << i for i in range(16)])
    )
    kept = builder.icmp_unsigned("==", bits, halves(None))
    builder.store(builder.select(kept, counts, counts.type(None)), pointer, align=1)
    return which


@_on_bytes(16, _emit_clearing)
def clear_counts(counts: Any, start: int, which: int) -> int:
    """Sets to zero those of 16 counts that have a bit in `which`, and gives it back."""
    counts[[start + place for place in range(16) if which >> place & 1]] = 0
    return which
