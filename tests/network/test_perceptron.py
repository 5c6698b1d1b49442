"""The whole-number network: against a naive twin, in lanes, under Numba, and on other processors."""

import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import cyprus_sim as cy
from cyprus_sim._bots.move_lists import list_choices
from cyprus_sim._bots.network import inputs
from cyprus_sim._bots.network.bot import NetworkBot
from cyprus_sim._bots.network.network import ExtraInput, Network
from cyprus_sim._engine.masks import decode
from cyprus_sim._engine.table import all_of
from cyprus_sim._native.perceptron import Layer, forward, level, pack
from cyprus_sim._native.processor import vector_bits
from cyprus_sim._training.describing import describe
from cyprus_sim.adapters.batched import BatchEnv
from tests.bots.helpers import assert_compiled_as_in_python
from tests.engine.test_vectorised import IS_X86

RULES = [
    cy.Rules(),
    cy.Rules("team+scoring", players=8, rounds=3),
    cy.Rules("star", players=5, fives="sum-of-ends"),
    cy.Rules("block", players=2),
    cy.Rules("blind", players=10),
]


def random_layers(*sizes, seed=1):
    """With the most extreme weights too, and scales at which some units are full and some are empty."""
    random = np.random.default_rng(seed)
    return [
        Layer(
            random.choice([-128, 127, *range(-120, 120, 7)], (count, units)).astype(np.int8),
            random.integers(-5000, 5000, units).astype(np.int32),
            (random.random(units) / 20 / count**0.5).astype(np.float32),
        )
        for count, units in zip(sizes, [*sizes[1:], 1], strict=True)
    ]


def naive(levels, layers):
    levels = [min(max(value, 0), 127) for value in levels]
    for weights, biases, scales in layers:
        values = []
        for unit, scale in enumerate(scales):
            total = int(biases[unit]) + sum(
                int(row[unit]) * x for row, x in zip(weights, levels, strict=True)
            )
            values.append(float(np.float32(total) * scale))
        levels = [int(min(max(value, 0), 127)) for value in values]
    return values[0]


def views_in_play(rules, steps=14):
    env = BatchEnv(24, rules=rules, field="self", in_matches=True, seed=1)
    env.reset()
    for step in range(4 * steps):
        if step % 4 == 0:
            yield env.views
        env.step(env.views.best(np.random.default_rng(step).random(env.views.legal.shape)))


@pytest.mark.parametrize("sizes", [(5,), (7, 1), (9, 3, 17), (140, 64, 32), (30, 16, 16, 16, 5)])
def test_it_gives_what_the_naive_sums_give(sizes):
    layers = random_layers(*sizes)
    for levels in np.random.default_rng(2).integers(-20, 160, (5, sizes[0])).tolist():
        assert forward(tuple(levels), pack(layers)) == naive(levels, layers)


def test_a_level_is_the_whole_part_held_to_its_range():
    values = (-1e30, -0.5, 0.9, 64.99, 127, 1e30, float("inf"), float("nan"))
    assert [level(value) for value in values] == [0, 0, 0, 64, 127, 127, 127, 0]


@pytest.mark.parametrize("rules", RULES, ids=str)
def test_lanes_give_the_inputs_and_the_scores_of_plain_python(rules):
    layers = random_layers(inputs.COUNT, 40, 7)
    entrant = NetworkBot("random", {rules: Network(tuple(layers))})._entrant(rules)
    compared = 0
    for views in views_in_play(rules):
        moves, _ = list_choices(views._seen, all_of(views._seen))
        moves = moves.at(np.arange(len(moves.codes))[::9])
        rows, scores = describe((), (), views._seen, moves), entrant.score_moves(views._seen, moves)
        for number, code, row, score in zip(*moves, rows, scores, strict=True):
            levels = inputs.inputs(views[number], decode(int(code)))
            assert [level(value) for value in levels] == row.tolist()
            assert forward(levels, pack(layers)) == score
            compared += 1
    assert compared > 30


def test_every_input_that_can_vary_does_so_somewhere():
    rows = []
    for rules in RULES:
        for views in views_in_play(rules, steps=40):
            rows.append(describe((), (), views._seen, list_choices(views._seen, all_of(views._seen))[0]))
    whether_the_exposed_suit_shows = 78
    assert np.flatnonzero(np.ptp(np.concatenate(rows), axis=0) == 0).tolist() == [
        whether_the_exposed_suit_shows
    ]


@pytest.mark.slow
def test_numba_gives_the_same_moves_where_a_feature_keeps_it_from_the_lanes():
    def listing(view, move):
        sizes = []
        for seat in view.seats:
            sizes.append(seat.size)
        return max(sizes) * move.pips

    network = Network(tuple(random_layers(inputs.COUNT + 1, 20)), (ExtraInput("listing", 3.0, 0.5),))
    bot = NetworkBot("random", {cy.Rules(): network})(listing=listing)
    assert "list" in bot._entrant(cy.Rules()).not_in_lanes
    assert_compiled_as_in_python(bot, deals=3)


@pytest.mark.slow
@pytest.mark.skipif(not IS_X86, reason="names processors of the x86 family")
@pytest.mark.parametrize(("name", "bits"), [("x86-64-v3", 256), ("generic", 128)])
def test_a_lesser_processor_gives_the_same_scores_and_moves(name, bits):
    if vector_bits() <= bits:
        pytest.skip("this processor is no greater")
    cases = "(lanes_give and star) or keeps_its_moves"
    done = subprocess.run(
        [sys.executable, "-m", "pytest", "-q", "tests/network", "-k", cases],
        cwd=Path(__file__).parents[2],
        env={**os.environ, "NUMBA_CPU_NAME": name, "NUMBA_CPU_FEATURES": ""},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stdout[-2000:]
