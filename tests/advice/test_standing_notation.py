"""A table as people type it, and the cause that an impossible one names."""

import re
from dataclasses import replace

import pytest

from cyprus_sim import InputError, Rules
from cyprus_sim._advice.standing.histories import Histories
from cyprus_sim._game.notation.lines import read_lines
from cyprus_sim._game.notation.standing_headings import is_standing
from experiments.standing_positions import read_table
from tests.engine.rule_sets import EVERY_OPTION, name_of

HELD = "I hold 6-5 4-3 2-1 3-3\n"
MIDWAY = HELD + "others 4 5 4\nends 6 3 3 0\n"
PLAIN = MIDWAY + "spinner 6-6\nseat 1 opened\nseat 2 knocked on 6 4\ntable 6-4 0-0\n"
NAMES = "players Ann, Bob, Cy, Dee\n"
SEVEN = "I hold 65 60 43 32 21 10 55\n"
SIX_SEATS = "I hold 94 91 77 63 52 44 10\n"


def facts(text):
    table = read_table(text)
    knocks = {(knock.seat, suit) for knock in table.knocks for suit in knock.suits}
    return replace(table, lines=None, names=(), knocks=knocks, played=set(table.played))


@pytest.mark.parametrize(
    "text",
    [
        PLAIN.upper(),
        PLAIN.replace("\n", ".\r\n"),
        PLAIN.replace("others 4 5 4", "Others have: 4, 5 and 4 tiles"),
        PLAIN.replace("others 4 5 4", "seat 3 has four tiles left; seat 1 has 4, seat 2: 5"),
        PLAIN.replace("ends 6 3 3 0", "The ends are six, 3, three and blank"),
        PLAIN.replace("spinner 6-6\nseat 1 opened", "seat 1 led double six"),
        PLAIN.replace("spinner 6-6\nseat 1 opened", "spinner: 6, opener 1"),
        PLAIN.replace("knocked on 6 4", "passed on sixes, and knocked on 4"),
        PLAIN.replace("table 6-4 0-0", "on the table: (6, 6) [6|4]\ntable double blank"),
        PLAIN.replace("I hold", "My tiles:"),
        "rules standard, 4 players, " + PLAIN.replace(HELD, "").replace("4\nends", "4, ends") + HELD,
        NAMES + PLAIN.replace("I hold", "Ann has").replace("seat 1", "Bob").replace("seat 2", "Cy"),
        "Ann holds 65 43 21 33\nBob has 4 and opened\nCy has 5 tiles, knocked on 6 and 4\nDee has 4\n"
        "ends 6 3 3 0\nspinner 66\ntable 64 00",
    ],
)
def test_the_way_of_typing_changes_nothing(text):
    assert facts(text) == facts(PLAIN)


@pytest.mark.parametrize("space", "_- ")
@pytest.mark.parametrize("case", EVERY_OPTION, ids=name_of)
def test_no_option_is_taken_for_a_line_of_a_table(case, space):
    rules = Rules(case[0], **case[1])
    heading = f"rules {rules}\n".replace("_", space)
    assert not is_standing(read_lines(heading, ""))
    assert read_table(f"{heading}I hold 0-1\nothers 1 1 1 1 1\nends 1").rules == rules


def test_the_counts_give_the_size_of_the_table():
    assert read_table(SIX_SEATS + "others 7 7 6 6 10\nends 3 6\nspinner 9").rules == Rules(players=6)


