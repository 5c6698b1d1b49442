"""Faults that other game simulators have shipped.

Two more are checked at every step of `agreement`: that hands, layout and boneyard are exactly the set,
and that legal moves are fresh after draws and passes.
"""

import random

import numpy as np
import pytest

from cyprus_sim._engine.table import HEAD_FIELDS
from cyprus_sim._game.rules import Rules
from cyprus_sim._game.tiles import tile_set
from cyprus_sim._hand.game import Game
from tests.engine.agreement import Comparison
from tests.engine.positions import by_seat, played, scored, wins
from tests.engine.rule_sets import random_rules


def test_no_tile_is_dealt_twice_or_lost():
    chance = random.Random(3)
    for seed in range(30):
        preset, options = random_rules(chance)
        game = Game(Rules(preset, **options), seed=seed)
        while not game.hand_over:
            game.play(chance.choice(game.legal_moves()))
            laid = [event.move.tile for event in game.history if event.is_play]
            tiles = [*laid, *game.boneyard, *(tile for held in game.held for tile in held)]
            assert sorted(map(str, tiles)) == sorted(map(str, tile_set(game.rules.top_pip)))


@pytest.mark.parametrize(("team_block", "prize"), [("lowest-player", 50), ("lowest-team", 42)])
@pytest.mark.parametrize("seat", range(6))
def test_a_blocked_team_hand_scores_for_the_lowest_pair(team_block, prize, seat):
    totals = np.roll([2, 9, 10, 8, 11, 12], seat).tolist()
    table = scored(Rules("team", team_block=team_block, spinner_pips="zero"), totals)
    assert by_seat(table) == [prize * (each % 3 == seat % 3) for each in range(6)]


def test_a_play_clears_the_count_of_passes():
    held = ["6-6 5-6 4-6 3-6", "0-0 0-1 0-2 1-1", "1-2 2-2 0-3 1-3", "2-3 3-3 0-4 1-4"]
    game = played(Rules(hand_size=4, draw="never"), held, "6-6", "5-6", "4-6")
    assert [event.kind for event in game.history] == ["play", "pass", "pass", "pass"] * 3
    assert (game.hand_over, game.turn) == (False, 0)


@pytest.mark.parametrize("shift", range(5))
def test_rotating_a_tied_block_rotates_the_points(shift):
    totals = np.roll([6, 9, 6, 8, 6], shift).tolist()
    table = scored(Rules(players=5), totals, opener=(3 + shift) % 5, spinner=2)
    assert by_seat(table) == np.roll([7, 0, 7, 0, 7], shift).tolist()
    assert [3 * share for share in wins(table)] == np.roll([1, 0, 1, 0, 1], shift).tolist()


def test_a_hand_of_over_400_pips_scores_right():
    tiles = tile_set(9)
    assert by_seat(scored(Rules(top_pip=9), held=[[], tiles[3:], tiles[1:2], tiles[2:3]])) == [495, 0, 0, 0]
    blocked = scored(
        Rules(top_pip=9), held=[tiles[:1], tiles[3:], tiles[1:2], tiles[2:3]], opener=1, spinner=9
    )
    assert by_seat(blocked) == [495 + 18, 0, 0, 0]


@pytest.mark.slow
def test_a_match_to_100_000_scores_right():
    options = {"players": 10, "hand_size": 1, "teams": True, "target": 100_000}
    comparison = Comparison(("standard", options), seed=1, tables=1, extras=0, compiled=(True,))
    assert comparison.run(most_hands=10_000)["matches"] == 1
    assert comparison.batch.tables["score"].max() >= 100_000


def test_a_later_hand_keeps_nothing_of_the_one_before():
    rules = Rules("team", players=8, fives="sum-of-ends", arms_first=False, target=5000)
    game = Game(rules, seed=4, deal=9)
    for hand in range(4):
        alone = Game(rules, seed=4, deal=9, hand=hand)
        assert (game.rules, game.held, game.boneyard) == (rules, alone.held, alone.boneyard)
        while not game.hand_over:
            assert [seat.may_hold for seat in game.view().seats] == [s.may_hold for s in alone.view().seats]
            assert game.legal_moves() == alone.legal_moves()
            alone.play(game.legal_moves()[-1])
            game.play(game.legal_moves()[-1])
        assert (game.history, game.points, game.winners) == (alone.history, alone.points, alone.winners)
        game.next_hand()


def test_no_public_field_depends_on_hidden_tiles():
    deals = (["6-6 5-6", "4-6 0-1", "3-6 0-2", "2-6 0-3"], ["6-6 5-6", "4-6 5-5", "3-6 0-1", "2-6 4-5"])
    heads = []
    for held in deals:
        game = played(Rules(hand_size=2), held, "6-6", "4-6", "3-6", "2-6")
        heads.append(([game._tables[name].tolist() for name in HEAD_FIELDS], game.history))
    assert heads[0] == heads[1]
