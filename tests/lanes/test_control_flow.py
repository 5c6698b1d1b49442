"""Each lane follows its own way through a function, and is untouched by the ways of others."""

import numpy as np
import pytest

from tests.lanes.running import assert_same_best_moves, assert_same_picks, assert_same_scores, load


def test_a_for_loop_with_a_long_body_ends(tmp_path):
    body = "        total = (total * 3 + tile.pips) % 1009\n" * 30
    text = f"def score(view, move):\n    total = 0\n    for tile in view.held:\n{body}    return total\n"
    assert_same_scores(load(text, tmp_path / "long.py")["score"])


def test_a_variable_that_a_later_turn_sets_is_kept_for_the_turns_after():
    def score(view, move):
        total = 0
        for turn in range(len(view.held)):
            if turn == 1:
                kept = move.pips
            if turn >= 2:
                total += kept
        return total

    assert_same_scores(score)


def test_each_lane_keeps_the_range_that_it_left_a_loop_with():
    def turns(view):
        for tile in view.held:
            if tile.low < 3:
                return range(tile.pips)
        return range(2)

    def score(view, move):
        return sum(turn for turn in turns(view))

    assert_same_scores(score)


def test_each_lane_keeps_the_method_that_its_branch_took():
    def score(view, move):
        tiles_of = view.held.suit
        if move.is_double:
            tiles_of = view.unseen.matching(view.held_after(move).suits).suit
        return len(tiles_of(move.exposes))

    assert_same_scores(score)


def countdown(number):
    """It never ends for a negative number."""
    steps = 0
    while number != 0:
        number, steps = number - 1, steps * 3 % 7 + 1
    return steps


def test_an_endless_loop_in_a_branch_not_taken_does_nothing():
    def score(view, move):
        spare = len(view.held) - 4
        return move.exposes * (countdown(spare) if spare >= 0 else -1)

    assert_same_scores(score)
    assert_same_best_moves(score)


def test_a_lane_that_raises_does_not_reach_a_later_endless_call():
    def score(view, move):
        spare = len(view.held) - 4
        if spare < 0:
            raise ValueError
        return countdown(spare) * move.exposes

    def score_by_index(view, move):
        spare = len(view.held) - 4
        return (1, 2)[5 * (spare < 0)] + countdown(spare) * move.exposes

    assert_same_best_moves(score)
    assert_same_best_moves(score_by_index)


def test_a_lane_that_raises_takes_no_further_turn_of_an_outer_loop():
    def score(view, move):
        total, number = 0, view.spinner + 1
        for tile in view.held:
            total ^= countdown(number) & 7
            number = tile.low - 1
            total ^= 6 // tile.low & 7
        return total

    assert_same_scores(score)


def test_a_wild_index_in_a_branch_not_taken_does_nothing():
    def score(view, move):
        place = (len(view.held) - 4) * 10**15
        return view.moves[place].covers * move.exposes if place == 0 else move.pips

    assert_same_best_moves(score)


def test_a_forced_move_is_not_scored():
    def score(view, move):
        return countdown(len(view.moves) - 2) + move.exposes / (len(view.moves) - 1)

    assert_same_best_moves(score)


def test_a_blank_table_in_the_padding_is_not_asked():
    def pick(view):
        return view.moves[(countdown(len(view.held) - 1) + 7 // len(view.held)) % len(view.moves)]

    assert_same_picks(pick)


def test_only_the_lanes_of_a_branch_take_its_random_numbers():
    def score(view, move):
        first = view.random() if move.pips > 6 else 0.25
        return first - view.random()

    assert_same_scores(score)
    assert_same_best_moves(score)


def test_a_score_of_nan_raises():
    assert_same_best_moves(lambda view, move: np.nan if move.is_double else move.pips)


@pytest.mark.parametrize("factor", [2, 5, 37, -300])
def test_a_carried_int_outgrows_every_narrow_width(factor):
    def score(view, move):
        product = 1
        for _ in range(min(len(view.held), 6)):
            product = product * factor + move.pips
        return product

    assert_same_scores(score)


def test_a_range_ends_though_its_last_step_would_overflow():
    def score(view, move):
        rising = sum(1 for _ in range(2**63 - 9 - move.pips, 2**63 - 1, 7))
        return rising * 10 + sum(1 for _ in range(-(2**63) + move.pips, -(2**63), -5))

    assert_same_scores(score)


def test_a_number_is_looked_for_in_a_set_of_constants():
    assert_same_scores(lambda view, move: move.covers in {1, 2, 6})
