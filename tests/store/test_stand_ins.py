"""A bot given to `verify` or `replay`, in place of the stored ones of its name."""

import pytest

import cyprus_sim as cy
from cyprus_sim._store.stand_ins import entrants
from cyprus_sim._store.stored_bot import record
from tests.cli.conftest import cyprus  # noqa: F401
from tests.store.helpers import stored

pytestmark = pytest.mark.filterwarnings("error:the run was made")

MINE = """
class Nth:
    def __init__(self, skip=0):
        self.skip = skip

    def choose(self, views):
        wanted = self.skip % views.legal.sum(axis=1)
        return (views.legal.cumsum(axis=1) > wanted[:, None]).argmax(axis=1)
"""
HEAVY_FIRST = cy.bot("heavy-first")


@cy.strategy
def varied(view, move, bonus=2.0, suits=(1, 2), word="a", helper=HEAVY_FIRST, anything=None):
    return move.pips


@pytest.fixture
def nth(tmp_path):
    (tmp_path / "mine.py").write_text(MINE)
    return cy.bot(tmp_path / "mine.py")


def test_a_plain_name_serves_every_point_of_a_sweep(cyprus, nth):  # noqa: F811
    cy.sweep(
        [nth, "random"], parameters={"skip": [1, 2]}, hands=40, seed=1, workers=1, progress=False, out="s"
    )
    for bots in ("--bot mine.py", "--bot 'mine.py(skip=1)' --bot 'mine.py(skip=2)'"):
        verified = cyprus(f"verify s --full --workers 1 {bots}")
        assert verified.out == "Verified: no difference. Replayed 80 of 80 stored hands.\n"
    for point in (0, 1):
        shown = cyprus(f"replay s 1 --point {point} --bot mine.py").out
        assert shown == cyprus(f"replay s 1 --point {point} --trust").out
        assert f"(skip={point + 1})" in shown
    assert "--trust" in cyprus("verify s --workers 1 --bot 'mine.py(skip=1)'").error
    assert "unknown bot in s" in cyprus("verify s --bot 'mine.py(skip=3)'").error
    assert "(" not in cyprus("verify s --bot tuned").error


def test_a_plain_name_serves_several_bots_of_one_tournament_and_its_changes_are_noted(tmp_path, nth):
    stored(out := tmp_path / "run", 60, [nth, nth(skip=1), nth(skip=2)])
    found = cy.verify(out, bots=[nth], full=True, workers=1)
    assert (found.differences, found.notes) == ([], [])
    (tmp_path / "other.py").write_text(MINE.replace("self.skip %", "(self.skip + 1) %"))
    found = cy.verify(out, bots=[tmp_path / "other.py"], full=True, workers=1)
    assert not found.passed
    assert sum("another version of the code" in note for note in found.notes) == 3


def stand_in(kept, originals):
    return entrants([kept], cy.Rules(), originals, trust=False, folder=None)[0]


@pytest.mark.parametrize(
    "given",
    [
        {"bonus": 0.1 + 0.2},
        {"suits": (3, 4), "bonus": -1},
        {"word": "b, c"},
        {"word": "7"},
        {"helper": "random"},
    ],
    ids=str,
)
def test_each_kind_of_parameter_comes_back(given):
    bot = varied(**given)
    made = stand_in(record(bot, cy.Rules()), [varied])
    assert (made.name, repr(made.parameters)) == (bot.name, repr(bot.parameters))


def test_a_parameter_that_was_not_stored_must_be_given():
    kept = record(varied(anything=range(3), bonus=5), cy.Rules())
    with pytest.raises(cy.InputError, match="give it with them"):
        stand_in(kept, [varied])
    assert stand_in(kept, [varied(anything=range(3))]).parameters["bonus"] == 5


def test_a_stored_parameter_does_not_get_a_file_run(tmp_path):
    (tmp_path / "inner.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w').close()")
    kept = record(varied(helper="random"), cy.Rules())
    kept.parameters["helper"] = str(tmp_path / "inner.py")
    with pytest.raises(cy.InputError, match="as a parameter"):
        stand_in(kept, [varied])
    assert not (tmp_path / "ran").exists()
