"""Each operator at the edges of its range, against Numba."""

import itertools
import math

import numba
import numpy as np
import pytest
from numpy.typing import NDArray

from cyprus_sim._engine.table import LAYOUT, Tables
from cyprus_sim._native.jit import inline
from cyprus_sim._native.lanes.kernels import NONE_FAILED, Kernel

INTS = sorted(
    {sign * 2**bits + step for bits in (1, 2, 7, 15, 31, 32, 53) for sign in (1, -1) for step in (-1, 0, 1)}
    | {0, 2**63 - 1, -(2**63)}
)
FLOATS = [
    0.0,
    -0.0,
    0.1,
    0.5,
    -0.5,
    1.0,
    -1.0,
    2.5,
    3.5,
    -7.25,
    1e15,
    1e-300,
    1e300,
    math.inf,
    -math.inf,
    math.nan,
]
Ints, Floats = NDArray[np.int64], NDArray[np.float64]


@inline
def on_ints(table: object, function: object, firsts: Ints, seconds: Ints, results: Ints) -> None:
    results[table.place] = function(firsts[table.place], seconds[table.place])


@inline
def on_floats(table: object, function: object, firsts: Floats, seconds: Floats, results: Floats) -> None:
    results[table.place] = 1.0 * function(firsts[table.place], seconds[table.place])


def outcomes_in_lanes(runner, function, pairs):
    kernel, tables = Kernel(runner, LAYOUT, (), True, [function], None), Tables(1)

    def outcome(pair):
        result = np.zeros_like(pair[:1])
        failed = kernel(tables, pair[:1], pair[1:], result, numbers=np.zeros(1, np.uint32))
        return repr(result.item()) if failed == NONE_FAILED else "raises"

    return {repr(pair): outcome(np.array(pair)) for pair in pairs}


def outcomes_by_numba(function, pairs):
    compiled = numba.njit(function)

    def outcome(a, b):
        try:
            return repr(type(a)(compiled(a, b)))
        except ArithmeticError:
            return "raises"

    return {repr(pair): outcome(*pair) for pair in pairs}


def assert_as_numba(runner, expression, values):
    function, pairs = eval(f"lambda a, b: {expression}"), list(itertools.product(values, repeat=2))
    assert outcomes_in_lanes(runner, function, pairs) == outcomes_by_numba(function, pairs)


@pytest.mark.parametrize(
    "expression",
    [
        "(a + b) ^ (a - b) * 3 ^ a * b",
        "a // b",
        "a % b",
        "a // -1 + b % -1",
        "(a >> 32) // (b >> 32) * 5 + (a >> 33) % (b >> 32)",
        "(a >> 56) * (b >> 56) + (a & 255) * (b & 255) - (a >> 48) * (b & 65535)",
        "abs(a) ^ -b ^ ~a * 3",
        "min(a, b) - 3 * max(a >> 40, b & 127)",
        "(a << (b & 63)) + (a >> (b & 63)) + ((a >> 56) >> (b & 31)) + ((a & 127) << (b & 15))",
        "a ** (b & 63) + b ** 3",
        "(a < b) + 2 * (a >> 56 <= b >> 48) + 4 * (a / 1 == b)",
    ],
)
def test_ints_give_what_numba_gives(expression):
    assert_as_numba(on_ints, expression, INTS)


@pytest.mark.parametrize(
    "expression",
    [
        "a / b",
        "a // b",
        "a % b",
        "a ** b",
        "a ** 0.5",
        "a ** 3 + b ** 2",
        "a ** -2",
        "a ** (-3 if b > 0 else 2)",
        "((a, b) < (b, 1.0)) + 2 * ((a, b) >= (a, 0.5))",
        "divmod(a, b)[0] + (a > float('-inf'))",
        "min(a, b)",
        "max(a, b)",
        "max((a, b, 1))",
        "-a * abs(b)",
        "round(a, 1)",
        "round(a) + math.floor(a) * 3 + math.ceil(a) * 7 + int(a) * 11 if abs(a) < 1e16 else 0",
        "math.sqrt(a) + math.log(b)",
        "math.tanh(a) + math.exp(b) + math.pow(a, b)",
        "(a < b) + 2 * (a != b) + 4 * (not a) + 8 * math.isnan(a) + 16 * math.isinf(b)",
    ],
)
def test_floats_give_what_numba_gives(expression):
    assert_as_numba(on_floats, expression, FLOATS)


def constant_arrays(length):
    chance = np.random.default_rng(length)
    ints = [chance.integers(-(2**bits), 2**bits, length) for bits in (7, 15, 31, 62)]
    others = [chance.integers(0, 256, length), np.full(length, 127), np.arange(length) * 2**30]
    return (*ints, *others, ints[2].astype(np.int32), ints[0] > 0)


@pytest.mark.parametrize("length", [1, 2, 8, 9, 16, 17, 32, 33, 64, 65, 128, 129, 256, 4097])
def test_every_item_of_a_constant_array_is_found(length):
    arrays = constant_arrays(length)

    def look_up(place, wanted):
        found = 0
        for number, array in enumerate(arrays):
            found += array[place] * (number == wanted)
        return found

    places = np.tile(np.arange(-length, length), len(arrays))
    wanted, found = np.repeat(np.arange(len(arrays)), 2 * length), np.zeros_like(places)
    kernel = Kernel(on_ints, LAYOUT, (), True, [look_up], None)
    kernel.run(Tables(1), places, wanted, found, numbers=np.zeros(len(places), np.uint32))
    assert found.tolist() == [int(item) for array in arrays for item in (*array, *array)]
