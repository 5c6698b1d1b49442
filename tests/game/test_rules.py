"""`Rules` resolves presets and options, and refuses what cannot be played."""

import dataclasses
import pickle
import random

import pytest

from cyprus_sim._base.errors import InputError
from cyprus_sim._game.presets import PRESETS
from cyprus_sim._game.rules import Rules
from tests import oracle
from tests.engine.rule_sets import VALUES, random_rules


@pytest.mark.parametrize(
    ("players", "top_pip", "hand_size"), [(4, 6, 7), (5, 9, 7), (6, 9, 7), (7, 9, 5), (10, 9, 5)]
)
def test_the_set_and_the_hands_follow_the_table(players, top_pip, hand_size):
    rules = Rules(players=players)
    assert (rules.top_pip, rules.hand_size) == (top_pip, hand_size)


@pytest.mark.parametrize(
    ("preset", "options", "players"),
    [*((name, {}, 6 if name == "team" else 4) for name in PRESETS), ("standard", {"arms": 8}, 5)],
)
def test_with_no_table_size_the_smallest_that_the_rules_allow(preset, options, players):
    assert Rules(preset, **options).players == oracle.resolve(preset, **options)["players"] == players


def test_options_override_presets_in_any_spelling():
    rules = Rules("Scoring + TEAM", **{"Hand-Size": "3", "fives": "Sum_Of_Ends", "arms_first": "no"})
    assert (rules.preset, rules.hand_size, rules.fives) == ("team+scoring", 3, "sum-of-ends")
    assert rules.arms_first is False


@pytest.mark.parametrize(
    ("preset", "options", "message"),
    [
        (
            "standard",
            {"players": 5, "top_pip": 6},
            "5 players x 7 tiles need 35, and a double-six set has 28: use top_pip=9 or hand_size=5",
        ),
        ("standard", {"players": 10, "hand_size": 6}, "has 55: use hand_size=5"),
        ("block", {"players": 5}, "5 players x 7 tiles need 35"),
        ("standard", {"players": 4, "arms": 8}, "8 arms: use top_pip=9 or arms=4"),
        ("standard", {"top_pip": 7, "arms": 8}, "8 arms: use top_pip=9 or arms=4"),
        ("standard", {"arms": 3}, "arms must be 2, 4 or 8, not 3"),
        ("standard", {"opening": "any-tile"}, "also set arms=2, arms_first=false and spinner_pips=zero"),
        ("block", {"spinner_pips": "opener"}, "leaves no spinner"),
        ("blind+star", {}, 'the presets "blind" and "star" disagree on opening'),
        ("team", {"players": 5}, "teams need 6, 8 or 10 players, not 5"),
        ("team", {"players": 4}, "teams need 6, 8 or 10 players, not 4"),
        ("standard", {"players": 3}, "4 to 10 players, not 3"),
        ("star", {"players": 2}, "4 to 10 players, not 2"),
        ("standard", {"players": 11}, "players must be at most 10"),
        ("standard", {"target": 100, "rounds": 3}, "either a target or a number of rounds"),
        ("standard", {"target": 100_001}, "at most 100,000"),
        ("standard", {"rounds": 10_001}, "at most 10,000"),
        *(
            ("standard", {count: 0}, f"{count} must be at least 1")
            for count in ("target", "rounds", "hand_size")
        ),
        ("standard", {"reserve": 3}, "reserve must be at most 2"),
        ("standard", {"player": 6}, 'unknown option "player"; did you mean "players"?'),
        ("standard", {"draw": "once"}, 'did you mean "one"?'),
        ("standard", {"draw": "lots"}, "use until-playable, never, or a number from 1 to 9"),
        ("standard", {"hand_size": 3, "hand-size": 4}, "given twice"),
        ("teams", {}, 'unknown preset "teams"; did you mean "team"?'),
        (6, {}, "a preset is a name"),
    ],
)
def test_a_refusal_gives_the_cause_and_a_way_out(preset, options, message):
    with pytest.raises(InputError) as caught:
        Rules(preset, **options)
    assert message in str(caught.value)
    assert "\n" not in str(caught.value)


def test_rounds_replace_a_presets_target():
    assert (Rules("sebastopol", rounds=3).target, Rules(target=50).replace(rounds=3).target) == (None, None)
    assert Rules(rounds=3).replace(target=50) == Rules(target=50)


def test_replace_works_out_anew_only_what_was_not_given():
    assert Rules().replace(players=8) == Rules(players=8)
    assert Rules(hand_size=4).replace(players=8).hand_size == 4


def test_rules_that_play_the_same_game_are_equal_and_frozen():
    assert len({Rules("team"), Rules(teams=True, players=6)}) == 1
    assert Rules("team") != Rules(players=6)
    with pytest.raises(dataclasses.FrozenInstanceError):
        Rules().players = 5


def test_rules_survive_repr_dict_and_pickle():
    chance = random.Random(4)
    for preset, options in (random_rules(chance) for _ in range(200)):
        rules = Rules(preset, **options)
        assert rules == eval(repr(rules)) == Rules(**rules.to_dict()) == pickle.loads(pickle.dumps(rules))


@pytest.mark.parametrize("option", VALUES)
def test_each_value_of_an_option_is_told_in_different_words(option):
    base = Rules("team", players=6, top_pip=9, hand_size=3, arms=2, arms_first=False, spinner_pips="zero")
    assert len({base.replace(**{option: value}).describe() for value in VALUES[option]}) == len(
        VALUES[option]
    )
