import json
import shutil
from pathlib import Path

import pytest

import cyprus_sim as cy
from cyprus_sim._base.progress import Progress
from tests.metagame.games import QUIET

SAMPLE = Path(__file__).parents[1] / "samples" / "metagame-v1"
BOTS = ["heavy-first", "random"]


def play(out=None, hands=5000, **settings):
    return cy.metagame(BOTS, hands=hands, out=out, **QUIET | settings)


def interrupt_at_job(monkeypatch, number):
    jobs = iter(range(1, 100))

    def advance(*_):
        if next(jobs) == number:
            raise KeyboardInterrupt

    monkeypatch.setattr(Progress, "advance", advance)


def test_a_folder_loads_as_it_was_played(tmp_path):
    result = play(tmp_path)
    assert (
        cy.load(tmp_path).to_dict() == result.to_dict() == json.loads((tmp_path / "summary.json").read_text())
    )
    assert {path.stem for path in tmp_path.glob("*.csv")} == {
        "payoffs",
        "invasions",
        "equilibria",
        "dynamics",
    }
    assert play(tmp_path).to_dict() == result.to_dict()


def test_an_interrupted_run_loads_with_a_warning_and_resumes_on_its_seed(tmp_path, monkeypatch):
    with monkeypatch.context() as patch:
        interrupt_at_job(patch, 3)
        with pytest.raises(KeyboardInterrupt):
            play(tmp_path, hands=20_000)
    with pytest.warns(UserWarning, match="is unfinished; these are the figures of its first"):
        so_far = cy.load(tmp_path)
    assert str(so_far) == str(play(hands=so_far.to_dict()["hands"]))
    assert str(play(tmp_path, hands=20_000, seed=None)) == str(play(hands=20_000))


def test_the_sample_of_version_1_opens_and_extends(tmp_path):
    folder = shutil.copytree(SAMPLE, tmp_path / "run")
    assert cy.load(folder).to_dict()["mixes"] == play(hands=1400).to_dict()["mixes"]
    assert str(play(folder)) == str(play())


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"objective": "points"}, 'with objective "wins" .now "points".'),
        ({"players": 5}, "players 4 .now 5."),
        ({"seed": 2}, "the seed 1 .now 2."),
        ({"hands": 100}, "holds 1,400 hands, and a metagame cannot be cut short; ask for at least as many"),
    ],
)
def test_other_settings_are_refused(tmp_path, settings, message):
    with pytest.raises(cy.InputError, match=message):
        play(shutil.copytree(SAMPLE, tmp_path / "run"), **settings)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"deals": 99}, "sums.json has been changed"),
        ({"format": 2}, "from a newer cyprus-sim"),
        ({"totals": None}, "sums.json is damaged"),
        ({"first_job": {"deals": 2, "checksum": ""}}, "the bots no longer play deals 0 to 1 as stored"),
    ],
)
def test_altered_sums_are_refused(tmp_path, change, message):
    path = shutil.copytree(SAMPLE, tmp_path / "run") / "sums.json"
    path.write_text(json.dumps(json.loads(path.read_text()) | change))
    with pytest.raises(cy.InputError, match=message):
        play(path.parent)


def test_missing_sums_are_played_again_and_another_runs_are_refused(tmp_path):
    expected = play(tmp_path, seed=2)
    shutil.copy(SAMPLE / "sums.json", tmp_path)
    with pytest.raises(cy.InputError, match="is of another run"):
        cy.load(tmp_path)
    (tmp_path / "sums.json").unlink()
    with pytest.raises(cy.InputError, match="lacks the sums"):
        cy.load(tmp_path)
    assert str(play(tmp_path, seed=None)) == str(expected)


def test_a_users_file_is_never_replaced(tmp_path):
    (tmp_path / "payoffs.csv").write_text("mine")
    with pytest.raises(cy.InputError, match="would be overwritten"):
        play(tmp_path)


def test_verify_says_how_else_to_check_it():
    with pytest.raises(cy.InputError, match="verify cannot replay; run the command that its report prints"):
        cy.verify(SAMPLE)
