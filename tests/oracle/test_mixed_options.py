"""Where a house rule meets another option, played on the oracle itself."""

import pytest

from tests.oracle import Hand, Match, needs_redeal, resolve, score_hand


def test_a_draw_of_1_is_one():
    assert resolve(draw=1) == resolve(draw="one")


@pytest.mark.parametrize(("reserve", "redeal"), [(0, False), (1, False), (2, True)])
def test_a_top_double_in_the_reserve_is_dealt_again(reserve, redeal):
    rules = resolve(hand_size=1, opening="draw-for-double", reserve=reserve)
    held = [[(0, 1)], [(0, 2)], [(0, 3)], [(0, 4)]]
    assert needs_redeal(rules, held, [(1, 2), (6, 6), (1, 3)]) == redeal


def test_drawing_for_the_double_starts_at_the_hands_first_seat():
    rules = resolve(hand_size=1, opening="draw-for-double")
    hand = Hand(rules, [[(0, 1)], [(0, 2)], [(0, 3)], [(0, 4)]], [(1, 2), (6, 6)], number=7)
    assert [seat for _, seat, _ in hand.events] == [3, 0]


def test_a_further_turn_counts_among_the_passes_of_a_block():
    held = [[(5, 6), (0, 4)], [(5, 5), (0, 1)], [(0, 2)], [(0, 3)]]
    hand = Hand(resolve("block", double_again=True), held, [])
    hand.play((6, 5, None))
    hand.play((5, 5, None))
    assert hand.blocked
    assert [event[:2] for event in hand.events[2:]] == [("pass", seat) for seat in [1, 2, 3, 0]]


def test_the_double_blank_can_lose_a_block():
    held = [[(0, 0)], [(6, 6), (4, 5)], [(0, 1)], [(0, 3)]]
    hand = Hand(resolve(double_blank=50), held, [])
    hand.play((6, 6, None))
    assert hand.points == [0, 0, 50 + 21 + 3, 0]


def test_pairs_pool_their_penalties_and_a_winning_pair_adds_nothing():
    rules = resolve("team", tally="penalty")
    points, _ = score_hand(rules, [3, 0, 8, 5, 7, 2], opener=0, spinner_pips=18, out=1)
    assert points == [8, 0, 10, 8, 0, 10]


def last_winner_of_a_block(rules, left):
    """Seat 1 leads 9-9, which nobody can follow. `left` is the one tile that each seat keeps."""
    held = [[tile] for tile in left]
    held[1].append((9, 9))
    hand, match = Hand(rules, held, []), Match(rules)
    hand.play((9, 9, None))
    match.add(hand)
    return match.last_winner


def test_of_tied_winners_the_first_from_the_opener_is_the_last_winner():
    left = [(0, 3), (0, 1), (4, 5), (1, 2)]
    assert last_winner_of_a_block(resolve(top_pip=9), left) == 3


@pytest.mark.parametrize(("team_block", "seat"), [("lowest-player", 0), ("lowest-team", 3)])
def test_partners_win_a_block_together_by_their_combined_total(team_block, seat):
    left = [(0, 1), (4, 5), (5, 6), (0, 2), (6, 7), (7, 8)]
    assert last_winner_of_a_block(resolve("team", team_block=team_block), left) == seat
