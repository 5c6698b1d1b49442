"""`Game` plays whole matches as the oracle does, and can be copied and printed."""

import copy
import pickle
import random

import pytest

from cyprus_sim._base.errors import IllegalMoveError, InputError
from cyprus_sim._game.rules import Rules
from cyprus_sim._hand.game import Game
from cyprus_sim._hand.layout import layout_of
from tests import oracle
from tests.engine.agreement import as_oracle_events, in_order, tiles_of
from tests.engine.batch import Batch, OneTable
from tests.engine.positions import as_dealt, played
from tests.engine.rule_sets import random_rules

SUMMED = ("standard", {"players": 5, "fives": "sum-of-ends", "arms_first": False})


def pairs(tiles):
    return [(tile.low, tile.high) for tile in tiles]


def finish_hand(game):
    while not game.hand_over:
        game.play(game.legal_moves()[0])
    return game


def follow_hand(game, rules, chance, last_winner):
    held, boneyard = as_dealt(game)
    hand = oracle.Hand(rules, list(map(pairs, held)), pairs(boneyard), game.hand, last_winner)
    while not hand.over:
        named = in_order(hand)
        assert (game.turn, game.opener, game.legal_moves()) == (hand.turn, hand.opener, list(named))
        assert (game.hand_over, game.blocked, game.winners, game.match_winners) == (False, False, (), ())
        move = chance.choice(list(named))
        game.play(chance.choice([move, str(move)]))
        hand.play(named[move])
    arms = [[(move.covers, move.exposes) for move in arm.moves] for arm in layout_of(game.view()).arms]
    # The oracle puts a lead that is no double at the start of both arms.
    assert arms == [arm[hand.lead[0] != hand.lead[1] :] for arm in hand.arms]
    return hand


def test_whole_matches_agree_with_the_oracle():
    chance = random.Random(5)
    for seed, (preset, options) in enumerate([SUMMED] * 3 + [random_rules(chance) for _ in range(40)]):
        rules = oracle.resolve(preset, **options)
        game, match = Game(Rules(preset, **options), seed=seed), oracle.Match(rules)
        while not match.over:
            if match.hands:
                game.next_hand()
            hand = follow_hand(game, rules, chance, match.last_winner)
            match.add(hand)
            assert as_oracle_events(game.history) == hand.events
            assert (game.hand_over, game.blocked, game.turn, game.legal_moves()) == (
                True,
                hand.blocked,
                None,
                [],
            )
            assert (list(game.points), list(game.scores)) == (hand.points, match.scores)
            assert list(game.winners) == [seat for seat, share in enumerate(hand.wins) if share]
            assert (game.match_over, set(game.match_winners)) == (match.over, match.winners)


def test_a_seed_gives_the_tiles_of_a_batch():
    batch = Batch(Rules(players=6), 8, seed=11)
    batch.tables["hand"] = 2
    held, boneyard = tiles_of(OneTable(batch.deal(), 7))
    game = Game(players=6, seed=11, deal=7, hand=2)
    assert ([sorted(pairs(tiles)) for tiles in game.held], pairs(game.boneyard)) == (held, boneyard)


def test_a_game_with_no_seed_can_be_had_again():
    game = Game(players=6)
    assert Game(players=6, seed=game.seed).held == game.held != Game(players=6, seed=game.seed + 1).held


@pytest.mark.parametrize("setting", [{"seed": -1}, {"deal": -1}, {"hand": 2**31}, {"players": 2.5}])
def test_a_setting_out_of_range_is_named(setting):
    with pytest.raises(InputError, match=f"^{next(iter(setting))} must be"):
        Game(**setting)


def test_a_view_is_of_one_seat_and_stays_as_it_was():
    game = Game(seed=1)
    view, other = game.view(), game.view((game.turn + 1) % 4)
    assert (view.seat, tuple(view.held), list(other.moves)) == (game.turn, game.held[game.turn], [])
    finish_hand(game)
    assert (len(view.held), len(view.history)) == (7, 0)
    with pytest.raises(InputError, match="seat must be at most 3"):
        game.view(4)


def test_hands_and_matches_end_once():
    game = Game(Rules(rounds=2), seed=1)
    with pytest.raises(InputError, match="the hand is not over"):
        game.next_hand()
    with pytest.raises(IllegalMoveError, match=r"hand is over; call next_hand\(\)"):
        finish_hand(game).play("0-0")
    game.next_hand()
    with pytest.raises(InputError, match="the match is over, won by seat"):
        finish_hand(game).next_hand()
    with pytest.raises(IllegalMoveError, match="match is over"):
        game.play("0-0")


@pytest.mark.parametrize(
    "clone", [Game.copy, copy.copy, copy.deepcopy, lambda game: pickle.loads(pickle.dumps(game))]
)
def test_a_copy_plays_on_separately_to_the_same_end(clone):
    game = Game(Rules("team", fives="sum-of-ends", target=1000), seed=2)
    for _ in range(12):
        game.play(game.legal_moves()[-1])
    before, twin = str(game), clone(game)
    finish_hand(twin)
    assert str(game) == before
    assert str(finish_hand(game)) == str(twin)
    game.next_hand()
    twin.next_hand()
    assert str(game) == str(twin)


def test_printing_shows_each_arm_in_order():
    held = ["6-6 4-6 0-0", "3-6 3-5 1-1", "0-6 5-5 2-2", "1-6 1-2 2-4"]
    rules = Rules("scoring", top_pip=6, hand_size=3, draw="never")
    game = played(rules, held, "6-6", "3-6", "0-6", "1-6", "4-6", "3-5", "5-5")
    lines = str(game).splitlines()
    assert lines.pop(-3).startswith("Boneyard: ")
    assert lines == [
        "scoring, 4 players, hand_size=3, draw=never; seed 0, deal 0, hand 0",
        "Spinner 6-6",
        "  arm 1: [6|3] [3|5] [5|5]",
        "  arm 2: [6|0]",
        "  arm 3: [6|1]",
        "  arm 4: [6|4]",
        "  seat 0, score  0: 0-0",
        "  seat 1, score  5: 1-1",
        "  seat 2, score 10: 2-2",
        "> seat 3, score  0: 2-4 1-2",
        "Seat 2 played 5-5.",
        "Seat 3 to play: 2-4 on 4, 1-2 on 1",
    ]
    game.play("2-4")
    game.play("0-0")
    assert str(game).endswith(
        "Seat 0 went out. Hand won by seat 0. Seat 0: 9 (9 pips, 0 in fives). "
        "Seat 1: 5 (0 pips, 5 in fives). Seat 2: 10 (0 pips, 10 in fives)."
    )
