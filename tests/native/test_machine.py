"""If a Numba upgrade moves its internals, these and `tests/bots/test_compiling.py` fail first."""

import random

import numba
import pytest

from cyprus_sim._native import machine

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
