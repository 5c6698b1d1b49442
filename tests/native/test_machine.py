"""If a Numba upgrade moves its internals, these and `tests/bots/test_compiling.py` fail first."""

import random

import numba
import numpy as np
import pytest

from cyprus_sim._native import machine, vectors

RANDOM = random.Random(1)
WORDS = [0, 1, -1, 2**63 - 1, -(2**63), *(machine.signed(RANDOM.getrandbits(64)) for _ in range(50))]


def every_instruction(a, b):
    return (
        machine.count_bits(a),
        machine.top_bit(a),
        machine.low_bit(a),
        machine.shift_down(a, b & 63),
        machine.wrapping_product(a, b),
        machine.wrapping_sum(a, b),
        machine.pick(a > b, a, b),
    )


def test_each_instruction_equals_its_python_twin():
    compiled = numba.njit(every_instruction)
    for a in WORDS:
        for b in WORDS:
            assert compiled(a, b) == every_instruction(a, b)


def test_an_instruction_refuses_a_float():
    with pytest.raises(numba.TypingError):
        numba.njit(lambda: machine.wide(1.5))()


def every_vector_instruction(values, start, number):
    found = vectors.mask_of_places(values, start, number & 15), vectors.flags_from(values, start, number & 7)
    vectors.copy_line(values, start, values, 128)
    return found, vectors.spread_bits(values, start, number)


def test_each_vector_instruction_equals_its_python_twin():
    compiled, chance = numba.njit(every_vector_instruction), np.random.default_rng(1)
    for start, word in enumerate(WORDS):
        values = chance.integers(0, chance.choice([3, 55]), 200, np.int8)
        twin = values.copy()
        assert compiled(values, start, word) == every_vector_instruction(twin, start, word)
        assert values.tolist() == twin.tolist()
