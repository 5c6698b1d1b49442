"""Moves as people give them, and the words for those that break a rule."""

import random

import pytest

from cyprus_sim._base.errors import IllegalMoveError, InputError
from cyprus_sim._game.rules import Rules
from cyprus_sim._game.tiles import Move, Tile
from cyprus_sim._hand.game import Game
from cyprus_sim._hand.refusals import why_illegal
from tests.engine.positions import played
from tests.engine.rule_sets import random_rules

RULES = Rules(hand_size=4, draw="never")
HELD = ["6-6 4-6 0-0 1-2", "3-6 3-4 2-2 3-5", "0-6 5-5 2-6 2-3", "1-6 2-5 3-3 0-1"]
CROSS = ["6-6", "3-6", "0-6", "1-6", "4-6"]


def refusal(game, move, error=IllegalMoveError):
    before = game._tables.memory.copy()
    with pytest.raises(error) as caught:
        game.play(move)
    assert (game._tables.memory == before).all()
    return str(caught.value)


@pytest.mark.parametrize(
    "move", ["3-5", "5-3", "3-5 on 3", "[5|3] ON 3", "3-5 plain", Tile(5, 3), Move(3, 5)]
)
def test_a_move_in_any_form(move):
    assert played(RULES, HELD, *CROSS, move).history[5].move == Move(3, 5)


@pytest.mark.parametrize("move", ["3-4", Tile(3, 4)])
def test_a_tile_that_fits_twice_needs_the_fuller_form(move):
    message = refusal(played(RULES, HELD, *CROSS), move, InputError)
    assert message == '3-4 fits in more than one place; write "3-4 on 4" or "3-4 on 3"'


@pytest.mark.parametrize("move", ["3-5", "3-5 on 3", Move(3, 5), Move(5, 3)])
def test_a_lead_is_one_move_either_way_round(move):
    assert played(Rules("block", hand_size=4), HELD, move, hand=1).history[0].move == Move(5, 3)


@pytest.mark.parametrize(
    ("plays", "move", "message"),
    [
        (0, "4-6", "cannot play 4-6: the opener must lead a double: 6-6 or 0-0"),
        (1, "1-6", "cannot play 1-6: seat 1 does not hold 1-6"),
        (1, "6-6", "cannot play 6-6: seat 1 does not hold 6-6, which is already on the table"),
        (1, "6-9", "cannot play 6-9: a double-six set has no 6-9"),
        (1, Move(-1, 6), "a double-six set has no tile with a half of -1"),
        (1, Move(6, 10**30), "a double-six set has no"),
        (
            2,
            "2-3",
            "all 4 arms must be started before any is extended, so only the spinner's suit, 6, is open",
        ),
        (5, "2-2", "cannot play 2-2: a tile must match an open end, and those show 0, 1, 3 and 4, not 2"),
        (5, "3-5 on 5", "those show 0, 1, 3 and 4, not 5; 3-5 fits on 3"),
        (5, "3-5 on 4", "cannot play 3-5 on 4: a tile must match the end, and it has no 4"),
        (5, "3-5 on 3 crosswise", "cannot play 3-5: no open end of 3 is crosswise"),
        (5, Move(3, 5, 1), "arms of one suit are one move unless fives=sum-of-ends"),
        (5, Move(3, 5, 7), "a move's end is 0, 1 or 2, not 7"),
        (
            1,
            "draw",
            "cannot draw: a player who can play may neither draw nor pass, and seat 1 can play 3-6 on 6",
        ),
        (1, " Pass", "cannot pass: a player who can play may neither draw nor pass"),
    ],
)
def test_an_illegal_move_names_its_rule_and_changes_nothing(plays, move, message):
    assert message in refusal(played(RULES, HELD, *CROSS[:plays]), move)


@pytest.mark.parametrize(
    ("opening", "rule"), [("highest-double", "the highest double"), ("top-double", "the set's top double")]
)
def test_a_lesser_double_may_not_be_led(opening, rule):
    assert refusal(played(RULES.replace(opening=opening), HELD), "0-0").endswith(f"must lead {rule}: 6-6")


@pytest.mark.parametrize(
    "move", [None, 35, "", "three", Move(6.0, 6.5), Move("6", "6"), Tile(None, 6)], ids=range(7)
)
def test_what_is_no_move(move):
    assert "\n" not in refusal(played(RULES, HELD), move, InputError)


SUMMED = Rules(hand_size=4, draw="never", fives="sum-of-ends", arms_first=False)
SUMMED_HELD = ["6-6 1-6 0-0 0-1", "3-6 3-5 2-6 2-2", "3-3 1-3 0-2 5-6", "4-6 3-4 0-4 4-4"]


def test_ends_that_add_different_amounts_are_named():
    game = played(SUMMED, SUMMED_HELD, "6-6", "3-6", "3-3", "4-6", "1-6", "2-6", "1-3 on 1")
    assert list(game.view().ends) == [4, 3, 3, 2]
    assert refusal(game, "3-4 on 4 crosswise") == "cannot play 3-4: no open end of 4 is crosswise"
    assert '"3-4 on 4", "3-4 on 3" or "3-4 on 3 plain"' in refusal(game, "3-4", InputError)
    assert "no unstarted end of 3" in refusal(game, Move(3, 4, 2))
    for text, move in [
        ("3-4 on 3", Move(3, 4)),
        ("3-4 crosswise", Move(3, 4)),
        ("3-4 on 3 plain", Move(3, 4, 1)),
        ("3-4 on 4 plain", Move(4, 3)),
    ]:
        twin = game.copy()
        twin.play(text)
        assert twin.history[len(game.history)].move == move


def test_every_illegal_move_has_words():
    chance = random.Random(6)
    for seed in range(15):
        preset, options = random_rules(chance)
        game = Game(Rules(preset, **options), seed=seed)
        while not game.hand_over:
            view, tile = game.view(), chance.choice(game.held[game.turn])
            for move in (Move(tile.low, tile.high, end) for end in range(3)):
                if move not in view.moves:
                    assert refusal(game, move) == f"cannot play {move}: {why_illegal(view, move)}"
                    assert move.end or "end must be" not in why_illegal(view, move)
            game.play(chance.choice(game.legal_moves()))
