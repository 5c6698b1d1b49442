"""Players' names, on the screen and in records."""

from pathlib import Path

import pytest

import cyprus_sim as cy
from cyprus_sim._game.notation import read_record
from tests.playing.scripts import flat, whole_match


def test_names_go_round_from_your_seat_and_reach_the_records_and_their_review(play):
    lines, hands = whole_match(cy.Rules("team", rounds=1), seed=2, seat=4)
    names = "--name Ann --name 'McBob, de Vries' --name Zoë"
    out = flat(
        play(f"heavy-first --rules team --set rounds=1 --seed 2 --seat 4 {names} --out games", lines).out
    )
    for words in ("Ann in seat 4, McBob in seat 5", "Zoë is your partner", "McBob plays", "de Vries plays"):
        assert words in out
    for words in (
        "Zoë (partner) plays",
        "Seat 2 plays",
        "seats de Vries+3 Zoë+you 2+McBob",
        "for Zoë and you",
    ):
        assert words in out
    by_seat = ("de Vries", "Zoë", "heavy-first 2", "heavy-first 3", "Ann", "McBob")
    assert read_record(Path("games/match-1/hand-00.txt")).names == by_seat
    assert cy.Game.from_record("games/match-1/hand-00.txt").history == hands[0].history
    assert cy.review("games", only="ann", samples=100, opponents="tuned").players.player.tolist() == ["Ann"]


def test_a_bot_whose_name_a_record_cannot_hold_is_called_bot(play):
    play("partner 'tuned(pips=1)' --name Ann --seed 1", ["save hand.txt"])
    assert read_record(Path("hand.txt")).names == ("Ann", "bot 1", "bot 2", "bot 3")


def test_without_names_a_record_has_none(play):
    play("heavy-first --seed 1", ["save hand.txt"])
    assert "names" not in Path("hand.txt").read_text()


@pytest.mark.parametrize(
    ("names", "cause"),
    [
        ("Ann,ann", "two players are called"),
        ("Ann,Bob,Cy,Dee,Eve", "too many for a table of 4"),
        ("'[red]Ann'", "cannot be a name"),
        ("''", "cannot be a name"),
        ("pass", "means something else"),
        ("Ann,you", "a bot cannot be called"),
    ],
)
def test_a_bad_name_is_refused_before_the_first_tile(play, names, cause):
    outcome = play(f"heavy-first --name {names}")
    assert outcome.status == 2
    assert cause in outcome.error
