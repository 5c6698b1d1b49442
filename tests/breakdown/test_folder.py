import shutil
from pathlib import Path

import pandas as pd
import pytest

import cyprus_sim as cy
from tests.breakdown.helpers import figures, split

SAMPLE = Path(__file__).parents[1] / "samples" / "breakdown-v1"
BY = {"blanks": lambda view: len(view.held.suit(0)), "pips_held": ("pips_held", 20)}


def test_a_run_is_extended_cut_short_loaded_and_verified(tmp_path):
    for hands in (900, 6000, 2001):
        stored = split(by=BY, hands=hands, out=tmp_path, seed=1 if hands == 900 else None)
        assert figures(stored) == figures(cy.load(tmp_path)) == figures(split(by=BY, hands=hands))
    table = pd.read_csv(tmp_path / "table.csv")
    assert list(table["mean"]) == pytest.approx(list(stored.table["mean"]))
    assert cy.verify(tmp_path, trust=True, full=True, workers=1).hands_replayed == 6000
    assert cy.verify(tmp_path, trust=True, workers=1)
    with pytest.raises(cy.InputError, match="someone's code"):
        cy.verify(tmp_path)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"at": "move"}, r'at "deal" \(now "move"\)'),
        ({"by": "doubles"}, r'by "blanks", "pips_held" \(now "doubles"\)'),
        ({"by": BY | {"pips_held": ("pips_held", 10)}}, r'"20" \(now none, "10"\)'),
        (
            {"by": BY | {"blanks": lambda view: len(view.held.suit(1))}},
            'another version of the code.*"blanks"',
        ),
    ],
)
def test_another_question_does_not_resume_a_run(change, message, tmp_path):
    split(by=BY, out=tmp_path)
    with pytest.raises(cy.InputError, match=message):
        split(**{"by": BY, "out": tmp_path, **change})
    with pytest.raises(cy.InputError, match="holds a breakdown, not a tournament"):
        cy.tournament("heavy-first", out=tmp_path)


def test_a_damaged_part_is_played_again(tmp_path):
    whole = split(out=tmp_path, keep_hands=True)
    next((tmp_path / "parts").iterdir()).write_bytes(b"PAR1")
    with pytest.warns(UserWarning, match="played again"):
        assert figures(split(out=tmp_path, keep_hands=True)) == figures(whole)
    assert len(pd.read_parquet(tmp_path / "hands")) == 4 * 600


def test_a_hand_of_a_breakdown_is_replayed_without_its_keys(tmp_path):
    split(by=BY, out=tmp_path, keep_hands=True)
    points = pd.read_parquet(tmp_path / "hands").query("game == 7")["points"]
    assert list(cy.replay(tmp_path, 7).to_game().points) == list(points)


def test_the_sample_of_version_1_opens_verifies_and_extends(tmp_path):
    folder = shutil.copytree(SAMPLE, tmp_path / "run")
    settings = {"bots": ["heavy-first", "random"], "by": ["doubles", ("pips_held", 20)]}
    assert figures(cy.load(folder))["rows"] == figures(split(**settings, hands=200))["rows"]
    assert cy.verify(folder, full=True, workers=1)
    assert figures(split(**settings, out=folder, keep_hands=True)) == figures(split(**settings))
    assert len(pd.read_parquet(folder / "hands").dropna()) == 4 * 600
