"""Equilibria and dynamics, on games with known answers and beside OpenSpiel."""

import itertools

import numpy as np
import pytest

from cyprus_sim._metagame import replicator
from cyprus_sim._metagame.equilibria import equilibria
from cyprus_sim._metagame.mixes import changed, mix_count, mixes
from cyprus_sim._metagame.symmetric_game import SymmetricGame
from tests.metagame.games import game_with, matrix_game, rock_paper_scissors, volunteers_dilemma

THIRDS = [1 / 3] * 3


def assert_solved(game, *expected):
    found = [(shares, replicator.stability(game, shares)) for shares in equilibria(game)]
    assert len(found) == len(expected)
    for shares, stability in expected:
        assert [kind for at, kind in found if np.allclose(at, shares, rtol=0, atol=1e-9)] == [stability]


def random_game(bots, sides, seed):
    return SymmetricGame(np.random.default_rng(seed).random((bots, mix_count(bots, sides - 1))), sides)


@pytest.mark.parametrize("sides", [2, 4, 10])
@pytest.mark.parametrize(("win", "stability"), [(2, "stable"), (1, "neutral"), (0.5, "unstable")])
def test_rock_paper_scissors_spirals_in_if_a_win_outweighs_a_loss(sides, win, stability):
    assert_solved(rock_paper_scissors(win, 1, sides), (THIRDS, stability))


def test_hawks_have_the_share_of_value_over_cost():
    value, cost = 2, 5
    assert_solved(matrix_game([[(value - cost) / 2, value], [0, value / 2]]), ([0.4, 0.6], "stable"))


@pytest.mark.parametrize("sides", range(2, 11))
def test_the_volunteers_dilemma(sides):
    shirking = 0.3 ** (1 / (sides - 1))
    assert_solved(volunteers_dilemma(sides, 0.3), ([1 - shirking, shirking], "stable"))


@pytest.mark.parametrize("sides", [2, 5, 10])
def test_a_stag_hunt_that_needs_everybody(sides):
    game = game_with(lambda bot, rivals: 1 if bot else 4 * (rivals[1] == 0), 2, sides)
    stags = 0.25 ** (1 / (sides - 1))
    assert_solved(game, ([1, 0], "stable"), ([0, 1], "stable"), ([stags, 1 - stags], "unstable"))


def test_two_bots_can_have_two_mixed_equilibria():
    game = game_with(lambda bot, rivals: 0.375 if bot else rivals[0] == 1, 2, 3)  # 2p(1 - p) = 3/8
    assert_solved(game, ([0, 1], "stable"), ([0.25, 0.75], "unstable"), ([0.75, 0.25], "stable"))


def test_a_coordination_game_has_an_equilibrium_for_every_support():
    prizes = np.arange(1, 5)
    supports = [np.array(bits) for bits in itertools.product([0, 1], repeat=4) if any(bits)]
    expected = [
        (bits / prizes / sum(bits / prizes), "unstable" if sum(bits) > 1 else "stable") for bits in supports
    ]
    assert_solved(matrix_game(np.diag(prizes), sides=4), *expected)


def test_of_bots_that_play_alike_only_the_ends_are_listed():
    game = matrix_game([[1, 1, 2], [1, 1, 2], [0, 0, 1]], sides=4)
    assert_solved(game, ([1, 0, 0], "neutral"), ([0, 1, 0], "neutral"))


def index(game, shares):
    """The sign of the flow's determinant, by differences."""
    moves = 1e-6 * (np.eye(game.bots)[:-1] - np.eye(game.bots)[-1])
    change = replicator.velocity(game, shares - moves) - replicator.velocity(game, shares + moves)
    return np.sign(np.linalg.det(change[:, :-1]))


@pytest.mark.parametrize(("bots", "sides"), [(2, 10), (3, 4), (3, 10), (4, 4)])
def test_the_indices_of_a_random_games_equilibria_add_up_to_one(bots, sides):
    """By the index theorem, which a missed equilibrium would break."""
    for seed in range(6):
        game = random_game(bots, sides, seed)
        assert sum(index(game, shares) for shares in equilibria(game)) == 1


def test_fitness_is_the_mean_over_every_table_that_can_be_drawn():
    game, shares = random_game(3, 5, seed=0), np.array([0.2, 0.5, 0.3])
    expected = np.zeros(3)
    for table in itertools.product(range(3), repeat=4):
        expected += (
            shares[list(table)].prod() * game.payoffs[:, mixes(3, 4)[tuple(map(table.count, range(3)))]]
        )
    assert game.fitness(shares) == pytest.approx(expected, abs=1e-14)


