"""Records, replays and pictures under the house rules."""

import pytest

import cyprus_sim as cy
from cyprus_sim import Game, InputError, Rules
from tests.hand.records import facts, positions, replayed, seat_view

DRAWN_FOR = "opening draw-for-double, hand_size 2\n"
WHOLE = f"{DRAWN_FOR}seat 0 holds 0-1 0-2\nseat 1 holds 0-3 1-6\nseat 2 holds 0-4 2-6\nseat 3 holds 0-5 3-6\n"
OWN = f"{DRAWN_FOR}seat 0 holds 0-1 0-2\n"
HOUSES = [
    {"players": 5, "hand_size": 3, "opening": "draw-for-double", "draw": 2, "double_again": True},
    {"hand_size": 4, "opening": "draw-for-double", "draw": "never", "reserve": 2, "tally": "penalty"},
    {"hand_size": 4, "opening": "last-winner", "draw": 3, "double_again": True, "double_blank": 30},
]


@pytest.mark.mostly_slow
@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("options", HOUSES, ids=str)
def test_every_position_of_a_match_round_trips(options, seed):
    for turn, game in enumerate(positions("standard", {**options, "target": 1000}, seed)):
        assert str(Game.from_record(game.to_record())) == str(game)
        seat = turn % game.rules.players
        assert facts(seat_view(game.to_record(seat)), game.hand_over) == facts(
            game.view(seat), game.hand_over
        )


@pytest.mark.parametrize(
    "draws",
    [
        "seat 0 draws 1-1\nseat 1 draws\nseat 2 draws\nseat 3 draws\nseat 0 draws 2-2\nseat 1 draws 6-6",
        "seat 0 draws 1-1 2-2, seat 1 draws 2, seat 2 draws 1, seat 3 draws 1",
        "draws 1-1\ndraws 3\ndraws 2-2\ndraws",
    ],
)
def test_draws_for_the_lead_are_told_one_by_one_or_by_seat(draws):
    view = seat_view(f"{OWN}{draws}\n6-6")
    assert ([seat.draws for seat in view.seats], view.opener) == ([2, 2, 1, 1], 1)
    assert " ".join(map(str, view.held)) == "2-2 0-2 1-1 0-1"


@pytest.mark.parametrize(
    ("record", "cause"),
    [
        (f"{WHOLE}6-6", "nobody was dealt 6-6, so the seats draw for it"),
        (f"{WHOLE}seat 1 draws 6-6", "a draw by seat 0 is missing"),
        (f"{WHOLE}seat 0 draws 1-1\n6-6", "go on until 6-6 appears"),
        (f"{WHOLE}seat 0 draws 0-3\nseat 1 draws 6-6", "cannot draw 0-3: it is already in a hand"),
        (
            f"{WHOLE.replace('0-1', '6-6')}seat 0 draws 1-1",
            "nobody draws before the lead, as seat 0 was dealt",
        ),
        (f"{OWN}seat 0 draws\nseat 1 draws\n6-6", "add the tiles that seat 0 drew"),
        (f"{OWN}seat 0 draws 1-1\nseat 1 draws 2-2\nseat 2 draws", "drawn tiles are never shown"),
        (f"{OWN}seat 0 draws 1-1\nseat 1 draws\nseat 2 plays 6-6", "seat 2 cannot open"),
        (f"{OWN}seat 0 draws 1-1\ndraws 25 tiles", "only 20 tiles may be drawn"),
        ("opening last-winner, hand 1, hand_size 1\nI hold 6-6\n6-6", "say who won the hand before"),
        ("last winner 1, hand_size 1\nI hold 6-6\n6-6", "named only under opening=last-winner"),
        ("draw 2, hand_size 2\nI hold 6-6 0-0\n6-6\nseat 1 draws 3", "these rules allow 2 draws a turn"),
        ("draw 2, hand_size 2\nI hold 6-6 0-0\n6-6\nseat 1 draws 1, passes", "must draw"),
    ],
)
def test_an_impossible_record_is_refused_with_its_cause(record, cause):
    follow = Game.from_record if record.count("holds") > 1 else replayed
    with pytest.raises(InputError, match=cause):
        follow(record)


def test_naming_the_last_winner_makes_it_a_later_hand():
    view = seat_view("opening last-winner, last winner 2, hand_size 2\nI hold 6-6 0-1\nseat 3 plays 1-1")
    assert (view.hand, view.opener, bool(view.seats[2].may_hold.doubles)) == (1, 3, False)


def test_a_replay_tells_the_draws_for_the_lead_and_hides_the_others_tiles():
    record = f"{WHOLE}seat 0 draws 1-1\nseat 1 draws 2-2\nseat 2 draws 6-6, plays 6-6\n"
    text = str(cy.replay(record, seat=1))
    assert "seat 1, score 0: 1-6 0-3\n" in text
    assert "   1  Seat 0 draws 1 tile.\n   2  Seat 1 draws 2-2.\n   3  Seat 2 draws 1 tile.\n" in text
    assert "1-1" not in cy.replay(record, seat=1).to_html()


def test_a_picture_names_the_rules_and_to_its_holder_what_the_double_blank_cost():
    rules = Rules(hand_size=1, double_blank=50, tally="penalty")
    game = Game(rules, held=["6-6", "0-0", "0-2", "0-3"], seed=1)
    game.play("6-6")
    for seat in (None, 1):
        assert "50 to seat 1, 2 to seat 2, 3 to seat 3. The 0-0 counts as 50." in game.to_svg(seat)
    assert "Penalty points: 50 to seat 1, 2 to seat 2, 3 to seat 3." in game.to_svg(0)
    assert "0-0" not in game.to_svg(0)
