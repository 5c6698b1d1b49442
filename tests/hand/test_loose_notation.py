"""Records with names, spoken tiles, numbered steps and a rules file."""

import re

import pytest

import cyprus_sim as cy
from cyprus_sim import Game, InputError, Rules, Tile
from cyprus_sim._game.notation.names import checked_names, with_names_line
from cyprus_sim._game.notation.records import read_record
from cyprus_sim._game.tiles import TypedMove, parse_move, parse_tiles
from tests.hand.records import facts, seat_view
from tests.hand.test_notation import FOUR, PLAIN, SIX, WHOLE, spelt

TILES = "9-4 9-1 7-7 6-3 5-2 4-4 1-0\n"
NAMED = "players Ann, Mary Ann, Cy, D'Arcy, \u00c9mile and Flo\nCy holds " + TILES
STEPS = "Flo plays 9-9\nAnn: 9-3\nMary Ann draws two, plays 9-6\n"


@pytest.mark.parametrize(
    "text",
    [
        *["[3, 5]", "(3, 5)", "(3,5)", "<3:5>", "{5|3}", "[(3, 5)]", "three-five", "Five Three", "3-five"],
        *[chr(0x1F031 + 7 * 3 + 5), chr(0x1F063 + 7 * 5 + 3), chr(0x1F031 + 7 * 3 + 5) + "\ufe0f"],
    ],
)
def test_a_tile_as_others_spell_it(text):
    assert parse_tiles(text) == [Tile(3, 5)]
    assert parse_move(f"{text} on five") == TypedMove(Tile(3, 5), 5)


@pytest.mark.parametrize(
    ("text", "plain"),
    [
        ("double 9 double nine, Double-Six double blank", "99 99 66 00"),
        ("3-5 blank-2 6 blank blank 4 blank-blank", "35 02 60 04 00"),
        ("double 6 6-4", "66 64"),
        ("[[3, 5], [6, 6]]", "35 66"),
        ("\U0001f031\U0001f061\U0001f063\U0001f093", "00 66 00 66"),
    ],
)
def test_several_tiles_as_others_spell_them(text, plain):
    assert parse_tiles(text) == parse_tiles(plain)


@pytest.mark.parametrize("text", ["double", "double 10", "blank", "(3, 5, 6)", "\U0001f030", "double 3-5"])
def test_what_is_still_no_tile(text):
    with pytest.raises(InputError, match="is not a tile"):
        parse_tiles(text)


@pytest.mark.parametrize(
    "text",
    [
        *map(spelt, [r"[\1, \2]", r"(\1, \2)", r"<\1:\2>"]),
        NAMED + STEPS,
        f"\x1b[1;32m{NAMED}\x1b[0m{STEPS}",
        (NAMED + STEPS).upper(),
        NAMED + "1. Flo: double nine\n2) ann 9-3\n3: Mary Ann has no 9, and draws 2 tiles.\nstep 4: 96",
        "names A B C D2 E F, 6 players\nC holds " + TILES + "F leads 99, A 93, B drew a tile, draws, B 96",
        "players Ann, Bob, me, Dee, Ed, Flo\nI hold " + TILES + "Flo: 99 93 draws 2, 96",
        SIX + "1. seat 5 plays 9-9 2. 9-3 3. draws 2 4. 9-6 on nine",
        SIX + "9. seat 5 plays 9-9\n10. 9-3\n12. draws 2, 9-6",
        SIX.replace("1-0", "blank-1").replace("7-7", "double 7") + "5: double-9\n93\ndraws 2, nine six",
    ],
)
def test_the_way_of_typing_changes_nothing(text):
    assert facts(seat_view(text)) == facts(seat_view(PLAIN))


@pytest.mark.parametrize("word", ["knocks", "knock", "knocked", "seat 1 knocks on 6"])
def test_a_knock_is_a_pass(word):
    assert facts(seat_view(f"{FOUR}66\n{word}\n64")) == facts(seat_view(FOUR + "66 pass 64"))


def test_two_digits_and_a_full_stop_are_a_tile_unless_steps_are_numbered():
    assert [step.text for step in read_record(FOUR + "66. 64.\n12. 63").steps] == ["66", "64", "12", "63"]


def test_a_whole_record_seats_its_players_in_the_order_of_their_tiles():
    names = ("Ann", "Bob", "Cy", "Dee")
    text = re.sub(r"seat (\d)", lambda seat: names[int(seat[1])], WHOLE + "seat 0 plays 44\nseat 1: 46")
    assert read_record(text).names == names
    assert Game.from_record(text).to_record() == Game.from_record(WHOLE + "44 46").to_record()


