"""Luck, and how the result adds up."""

import math

import pytest

import cyprus_sim as cy
from experiments.review_accuracy import played_hand
from tests.review.helpers import played, review

PARTS = ["own_tiles_mean", "hidden_tiles_mean", "draws_mean"]
TABLES = [
    cy.Rules(),
    cy.Rules("team+scoring+blind", rounds=3),
    cy.Rules("block", players=2),
    cy.Rules(players=5, draw=3, double_again=True, double_blank=50, rounds=3),
    cy.Rules(players=5, opening="draw-for-double", reserve=2, rounds=3),
    cy.Rules("team", opening="last-winner", tally="penalty", rounds=3),
]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("rules", "objective"),
    [
        (cy.Rules(players=5, hand_size=4, top_pip=6), "wins"),
        (
            cy.Rules(hand_size=4, opening="draw-for-double", double_again=True, draw=2, tally="penalty"),
            "points",
        ),
    ],
)
def test_luck_averages_zero_for_a_strong_player_among_weak_ones(rules, objective):
    bots = [cy.bot("tuned"), cy.bot("random")]
    hands = review([played_hand(rules, seed, bots) for seed in range(400)], only=0, objective=objective).hands
    for part in ("luck_mean", *PARTS):
        assert abs(hands[part].mean()) < 3 * hands[part].sem(), part
    assert hands.luck_mean.corr(hands.result) > 0.5


def test_the_luck_of_a_draw_averages_zero_over_the_tiles_that_could_come():
    """Seat 1 has no 6, and draws one tile. If that opens a 0 or a 1, seat 0 will probably go out."""
    rules = cy.Rules(hand_size=2, draw="one", arms_first=False)
    held = ["6-6 0-1", "2-4 2-2", "4-6 3-3", "5-6 4-4"]
    boneyard = cy.Game(rules, held=held).boneyard
    games = []
    for top in boneyard:
        games.append(cy.Game(rules, held=held, boneyard=[top, *(tile for tile in boneyard if tile != top)]))
        games[-1].play("6-6")
    draws = review(games, only=0, samples=1500).hands.draws_mean.set_axis(map(str, boneyard))
    assert set(draws.index[draws > 0.3]) == {"0-6", "1-6"}
    assert abs(draws.mean()) < 0.015


def test_the_luck_of_the_deal_is_all_when_nobody_has_a_choice():
    game = cy.Game(cy.Rules(hand_size=1), held=["0-1", "6-6", "2-3", "4-5"])
    game.play("6-6")
    players = review(game).players
    assert players.par.tolist() == pytest.approx([0.25] * 4)
    assert players.own_tiles_mean.tolist() == pytest.approx([-0.25, 0.75, -0.25, -0.25])
    assert players.remainder.tolist() == pytest.approx([0] * 4)


def test_par_is_a_seat_s_own_where_the_opening_favours_some():
    rules = cy.Rules(hand_size=2, opening="last-winner", rounds=9)
    for last_winner in (1, 3):
        game = cy.Game(rules, seed=1, hand=1, last_winner=last_winner)
        par = review(game, samples=2000).players.par
        assert par[last_winner] > par[last_winner - 1] + 0.04


@pytest.mark.mostly_slow
@pytest.mark.parametrize("objective", ["wins", "points"])
@pytest.mark.parametrize("rules", TABLES, ids=str)
def test_the_terms_add_up_to_the_result_of_the_game(rules, objective):
    game = played(rules, seed=4, hand=1)
    rows = review(game, objective=objective).hands
    if objective == "wins":
        assert tuple(rows.seat[rows.result > 0]) == game.winners
    else:
        assert tuple(rows.result) == game.points
    terms = ["par", "luck_mean", "own_moves_mean", "others_moves_mean", "remainder"]
    assert rows[terms].sum(axis=1).tolist() == pytest.approx(rows.result.tolist())
    assert rows[PARTS].sum(axis=1).tolist() == pytest.approx(rows.luck_mean.tolist())


def test_a_seat_s_record_tells_the_luck_of_its_own_tiles_and_a_result_that_it_can_know():
    game = played(cy.Rules(players=5, draw="one"), seed=2)
    (winner,) = game.winners
    assert game.boneyard
    whole = review(game, samples=3000, only=winner).players.iloc[0]
    own = review(game.to_record(seat=winner), samples=3000).players.iloc[0]
    assert own.luck_mean == own.own_tiles_mean == pytest.approx(whole.own_tiles_mean, abs=0.03)
    assert all(math.isnan(own[part]) for part in ("hidden_tiles_mean", "draws_mean", "others_moves_mean"))
    assert own.result == 1
    points = review(game.to_record(seat=winner), objective="points")
    assert math.isnan(points.players.result[0])
    assert "depends on tiles that are not given" in " ".join(str(points).split())
    assert review(game.to_record(seat=(winner + 1) % 5), objective="points").players.result[0] == 0


@pytest.mark.parametrize(
    "options",
    [
        {"draw": "never"},
        {"draw": "one", "double_again": True},
        {"opening": "draw-for-double", "tally": "penalty", "draw": "never"},
    ],
)
def test_a_blocked_hand_has_its_result_and_a_seat_s_record_never_has_a_wrong_one(options):
    rules = cy.Rules(hand_size=6, reserve=2, **options)
    games = [game for seed in range(60) if (game := played(rules, seed)).blocked][:3]
    assert games
    for game in games:
        assert tuple(review(game, objective="points").hands.result) == game.points
        own = review([game.to_record(seat) for seat in range(4)], objective="points").hands.result
        assert own.fillna(dict(enumerate(game.points))).tolist() == list(game.points)


def test_a_batch_bot_can_be_the_judge():
    class Heaviest:
        def choose(self, views):
            return [view.heaviest_move for view in views]

    game = played(cy.Rules(hand_size=3), seed=2)
    assert review(game, only=0, rollout=Heaviest, opponents=Heaviest).players.equals(
        review(game, only=0).players
    )


def test_an_unfinished_hand_has_costs_and_luck_so_far_and_stays_out_of_the_results_of_others():
    finished, unfinished = played(seed=3), played(seed=4, plays=9)
    alone = review(unfinished).players
    assert alone.result.isna().all()
    assert alone.luck_mean.any()
    both, first = review(finished, unfinished).players, review(finished).players
    assert both[["result", "luck_mean", "remainder"]].equals(first[["result", "luck_mean", "remainder"]])
    assert (2 * both.cost_mean).tolist() == pytest.approx((first.cost_mean + alone.cost_mean).tolist())
