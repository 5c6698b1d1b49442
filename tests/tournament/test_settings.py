import sys

import pytest

import cyprus_sim as cy
from tests.tournament.helpers import play


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"hands": 0}, "hands must be at least 1"),
        ({"hands": "2T"}, "at most 1,000,000,000,000"),
        ({"hands": 10, "matches": 10}, "either hands or matches"),
        ({"matches": "1T", "rules": cy.Rules(rounds=2)}, "over the limit"),
        ({"workers": 0}, "workers must be at least 1"),
        ({"workers": 1025}, "at most 1,024"),
        ({"seed": -1}, "seed must be at least 0"),
        ({"bots": ["random"] * 65}, "at most 64 bots"),
        ({"bots": []}, "name at least one bot"),
        ({"bots": [3]}, "3 is not a bot"),
        ({"bots": "heavy-frist"}, 'did you mean "heavy-first"'),
        ({"rules": "team", "players": 5}, "teams need 6, 8 or 10"),
        ({"lineup": "random,random,random"}, "the lineup has 3 seats, but Cyprus is for 4 to 10"),
        ({"lineup": "random,random,,random"}, "empty seat"),
        ({"lineup": ["random"] * 4, "players": 6}, "4 seats and the table 6"),
        ({"lineup": ["random"] * 4, "field": "random"}, "without other bots or a field"),
    ],
)
def test_bad_settings_are_refused_in_one_line(settings, message):
    with pytest.raises(cy.InputError, match=message) as refusal:
        play(**settings)
    assert "\n" not in str(refusal.value)


def test_hands_are_rounded_up_to_whole_sets_of_seatings():
    assert play(["random", "heavy-first", "random"], hands="1k").hands == 1002
    assert play("random", field="random", players=7, matches=8).matches == 14


def test_with_no_bots_named_four_built_in_ones_play():
    assert play(hands=4).bots == ["random", "heavy-first", "end-tracking", "draw-counting"]


def test_a_bot_entered_twice_is_told_apart():
    assert play(["random", "RANDOM"], hands=2).bots == ["random", "random #2"]


def test_a_lineup_sets_the_table_size_and_joins_the_seats_of_one_bot():
    result = play(lineup="heavy-first, random, Heavy_First, random, random", hands=5)
    assert (result.rules.players, result.bots) == (5, ["heavy-first", "random"])


def test_the_progress_bar_goes_to_standard_error(capsys, monkeypatch):
    monkeypatch.delitem(sys.modules, "ipykernel", raising=False)  # a test of the notebooks imports it
    play(hands=4000, progress=True)
    shown = capsys.readouterr()
    assert (shown.out, "100%" in shown.err) == ("", True)
