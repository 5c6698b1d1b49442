"""Python's operators on numbers in lanes, with the results that Numba gives: ints wrap round at 64 bits."""

import itertools
import operator
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from cyprus_sim._native.lanes.listing import intrinsic, operand, operand_like, resized, write, write_number
from cyprus_sim._native.lanes.values import (
    HIGHEST,
    LOWEST,
    NotInLanesError,
    Number,
    Scalar,
    bits_for,
    bounds,
    identity,
    is_constant,
    kind_of,
    llvm_type,
    varies,
    widest_kind,
)
from cyprus_sim._native.processor import vector_bits

_DIVISION_COST = 8
# For each comparison: LLVM's name for it on ints, and on floats.
COMPARISONS: dict[Any, tuple[str, str]] = {
    operator.lt: ("slt", "olt"),
    operator.le: ("sle", "ole"),
    operator.gt: ("sgt", "ogt"),
    operator.ge: ("sge", "oge"),
    operator.eq: ("eq", "oeq"),
    operator.ne: ("ne", "une"),
}


def whole(value: Scalar) -> Scalar:
    """A bool or an int as an int."""
    if kind_of(value) is float:
        raise NotInLanesError("takes a fraction for a whole number")
    if not isinstance(value, Number):
        return int(value)
    return value if value.kind is int else resized(value.name, 1, Number(int, value.varies))


def real(value: Scalar) -> Scalar:
    if not isinstance(value, Number) or value.kind is float:
        return value if kind_of(value) is float else float(value)
    value, result = whole(value), Number(float, value.varies)
    return write_number(f"sitofp {value.type} {value.name} to {result.type}", result)


def truth(value: Scalar) -> Scalar:
    return value if kind_of(value) is bool else compare(operator.ne, value, 0)


def integer(instruction: str, bits: int, is_varying: bool, low: int, high: int, cost: int = 1) -> Scalar:
    """The result of an instruction on ints of `bits` bits, narrowed if its bounds allow."""
    if low == high:
        return low
    result = Number(int, is_varying, low, high)
    if result.bits == bits:
        return write_number(instruction, result, cost)
    return resized(write(instruction, cost * is_varying), bits, result)


def _bits(*values: Scalar) -> int:
    return max(bits_for(*bounds(value)) for value in values)


def _operands(kind: type, bits: int, a: Scalar, b: Scalar) -> str:
    first, second = (operand(value, kind, bits, varies(a, b)) for value in (a, b))
    return f"{llvm_type(kind, bits, varies(a, b))} {first}, {second}"


def _on_floats(instruction: str, a: Scalar, b: Scalar, cost: int = 2) -> Number:
    return write_number(f"{instruction} {_operands(float, 64, a, b)}", Number(float, varies(a, b)), cost)


def _on_low_bits(instruction: str, a: Scalar, b: Scalar, low: int, high: int) -> Scalar:
    """An operation whose result's low bits depend on no higher bit, so that it can be done at its width."""
    if low == high:
        return (low - LOWEST) % 2**64 + LOWEST
    if low < LOWEST or high > HIGHEST:
        low, high = LOWEST, HIGHEST
    bits = max(bits_for(low, high), 16 if instruction == "mul" else 8)  # no processor multiplies bytes
    return integer(f"{instruction} {_operands(int, bits, a, b)}", bits, varies(a, b), low, high)


def _extremes(operation: Callable[[int, int], int], a: Scalar, b: Scalar) -> tuple[int, int]:
    results = list(itertools.starmap(operation, itertools.product(bounds(a), bounds(b))))
    return min(results), max(results)


def _ring_operation(instruction: str, operation: Callable[[Any, Any], Any], a: Scalar, b: Scalar) -> Scalar:
    if widest_kind(a, b) is not float:
        return _on_low_bits(instruction, a, b, *_extremes(operation, a, b))
    return operation(a, b) if is_constant(a, b) else _on_floats(f"f{instruction}", a, b)


def add(a: Scalar, b: Scalar) -> Scalar:
    return _ring_operation("add", operator.add, a, b)


def subtract(a: Scalar, b: Scalar) -> Scalar:
    return _ring_operation("sub", operator.sub, a, b)


def multiply(a: Scalar, b: Scalar) -> Scalar:
    for flag, other in ((a, b), (b, a)):
        if kind_of(flag) is bool and kind_of(other) is not float:
            return select(flag, whole(other), 0)
    return _ring_operation("mul", operator.mul, a, b)


def negate(a: Scalar) -> Scalar:
    return multiply(a, -1.0) if kind_of(a) is float else subtract(0, a)


def divide(a: Scalar, b: Scalar) -> Scalar:
    """The caller deals with a divisor of zero, here and in the next two."""
    if is_constant(a, b) and b != 0:
        return float(a) / float(b)
    return _on_floats("fdiv", a, b, _DIVISION_COST)


