"""The worked cases and the rulings of docs/reference/rules.md, played on the engine."""

import pytest

from cyprus_sim._game.rules import Rules
from cyprus_sim._game.tiles import Move
from tests.engine.positions import by_seat, played, scored, wins

NO_SPINNER = Rules(spinner_pips="zero")


def after_the_lead(game):
    return [(event.kind, event.seat) for event in game.history[1:]]


def test_going_out():
    table = scored(Rules(), [5, 0, None, 9], spinner=6)
    assert (by_seat(table), wins(table)) == ([0, 0, 14, 0], [0, 0, 1, 0])


def test_block():
    assert by_seat(scored(Rules(), [4, 10, 7, 12], opener=1, spinner=3)) == [35, 0, 0, 0]


def test_block_with_the_house_rule():
    assert by_seat(scored(NO_SPINNER, [4, 10, 7, 12], opener=1, spinner=3)) == [29, 0, 0, 0]


def test_spinner_decides():
    assert by_seat(scored(Rules(), [4, 10, 7, 12], opener=0, spinner=6)) == [0, 0, 38, 0]


def test_tie():
    table = scored(NO_SPINNER, [6, 6, 9, 12], spinner=6)
    assert (by_seat(table), wins(table)) == ([10, 10, 0, 0], [0.5, 0.5, 0, 0])


@pytest.mark.parametrize(("partner_pips", "prize"), [("count", 25), ("exclude", 18)])
def test_team(partner_pips, prize):
    table = scored(Rules("team", partner_pips=partner_pips), [3, None, 8, 5, 7, 2], spinner=9)
    assert (by_seat(table), wins(table)) == ([0, prize, 0] * 2, [0, 1, 0] * 2)


@pytest.mark.parametrize(("draw", "action"), [("never", "pass"), ("until-playable", "draw")])
def test_cross_first(draw, action):
    held = ["6-6 5-6", "2-6 0-1", "4-6 0-2", "2-4 1-1"]
    game = played(Rules(hand_size=2, draw=draw), held, "6-6", "2-6", "4-6")
    assert list(game.view().ends) == [6, 6, 4, 2]
    assert (game.history[3].kind, game.history[3].seat, list(game.history[3].open)) == (action, 3, [6])


def test_fives():
    held = ["6-6 4-6 0-0", "3-6 3-5 1-1", "0-6 5-5 2-2", "1-6 2-5 3-3"]
    game = played(Rules("scoring", hand_size=3), held, "6-6", "3-6", "0-6", "1-6", "4-6")
    assert game.points == (0, 0, 0, 0)
    for move, points in [("3-5", (0, 5, 0, 0)), ("5-5", (0, 5, 10, 0)), ("5-2", (0, 5, 10, 0))]:
        game.play(move)
        assert game.points == game.scores == points


def test_both_reach_the_target():
    table = scored(NO_SPINNER, [6, 6, 9, 12], scores=[98, 95, 0, 0])
    assert (by_seat(table, "score"), table["match_over"]) == ([108, 105, 0, 0], True)


def test_level_leaders_play_on_and_anybody_may_overtake():
    table = scored(NO_SPINNER, [6, 6, 9, 12], scores=[95, 95, 90, 0])
    assert (by_seat(table, "score"), table["match_over"]) == ([105, 105, 90, 0], False)
    table = scored(NO_SPINNER, [6, 6, None, 12], scores=by_seat(table, "score"))
    assert (by_seat(table, "score"), table["match_over"]) == ([105, 105, 114, 0], True)


@pytest.mark.parametrize(("hand", "scores", "over"), [(1, 500, False), (2, 500, True), (2, 0, False)])
def test_rounds_replace_the_target_and_level_leaders_still_play_on(hand, scores, over):
    table = scored(NO_SPINNER.replace(rounds=3), [6, 6, 9, 12], scores=[scores, 0, 0, 0], hand=hand)
    assert table["match_over"] == over


def test_if_all_tie_nobody_scores_and_the_win_is_split():
    table = scored(NO_SPINNER, [8, 8, 8, 8])
    assert (by_seat(table), wins(table)) == ([0] * 4, [0.25] * 4)


