"""What a move cost."""

import numpy as np
import pytest

import cyprus_sim as cy
from experiments.review_accuracy import flawed_hand, judged_choices
from tests.review.helpers import CHEAP, played, review

MODELS = {"rollout": "tuned", "opponents": "tuned"}


@pytest.mark.slow
def test_the_slips_planted_in_a_flawed_bot_s_hands_are_named_at_their_cost():
    hands = [flawed_hand(cy.Rules(players=4 + seed % 2), seed, 4000, 0.08, **MODELS) for seed in range(8)]
    moves = judged_choices(hands, **MODELS)
    planted, sound = moves[moves.planted > 0], moves[moves.planted == 0]
    assert len(planted) >= 6
    assert len(sound) >= 20
    assert planted.is_slip.all()
    assert (planted.cost_mean - planted.planted).abs().max() < 0.04
    assert planted.cost_mean.min() > sound.cost_mean.max()
    assert sound.is_slip.sum() <= 1


@pytest.mark.slow
def test_the_noise_of_picking_the_best_is_not_charged():
    """With `random` to play on, few samples seldom agree on the best move."""
    models = {"rollout": "random", "opponents": "random"}
    game = played(cy.Rules(players=6), seed=3, plays=8)
    view = game.view()
    best = cy.advise(view, samples=40_000, seed=99, **models).best
    game.play(best)
    costs, naive = [], []
    for seed in range(40):
        costs.append(review(game, only=view.seat, seed=seed, **models).moves.cost_mean.iloc[-1])
        gaps = cy.advise(view, samples=100, seed=seed, **models).moves.set_index("move").gap_mean
        naive.append(gaps[str(best)])
    assert np.mean(naive) > 0.015
    assert np.mean(costs) < 0.005


def test_the_best_move_is_the_one_that_advise_gives():
    game, best = cy.Game(players=5, seed=2), []
    while not game.hand_over:
        if len(game.legal_moves()) > 1:
            rows = cy.advise(game, objective="points", **CHEAP).moves
            best.append(set(rows.move[rows.points_mean == rows.points_mean[0]]))
        game.play(game.legal_moves()[0])
    found = review(game, objective="points").moves.best
    assert all(move in moves for move, moves in zip(found, best, strict=True))


@pytest.mark.parametrize(
    "options",
    [{}, {"opening": "draw-for-double", "double_again": True, "draw": 3}, {"opening": "highest-double"}],
)
def test_a_move_is_judged_from_what_its_player_knew(options):
    game = played(cy.Rules(players=5, **options), seed=6)
    whole, own = (
        review(game).moves.drop(columns="line"),
        review(game.to_record(seat=2)).moves.drop(columns="line"),
    )
    assert own.cost_mean.any()
    assert own.equals(whole[whole.seat == 2].reset_index(drop=True))


def test_under_penalty_a_slip_is_a_move_that_brings_more_points():
    game = cy.Game(cy.Rules(tally="penalty", double_blank=100), seed=1)
    settings = {**CHEAP, "samples": 2000, "objective": "points"}
    points = {}
    while not game.hand_over:
        points[len(game.view().played) + 1] = cy.advise(game, **settings).moves.set_index("move").points_mean
        game.play(game.legal_moves()[0])
    found = cy.review(game, **settings)
    assert len(found.slips)
    for slip in found.slips.itertuples():
        assert points[slip.play][slip.best] == points[slip.play].min()
        assert slip.cost_mean == pytest.approx(
            points[slip.play][slip.move] - points[slip.play].min(), abs=6 * slip.cost_se
        )
    assert found.players.own_moves_mean.tolist() == pytest.approx(found.players.cost_mean.tolist())
    assert "penalty points" in str(found)
    luckiest = found.players.player[found.players.luck_mean.idxmin()]
    assert f"Luck did most for {luckiest}" in " ".join(str(found).split())


def test_the_chance_to_win_that_one_player_loses_goes_to_the_others():
    players = review(played(seed=3), samples=400).players
    assert players.cost_mean.sum() > 0.1
    assert players.others_moves_mean.sum() == pytest.approx(players.cost_mean.sum())
