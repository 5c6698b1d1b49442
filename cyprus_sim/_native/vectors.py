"""Work on several bytes of an array in one instruction, each with a Python twin that gives the same answer."""

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import lower_builtin, type_callable

from cyprus_sim._native.jit import Function, has_compiled_form
from cyprus_sim._native.machine import signed

_BYTE, _LANE, _WORD = ir.IntType(8), ir.IntType(32), ir.IntType(64)


def _copies(builder: Any, value: Any, count: int) -> Any:
    first = builder.insert_element(ir.VectorType(value.type, count)(ir.Undefined), value, _LANE(0))
    return builder.shuffle_vector(first, first, ir.VectorType(_LANE, count)(None))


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


def _emit_flags(builder: Any, pointer: Any, least: Any) -> Any:
    values = builder.load(pointer, align=1)
    reaching = builder.icmp_signed(">=", values, _copies(builder, builder.trunc(least, _BYTE), 64))
    return builder.bitcast(reaching, _WORD)


@_on_bytes(64, _emit_flags)
def flags_from(values: Any, start: int, least: int) -> int:
    """A bit for each of 64 bytes from `start` that is at least `least`. All must be there to read."""
    return signed(sum(1 << place for place, value in enumerate(values[start : start + 64]) if value >= least))