def test_a_tie_that_scores_nothing_still_splits_the_win():
    table = scored(Rules("sebastopol"), [6, 6, 9, 12])
    assert (by_seat(table), wins(table)) == ([0] * 4, [0.5, 0.5, 0, 0])


@pytest.mark.parametrize(("totals", "points"), [([6, 6, 9, 12], [4, 4, 0, 0]), ([9, 9, 9, 10], [0] * 4)])
def test_others_minus_own_is_never_below_zero(totals, points):
    assert by_seat(scored(NO_SPINNER.replace(block_points="others-minus-own"), totals)) == points


def test_partners_tied_for_lowest_are_one_winner():
    table = scored(Rules("team", block_tie="nobody"), [4, 9, 10, 4, 11, 12])
    assert (by_seat(table), wins(table)) == ([42, 0, 0] * 2, [1, 0, 0] * 2)


def test_an_excluded_partner_takes_the_spinners_pips_out_too():
    table = scored(Rules("team", partner_pips="exclude"), [4, 9, 10, 5, 11, 12], opener=3, spinner=9)
    assert by_seat(table) == [42, 0, 0] * 2


def test_the_highest_double_opens_with_any_double():
    game = played(Rules(hand_size=2), ["4-4 0-1", "1-2 1-3", "5-5 0-0", "2-3 2-4"])
    assert (game.opener, game.legal_moves()) == (2, [Move(5, 5), Move(0, 0)])


@pytest.mark.parametrize(("hand", "opener"), [(0, 0), (1, 2), (2, 2), (3, 0), (5, 2)])
def test_blind_players_look_in_turn_from_the_first_seat(hand, opener):
    game = played(Rules("blind", hand_size=2), ["1-1 0-1", "1-2 1-3", "5-5 0-0", "2-3 2-4"], hand=hand)
    assert (game.opener, game.history) == (opener, ())


def test_players_draw_at_a_dead_layout_and_then_each_passes():
    """All seven zeros are down, and both ends show one."""
    held = ["0-0 1-2 0-3 0-4 5-6 2-2", "0-1 0-2 3-4 0-5 0-6 3-3"]
    rules = Rules("block", players=2, hand_size=6, draw="until-playable")
    moves = ["0-0", "0-1", "1-2", "0-2 on 2", "0-3", "3-4", "0-4 on 4", "0-5", "5-6", "0-6 on 6"]
    game = played(rules, held, *moves)
    steps = [(event.kind, event.seat) for event in game.history[len(moves) :]]
    assert steps == [("draw", 0)] * 16 + [("pass", 0), ("pass", 1)]
    assert (game.blocked, game.boneyard) == (True, ())


def test_a_block_ends_with_a_pass_by_each_seat():
    game = played(Rules(hand_size=2, draw="never"), ["6-6 0-0", "0-1 1-2", "0-2 1-3", "0-3 1-4"], "6-6")
    assert game.blocked
    assert after_the_lead(game) == [("pass", 1), ("pass", 2), ("pass", 3), ("pass", 0)]


@pytest.mark.parametrize(("lead", "points"), [("3-5", 5), ("5-6", 5), ("5-5", 10), ("0-4", 0)])
def test_a_lead_scores_the_fives_that_it_shows(lead, points):
    game = played(
        Rules("block+scoring", players=2, hand_size=4), ["3-5 5-6 5-5 0-4", "0-5 1-1 2-2 3-3"], lead
    )
    assert game.points == (points, 0)


def test_the_last_tile_scores_its_fives_on_top():
    game = played(Rules("scoring", hand_size=1), ["5-5", "0-1", "0-2", "0-3"], "5-5")
    assert game.points == (10 + 6, 0, 0, 0)


def test_sum_of_ends_counts_a_lone_spinner_and_then_only_started_arms():
    held = ["5-5 0-0 1-1", "4-5 2-2 3-3", "5-6 0-1 0-2", "4-4 0-3 0-4"]
    rules = Rules(hand_size=3, fives="sum-of-ends", arms_first=False, draw="never")
    assert played(rules, held, "5-5", "4-5", "5-6 on 5").points == (10, 0, 10, 0)
