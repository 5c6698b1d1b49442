"""Bots, features and beliefs where the family's rules differ from the standard game's."""

import math

import pytest

import cyprus_sim as cy
from cyprus_sim import features
from cyprus_sim._bots.finding import built_in_files
from cyprus_sim._cli.main import run
from tests.bots.helpers import assert_compiled_as_in_python, positions

FAMILY = [
    *(cy.Rules("star", players=players) for players in (4, 10)),
    cy.Rules("star+team+scoring"),
    cy.Rules("sebastopol"),
    *(cy.Rules("block", players=players) for players in (2, 3, 4)),
    cy.Rules("block", players=2, draw="until-playable", reserve=2, fives="sum-of-ends"),
]
HANDS = ["6-6 5-6 4-4", "0-1 1-2 1-1", "4-6 0-2 2-2", "3-6 0-3 3-3"]


def after(rules, held, plays, drawn=""):
    """A position, with `drawn` on top of the boneyard."""
    rest = [str(tile) for tile in cy.Game(rules, held=held, seed=1).boneyard]
    game = cy.Game(rules, held=held, boneyard=sorted(rest, key=lambda tile: tile not in drawn), seed=1)
    for move in plays.split(", "):
        game.play(move)
    return game


def kinds(game, seat):
    return [event.kind for event in game.history if event.seat == seat]


@pytest.mark.mostly_slow
@pytest.mark.parametrize("bot", [name for name in built_in_files() if name not in ("search", "master")])
def test_a_built_in_bot_plays_the_whole_family_compiled_as_in_python(bot):
    for rules in FAMILY:
        player = cy.bot(bot)._for_rules(rules)
        assert_compiled_as_in_python(player, rules, deals=1)


@pytest.mark.parametrize(
    ("preset", "phrases"),
    [
        ("star", ["9 tiles each", "holds 9-9 leads it", "8 arms", "draws one tile", "always keeps 1 tile"]),
        ("sebastopol", ["holds 6-6 leads it", "nothing to draw", "less their own", "nothing", "reaches 60"]),
        ("block", ["leads any tile", "2 arms", "at any time", "nothing to draw"]),
    ],
)
def test_cyprus_rules_tells_what_sets_a_preset_apart(preset, phrases, capsys):
    assert run(["rules", preset]) == 0
    told = " ".join(capsys.readouterr().out.split())
    assert [phrase for phrase in phrases if phrase not in told] == []
    assert "spinner's pips" not in told


def test_a_pass_after_drawing_one_rules_the_open_suit_out_of_the_drawn_tile_too():
    game = after(cy.Rules(hand_size=3, draw="one"), HANDS, "6-6", drawn="0-0")
    assert kinds(game, 1) == ["draw", "pass"]
    seat = game.view().seats[1]
    assert (seat.size, list(seat.lacks), seat.chance_to_match(game.view().open)) == (4, [6], 0)


def test_a_drawn_tile_that_is_played_leaves_the_rest_without_that_suit():
    game = after(cy.Rules(hand_size=3, draw="one"), HANDS, "6-6, 2-6", drawn="2-6")
    assert kinds(game, 1) == ["draw", "play"]
    assert list(game.view().seats[1].lacks) == [6]


def test_a_pass_beside_the_reserve_says_nothing_about_the_reserve():
    held = ["6-6 5-6 4-6 3-6 2-6 0-0 0-1 0-2 0-3", "1-1 1-2 1-3 1-4 1-5 2-2 2-3 2-4 2-5"]
    held.append("1-6 0-4 0-5 3-3 3-4 3-5 4-4 4-5 5-5")
    game = after(cy.Rules("block", players=3, hand_size=9, draw="until-playable", reserve=1), held, "6-6")
    view, reserved = game.view(), cy.Tile(0, 6)
    assert (kinds(game, 1), game.boneyard) == (["pass"], (reserved,))
    assert reserved in view.unseen
    assert reserved not in view.seats[1].may_hold


def test_no_arm_of_the_star_is_extended_until_all_eight_are_started():
    held = ["9-9 3-9 7-9 0-0", "0-9 4-9 0-1 1-1", "1-9 5-9 2-2 3-3", "2-9 6-9 4-4 5-5"]
    game = after(cy.Rules("star", hand_size=4), held, "9-9, 0-9, 1-9, 2-9, 3-9")
    for suit in (4, 5, 6, 7):
        view, move, is_last = game.view(), cy.Move(9, suit), suit == 7
        assert list(view.open) == [9]
        assert sorted(view.open_after(move)) == (list(range(8)) if is_last else [9])
        assert features.least_flexible(view, move) == features.can_follow(view, move) == is_last
        game.play(move)
    assert sorted(game.view().ends) == list(range(8))


def test_at_a_table_of_two_the_viewer_does_not_count_as_the_second_player():
    for game in positions(cy.Rules("block", players=2), hands=10):
        view = game.view()
        for move in view.moves:
            stuck, follows = 1 - features.next_can_match(view, move), features.can_follow(view, move)
            assert features.draw_counting(view, move) == pytest.approx(stuck + follows / 2)
            assert features.second_can_match(view, move) == features.third_can_match(view, move) == 0
            assert features.leader_threat(view, move) == features.next_threat(view, move)


def test_a_lead_that_is_no_double_opens_both_its_suits():
    game = cy.Game(cy.Rules("block+scoring", players=2, hand_size=3), held=["2-5 5-6 0-2", "1-1 3-3 4-4"])
    view, lead = game.view(), cy.Move(5, 2)
    assert lead in list(view.moves)
    assert sorted(view.ends_after(lead)) == sorted(view.open_after(lead)) == [2, 5]
    names = ("held_led", "ends_matched", "keep_arm", "unseen_fitting", "fives")
    assert [getattr(features, name)(view, lead) for name in names] == [2, 2, 1, 10, 5]
    assert features.next_can_match(view, lead) == pytest.approx(1 - math.comb(15, 3) / math.comb(25, 3))
    game.play(lead)
    assert game.view().spinner == -1


def test_a_later_draw_may_bring_a_suit_that_the_seat_lacked():
    rules, held = (
        cy.Rules("block", players=2, hand_size=4, draw="one"),
        ["6-6 5-6 4-6 3-3", "0-1 1-2 1-1 0-2"],
    )
    game = after(rules, held, "6-6", drawn="0-0 2-2 2-3")
    assert list(game.view().seats[1].lacks) == [6]
    for move in ("5-6", "4-6"):
        game.play(move)
    seat = game.view(0).seats[1]
    assert kinds(game, 1)[:6] == ["draw", "pass"] * 3
    assert {4, 5} <= set(seat.lacks)
    assert cy.Tile(1, 6) in seat.may_hold
