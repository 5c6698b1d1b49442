"""The worked cases of docs/reference/rules.md, played on the oracle itself."""

from fractions import Fraction
from types import SimpleNamespace

import pytest

from tests.oracle import Hand, Match, resolve, score_hand

HALF = Fraction(1, 2)


def test_going_out():
    assert score_hand(resolve(), [5, 0, 0, 9], opener=0, spinner_pips=12, out=2) == (
        [0, 0, 14, 0],
        [0, 0, 1, 0],
    )


def test_block():
    points, wins = score_hand(resolve(), [4, 10, 7, 12], opener=1, spinner_pips=6, out=None)
    assert (points, wins) == ([35, 0, 0, 0], [1, 0, 0, 0])


def test_block_with_the_house_rule():
    points, wins = score_hand(
        resolve(spinner_pips="zero"), [4, 10, 7, 12], opener=1, spinner_pips=6, out=None
    )
    assert (points, wins) == ([29, 0, 0, 0], [1, 0, 0, 0])


def test_spinner_decides():
    points, wins = score_hand(resolve(), [4, 10, 7, 12], opener=0, spinner_pips=12, out=None)
    assert (points, wins) == ([0, 0, 38, 0], [0, 0, 1, 0])


def test_tie():
    points, wins = score_hand(
        resolve(spinner_pips="zero"), [6, 6, 9, 12], opener=0, spinner_pips=12, out=None
    )
    assert (points, wins) == ([10, 10, 0, 0], [HALF, HALF, 0, 0])


@pytest.mark.parametrize(("partner_pips", "prize"), [("count", 25), ("exclude", 18)])
def test_team(partner_pips, prize):
    rules = resolve("team", partner_pips=partner_pips)
    points, wins = score_hand(rules, [3, 0, 8, 5, 7, 2], opener=0, spinner_pips=18, out=1)
    assert (points, wins) == ([0, prize, 0, 0, prize, 0], [0, 1, 0, 0, 1, 0])


@pytest.mark.parametrize(("boneyard", "action", "turn"), [([], "pass", 0), ([(0, 6)], "draw", 3)])
def test_cross_first(boneyard, action, turn):
    held = [[(6, 6), (5, 6)], [(2, 6), (0, 1)], [(4, 6), (0, 2)], [(2, 4), (1, 1)]]
    hand = Hand(resolve(hand_size=2), held, boneyard)
    for move in [(6, 6, None), (6, 2, None), (6, 4, None)]:
        hand.play(move)
    assert hand.ends() == [2, 4, 6, 6]
    assert hand.events[3:] == [(action, 3, frozenset({6}))]
    assert hand.turn == turn


def test_fives():
    held = [
        [(6, 6), (4, 6), (0, 0)],
        [(3, 6), (3, 5), (0, 1)],
        [(0, 6), (5, 5), (0, 2)],
        [(1, 6), (2, 5), (0, 3)],
    ]
    hand = Hand(resolve("scoring", hand_size=3), held, [])
    for exposes in [6, 3, 0, 1, 4]:
        hand.play((6, exposes, None))
    assert hand.fives == [0, 0, 0, 0]
    for move in [(3, 5, None), (5, 5, None), (5, 2, None)]:
        hand.play(move)
    assert hand.fives == [0, 5, 10, 0]


def finished_hand(points):
    return SimpleNamespace(over=True, points=points, winner=None)


def match_after_a_tied_block(scores):
    rules = resolve(spinner_pips="zero")
    points, _ = score_hand(rules, [6, 6, 9, 12], opener=0, spinner_pips=12, out=None)
    match = Match(rules)
    match.add(finished_hand(scores))
    match.add(finished_hand(points))
    return match


def test_both_reach_the_target():
    match = match_after_a_tied_block([98, 95, 0, 0])
    assert (match.scores, match.over, match.winners) == ([108, 105, 0, 0], True, {0})


def test_level_leaders_play_one_more_hand():
    match = match_after_a_tied_block([95, 95, 0, 0])
    assert (match.scores, match.over, match.winners) == ([105, 105, 0, 0], False, set())
    match.add(finished_hand([0, 3, 0, 0]))
    assert (match.hands, match.over, match.winners) == (3, True, {1})


