"""Damaged records and tables: each is read, or else refused in one line."""

import random
import re
from pathlib import Path

import pytest

from cyprus_sim import InputError
from cyprus_sim._advice.advise import _read_position
from tests.advice.test_standing_notation import NAMES, PLAIN
from tests.hand.test_loose_notation import NAMED, STEPS
from tests.hand.test_notation import BONEYARD, WHOLE

SAMPLES = Path(__file__).parents[1] / "samples"
TEXTS = [
    (SAMPLES / "record-seat-v1.txt").read_text(),
    WHOLE + BONEYARD + "1. 44\n2. 4-6 on four\n3. (2, 4)\n",
    NAMED + STEPS,
    PLAIN,
    NAMES + "Ann holds 65 43 21\nBob has 4, Cy has 3 and knocked on 6\nDee has 2\nends 6 3 double 5 0",
]
WORDS = """
    0 1 3 6 9 10 55 99 100 -1 1e9 6-6 3-5 0-0 I you seat Ann Bob players names rules x.toml holds has ends
    table spinner others opener opened boneyard knocked drew draws draw pass on and double blank nine none
    tiles hand scores version arms top_pip hand_size block star
"""
PIECES = [
    *WORDS.split(),
    *"[](){}<>,;.:=#-|/'\"\\\n\r\t\x00\u2028\u00b2\u0663\u0130\u017f\u0301\U0001f031\U0001f062\ud800",
    *["last winner", "\nopening draw-for-double\n", "\ndouble_again yes\n", "\nrules block\n", "9" * 5000],
]


def damaged(text, chance):
    parts = re.findall(r"\w+|\W", text)
    for _ in range(chance.choice((1, 1, 2, 4))):
        place = chance.randrange(len(parts))
        piece = chance.choice((chance.choice(PIECES), f" {chance.choice(PIECES)} ", chance.choice(parts), ""))
        parts[place : place + chance.choice((0, 1, 1, 3))] = [piece]
    return "".join(parts) + "\n"


def refusal(text):
    try:
        _read_position(text, 0)
    except InputError as error:
        return str(error)
    return ""


@pytest.mark.parametrize("number", range(len(TEXTS)))
def test_damage_gets_one_line(number):
    chance = random.Random(number)
    assert not refusal(TEXTS[number])
    refusals = [refusal(damaged(TEXTS[number], chance)) for _ in range(80)]
    assert all(len(message.splitlines()) <= 1 and len(message) < 500 for message in refusals)
    assert 0 < refusals.count("") < len(refusals) / 2


@pytest.mark.parametrize(
    ("text", "limit"),
    [
        ("pass\n" * 2001, "2,000 lines"),
        (("pass " * 1000 + "\n") * 3, "2,000 steps"),
        (("a" * 9000 + "\n") * 12, "100,000 characters"),
    ],
    ids=range(3),
)
def test_more_than_a_hand_is_refused_by_its_limit(text, limit):
    assert limit in refusal(text)
