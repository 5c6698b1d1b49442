"""Records as people type them, and the line and rule that an impossible one names."""

import re
from pathlib import Path

import pytest

from cyprus_sim import Game, InputError, Rules
from cyprus_sim._advice.positions import view_to_advise
from cyprus_sim._game.notation.records import read_record
from tests.hand.records import facts, positions, seat_view
from tests.pages import assert_prints_what_it_shows

SAMPLES = Path(__file__).parents[1] / "samples"
SEAT_SAMPLE, WHOLE_SAMPLE = (SAMPLES / f"record-{kind}-v1.txt" for kind in ("seat", "whole"))

SIX = "players 6\nseat 2 holds 9-4 9-1 7-7 6-3 5-2 4-4 1-0\n"
PLAIN = SIX + "seat 5 plays 9-9\nseat 0 plays 9-3\nseat 1 draws 2\nseat 1 plays 9-6\n"
FOUR = "I hold 6-6 6-5 5-5 4-3 3-2 2-1 1-0\n"
NO_SIX = "I hold 0-0 5-3 5-4 4-3 3-2 2-1 1-0\n"
WHOLE = (
    "hand_size 3\nseat 0 holds 2-6 4-4 2-3\nseat 1 holds 4-6 3-3 0-3\n"
    "seat 2 holds 3-5 0-6 2-4\nseat 3 holds 2-5 1-2 0-0\n"
)
BONEYARD = "boneyard 66 34 04 01 02 22 15 45 36 11 16 14 13 05 55 56\n"


def test_the_page_prints_what_it_shows():
    assert_prints_what_it_shows("reference/records.md")


def test_the_samples_of_version_1_are_read():
    game = Game.from_record(WHOLE_SAMPLE)
    assert (game.rules, game.hand, game.scores, game.turn) == (Rules("star"), 1, (0, 0, 0, 25), 1)
    assert game.to_record() == WHOLE_SAMPLE.read_text()
    view = view_to_advise(read_record(str(SEAT_SAMPLE)))
    assert repr(view) == "View(seat 2, held 7-7 1-8 3-6 4-4 2-5 0-1, ends 8 5 5 4)"
    assert [seat.score for seat in view.seats] == [10, 35, 0, 5, 15, 0]


def spelt(form):
    return re.sub(r"(\d)-(\d)", form, PLAIN)


@pytest.mark.parametrize(
    "text",
    [
        *map(spelt, [r"\2-\1", r"\1|\2", r"[\1|\2]", r"\1:\2", r"\1\2", r"\1/\2", r"\1--\2"]),
        *(
            PLAIN.replace("-", dash)
            for dash in ["\u2010", "\u2011", " \u2013 ", "\u2014", "\u2212", "\uff0d"]
        ),
        PLAIN.upper(),
        PLAIN.title().replace("\n", ".\n"),
        "\ufeff" + PLAIN.replace("\n", "\r\n"),
        PLAIN.replace("\n", "\r"),
        PLAIN.replace("\n", " # seat 3 passes\n\n  \t"),
        PLAIN.replace(" ", "\xa0"),
        PLAIN.replace(" ", "\t"),
        PLAIN.rstrip(),
        PLAIN.replace("players 6", "Version: 1\nRules: Standard, 6 players"),
        PLAIN.replace("players 6", "rules standard players=6 Hand-Size = 7; target 1e2"),
        SIX + "seat 5: 99 93 draws 2, 96",
        SIX + "5: 9:9; 0: 3:9; 1 drew 2 tiles and played 6:9 on 9",
        SIX + "seat 5 opens\n[9|9][9|3], draw, draw a tile, then 96",
        "seat 5 opens with 9-9\n9-3\n" + SIX + "draws 2\n9-6",
    ],
)
def test_the_way_of_typing_changes_nothing(text):
    assert facts(seat_view(text)) == facts(seat_view(PLAIN))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_the_way_of_saving_changes_nothing(encoding, tmp_path):
    (path := tmp_path / "hand.txt").write_bytes(PLAIN.replace("-", "\u2013").encode(encoding))
    assert facts(seat_view(path)) == facts(seat_view(PLAIN))