# House rules

ONLY_SEAT_0_HOLDS_A_SIX = [[(6, 6), (5, 6)], [(0, 1), (0, 2)], [(0, 3), (0, 4)], [(0, 5), (1, 2)]]


def actions(hand):
    return [event[:2] for event in hand.events]


def test_three_tiles_are_drawn_and_then_a_pass():
    hand = Hand(resolve(hand_size=2, draw=3), ONLY_SEAT_0_HOLDS_A_SIX, [(1, 3), (1, 4), (1, 5), (1, 6)])
    hand.play((6, 6, None))
    assert actions(hand)[1:] == [("draw", 1), ("draw", 1), ("draw", 1), ("pass", 1), ("draw", 2)]


def test_a_limited_draw_stops_at_the_first_fit():
    hand = Hand(resolve(hand_size=2, draw=3), ONLY_SEAT_0_HOLDS_A_SIX, [(1, 3), (1, 6), (1, 4), (1, 5)])
    hand.play((6, 6, None))
    assert actions(hand)[1:] == [("draw", 1), ("draw", 1)]
    assert (hand.turn, hand.legal_moves()) == (1, {(6, 1, None)})


@pytest.mark.parametrize("draw", ["until-playable", "one", "never"])
def test_seats_draw_in_turn_for_the_top_double(draw):
    rules = resolve(players=5, hand_size=1, opening="draw-for-double", draw=draw)
    held = [[(8, 8)], [(7, 7)], [(0, 1)], [(0, 2)], [(0, 3)]]
    hand = Hand(rules, held, [(1, 2), (1, 3), (1, 4), (1, 5), (1, 6), (1, 7), (9, 9), (1, 8)])
    assert hand.events == [("draw", seat, frozenset()) for seat in [0, 1, 2, 3, 4, 0, 1]]
    assert (hand.opener, hand.legal_moves()) == (1, {(9, 9, None)})


def test_the_first_double_from_the_last_winner_opens():
    held = [[(6, 6), (0, 1)], [(2, 2), (0, 2)], [(0, 3), (0, 4)], [(1, 1), (0, 5)]]
    hand = Hand(resolve(hand_size=2, opening="last-winner"), held, [], number=1, last_winner=2)
    assert (hand.opener, hand.legal_moves(), hand.events) == (3, {(1, 1, None)}, [])


def test_a_further_turn_with_no_fit_is_a_pass():
    held = [
        [(6, 6), (4, 6), (0, 0)],
        [(3, 6), (3, 3), (5, 5)],
        [(0, 6), (3, 5), (0, 2)],
        [(1, 6), (2, 5), (0, 3)],
    ]
    hand = Hand(resolve(hand_size=3, double_again=True), held, [])
    for exposes in [6, 3, 0, 1, 4]:
        hand.play((6, exposes, None))
    hand.play((3, 3, None))
    assert actions(hand)[5:] == [("play", 1), ("pass", 1)]
    assert hand.turn == 2


def test_the_double_blank_costs_fifty():
    hand = Hand(resolve(hand_size=1, double_blank=50), [[(2, 3)], [(0, 0)], [(6, 6)], [(4, 5)]], [])
    hand.play((6, 6, None))
    assert hand.points == [0, 0, 64, 0]


def test_penalties_for_going_out():
    points, wins = score_hand(resolve(tally="penalty"), [5, 3, 0, 9], opener=0, spinner_pips=12, out=2)
    assert (points, wins) == ([5, 3, 0, 9], [0, 0, 1, 0])


def test_penalties_in_a_block():
    points, wins = score_hand(resolve(tally="penalty"), [4, 10, 7, 12], opener=1, spinner_pips=6, out=None)
    assert (points, wins) == ([0, 16, 7, 12], [1, 0, 0, 0])


def test_level_lowest_scores_play_one_more_hand():
    match = Match(resolve(tally="penalty"))
    match.add(finished_hand([104, 31, 31, 80]))
    assert not match.over
    match.add(finished_hand([0, 4, 3, 9]))
    assert (match.over, match.winners) == (True, {2})
