"""What `cyprus play` and `cyprus replay` print can be typed back, and means the same."""

import re
from pathlib import Path

import pytest

import cyprus_sim as cy
from cyprus_sim._game.notation.records import read_record
from cyprus_sim._game.tiles import parse_tiles
from tests.playing.scripts import whole_match

TABLES = [("standard", 4), ("block", 4), ("standard", 5), ("team+scoring+blind", 6)]
STEP = r"(?:You|Seat \d(?: \(partner\))?) (?:plays?|leads?|has no|have no|holds? no) .*"


def test_a_tile_may_be_typed_as_it_is_shown(play):
    assert parse_tiles("*[0│0]  [1│4] 3│5") == [cy.Tile(0, 0), cy.Tile(1, 4), cy.Tile(3, 5)]
    assert "You play 0-0." in play("--seed 1", ["[0│0]"]).out
    assert "You play 3-5 on 5." in play("--seed 1", ["*[3│5]", "5"]).out


@pytest.mark.parametrize(("preset", "players"), TABLES)
def test_the_steps_that_play_tells_are_a_record_of_the_hand(play, preset, players):
    lines, hands = whole_match(cy.Rules(preset, players=players, rounds=2), seed=3)
    out = play(f"heavy-first --rules {preset} --players {players} --set rounds=2 --seed 3", lines).out
    for game, text in zip(hands, re.split(r"── Hand \d+", out)[1:], strict=True):
        deal = game.to_record().partition("\n\n")[0]
        steps = re.findall(f"^{STEP}", text, re.MULTILINE)
        whole = "\n".join([deal, *(re.sub("^You", "Seat 0", step) for step in steps)])
        assert cy.Game.from_record(whole).to_record() == game.to_record()
        dealt = re.search(r"You (are dealt|look at).*", text)[0]
        own = read_record("\n".join([f"rules {preset}, players {players}", dealt, *steps]))
        assert set(own.dealt[0]) == set(read_record(deal).dealt[0])
        assert [step.seat for step in own.steps] == [step.seat for step in read_record(whole).steps]


@pytest.mark.parametrize(("preset", "players"), TABLES)
@pytest.mark.parametrize("draw", ["until-playable", "one"])
def test_the_steps_that_replay_tells_are_a_record_of_the_hand(preset, players, draw):
    for game in whole_match(cy.Rules(preset, players=players, rounds=3, draw=draw), seed=5)[1]:
        record = game.to_record()
        steps = re.findall(r"^ +\d+  Seat .*", str(cy.replay(record)), re.MULTILINE)
        assert cy.Game.from_record("\n".join([record.partition("\n\n")[0], *steps])).to_record() == record


def test_a_draw_and_a_pass_may_be_told_on_one_line_or_as_release_0_1_0_told_them():
    def steps(told):
        record = read_record(f"I hold 66 65 55 43 32 21 10\n{told}")
        return [(step.seat, step.kind, step.text) for step in record.steps]

    apart = steps("   2  Seat 1 has no 6, and draws 0-2.\n   3  Seat 1 has no 6, and passes.")
    assert apart == steps("   2  Seat 1 has no 6, and draws 0-2, then passes.")
    assert apart == [(1, "draw", "0-2"), (1, "pass", "")]


def test_a_tile_before_a_seat_is_not_taken_for_a_steps_number():
    record = read_record("I hold 66 65 55 43 32 21 10\n66 Seat 1 plays 6-4.")
    assert [step.text for step in record.steps] == ["66", "6-4"]


def test_a_hand_has_one_number_on_the_screen_in_its_file_and_in_its_replay(play):
    lines, hands = whole_match(cy.Rules(rounds=2), seed=1)
    out = play("heavy-first --set rounds=2 --seed 1 --out games", lines).out
    for game, text in zip(hands, out.split("── Hand ")[1:], strict=True):
        path = Path(f"games/match-1/hand-{game.hand:02}.txt")
        assert text.startswith(f"{game.hand} ")
        assert path.name in text
        assert re.findall(r"^hand (\d+) ", text, re.MULTILINE)[-1] == str(game.hand)
        assert f"Hand {game.hand}, as dealt" in str(cy.replay(path))
