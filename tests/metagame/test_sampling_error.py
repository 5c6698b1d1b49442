"""What is claimed from noisy payoffs, on made-up runs whose truth is known."""

import numpy as np
import pytest

from cyprus_sim._metagame.columns import Columns
from cyprus_sim._metagame.invasions import invasions
from cyprus_sim._metagame.tally import Tally
from tests.metagame.games import made_up, matrix_game, rock_paper_scissors, volunteers_dilemma


def words(result):
    return " ".join(str(result).split())


def test_rock_paper_scissors_is_a_cycle_round_a_mixed_equilibrium():
    result = made_up(rock_paper_scissors(3, 1, sides=4), deals=4000, seed=1)
    assert result.to_dict()["cycles"] == [{"bots": ["A", "C", "B"], "is_one_way": True}]
    assert result.cycles == [["A", "C", "B"]]
    table = result.equilibria
    assert table["mean"].tolist() == pytest.approx([1 / 3] * 3, abs=0.03)
    assert set(table.survival) == set(table.stable_survival) == {1}
    assert "is a stable equilibrium. There is a cycle: A invades C, C invades B and B invades A." in words(
        result
    )


def test_no_cycle_is_claimed_while_one_invasion_is_unsettled():
    result = made_up(matrix_game([[0, -2, 0.05], [2, 0, -2], [-2, 2, 0]], sides=4), deals=4000, seed=3)
    weakest = result.invasions.query("invader == 'A' and resident == 'C'").iloc[0]
    assert (weakest["mean"] > 0, weakest.verdict) == (True, "unsettled")
    assert result.cycles == []


def test_bots_that_all_invade_each_other_make_no_one_way_cycle():
    result = made_up(matrix_game(-2 * np.eye(3), sides=4), deals=4000, seed=1)
    assert [cycle["is_one_way"] for cycle in result.to_dict()["cycles"]] == [False, False]
    assert "though some may invade both ways" in words(result)


def test_among_equals_any_invasion_is_claimed_in_one_run_of_twenty():
    level, claims = matrix_game(np.zeros((3, 3)), sides=4), 0
    for seed in range(400):
        result = made_up(level, deals=60, seed=seed)
        gains = invasions(Columns.of(result._design, result._objective), result._played.tally, 1)
        claims += any(gain["low"] > 0 or gain["high"] < 0 for gain in gains.values())
    assert 8 <= claims <= 32


def test_an_equilibrium_that_is_only_noise_is_in_doubt():
    result = made_up(matrix_game(np.zeros((3, 3)), sides=4), deals=200, seed=1)
    assert result.equilibria.survival.max() < 0.95
    assert "may be an equilibrium" in words(result)
    assert "is not ruled out" in words(result)


@pytest.mark.slow
def test_the_intervals_of_a_mixed_equilibrium_hold_the_truth():
    game, runs = volunteers_dilemma(4, 0.3), 150
    covered = bounded = 0
    for seed in range(runs):
        (found,) = made_up(game, deals=400, seed=seed, noise=0.5).to_dict()["equilibria"]
        covered += found["shares"][1]["low"] < 0.3 ** (1 / 3) < found["shares"][1]["high"]
        bounded += (
            game.gains(np.array([share["mean"] for share in found["shares"]])).max() <= found["regret_bound"]
        )
    assert 0.9 < covered / runs < 0.99
    assert bounded / runs > 0.92


def test_sums_of_products_stay_exact_past_the_range_of_floats():
    tally = Tally.of_rows([0] * 8, np.array([[2**40 + 1, 3], [5, 2**35 + 1]]))
    assert (tally + tally).product(9, 8) == 2 * (3 * (2**40 + 1) + 5 * (2**35 + 1))
    assert tally.product(8, 8) == (2**40 + 1) ** 2 + 25
