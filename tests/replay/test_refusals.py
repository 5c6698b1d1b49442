"""A mistake gets one line, and no file is lost."""

from pathlib import Path

import pytest

import cyprus_sim as cy
from tests.cli.conftest import cyprus  # noqa: F401
from tests.store.helpers import contents

pytestmark = pytest.mark.filterwarnings("error:the run was made", "error:hand .* is not the one")


def test_a_folder_of_another_kind_is_refused():
    with pytest.raises(cy.InputError, match='holds a "tuning"; replay a tournament, comparison, breakdown'):
        cy.replay(Path(__file__).parents[1] / "samples" / "tuning-v1", 0)


def test_a_result_or_a_game_is_refused_with_the_way_to_replay_it(run):
    for command in (cy.replay, cy.verify):
        with pytest.raises(cy.InputError, match=r'"Result"; make the run with out=.* pass that folder'):
            command(cy.load(run))
    with pytest.raises(cy.InputError, match=r"pass its to_record\(\)"):
        cy.replay(cy.Game(seed=1))


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("{run} 20", "has no game 20; its games are 0 to 19 (game = deal x 2 + seating)"),
        ("{run} first", 'has no game "first"; its games are 0 to 19'),
        ("{run}", "give the number of a game in"),
        ("{run} 1 --hand 1", "has no hand 1; its only hand is 0"),
        ("{matches} 1 --hand 9", "has no hand 9; its hands are 0 to 2"),
        ("{matches} 1 --out a.txt", "a record holds one hand, and this match has 3 hands"),
        ("{run} 1 --point 0", "only a sweep has points"),
        ("{run} 1 --seat 6", "seat must be at most 5"),
        ("{run} 1 --bot tuned", "unknown bot in"),
        ("{run} 1 --out a.png", "end the name in .html"),
        ("{run} 1 --out whole.txt/a.html", "cannot write"),
        ("missing 1", "missing does not exist"),
        ("missing.txt", "there is no such file"),
        ("''", "is no name for a folder"),
        ("whole.txt 1", "a record is one hand"),
        ("seat.txt", "replaying a hand needs every seat's tiles, and the record has only seat 0's"),
        ("games", "holds records; name one, such as games/match-1/hand-00.txt"),
    ],
)
def test_a_mistake_gets_one_line(cyprus, tmp_path, run, matches, line, words):  # noqa: F811
    (tmp_path / "games" / "match-1").mkdir(parents=True)
    for name, seat in {"whole.txt": None, "seat.txt": 0, "games/match-1/hand-00.txt": None}.items():
        (tmp_path / name).write_text(cy.Game(seed=1).to_record(seat))
    before = contents(tmp_path)
    outcome = cyprus("replay " + line.format(run=run, matches=matches))
    assert words in outcome.error
    assert (outcome.status, contents(tmp_path)) == (2, before)


@pytest.mark.parametrize("name", ["a.html", "a.svg", "new/a.TXT"])
def test_only_a_file_as_a_replay_wrote_it_is_replaced(cyprus, tmp_path, run, name):  # noqa: F811
    assert cyprus(f"replay {run} 1 --out {name}").out == f"Wrote {name}\n"
    first = (file := tmp_path / name).read_text()
    assert cyprus(f"replay {run} 2 --out {name}").status == 0
    assert file.read_text() != first
    for users in ("", "my notes", first.replace("1", "2", 1), first + "more\n"):
        file.write_text(users)
        assert "replay wrote it; move or delete it" in cyprus(f"replay {run} 1 --out {name}").error
        assert file.read_text() == users


def test_a_record_is_not_replaced_by_its_own_replay(run, tmp_path):
    cy.replay(run, 1, out=tmp_path / "a.txt")
    with pytest.raises(cy.InputError, match="is the record being replayed"):
        cy.replay(tmp_path / "a.txt", seat=0, out=tmp_path / "a.txt")