@pytest.mark.parametrize(
    ("text", "line", "rule"),
    [
        (SIX + "5: 99\n93\n93", 5, "already on the table"),
        (SIX + "5: 99\n94", 4, "it is in seat 2's hand"),
        (SIX + "5: 99\n35", 4, "a tile must match an open end"),
        (SIX + "5: 99 93\n35", 4, "all 4 arms must be started"),
        (SIX + "5: 99\n\n# so far so good\npass", 6, "must draw, and the boneyard has 13 tiles"),
        (SIX + "5: 99 93\ndraws 14", 4, "after 13, the boneyard is empty"),
        (SIX + "5: 99 93\ndraws 9-6", 4, "drawn tiles are never shown"),
        (PLAIN + "draws 0-0", 7, "a player who can play may neither draw nor pass"),
        (PLAIN + "95", 7, "seat 2 does not hold 5-9"),
        (PLAIN + "94 92\n43", 8, 'write "3-4 on 4" or "3-4 on 3"'),
        (SIX + "5: 99\nseat 1 plays 93", 4, "it is seat 0's turn, not seat 1's"),
        (SIX + "seat 6 plays 99", 3, "6 players sit at seats 0 to 5"),
        (SIX + "seat 5 plays 35", 3, "opens, with a double"),
        (SIX + "99", 3, "say who opens"),
        (SIX + "5: 9-9-9", 3, "cannot read"),
        (SIX + "player 1 plays 9-9", 3, "by their seat, from 0"),
        (SIX + "hand 6-6 3-5", 3, "the hand's number"),
        (SIX + "scores 1 2", 3, "give 6 scores"),
        (SIX + "rules team\nscores 1 2 3 1 2 4", 4, "partners pool their points"),
        (SIX + "scores 100 0 0 0 0 0", 3, "the match was over"),
        (SIX + "players 5", 3, "given twice, first on line 1"),
        (SIX + "targte 200", 3, 'did you mean "target"'),
        (SIX + "arms 3", 3, "arms must be 2, 4 or 8"),
        (SIX + "rules taem", 3, 'did you mean "team"'),
        (SIX + "draw one\n5: 99 93 draws 2", 4, "one draw a turn"),
        (SIX + "draw never\n5: 99 93 draws", 4, "nobody draws"),
        (SIX + "opening highest-double\n5: 66", 4, "the highest double opens, with that double"),
        (SIX + "rules blind\nseat 3 plays 99", 4, "the first seat with a double"),
        (SIX + "boneyard 0-0", 3, "one seat's tiles and no boneyard"),
        ("what is this\nversion 2", 2, "upgrade cyprus-sim"),
        ("I hold 66 65 55 43 32 21 56\n", 1, "a set has one of each tile"),
        ("I hold 99 65 55 43 32 21 10\n", 1, "a double-six set has no 9-9"),
        ("I hold 66 65\n", 1, "deal 7"),
        (FOUR + "seat 1 plays 44", 2, "the highest double opens"),
        (FOUR + "66 pass pass\npass", 3, "it has a fit in every deal"),
        ("arms_first no\n" + FOUR + "66 pass 64 63 65\n62", 4, "did so when 6 was open"),
        ("players 5\n" + NO_SIX + "1: 66 64 63 62\n65", 4, "seat 0 has no 6, and must draw"),
        # Only 9-9 outranks the 8-8 that was dealt to seat 0, so the opener has it.
        ("players 5\nI hold 88 53 54 43 32 21 10\n1: 66 64 63 62\ndraws 99", 4, "another seat holds it"),
        (WHOLE + "seat 1 plays 33", 6, "so seat 0 does"),
        (WHOLE + "44\npass", 7, "it holds 4-6"),
        (WHOLE + "44 46 24\ndraws 2", 7, "add the tiles drawn"),
        (WHOLE + "44 46 24\ndraws 2-6", 7, "it is in seat 0's hand"),
        (WHOLE + "I play 44", 6, "could be anyone"),
        (WHOLE + BONEYARD + "44 46 24\npass", 8, "must draw"),
        (WHOLE + BONEYARD + "44 46 24\ndraws 3-4", 8, "next tile is 6-6"),
        (WHOLE + BONEYARD + "44 46 24 34 04 33 35 66 26 on 6 03\n25", 8, "seat 1 went out"),
        (WHOLE + "boneyard 66 34", 6, "the boneyard lacks 0-1"),
        (WHOLE.replace("2-5", "2-6"), 5, "2-6 is already in seat 0's hand"),
        (WHOLE + "opening top-double", 5, "nobody can open"),
    ],
)
def test_an_impossible_record_names_its_line_and_the_rule(text, line, rule):
    with pytest.raises(InputError, match=f"^line {line}: .*{re.escape(rule)}"):
        view_to_advise(read_record(text))


