"""A hand's result, in every form of a replay."""

import html
import re

import pytest

import cyprus_sim as cy
from tests.replay.conftest import SEAT

HELD = ["6-6 5-6", "2-6 0-0", "4-6 0-2", "3-6 1-1", "1-2 0-3", "1-3 0-4"]
MOVES = ["6-6", "2-6", "4-6", "3-6", "1-2", "1-3 on 3", "5-6"]


def result_of(game):
    """The lines after the tiles left, which the picture and the printed game must also have."""
    replay = cy.replay(game.to_record())
    lines = str(replay).rpartition("  boneyard: ")[2].splitlines()[1:]
    for shown in (html.unescape(replay.to_svg()), str(game)):
        assert " ".join(lines) in shown
    return lines


@pytest.mark.parametrize(
    ("options", "due"),
    [
        ({}, ["Seats 0 and 3: 11 points."]),
        ({"fives": "single-end"}, ["Seats 0 and 3: 16 (11 pips, 5 in fives)."]),
        ({"fives": "single-end", "partner_pips": "exclude"}, ["Seats 0 and 3: 14 (9 pips, 5 in fives)."]),
        (
            {"fives": "single-end", "double_blank": 50},
            ["Seats 0 and 3: 66 (61 pips, 5 in fives).", "The 0-0 counts as 50."],
        ),
        ({"tally": "penalty"}, ["Seats 1 and 4: 3 penalty points.", "Seats 2 and 5: 6 penalty points."]),
    ],
    ids=str,
)
def test_a_pairs_points_are_given_once_with_pips_and_fives_apart(options, due):
    game = cy.Game(cy.Rules("team", hand_size=2, draw="never", arms_first=False, **options), held=HELD)
    for move in MOVES:
        game.play(move)
    assert result_of(game) == ["Seat 0 went out. Hand won by seats 0 and 3.", *due]


def test_pairs_that_tie_a_block_are_named_as_pairs():
    rules = cy.Rules("team", hand_size=2, draw="never", spinner_pips="zero")
    game = cy.Game(rules, held=["6-6 0-2", "0-0 1-1", "4-4 4-5", "3-3 3-4", "0-3 2-2", "5-5 3-5"])
    game.play("6-6")
    assert result_of(game)[:3] == [
        "Blocked. Hand won by seats 0 and 3, and seats 1 and 4.",
        "Seats 0 and 3: 27 points.",
        "Seats 1 and 4: 27 points.",
    ]


def test_the_text_and_the_picture_name_partners(teams):
    assert re.search(r"seat 1 \(with 5\), pair's score +\d+: ", str(teams()))
    assert f"1 {teams().bots[1]} (with 5)" in teams().to_svg()


def test_no_form_of_a_seats_replay_names_a_tile_that_is_left_with_another(teams):
    replay = teams(hand=1, seat=SEAT)
    game = replay.to_game()
    left = {str(tile) for seat, tiles in enumerate(game.held) if seat != SEAT for tile in tiles}
    assert "0-0" in left
    for shown in (str(replay), replay._repr_svg_(), replay._repr_html_(), game.to_svg(SEAT)):
        assert not left & set(re.findall(r"(?<![\w.-])\d-\d(?![\w-])", shown))