def test_one_name_without_a_list_is_seat_0():
    record = read_record(FOUR.replace("I hold", "Ann holds") + "Ann plays 6-6")
    assert (record.names, list(record.dealt), record.steps[0].seat) == ((), [0], 0)


def test_names_are_read_as_they_are_written():
    names = checked_names(["you", " Mary  Ann", "heavy-first 2", "\u039d\u03af\u03ba\u03bf\u03c2 K."])
    assert read_record(with_names_line(f"version 1\nrules standard, 4 players\n{FOUR}", names)).names == names


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("players Ann, Bob, Cy, ann\n" + FOUR, 'line 1: two players are called "ann"'),
        ("players Ann, Bob, Cy, Drew\n" + FOUR, 'line 1: "Drew" cannot be a name'),
        ("players Ann, Bob, Cy, <b>\n" + FOUR, 'line 1: "<b>" cannot be a name'),
        ("players 5\nnames Ann, Bob, Cy, Dee\n" + FOUR, "line 2: 4 players are named, and the table has 5"),
        (FOUR + "Bob plays 6-6", 'line 2: unknown player "bob"; list the players'),
        (NAMED + "Floo plays 9-9", 'line 3: unknown player "floo"; did you mean "Flo"'),
        (NAMED + "Flo holds 0-0", "line 3: Flo holds 1 tile"),
        (WHOLE.replace("seat 2", "Cy"), 'line 4: "Cy" could sit anywhere'),
        (NAMED + "last winner Zoe", "line 3: the last winner is a seat's number or a player's name"),
        (FOUR + "others 7 7 6\nends none", "this is a table as it stands"),
        (FOUR + "rules nowhere.toml", "line 2: cannot read nowhere.toml: there is no such file"),
    ],
)
def test_a_slip_is_explained(text, cause):
    with pytest.raises(InputError, match=f"^{re.escape(cause)}"):
        read_record(text)


@pytest.mark.parametrize(
    "line", ["first seat 3", "last winner 3", "Last winner: seat 3", "last winner D'Arcy"]
)
def test_the_last_winner(line):
    assert (read_record(NAMED + line).first_seat, read_record(NAMED).first_seat) == (3, None)


@pytest.mark.parametrize(
    "line",
    [
        "rules Our Rules, v2.toml, target 60",
        'target 60; Rules: "Our Rules, v2.toml"  # as in notes.txt',
        "rules = \u201cOur Rules, v2.toml\u201d, target 60",
    ],
)
def test_a_rules_file_is_found_beside_the_record(line, tmp_path):
    (tmp_path / "Our Rules, v2.toml").write_text('preset = "scoring"\narms = 2\ntarget = 200\n')
    (tmp_path / "hand.txt").write_text(f"{line}\n{FOUR}", encoding="utf-8")
    assert read_record(tmp_path / "hand.txt").rules == Rules("scoring", arms=2, target=60)


@pytest.mark.parametrize(
    ("lines", "options", "steps"),
    [
        ("draw 3\ndouble blank 50, target 200", {"draw": 3, "double_blank": 50, "target": 200}, []),
        ("66\ndraw 3\ndouble blank 50", {}, ["66", "3", "[0-0]", "50"]),
        ("66\ndraw = 3\ndouble_blank 50", {"draw": 3, "double_blank": 50}, ["66"]),
        ("draws 3\ndouble blank", {}, ["3", "[0-0]"]),
        ("draw 2, plays 6-6", {}, ["2", "6-6"]),
        ("   0  The tiles are dealt. The seats draw for the top double.", {}, []),
    ],
)
def test_a_house_rule_is_told_from_a_step(lines, options, steps):
    record = read_record(FOUR + lines)
    assert (record.rules, [step.text for step in record.steps]) == (Rules(**options), steps)


def test_a_file_in_a_comment_is_not_opened():
    assert read_record('rules "scoring" # or, rules "ours.toml"\n' + FOUR).rules == Rules("scoring")


def test_a_replay_keeps_a_records_names(tmp_path):
    record = (
        "Ann holds 6-6\nO'Brien holds 0-1\nCy holds 0-2\nDee holds 0-3\nhand_size 1\nAnn leads the double six"
    )
    replay = cy.replay(record, seat="o'brien", out=tmp_path / "seen.txt")
    assert "as seat 1 sees it\n  seat 0: Ann\n  seat 1: O'Brien\n" in str(replay)
    assert read_record(tmp_path / "seen.txt").names == ("Ann", "O'Brien", "Cy", "Dee")
    assert "3 Dee" in replay.to_svg()
