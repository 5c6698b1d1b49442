"""The built-in, mathematical and machine functions that have a form in lanes."""

import functools
import math
import operator
from collections.abc import Callable
from typing import Any

import numpy as np

from cyprus_sim._native import array_parameters, machine, perceptron
from cyprus_sim._native.lanes import arithmetic as arith
from cyprus_sim._native.lanes import bits, sequences
from cyprus_sim._native.lanes import perceptron as perceptron_in_lanes
from cyprus_sim._native.lanes.iterables import Range
from cyprus_sim._native.lanes.masking import count_lanes, in_any_lane
from cyprus_sim._native.lanes.values import NotInLanesError, Scalar, Value, is_constant, kind_of

_MOST_EXACT_DIGITS = 22


def _absolute(number: Scalar) -> Scalar:
    if kind_of(number) is float:
        return arith.float_function("fabs", number)
    return arith.maximum(number, arith.negate(number))


def _to_float(value: Value) -> Scalar:
    is_infinity = isinstance(value, str) and value in ("inf", "-inf")
    return float(value) if is_infinity else arith.real(value)


def _to_int(number: Scalar) -> Scalar:
    return arith.truncate(number)


def _to_whole(rounding: str) -> Callable[[Scalar], Scalar]:
    def rounded(number: Scalar) -> Scalar:
        return arith.truncate(arith.float_function(rounding, number) if kind_of(number) is float else number)

    return rounded


def _round(number: Scalar, digits: Scalar = None) -> Scalar:
    if digits is None:
        return _to_whole("rint")(number)
    if kind_of(number) is not float or not (type(digits) is int and 0 <= digits <= _MOST_EXACT_DIGITS):
        raise NotInLanesError("rounds a whole number, or to a number of digits that is not plain")
    scaled = arith.multiply(number, 10.0**digits)
    is_too_large = arith.compare(operator.eq, _absolute(scaled), math.inf)
    rounded = arith.divide(arith.float_function("rint", scaled), 10.0**digits)
    return arith.select(is_too_large, number, rounded)


def _of_floats(name: str) -> Callable[[Scalar], Scalar]:
    def function(number: Scalar) -> Scalar:
        if kind_of(number) is bool:
            raise NotInLanesError(f"takes the {name} of a truth value")
        return arith.float_function(name, number, cost=100)

    return function


def _extreme(choose: Callable[[Scalar, Scalar], Scalar]) -> Callable[..., Scalar]:
    def function(first: Value, *others: Value) -> Scalar:
        numbers = (first, *others) if others else first
        if not (isinstance(numbers, tuple) and numbers):
            raise NotInLanesError("takes min or max of a set, in a function whose source cannot be read")
        return functools.reduce(choose, numbers)

    return function


def _range(first: Scalar, stop: Scalar = None, step: Scalar = 1) -> Range:
    first, stop = (0, first) if stop is None else (first, stop)
    return Range(arith.whole(first), arith.whole(stop), step)


def _on_bits(function: Callable[[int], int], in_lanes: Callable[[Any], Scalar]) -> Callable[[Scalar], Scalar]:
    return lambda number: function(number) if is_constant(number) else in_lanes(arith.whole(number))


# Each takes and gives values of this compiler.
PRIMITIVES: dict[Any, Callable[..., Value]] = {
    abs: _absolute,
    float: _to_float,
    int: _to_int,
    max: _extreme(arith.maximum),
    min: _extreme(arith.minimum),
    range: _range,
    round: _round,
    math.ceil: _to_whole("ceil"),
    math.floor: _to_whole("floor"),
    math.trunc: _to_int,
    math.fabs: _of_floats("fabs"),
    math.pow: lambda base, exponent: arith.float_function(
        "pow", arith.real(base), arith.real(exponent), cost=100
    ),
    math.isnan: lambda number: arith.compare(operator.ne, number, number),
    math.isinf: lambda number: arith.compare(operator.eq, _absolute(number), math.inf),
    np.abs: _absolute,
    array_parameters.array_at: sequences.array_at,
    machine.anywhere: lambda condition: in_any_lane(arith.truth(condition)),
    machine.at: sequences.item,
    machine.count_bits: _on_bits(machine.count_bits, bits.count_bits),
    machine.is_float: lambda number: kind_of(number) is float,
    machine.ix: arith.whole,
    machine.lanes_where: count_lanes,
    machine.low_bit: _on_bits(machine.low_bit, bits.low_bit),
    machine.pick: arith.select,
    machine.shift_down: arith.shift_in_zeros,
    machine.top_bit: _on_bits(machine.top_bit, bits.top_bit),
    machine.wide: arith.whole,
    machine.wrapping_product: arith.multiply,
    machine.wrapping_sum: arith.add,
    perceptron.forward: perceptron_in_lanes.forward,
    perceptron.in_words: perceptron_in_lanes.in_words,
    perceptron.level: perceptron_in_lanes.level,
    **{
        getattr(module, name): _of_floats(name)
        for module in (math, np)
        for name in ("sqrt", "exp", "log", "log2", "log10", "sin", "cos", "tanh")
    },
}


def constant_power(base: Scalar, exponent: int) -> Scalar:
    """By repeated squaring, in Numba's order."""
    result = 1.0 if kind_of(base) is float else 1
    while exponent:
        if exponent & 1:
            result = arith.multiply(result, base)
        base, exponent = arith.multiply(base, base), exponent >> 1
    return result


# These are plain Python, and are compiled like a user's helper.


def whole_power(base: Any, exponent: int) -> Any:
    """`base ** exponent` as Numba computes it. An int has no negative exponent."""
    result, left = 1, abs(exponent)
    while left:
        if left & 1:
            result *= base
        base, left = base * base, left >> 1
    return result


def float_power(base: float, exponent: int) -> float:
    if abs(exponent) > 0x10000:
        return math.pow(base, exponent)
    result: float = whole_power(base, exponent)
    return 1.0 / result if exponent < 0 else result


def _sum(items: Any, start: Any = 0) -> Any:
    for item in items:
        start = start + item
    return start


def _any(items: Any) -> bool:
    found = False
    for item in items:
        found |= bool(item)
    return found


def _all(items: Any) -> bool:
    holds = True
    for item in items:
        holds &= bool(item)
    return holds


def among(items: Any, wanted: Any) -> bool:
    found = False
    for item in items:
        found |= item == wanted
    return found


IN_PYTHON: dict[Any, Callable[..., Any]] = {sum: _sum, any: _any, all: _all}
