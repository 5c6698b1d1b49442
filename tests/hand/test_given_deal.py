"""A deal that a user spells out is played as given, or refused with its fault."""

import numpy as np
import pytest

from cyprus_sim._base.errors import InputError
from cyprus_sim._game.rules import Rules
from cyprus_sim._game.tiles import Tile
from cyprus_sim._hand.game import Game

RULES = Rules(hand_size=2)
HELD = ["6-6 5-6", "0-1 1-2", "4-6 0-2", "3-6 0-3"]


def test_a_dealt_game_spelt_out_is_the_same_game():
    dealt = Game("blind", players=7, seed=3, hand=2)
    given = Game("blind", held=dealt.held, boneyard=dealt.boneyard, seed=3, hand=2)
    while not dealt.hand_over:
        assert str(given) == str(dealt)
        given.play(dealt.legal_moves()[0])
        dealt.play(dealt.legal_moves()[0])
    assert given.points == dealt.points


def test_the_boneyard_is_drawn_in_the_order_given():
    rest = sorted(Game(RULES, held=HELD).boneyard, key=str)
    game = Game(RULES, held=HELD, boneyard=" ".join(map(str, rest)))
    game.play("6-6")
    assert " ".join(map(str, game.held[1])) == "0-6 0-5 0-4 1-2 0-1 0-0"
    assert list(game.boneyard) == rest[4:]


def test_the_seed_shuffles_a_boneyard_that_is_left_out():
    first, again, other = (Game(RULES, held=HELD, seed=seed).boneyard for seed in (1, 1, 2))
    assert first == again != other
    assert len(set(first)) == len(set(first) | set(other)) == 20


def test_tiles_may_be_pairs_from_an_array():
    held = np.array([[(6, 6), (5, 6)], [(0, 1), (1, 2)], [(4, 6), (0, 2)], [(3, 6), (0, 3)]])
    assert Game(RULES, held=held).held == Game(RULES, held=HELD).held


@pytest.mark.parametrize(
    ("deal", "message"),
    [
        ({"held": HELD[:3]}, "held lists 3 seats, and the rules have 4 players"),
        ({"held": []}, "held lists 0 seats"),
        ({"held": [*HELD[:3], "3-6"]}, "seat 3 holds 1 tile, and the rules deal 2"),
        ({"held": [*HELD[:3], "3-6 1-0"]}, "0-1 is given 2 times, to seat 1 and seat 3"),
        ({"held": [*HELD[:3], "3-6 6-3"]}, "3-6 is given 2 times, to seat 3;"),
        ({"held": [*HELD[:3], "3-6 7-7"]}, "seat 3: a double-six set has no 7-7"),
        ({"held": [*HELD[:3], "3-6 x"]}, 'seat 3: "x" is not a tile'),
        ({"held": [Tile(1, 2)] * 4}, "seat 0: give tiles as a list"),
        ({"held": "6-6 5-6"}, "held must list each seat's tiles"),
        (
            {"held": ["4-5 5-6", *HELD[1:]]},
            "nobody can open this deal, so it would be dealt again: give a seat a double",
        ),
        ({"held": HELD, "boneyard": "6-6"}, "6-6 is given 2 times, to seat 0 and the boneyard"),
        ({"held": HELD, "boneyard": "0-0"}, "the boneyard lacks 19 tiles (1-1 "),
        ({"held": HELD, "boneyard": []}, "the boneyard lacks 20 tiles"),
        ({"boneyard": "0-0"}, "a boneyard alone is no deal"),
    ],
)
def test_a_deal_that_cannot_be(deal, message):
    with pytest.raises(InputError) as caught:
        Game(RULES, **deal)
    assert str(caught.value).startswith(message)


def test_under_top_double_that_tile_must_be_held():
    with pytest.raises(InputError, match="give a seat 6-6"):
        Game(RULES.replace(opening="top-double"), held=["5-5 5-6", *HELD[1:]])
