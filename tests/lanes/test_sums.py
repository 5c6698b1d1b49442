"""Compiled `sum` has the bits of the running Python's, which from 3.12 compensates its own floats."""

import numba
import pytest

import cyprus_sim as cy
from cyprus_sim._bots.parameter_passing import with_parameters
from cyprus_sim._native import compensated_sum
from cyprus_sim._native.outline import outline
from cyprus_sim._native.translation import _Translator
from tests.lanes.running import assert_same_scores, load, scoring_kernel

HEAD = """
import math
import numba
import numpy as np

PLAIN = tuple(1 / (3 + place) for place in range(20))
ARRAY = np.array(PLAIN)
PLACES = np.arange(20)

def dot(weights, x):
    return sum(weight * x for weight in weights)

def passes_on(weights, x):
    return dot(x=x, weights=weights)

def read(place):
    return ARRAY[place]

def read_as_float(place):
    return float(ARRAY[place])

@numba.njit
def jitted(x):
    return sum([weight * x for weight in PLAIN])

def descends(weights, x):
    return sum(weight * x for weight in weights) if x < 9 else descends(weights, x - 7)

def score(view, move):
    return of(move.pips + 1)

def of(x, default=ARRAY):
"""
ANYWHERE = {
    "generator": "return sum(weight * x for weight in PLAIN)",
    "list": "return sum([0.1 * place for place in range(x)])",
    "tuple": "return sum((0.1 * x, 1e3, 0.7 / x, -1e3))",
    "float start": "return sum((weight * x for weight in PLAIN), start=0.3)",
    "int start": "return sum((weight / x for weight in PLAIN), start=x) + sum(PLAIN, x)",
    "nested": "return sum(sum(weight * place for weight in PLAIN) for place in range(x))",
    "infinity": "return sum(math.inf if place == 9 else 0.1 for place in range(x))",
    "ints": "return sum(place for place in range(x)) & 5",
    "array": "return sum(ARRAY[place] * x for place in range(20)) + sum(ARRAY)",
    "numpy function": "return sum(np.sqrt(place) for place in range(x))",
    "numpy constant": "return sum(np.pi * place for place in range(x))",
    "math of an array": "return sum(math.sqrt(ARRAY[place] * x) for place in range(20))",
    "array as index": "return sum(PLAIN[place] * x for place in PLACES)",
    "local name": "scale = ARRAY[x]\n    return sum(scale * weight for weight in PLAIN)",
    "default": "return sum(weight * x for weight in default)",
    "one name twice": "return sum(w * x for w in ARRAY) - sum(w * x for w in PLAIN)",
    "argument": "return passes_on(ARRAY, x) - passes_on(PLAIN, x)",
    "helper's result": "return sum(read(place) * x for place in range(20))",
    "helper's float": "return sum(read_as_float(place) * x for place in range(20))",
    "jitted": "return jitted(x)",
}
IN_LANES = ANYWHERE | {"ints among floats": "return sum((0.1 * x, 1000, 0.7 / x, -1000))"}
ONE_BY_ONE = ANYWHERE | {
    "built list": "items = [0.5]\n    for w in PLAIN: items.append(w * x)\n    return sum(items)",
    "built from an array": "items = [0.5]\n    for w in ARRAY: items.append(w * x)\n    return sum(items)",
    "recursion": "return descends(ARRAY, x) - descends(PLAIN, x)",
}


KEPT = {}  # the arrays that compiled code borrows


def assert_same_under_numba(function):
    compiled = _Translator(outline(function).fingerprint, allocates=True, kept=KEPT).translate(
        function, function
    )
    caller = numba.njit(lambda x: compiled(x))
    assert [caller(x) for x in range(1, 20)] == [function(x) for x in range(1, 20)]


@pytest.mark.parametrize("case", IN_LANES)
def test_in_lanes(case, tmp_path):
    assert_same_scores(load(f"{HEAD}    {IN_LANES[case]}\n", tmp_path / "bot.py")["score"])


@pytest.mark.skipif(not compensated_sum.IS_COMPENSATED, reason="this Python adds all floats plainly")
@pytest.mark.parametrize("case", ONE_BY_ONE)
def test_under_numba(case, tmp_path):
    assert_same_under_numba(load(f"{HEAD}    {ONE_BY_ONE[case]}\n", tmp_path / "bot.py")["of"])


@pytest.mark.parametrize("body", ["sum((0.1 * x, 1e3, 0.7 / x, -1e3))", "sum(ARRAY, x)"])
def test_without_source(body):
    scope = {"__name__": "typed"}
    exec(f"{HEAD.replace(', default=ARRAY', '')}    return {body}", scope)
    assert_same_scores(scope["score"])
    assert_same_under_numba(scope["of"])


def test_an_array_given_as_a_parameter_is_added_plainly(tmp_path):
    text = f"{HEAD}    pass\ndef bot(view, move, weights=PLAIN):\n    return dot(weights, move.pips)\n"
    names = load(text, tmp_path / "bot.py")
    bot, weights = names["bot"], names["ARRAY"]
    ask, values = with_parameters(bot, True, {"weights": weights}), (float(weights.ctypes.data),)
    assert_same_scores(lambda view, move: ask(view, move, values, 0), lambda *given: bot(*given, weights))


def test_a_sum_of_ints_is_the_machine_code_of_a_plain_loop(monkeypatch):
    def summed(view, move):
        return sum(tile.pips for tile in view.held)

    code = scoring_kernel(summed)._compile()
    monkeypatch.setattr(compensated_sum, "IS_COMPENSATED", False)
    assert len(code) == len(scoring_kernel(summed)._compile())


def test_a_bot_whose_ties_hang_on_the_rounding_passes_its_check():
    def tenths(view, move):
        return sum(0.1 * tile.pips for tile in view.held_after(move)) + 0.1 * move.pips

    cy.check(tenths, rules="standard", deals=8, seed=1)
