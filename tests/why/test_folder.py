"""An explanation in its comparison's folder."""

import json
import shutil
from pathlib import Path

import pytest

import cyprus_sim as cy
from cyprus_sim._compare import compare as compare_module
from cyprus_sim._store.stored_run import StoredRun
from cyprus_sim._why.folder import WhyFile
from tests.store.helpers import contents
from tests.why.helpers import compare

SAMPLES = Path(__file__).parents[1] / "samples"


def test_a_folder_gains_an_explanation_and_keeps_it(tmp_path, monkeypatch):
    compare(hands=500, out=tmp_path)
    assert cy.load(tmp_path).why is None
    duel = compare(hands=500, out=tmp_path, seed=None, why_hands=1000)
    assert str(cy.load(tmp_path)) == str(duel) == str(compare(hands=500, why_hands=1000))
    assert cy.verify(tmp_path, full=True, workers=1).passed
    compare(out=tmp_path)
    assert cy.load(tmp_path).why.by_kind.equals(duel.why.by_kind)
    assert json.loads((tmp_path / "summary.json").read_text())["why"] == duel.to_dict()["why"]
    assert cy.verify(tmp_path, workers=1).passed
    assert compare(out=tmp_path, why_hands=400).why.hands == cy.load(tmp_path).why.hands == 400
    monkeypatch.setattr(compare_module, "explain", None)
    assert compare(out=tmp_path, why_hands=400).why.hands == 400


@pytest.mark.mostly_slow
@pytest.mark.parametrize("damage", [Path.unlink, lambda path: path.write_text("[]"), "edit"])
def test_a_damaged_explanation_is_noticed_and_written_again(tmp_path, damage):
    compare(out=tmp_path, why_hands=400)
    path, before = tmp_path / "why.json", (tmp_path / "why.json").read_text()
    path.write_text(before.replace('"hands": 400', '"hands": 401')) if damage == "edit" else damage(path)
    assert "why.json is missing, damaged or edited" in cy.verify(tmp_path, workers=1).differences[0]
    with pytest.warns(UserWarning, match="damaged"):
        assert cy.load(tmp_path).why is None
    compare(out=tmp_path, why_hands=400)
    assert path.read_text() == before


def test_a_full_verify_replays_the_explanation(tmp_path):
    why = compare(out=tmp_path, why_hands=400).to_dict()["why"]
    why["decisions"] += 1
    WhyFile.of(StoredRun(tmp_path), why).save(tmp_path)
    assert "for decisions, which replays as" in cy.verify(tmp_path, full=True, workers=1).differences[-1]


def test_a_users_file_is_not_overwritten_nor_a_newer_one_read(tmp_path):
    (tmp_path / "why.json").write_text("mine")
    with pytest.raises(cy.InputError, match=r"why\.json would be overwritten"):
        compare(out=tmp_path, why_hands=400)
    assert (tmp_path / "why.json").read_text() == "mine"
    (tmp_path / "why.json").unlink()
    compare(out=tmp_path, why_hands=400)
    (tmp_path / "why.json").write_text('{"format": 2}')
    with pytest.raises(cy.InputError, match="newer cyprus-sim"):
        cy.load(tmp_path)


def test_the_samples_open(tmp_path):
    assert cy.load(SAMPLES / "comparison-v1").why is None
    folder = Path(shutil.copytree(SAMPLES / "comparison-why-v1", tmp_path / "duel"))
    before = contents(folder)
    assert cy.load(folder).why.by_kind.feature[0] == "is_double"
    assert cy.verify(folder, workers=1).passed
    assert contents(folder) == before
