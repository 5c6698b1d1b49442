"""A large search takes one course, whichever eigenvectors the linear algebra gives."""

import importlib
import json

import numpy as np
import pytest

import cyprus_sim as cy

RECORD = "tuning.json"


def tune(out, count=28):
    start = dict.fromkeys(cy.features.__all__[:count], 1.0)
    return cy.tune(start, hands=6000, seed=1, workers=1, out=out, progress=False).parameters


def cut_short(folder, without=()):
    record = json.loads((folder / RECORD).read_text())
    record |= {"generations": record["generations"][:3], "outcome": None}
    (folder / RECORD).write_text(json.dumps({key: record[key] for key in record.keys() - without}))
    (folder / "bot.toml").unlink()


@pytest.mark.slow
def test_a_large_tuning_resumes_with_other_eigenvectors(tmp_path, monkeypatch):
    def backwards(matrix, eigh=np.linalg.eigh):
        values, vectors = eigh(matrix[::-1, ::-1])
        return values, vectors[::-1]

    whole = tune(tmp_path)
    cut_short(tmp_path)
    monkeypatch.setattr(np.linalg, "eigh", backwards)
    assert tune(tmp_path).equals(whole)


@pytest.mark.slow
def test_a_large_tuning_of_the_release_resumes_as_it_began(tmp_path, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(importlib.import_module("cyprus_sim._tuning.tune"), "needs_root", lambda *_: False)
        whole = tune(tmp_path)
    cut_short(tmp_path, without={"samples_by_root"})
    assert tune(tmp_path).equals(whole)


def test_a_smaller_tuning_samples_as_the_release_did(tmp_path):
    tune(tmp_path, count=3)
    assert not json.loads((tmp_path / RECORD).read_text())["samples_by_root"]
