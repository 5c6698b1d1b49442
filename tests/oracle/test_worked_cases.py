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
    return SimpleNamespace(over=True, points=points)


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