def test_a_path_follows_the_logistic_curve_to_a_dominant_bot():
    times, shares = replicator.path(matrix_game([[3, 3], [1, 1]]), np.array([0.5, 0.5]), [np.array([1, 0])])
    assert shares[:, 0] == pytest.approx(1 / (1 + np.exp(-2 * times)), abs=1e-8)
    assert shares[-1, 0] == pytest.approx(0.998)


def test_an_orbit_of_rock_paper_scissors_keeps_the_product_of_the_shares():
    _, shares = replicator.path(rock_paper_scissors(), np.array([0.6, 0.3, 0.1]), [])
    assert shares.prod(axis=1) == pytest.approx(0.018, rel=1e-6)
    assert set(shares.argmax(axis=1)) == {0, 1, 2}


@pytest.mark.parametrize(("bots", "sides"), [(2, 10), (3, 4), (3, 6), (5, 4)])
def test_fitness_flow_and_equilibria_agree_with_openspiels_payoff_table(bots, sides):
    tables = pytest.importorskip("open_spiel.python.egt.heuristic_payoff_table")
    dynamics = pytest.importorskip("open_spiel.python.egt.dynamics")
    game = random_game(bots, sides, seed=3)
    place_of = mixes(bots, sides - 1)
    rows = [
        [
            *mix,
            *(game.payoffs[bot, place_of[changed(mix, bot, -1)]] if mix[bot] else 0 for bot in range(bots)),
        ]
        for mix in mixes(bots, sides)
    ]
    table = tables.NumpyPayoffTable(np.array(rows))
    for shares in np.random.default_rng(0).dirichlet(np.ones(bots), 5):
        theirs = openspiels_fitness(tables, table, shares)
        assert game.fitness(shares) == pytest.approx(theirs, abs=1e-12)
        assert replicator.velocity(game, shares) == pytest.approx(
            dynamics.replicator(shares, theirs), abs=1e-12
        )
    for shares in equilibria(game):
        theirs = openspiels_fitness(tables, table, (shares + 1e-12) / (1 + bots * 1e-12))
        assert theirs.max() == pytest.approx(shares @ theirs, abs=1e-9)


def openspiels_fitness(tables, table, shares):
    """Its `expected_payoff` weights a mix by its chance. A player is in it once for each seat of its bot."""
    counts, payoffs = np.hsplit(table(), 2)
    chances = tables._row_probabilities(tables._multinomial_coefficients(counts.astype(int)), counts, shares)
    return chances @ (counts * payoffs) / (table.num_players * shares)


@pytest.mark.parametrize(("bots", "sides"), [(2, 7), (3, 4), (4, 3)])
def test_the_flow_agrees_with_openspiels_in_the_full_normal_form(bots, sides):
    dynamics = pytest.importorskip("open_spiel.python.egt.dynamics")
    game = random_game(bots, sides, seed=4)
    tensor = np.zeros((sides, *[bots] * sides))
    for seat, *table in np.ndindex(tensor.shape):
        rivals = changed(tuple(map(table.count, range(bots))), table[seat], -1)
        tensor[seat, *table] = game.payoffs[table[seat], mixes(bots, sides - 1)[rivals]]
    theirs = dynamics.MultiPopulationDynamics(tensor, dynamics.replicator)
    for shares in [*np.random.default_rng(0).dirichlet(np.ones(bots), 5), *equilibria(game)]:
        assert replicator.velocity(game, shares) == pytest.approx(
            theirs(np.tile(shares, sides))[:bots], abs=1e-12
        )


def test_a_path_agrees_with_openspiels_dynamics():
    from scipy.integrate import odeint

    dynamics = pytest.importorskip("open_spiel.python.egt.dynamics")
    matrix, start = np.random.default_rng(5).random((4, 4)), np.full(4, 0.25)
    game = matrix_game(matrix)
    times, shares = replicator.path(game, start, equilibria(game))
    theirs = dynamics.SinglePopulationDynamics(np.array([matrix, matrix.T]), dynamics.replicator)
    assert shares == pytest.approx(odeint(theirs, start, times, rtol=1e-11, atol=1e-13), abs=1e-6)
