"""Single machine instructions, each with a Python twin that gives the same answer.

Every value is a signed 64-bit integer: Numba turns a mix of signed and unsigned into floats.
"""

from collections.abc import Callable
from typing import Any, TypeVar

from numba import types
from numba.core import cgutils
from numba.core.typing import signature

from cyprus_sim._native.jit import Function, built_in, inline

Value = TypeVar("Value", int, float)
_WORD = (1 << 64) - 1


def signed(word: int) -> int:
    """The low 64 bits of a Python integer, as the machine reads them."""
    return ((word + (1 << 63)) & _WORD) - (1 << 63)


def instruction(emit: Callable[..., Any], result: Any = types.int64) -> Callable[[Function], Function]:
    """In compiled code, the decorated function of integers is `emit(builder, *arguments)`."""

    def typer(a: Any, b: Any = None) -> Any:
        are_integers = all(isinstance(kind, types.Integer | types.Boolean | None) for kind in (a, b))
        return result if are_integers else None

    def lower(context: Any, builder: Any, call: Any, values: Any) -> Any:
        pairs = zip(values, call.args, strict=True)
        return emit(builder, *(context.cast(builder, value, kind, types.int64) for value, kind in pairs))

    return built_in(typer, lower)


@instruction(lambda builder, bits: builder.ctpop(bits))
def count_bits(bits: int) -> int:
    return (bits & _WORD).bit_count()


@instruction(lambda builder, bits: builder.sub(bits.type(63), builder.ctlz(bits, cgutils.false_bit)))
def top_bit(bits: int) -> int:
    """The position of the highest set bit; -1 for none."""
    return (bits & _WORD).bit_length() - 1


@instruction(lambda builder, bits: builder.cttz(bits, cgutils.false_bit))
def low_bit(bits: int) -> int:
    """The position of the lowest set bit; 64 for none."""
    return (bits & -bits).bit_length() - 1 if bits else 64


@instruction(lambda builder, bits, by: builder.lshr(bits, by))
def shift_down(bits: int, by: int) -> int:
    """A right shift that brings in zeros, whatever the sign."""
    return signed((bits & _WORD) >> by)


@instruction(lambda builder, a, b: builder.mul(a, b))
def wrapping_product(a: int, b: int) -> int:
    return signed(a * b)


@instruction(lambda builder, a, b: builder.add(a, b))
def wrapping_sum(a: int, b: int) -> int:
    return signed(a + b)


@instruction(lambda builder, value: value)
def wide(value: int) -> int:
    """Any integer or bool as a 64-bit one, so that a function is compiled for one type only."""
    return int(value)


@instruction(lambda builder, value: value, types.uint64)
def ix(position: int) -> int:
    """An index known not to be negative, which saves Numba's test for counting from the end."""
    return position


@inline
def at(values: Any, position: int) -> int:
    """`values[position]` as a plain integer."""
    return wide(values[ix(position)])


@inline
def lanes_where(condition: bool) -> int:
    """In how many lanes it holds."""
    return wide(condition)


@inline
def anywhere(condition: bool) -> bool:
    """In lanes, whether it holds in any of them. Code under it needs no mask."""
    return condition


def _lower_is_float(context: Any, builder: Any, call: Any, values: Any) -> Any:
    return context.get_constant(types.boolean, isinstance(call.args[0], types.Float))


@built_in(lambda value: types.boolean, _lower_is_float)
def is_float(value: object) -> bool:
    """Known while compiling, so the code under it costs nothing for an integer."""
    return isinstance(value, float)


def _type_pick(condition: Any, if_true: Any, if_false: Any) -> Any:
    kind = types.float64 if isinstance(if_true, types.Float) else types.int64
    return signature(kind, types.boolean, kind, kind)


def _lower_pick(context: Any, builder: Any, call: Any, values: Any) -> Any:
    choice = builder.select(*values)
    choice.set_metadata("unpredictable", builder.module.add_metadata([]))
    return choice


@built_in(_type_pick, _lower_pick)
def pick(condition: bool, if_true: Value, if_false: Value) -> Value:
    """A choice without a jump. A jump that depends on the tiles is often guessed wrong, which is slow."""
    return if_true if condition else if_false
