import math
import re

import pytest

import cyprus_sim as cy
from tests.tournament.helpers import play

SEVEN = (0, 1, 2, 3, 4, 5, 6)


def divide(view):
    return 1 // (len(view.held) - 2)


def divides_by_zero(view, move):
    return divide(view)


def reads_past_the_end(view, move):
    return SEVEN[move.pips]


def plays_what_it_lacks(view):
    if len(view.held) == 3:
        return cy.Move(9, 9)
    return view.heaviest_move


def scores_nan(view, move):
    return math.nan


def forgets_to_return(view):
    if len(view.held) > 2:
        return view.heaviest_move
    return None


def compares_with_text(view, move):
    return move.tile == "6-6"


def looks_for_text(view, move):
    return "6-6" in view.held


def misspells(view, move):
    return move.pip


@pytest.mark.parametrize(
    ("function", "deed", "code"),
    [
        (divides_by_zero, "raised ZeroDivisionError", "return 1 // (len(view.held) - 2)"),
        (reads_past_the_end, "raised IndexError", "return SEVEN[move.pips]"),
        (plays_what_it_lacks, "chose the illegal move 9-9", "return cy.Move(9, 9)"),
        (scores_nan, "the score NaN", "return math.nan"),
        (forgets_to_return, "returned None, which is not a move", "return None"),
        (compares_with_text, "compare a tile with a Tile", 'return move.tile == "6-6"'),
        (looks_for_text, "write a tile as cy.Tile(3, 5)", 'return "6-6" in view.held'),
        (misspells, "no attribute 'pip' (did you mean \"pips\"?)", "return move.pip"),
    ],
)
def test_a_failure_names_the_bot_the_line_the_seed_and_the_deal(function, deed, code):
    with pytest.raises(cy.BotError) as failure:
        play([function, "heavy-first"], hands=100, seed=7)
    message = str(failure.value)
    assert message.startswith(f'bot "{function.__name__}" ')
    assert deed in message
    assert re.search(rf"faults.py, line \d+ \(`{re.escape(code)}`\); seed 7, deal \d+, seat \d$", message)


@pytest.mark.slow
def test_a_failure_in_a_worker_arrives_whole_and_the_next_run_works():
    with pytest.raises(cy.BotError, match=r"ZeroDivisionError.*line \d+.*seed 1, deal"):
        play(divides_by_zero, hands=10**9, workers=2)
    assert play("random", hands=10, workers=2).hands == 10


def test_the_deal_that_is_named_fails_again_by_hand():
    with pytest.raises(cy.BotError) as failure:
        play(reads_past_the_end, hands=100, seed=7)
    game = cy.Game(seed=7, deal=int(re.search(r"deal (\d+)", str(failure.value))[1]))

    def play_it_out():
        while not game.hand_over:
            game.play(cy.bot(reads_past_the_end).choose(game.view()))

    with pytest.raises(cy.BotError, match="IndexError"):
        play_it_out()
