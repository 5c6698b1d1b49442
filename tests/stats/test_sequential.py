"""The confidence sequence, on made-up deals."""

import numpy as np
import pytest
from scipy import stats

import cyprus_sim as cy
from cyprus_sim._stats import sequential
from cyprus_sim._stats.design import Design
from cyprus_sim._stats.estimates import around
from tests.stats.helpers import sums_of


def test_checkpoints_do_not_move_with_the_cap():
    assert list(sequential.checkpoints(100)) == [32, 40, 48, 56, 64, 80, 96, 100]
    assert list(sequential.checkpoints(10**12))[:8] == [32, 40, 48, 56, 64, 80, 96, 112]
    assert list(sequential.checkpoints(40)) == [32, 40]
    assert list(sequential.checkpoints(3)) == [3]


@pytest.mark.parametrize(
    ("mean", "reach", "verdict"),
    [(3, 2, "a"), (-3, 2, "b"), (0, 0.5, "equal"), (0.5, 0.2, "equal"), (1, 0.5, "a"), (0.5, 1, "unsettled")],
)
def test_inside_the_margin_is_equal_whatever_the_sign(mean, reach, verdict):
    assert sequential.verdict(around(mean, 0.1, reach), 1) == verdict


def test_a_random_walk_seldom_leaves_the_boundary_however_long_it_runs():
    deals = np.array(list(sequential.checkpoints(10**12)))
    steps = np.random.default_rng(1).normal(size=(20_000, len(deals))) * np.sqrt(np.diff(deals, prepend=0))
    errors = np.abs(steps.cumsum(axis=1)) / np.sqrt(deals)
    assert 0.01 < (errors > list(map(sequential.errors_wide, deals))).any(axis=1).mean() < 0.05


def test_bots_that_differ_rarely_but_by_the_margin_are_seldom_called_equal():
    """The worst case: A wins every seating of one deal in a thousand, and the rest are level."""
    design, question = Design(cy.Rules(), 1, ("a", "b"), field="b"), sequential.Question("wins", 0.1)
    a, b = (design.layout.figure(bot, "win_rate") for bot in (0, 1))
    chances, played, called_equal = np.eye(25)[0], 0, 0.0  # by the number of such deals so far
    for deals in sequential.checkpoints(16_384):
        chances = np.convolve(chances, stats.binom.pmf(range(25), deals - played, 0.001))[:25]
        played = deals
        for swings in range(8 * (deals > 1000)):
            columns = {a.top: a.unit * (np.arange(deals) < swings), a.bottom: 1, b.bottom: 1}
            gap = sequential._difference(design, "wins", sums_of(design.layout, deals, columns))
            if sequential.verdict(gap, question.equal_within) == "equal":
                called_equal, chances[swings] = called_equal + chances[swings], 0
    assert 0 < called_equal < 0.05