def test_two_digits_are_your_tile_or_anothers_count():
    table = read_table(
        "players 5\nI have 35\nseat 1 has 12\nothers 12 3 3 3\nends 3 3 1 1\nseat 1 drew 6 on 9"
    )
    assert (list(map(str, table.held)), table.sizes) == (["3-5"], (1, 12, 3, 3, 3))
    assert table.knocks[0][1:] == (1, (9,), 6)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("others 4 5 4\nends 6 3 3 0", "lacks your tiles"),
        (HELD + "others 4 5 4", "lacks its ends"),
        (NAMES + HELD + "Bob has 4\nends 6 3 3 0", 'lacks the count of Cy and Dee; add it, as in "Cy has 4'),
        ("players 5\n" + MIDWAY, "line 3: give 4 counts"),
        (MIDWAY + "seat 1 has 5", "has 4 tiles here, and 5 on another line"),
        (MIDWAY + "seat 1 holds 0-0 1-1", "line 4: your tiles are on line 1"),
        (MIDWAY + "seat 1 plays 0-0", "line 4: cannot read"),
        (MIDWAY + "spinner 6-5", "line 4: give one double"),
        (MIDWAY + "spiner 6", 'line 4: unknown word "spiner"; did you mean "spinner"'),
        (PLAIN + "spinner 5", "line 8: this contradicts line 4"),
        (MIDWAY.replace("3 0", "3 0-4"), 'line 3: "0-4" is no end'),
        (MIDWAY.replace("3 0", "3 7"), "line 3: a double-six set has no 7"),
        (MIDWAY.replace("3 0", "3 0 1"), "line 3: 5 ends are given, and the rules have 4 arms"),
        (
            MIDWAY.replace("3 0", "3"),
            "line 3: with 3 ends of 4, the other arms are unstarted: add the spinner",
        ),
        (MIDWAY + "table 4-3", "line 4: 3-4 is already in your hand"),
        (MIDWAY + "spinner 3", "line 4: 3-3 is already in your hand"),
        (MIDWAY + "scores 100 0 0 0", "line 4: with these scores the match was over"),
        (MIDWAY + "last winner 2", "only under opening=last-winner"),
        (MIDWAY.replace("4 5 4", "4 0 4"), "the hand is over, as seat 2 has no tile"),
        (MIDWAY.replace("4 5 4", "4 8 4"), "seat 2 cannot have 8 tiles"),
        (MIDWAY + "boneyard 3", "the boneyard has 0 tiles under the rules"),
        (
            MIDWAY + "table 12 tiles",
            "17 tiles in the hands, 12 on the table and 0 in the boneyard do not make",
        ),
        (SEVEN + "others 7 7 7\nends none", 'for advice on the lead, write only your tiles and "I open"'),
        (MIDWAY + "seat 1 led 6-4", "line 4: 4-6 cannot have been led"),
        (MIDWAY + "rules sebastopol\nspinner 5", "line 5: 5-5 cannot have been led"),
        (MIDWAY.replace("6 3 3 0", "0 0 0 0"), "you have no 0, so there is no move to advise: pass"),
        (
            MIDWAY.replace("6 3 3 0", "3 3 3 3").replace("6-5", "3-5").replace("2-1", "3-1"),
            "4 ends cannot show 3",
        ),
        (HELD + "others 4 5 4\nends 6 3 0\nspinner 4", "so with 3 started the table has 4 tiles, and by the"),
        (SEVEN + "others 6 6 6\nends 5 4\nspinner 6", "so the end 5 is that of 5-6, and you hold it"),
        (SEVEN + "others 6 6 6\nends 4 4\nspinner 6", "so the end 4 is that of 4-6, and a set has only one"),
        (SEVEN + "others 6 6 6\nends 4 3\nspinner 6\ntable 4-4", "so 4-4 cannot be on the table yet"),
        (MIDWAY.replace("2-1", "6-1") + "spinner 6", "takes 5 tiles with a 6 beside the spinner"),
        (
            SEVEN + "others 5 5 5\nends 1 2 3 5\nspinner 6\ntable 61 62 63 64 41",
            "which leaves a 1 and a 5 over, and by the counts the table has no other tile",
        ),
        (
            SEVEN + "others 5 5 5\nends 1 2 3 4\nspinner 6\ntable 61 62 63 64 00",
            "no chain of tiles joins 0-0 to 6-6",
        ),
        (MIDWAY + "I knocked on 3", "line 4: seat 0 cannot have knocked on 3: a player who can play may"),
        (MIDWAY + "seat 2 knocked on 0 1 2 3 4", "it has 5 tiles, and only 2 unseen have none of those"),
        (MIDWAY + "seat 2 drew on 6", "line 4: seat 2 cannot have drawn 1 tile"),
        (
            NAMES + SEVEN + "others 6 6 6\nends 4 3\nspinner 6\nCy knocked on 5",
            "line 6: no order of play was found that fits the rest of the table and has Cy knock or draw",
        ),
        (SEVEN + "others 6 7 6\nends 4\nspinner 6\nseat 2 opened", "line 5: seat 2 cannot have opened"),
        (
            SEVEN.replace("55", "66").replace("43", "40") + "others 7 7 6\nends none\nspinner 4",
            "line 4: in no deal that fits the rest of the table could whoever opened lead 4-4: whoever holds",
        ),
        # With tiles to draw nobody passes, so seat 1 cannot have laid three tiles and seat 5 none.
        (
            SIX_SEATS + "others 4 6 6 6 7\nends 4 5 2 3\nspinner 9\nboneyard 13",
            "no order of play was found that lays 6 tiles",
        ),
    ],
)
def test_an_impossible_table_is_refused_with_its_cause(text, cause):
    with pytest.raises(InputError, match=re.escape(cause)):
        Histories(read_table(text), 0)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (MIDWAY.replace("6 3 3 0", "6, two threes, blank"), '"two threes" may be two ends, or a count'),
        (f"{MIDWAY}table 11", 'write "table 11 tiles" or "table 1-1"'),
        (f"{MIDWAY}seat 1 and seat 2 knocked on 6", "say of each player what they did"),
        (
            "Ann holds 6-5\nBob has 1\nCy has 1\nDee has 1\nCy has 2\nends 6",
            'line 3 already says what "Cy" has',
        ),
    ],
)
def test_what_has_two_readings_is_refused(text, cause):
    with pytest.raises(InputError, match=cause):
        read_table(text)


def test_saying_whose_turn_it_is_changes_nothing():
    assert facts(f"{PLAIN}My turn.") == facts(PLAIN)