@pytest.mark.parametrize(
    ("brief", "full"),
    [
        (NO_SIX + "1: 66 64 63 62", NO_SIX + "1: 66 64 63 pass 62"),
        (FOUR + "66 pass 64 pass 65 62", FOUR + "66 pass 64 pass 65 pass 62"),
        ("players 5, draw one\n" + NO_SIX + "1: 66 64 63 62 draws 11", None),
        ("players 5, draw one\n" + NO_SIX + "1: 66 64 63 62, I play 65", None),
    ],
)
def test_a_step_that_cannot_be_avoided_may_be_left_out(brief, full):
    full = full or brief.replace("draws 11", "draws 11, passes").replace("I play", "I draw 65, play")
    assert facts(seat_view(brief)) == facts(seat_view(full))


def test_the_last_draws_and_passes_of_a_blocked_hand_may_be_left_out():
    rules, found = {"players": 4, "hand_size": 6, "arms": 2}, 0
    for seed in range(40):
        *_, game = positions("standard", rules, seed, hands=1)
        last_play = max(place for place, event in enumerate(game.history) if event.is_play)
        drawers = {event.seat for event in game.history[last_play:] if event.is_draw}
        if game.blocked and drawers:
            seat = min({0, 1, 2, 3} - drawers)
            text = re.sub(r"(.* passes\n)+$", "", game.to_record(seat))
            assert facts(seat_view(text), is_over=True) == facts(game.view(seat), is_over=True)
            found += 1
    assert found


def test_a_whole_record_that_stops_before_an_unknown_draw_is_no_game():
    with pytest.raises(InputError, match="line 6: seat 3 has no 4, and must draw"):
        Game.from_record(WHOLE + "44 46 24")
    assert len(Game.from_record(WHOLE + BONEYARD + "44 46 24").held[3]) == 5


def test_a_seats_record_is_no_game():
    with pytest.raises(InputError, match=r"record-seat-v1\.txt: .* only seat 2's: .* advise"):
        Game.from_record(SEAT_SAMPLE)


def test_a_seats_record_has_no_seed_and_no_hidden_tile():
    game = Game.from_record(WHOLE_SAMPLE)
    text = game.to_record(seat=2)
    shown = set(re.findall(r"\d-\d", text))
    assert shown == set(map(str, [*game.held[2], *game.view().played]))
    assert "seed" not in text


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("#\n" * 500_001, "over the limit of 1 MB"),
        (SIX + "pass " * 3000, "line 3: the line is over the limit"),
        ("", "nobody's tiles"),
        ("missing.txt", "no such file"),
        (b"seat 0", "a text or a file's path"),
    ],
    ids=range(5),
)
def test_what_is_no_record_is_refused(source, cause):
    with pytest.raises(InputError, match=cause):
        Game.from_record(source)
