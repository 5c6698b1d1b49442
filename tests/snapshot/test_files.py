"""The files that a bot reads are fixed when a run begins, and kept in its folder."""

import json
import shutil
import warnings
from pathlib import Path

import numpy as np
import pytest

import cyprus_sim as cy
from cyprus_sim._base import limits
from cyprus_sim._base.progress import Progress
from tests.snapshot.helpers import heavy, light, rate, write

MODEL = """
    import numpy as np
    from pathlib import Path

    class Mine:
        def __init__(self, scale=1.0):
            self.weight = scale * {reading}

        def choose(self, views):
            return views.best(self.weight * views.actions.pips)
"""


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    np.save("model.npy", 1.0)


def mine(reading='np.load("model.npy")'):
    return write(Path("mine.py"), MODEL.format(reading=reading))


def overwrite(*_):
    np.save("model.npy", -1.0)
    Path("model.txt").write_text("-1")


@pytest.mark.slow
@pytest.mark.parametrize("workers", [1, 2])
def test_a_model_that_is_saved_over_during_a_run_plays_in_the_next_run_alone(workers, monkeypatch):
    expected, bot = (heavy(40_000), light(40_000)), cy.bot(mine())
    monkeypatch.setattr(Progress, "advance", overwrite)
    assert (rate(bot, 40_000, workers=workers), rate(bot, 40_000, workers=workers)) == expected


def test_a_model_that_is_read_at_the_first_move_is_fixed_too(monkeypatch):
    class Lazy:
        def choose(self, views):
            return views.best(np.load("model.npy") * views.actions.pips)

    expected = heavy()
    monkeypatch.setattr(Progress, "advance", overwrite)
    assert rate(Lazy) == expected


@pytest.mark.parametrize(
    ("reading", "limit"),
    [('np.loadtxt("model.txt")', 1000), ('float(Path("model.txt").read_text())', 0)],
    ids=["past open", "past the limit"],
)
def test_a_file_that_cannot_be_served_ends_the_run_when_it_changes(reading, limit, monkeypatch):
    Path("model.txt").write_text("1")
    monkeypatch.setattr(limits, "BOT_FILES_BYTES", limit)
    assert rate(mine(reading)) == heavy()
    monkeypatch.setattr(Progress, "advance", overwrite)
    with pytest.raises(cy.InputError, match=r"model\.txt has changed"):
        rate("mine.py")


def test_a_model_that_a_library_in_c_reads_is_known_by_its_name():
    Path("net.onnx").write_text("1")
    rate(mine('len("net.onnx" + str(scale))'), out="run")
    Path("net.onnx").write_text("2")
    with pytest.raises(cy.InputError, match=r"net\.onnx, which has changed"):
        rate("mine.py", out="run")


def test_resuming_names_a_model_that_has_changed_or_is_missing():
    rate(mine(), 400, out="run")
    assert rate("mine.py", out="run") == heavy()
    np.save("model.npy", 2.0)  # with the same moves
    with pytest.raises(cy.InputError, match=r"the file model\.npy, which has changed"):
        rate("mine.py", 4000, out="run")
    Path("model.npy").unlink()
    with pytest.raises(cy.InputError, match=r"the file model\.npy, which is missing"):
        rate("mine.py", 4000, out="run")


def test_a_run_is_verified_and_replayed_from_its_own_copies():
    rate(mine(), 400, out="run")
    shown = repr(cy.replay("run", 0, trust=True))
    for spoil in (overwrite, Path("model.npy").unlink):
        spoil()
        with warnings.catch_warnings(action="error"):
            assert repr(cy.replay("run", 0, trust=True)) == shown
        assert cy.verify("run", trust=True, workers=1).passed


def test_a_given_bot_with_another_model_is_said_to_have_one():
    rate(mine(), 400, out="run")
    overwrite()
    with pytest.warns(UserWarning, match=r"model\.npy, which has changed"):
        cy.replay("run", 0, bots=["mine.py"])
    assert "model.npy" in cy.verify("run", bots=["mine.py"], workers=1).notes[0]


def test_a_lost_copy_is_reported_and_comes_back_on_resuming():
    rate(mine(), 400, out="run")
    shutil.rmtree("run/files")
    assert "the copy of model.npy, is missing" in cy.verify("run", trust=True, workers=1).differences[0]
    with pytest.warns(UserWarning, match="is missing"):
        cy.load("run")
    rate("mine.py", 400, out="run")
    assert cy.verify("run", trust=True, workers=1).passed


def test_a_file_past_the_limit_is_checked_and_not_copied(monkeypatch):
    monkeypatch.setattr(limits, "BOT_FILES_BYTES", 10)
    rate(mine(), 400, out="run")
    assert not Path("run/files").exists()
    assert cy.verify("run", trust=True, workers=1).passed
    overwrite()
    with pytest.raises(cy.InputError, match=r"model\.npy has changed"):
        cy.replay("run", 0, trust=True)


def test_a_hidden_file_is_not_copied_into_a_run():
    Path(".env").write_text("1")
    rate(mine('float(Path(".env").read_text())'), 400, out="run")
    (file,) = json.loads(Path("run/manifest.json").read_text())["bots"][0]["files"]
    assert (file["path"], file["is_copied"], Path("run/files").exists()) == (".env", False, False)


def test_a_report_says_where_the_model_is():
    rate(mine(), 400, out="run")
    cy.report("run", out="report.md")
    assert next(Path("run/files").iterdir()).name in Path("report.md").read_text()


def test_a_model_too_large_for_a_source_is_verified_from_the_bots_own_file():
    np.save("table.npy", np.arange(400_000.0))
    text = """
        import numpy as np
        TABLE = np.load("table.npy")
        def worth(view, move, scale=1.0):
            return scale * TABLE[move.pips]
    """
    assert rate(write(Path("big.py"), text) + ":worth(scale=-1)", out="run") == light()
    Path("table.npy").unlink()
    Path("big.py").unlink()
    found = cy.verify("run", trust=True, workers=1)
    assert (found.passed, found.notes) == (True, [])


def test_a_replay_says_so_if_a_bot_depends_on_what_no_run_stores(monkeypatch):
    monkeypatch.setenv("WEIGHT", "1")
    rate(mine('float(__import__("os").environ["WEIGHT"])'), out="run")
    monkeypatch.setenv("WEIGHT", "-1")
    with pytest.warns(UserWarning, match="no longer play"):
        cy.replay("run", 0, trust=True)


def test_a_tuning_is_not_resumed_with_another_model():
    settings = {"hands": 6000, "seed": 1, "workers": 1, "progress": False, "out": "fit"}
    cy.tune(mine(), **settings)
    assert next(Path("fit/files").iterdir()).read_bytes() == Path("model.npy").read_bytes()
    overwrite()
    with pytest.raises(cy.InputError, match=r"model\.npy, which has changed"):
        cy.tune("mine.py", **settings)


def test_the_sample_with_a_model_opens_verifies_and_resumes():
    shutil.copytree(Path(__file__).parents[1] / "samples" / "tournament-files-v1", "run")
    assert cy.verify("run", trust=True, workers=1).passed
    overwrite()
    source = json.loads(Path("run/manifest.json").read_text())["bots"][0]["source"]
    assert rate(write(Path("mine.py"), source), out="run") == light()