def floor_divide(a: Scalar, b: Scalar) -> Scalar:
    if widest_kind(a, b) is float:
        return _float_quotient(a, b)
    a, b = whole(a), whole(b)
    if is_constant(a, b):
        return 0 if (a, b) == (LOWEST, -1) else a // (b or 1)
    if is_constant(b) and b > 0 and b.bit_count() == 1:
        return shift_right(a, b.bit_length() - 1)
    b = select(compare(operator.eq, b, 0), 1, b)
    most = max(map(abs, bounds(a)))
    if most < 2**31 and _bits(b) <= 32:
        # No processor divides vectors of ints, but floats this small are exact.
        low = 0 if min(*bounds(a), *bounds(b)) >= 0 else -most
        return truncate(float_function("floor", divide(a, b)), low, most)
    overflows = compare(operator.eq, b, -1)
    division = f"sdiv {_operands(int, 64, a, select(overflows, 1, b))}"
    quotient = integer(division, 64, varies(a, b), LOWEST, HIGHEST, 50)
    rest = subtract(a, multiply(quotient, b))
    was_rounded_up = bit_and(truth(rest), compare(operator.lt, bit_xor(rest, b), 0))
    opposite = select(compare(operator.eq, a, LOWEST), 0, negate(a))  # as Numba has it
    return select(overflows, opposite, subtract(quotient, was_rounded_up))


def remainder(a: Scalar, b: Scalar) -> Scalar:
    if widest_kind(a, b) is float:
        rest, has_wrong_sign = _truncated_remainder(a, b)
        return select(truth(rest), select(has_wrong_sign, add(rest, b), rest), _zero_signed_like(b))
    a, b = whole(a), whole(b)
    if is_constant(b) and b > 0 and b.bit_count() == 1:
        return bit_and(a, b - 1)
    low, high = bounds(b)
    rest = subtract(a, multiply(floor_divide(a, b), b))
    if bounds(a)[0] == LOWEST:
        rest = select(compare(operator.eq, b, -1), 0, rest)
    return clamp(rest, min(low + 1, 0), max(high - 1, 0))


def _truncated_remainder(a: Scalar, b: Scalar) -> tuple[Scalar, Scalar]:
    """C's `fmod`, and whether its sign is not the divisor's, as that of Python's remainder is."""
    rest = _on_floats("frem", a, b, 100)
    signs_differ = bit_xor(compare(operator.lt, rest, 0), compare(operator.lt, b, 0))
    return rest, bit_and(truth(rest), signs_differ)


def _float_quotient(a: Scalar, b: Scalar) -> Scalar:
    """`a // b`, by the steps that CPython and Numba take."""
    rest, has_wrong_sign = _truncated_remainder(a, b)
    near = subtract(divide(subtract(a, rest), b), has_wrong_sign)
    below = float_function("floor", near)
    nearest = select(compare(operator.gt, subtract(near, below), 0.5), add(below, 1.0), below)
    return select(truth(near), nearest, _zero_signed_like(divide(a, b)))


def _zero_signed_like(value: Scalar) -> Scalar:
    return float_function("copysign", 0.0, value)


def _hull(a: Scalar, b: Scalar) -> tuple[int, int]:
    """The bounds of all numbers with no more bits than these."""
    ends = (*bounds(a), *bounds(b))
    top = 1 << max((~end if end < 0 else end).bit_length() for end in ends)
    return (-top if min(ends) < 0 else 0), top - 1


def _on_bools(instruction: str, a: Scalar, b: Scalar) -> Number:
    return write_number(f"{instruction} {_operands(bool, 1, a, b)}", Number(bool, varies(a, b)))


def bit_and(a: Scalar, b: Scalar) -> Scalar:
    if widest_kind(a, b) is bool:
        if is_constant(a) or is_constant(b):
            return (a and b) if is_constant(a) else (b and a)
        return _on_bools("and", a, b)
    a, b = whole(a), whole(b)
    if is_constant(a, b):
        return a & b
    limits = [high for low, high in map(bounds, (a, b)) if low >= 0]
    return _on_low_bits("and", a, b, *((0, min(limits)) if limits else _hull(a, b)))


def bit_or(a: Scalar, b: Scalar) -> Scalar:
    if widest_kind(a, b) is bool:
        if is_constant(a) or is_constant(b):
            return (a or b) if is_constant(a) else (b or a)
        return _on_bools("or", a, b)
    a, b = whole(a), whole(b)
    if is_constant(a, b):
        return a | b
    low, high = _hull(a, b)
    return _on_low_bits("or", a, b, low or max(bounds(a)[0], bounds(b)[0]), high)


def bit_xor(a: Scalar, b: Scalar) -> Scalar:
    if widest_kind(a, b) is bool:
        return a ^ b if is_constant(a, b) else _on_bools("xor", a, b)
    a, b = whole(a), whole(b)
    return a ^ b if is_constant(a, b) else _on_low_bits("xor", a, b, *_hull(a, b))


def logical_not(a: Scalar) -> Scalar:
    return bit_xor(truth(a), True)


def invert(a: Scalar) -> Scalar:
    if kind_of(a) is not int:
        raise NotInLanesError("uses ~ on what is not a whole number")
    return subtract(-1, a)


