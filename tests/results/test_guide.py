"""The guide says what the runs say, and prints on two sheets."""

import re

import pytest

import cyprus_sim as cy
from experiments import results
from experiments.guide import advice, writing
from experiments.studies import occasions
from experiments.studies.effects import Effect
from experiments.studies.lab import Lab
from tests.browser import PHONE, SMALLEST_TEXT, emulates_media, sideways_overflows, smallest_text

PUBLISHED = results.ROOT / "results"
PAGE = PUBLISHED / "guide.html"


def test_expert_makes_each_pictured_move_and_its_caption_names_it():
    lab = Lab(PUBLISHED, writing.GUIDE)
    records, cards = writing.positions(lab), writing.cards(lab)
    assert len(cards) == 11
    for card in cards:
        view = cy.Game.from_record(records[card.advice.name]).view()
        advised, other = card.advice.lesson.moves(view)
        assert advised == cy.bot("expert").choose(view) != other
        assert re.search(rf"(Play|Lead) the {advised.tile}\b.*, not the {other.tile}\b", card.caption)


@pytest.mark.parametrize(
    ("gains", "words", "worth"),
    [
        ({4: 0.26, 6: 0.031}, "Do this before rule 3", ["+0.3", "+0.03"]),
        ({4: 0.26, 6: -1.04}, "Do this only with 4 players, before", ["+0.3", "\N{MINUS SIGN}1.0"]),
        ({4: -0.26, 6: 0.001}, "Do not try", ["\N{MINUS SIGN}0.3", "unclear"]),
    ],
)
def test_the_verdicts_choose_the_advice(gains, words, worth):
    effects = {size: Effect(gain, 0.005) for size, gain in gains.items()}
    trial = occasions.Trial(occasions.BLOCKING.amendments[0], effects, comparisons=2)
    given = advice.of_occasion(occasions.BLOCKING, [trial])
    assert words in given.text
    assert list(given.worth.values()) == worth


def test_it_has_no_jargon():
    jargon = r"±|\b(par|interval|percentage|bot|seed|regret|significant)s?\b"
    assert re.findall(jargon, (PUBLISHED / "guide.md").read_text("utf-8"), re.IGNORECASE) == []


def test_it_reads_on_a_phone_and_prints_on_two_sheets(opened):
    with opened(PAGE, PHONE) as page:
        assert sideways_overflows(page) == []
        assert smallest_text(page)[0] >= SMALLEST_TEXT
        if emulates_media(page):
            for paper in ("A4", "Letter"):
                assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == 2