def _shift_count(count: Scalar) -> Scalar:
    """A processor reads only the low six bits of a count."""
    low, high = bounds(whole(count))
    return whole(count) if low >= 0 and high < 64 else bit_and(count, 63)


def _shift(instruction: str, a: Scalar, count: Scalar, low: int, high: int) -> Scalar:
    least = 32 if varies(count) and vector_bits() < 512 else 16  # the narrowest that the processor shifts
    bits = max(_bits(a), bits_for(low, high), bits_for(0, (1 << bounds(count)[1]) - 1), least)
    return integer(f"{instruction} {_operands(int, bits, a, count)}", bits, varies(a, count), low, high)


def shift_left(a: Scalar, count: Scalar) -> Scalar:
    a, count = whole(a), _shift_count(count)
    low, high = _extremes(operator.lshift, a, count)
    if low == high:
        return add(low, 0)
    if low < LOWEST or high > HIGHEST:
        low, high = LOWEST, HIGHEST
    return _shift("shl", a, count, low, high)


def shift_right(a: Scalar, count: Scalar) -> Scalar:
    a, count = whole(a), _shift_count(count)
    instruction = "lshr" if bounds(a)[0] >= 0 else "ashr"
    return _shift(instruction, a, count, *_extremes(operator.rshift, a, count))


def shift_in_zeros(a: Scalar, count: int) -> Scalar:
    return bit_and(shift_right(a, count), (1 << (64 - count)) - 1)


def compare(test: Callable[[Any, Any], bool], a: Scalar, b: Scalar) -> Scalar:
    on_ints, on_floats = COMPARISONS[test]
    result = Number(bool, varies(a, b))
    if widest_kind(a, b) is float:
        if is_constant(a, b):
            return test(float(a), float(b))
        return write_number(f"fcmp {on_floats} {_operands(float, 64, a, b)}", result)
    low, high = _extremes(operator.sub, a, b)
    answers = {test(difference, 0) for difference in (low, high, min(max(0, low), high))}
    if len(answers) == 1:
        return answers.pop()
    return write_number(f"icmp {on_ints} {_operands(int, _bits(a, b), a, b)}", result)


def either(a: Scalar, b: Scalar) -> Number:
    """A `Number` with no register, whose type and bounds hold both."""
    kind = widest_kind(a, b)
    if kind is not int:
        return Number(kind, varies(a, b))
    ends = (*bounds(a), *bounds(b))
    return Number(int, varies(a, b), min(ends), max(ends))


def as_kind(kind: type, value: Scalar) -> Scalar:
    return {bool: truth, int: whole, float: real}[kind](value)


def select(condition: Scalar, if_true: Scalar, if_false: Scalar) -> Scalar:
    condition, result = truth(condition), either(if_true, if_false)
    if is_constant(condition):
        return as_kind(result.kind, if_true if condition else if_false)
    if identity(if_true) == identity(if_false):
        return if_true
    result = replace(result, varies=result.varies or condition.varies)
    first, second = (f"{result.type} {operand_like(value, result)}" for value in (if_true, if_false))
    return write_number(f"select {condition.type} {condition.name}, {first}, {second}", result)


def minimum(a: Scalar, b: Scalar) -> Scalar:
    return _extreme("smin", min, operator.lt, a, b)


def maximum(a: Scalar, b: Scalar) -> Scalar:
    return _extreme("smax", max, operator.gt, a, b)


def _extreme(name: str, choose: Any, is_better: Any, a: Scalar, b: Scalar) -> Scalar:
    """As in Python, the first wins unless the second is better, which matters for NaN."""
    if widest_kind(a, b) is not int:
        return select(compare(is_better, b, a), b, a)
    for winner, other in ((a, b), (b, a)):
        if not any(itertools.starmap(is_better, itertools.product(bounds(other), bounds(winner)))):
            return whole(winner)
    bits, is_varying = _bits(a, b), varies(a, b)
    llvm = llvm_type(int, bits, is_varying)
    arguments = [(llvm, operand(value, int, bits, is_varying)) for value in (a, b)]
    return integer(intrinsic(name, *arguments), bits, is_varying, *_extremes(choose, a, b))


def clamp(value: Scalar, low: int, high: int) -> Scalar:
    return minimum(maximum(value, low), high)


def float_function(name: str, *values: Scalar, cost: int = 2) -> Number:
    """One of LLVM's. It takes those that the processor lacks from the C library, as Numba does."""
    result = Number(float, varies(*values))
    arguments = [(result.type, operand_like(value, result)) for value in values]
    return write_number(intrinsic(name, *arguments), result, cost)


def truncate(value: Scalar, low: int = LOWEST, high: int = HIGHEST) -> Scalar:
    """`int(value)`, where that is known to be within these bounds."""
    if kind_of(value) is not float:
        return whole(value)
    if low == high:
        return low
    bits, is_varying = max(bits_for(low, high), 32), varies(value)
    source, llvm = llvm_type(float, 64, is_varying), llvm_type(int, bits, is_varying)
    name = write(f"fptosi {source} {operand(value, float, 64, is_varying)} to {llvm}", 2)
    return integer(f"freeze {llvm} {name}", bits, is_varying, low, high)
