import json
import shutil
import subprocess
import sys
from pathlib import Path

import pandas as pd
import pytest

import cyprus_sim as cy
from cyprus_sim._cli.main import run
from cyprus_sim._document.as_csv import csv_text
from tests.pages import run_page
from tests.tuning.bots import FILE

SAMPLE = Path(__file__).parents[1] / "samples" / "tuning-v1"
# Dies as a killed process does, with no clean-up, once three generations are saved.
KILLED = """
import os, cyprus_sim as cy
from cyprus_sim._tuning import folder
save = folder.save
folder.save = lambda path, record: os._exit(9) if len(record.generations) > 3 else save(path, record)
cy.tune("mine.py", hands="20k", workers=1, out="fit")
"""


@pytest.fixture(autouse=True)
def _in_a_folder_with_a_bot(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("mine.py").write_text(FILE)


def tune(bot="mine.py", **changes):
    return cy.tune(
        bot, **{"hands": "10k", "seed": 1, "workers": 1, "out": "fit", "progress": False} | changes
    )


def files(folder):
    return {path.name: path.read_bytes() for path in Path(folder).glob("[a-z]*")}


@pytest.mark.slow
def test_a_killed_run_resumes_with_its_seed_and_ends_as_an_unbroken_one():
    assert subprocess.run([sys.executable, "-c", KILLED], capture_output=True, timeout=300).returncode == 9
    with pytest.raises(cy.InputError, match=r"stopped after 3 of \d+ generations"):
        cy.load("fit")
    stored = json.loads(Path("fit/tuning.json").read_text())
    resumed = tune(hands="20k", seed=None)
    unbroken = tune(hands="20k", seed=stored["settings"]["seed"], out="unbroken")
    assert resumed.to_dict() | {"seconds": 0} == unbroken.to_dict() | {"seconds": 0}
    assert files("fit") | {"tuning.json": 0} == files("unbroken") | {"tuning.json": 0}


def test_the_folder_holds_the_bot_the_curve_and_the_figures():
    fit = tune()
    Path("mine.py").unlink()
    loaded = cy.load("fit")
    assert loaded.to_dict() == fit.to_dict()
    assert (loaded.bot.name, loaded.bot.parameters) == ("doubles-tuned", fit.bot.parameters)
    pd.testing.assert_frame_equal(pd.read_csv("fit/curve.csv"), fit.curve, check_dtype=False)


def test_a_finished_run_is_not_played_again_and_no_file_changes():
    first = tune()
    Path("fit/notes.txt").write_text("mine")
    Path("fit/bot.py").write_text("# edited")
    before = files("fit")
    assert tune().to_dict() == first.to_dict()
    assert files("fit") == before


@pytest.mark.parametrize(
    ("changes", "difference"),
    [
        ({"seed": 2}, r"the seed 1 \(now 2\)"),
        ({"players": 5}, r"players 4 \(now 5\)"),
        ({"hands": "20k"}, r"the budget 10,000 hands \(now 20,000 hands\)"),
        ({"field": "random"}, r"the field heavy-first \(now random\)"),
        ({"objective": "points"}, r"the objective wins \(now points\)"),
        ({"parameters": "bonus=0.."}, r"the parameters bonus \(now bonus=0.0..\)"),
        ({"bot": "mine.py(bonus=2)"}, r"bonus starting at 0.0 \(now 2.0\)"),
    ],
)
def test_other_settings_are_refused_by_name(changes, difference):
    tune()
    before = files("fit")
    with pytest.raises(cy.InputError, match=difference):
        tune(**changes)
    assert files("fit") == before


def test_a_changed_helper_is_refused_and_a_new_comment_is_not():
    tune()
    Path("mine.py").write_text("# A comment.\n" + FILE)
    tune()
    Path("mine.py").write_text(FILE.replace("return move.is_double", "return not move.is_double"))
    with pytest.raises(cy.InputError, match="another version of the bot doubles"):
        tune()


@pytest.mark.parametrize("name", ["bot.py", "curve.csv", "tuning.json"])
def test_a_file_of_the_users_is_never_overwritten(name):
    Path("fit").mkdir()
    Path("fit", name).write_text("mine")
    with pytest.raises(cy.InputError, match=f"{name} .*choose another folder"):
        tune()
    assert files("fit") == {name: b"mine"}


def test_a_record_that_the_search_does_not_retrace_is_refused():
    tune()
    record = json.loads(Path("fit/tuning.json").read_text())
    record["generations"][0]["scores"].reverse()
    Path("fit/tuning.json").write_text(json.dumps(record | {"outcome": None}))
    with pytest.raises(cy.InputError, match="another course"):
        tune()


def test_loading_runs_no_code_until_the_bot_is_asked_for():
    tune()
    Path("fit/bot.py").write_text("raise RuntimeError('ran')")
    loaded = cy.load("fit")
    assert "doubles for wins" in str(loaded)
    with pytest.raises(cy.InputError, match="ran"):
        _ = loaded.bot


def test_the_sample_of_version_1_opens_and_a_later_version_is_refused():
    sample = cy.load(SAMPLE)
    assert (sample.seed, sample.rules, len(sample.curve)) == (1, cy.Rules(), 5)
    assert list(sample.bot.parameters.values()) == list(sample.parameters.result)
    record = Path(shutil.copytree(SAMPLE, "later"), "tuning.json")
    record.write_text(record.read_text().replace('"format": 1', '"format": 2'))
    with pytest.raises(cy.InputError, match="newer cyprus-sim"):
        cy.load("later")


def test_the_command_gives_the_functions_result_and_a_file_that_plays(capsys):
    line = "tune mine.py --field random --field heavy-first --hands 10k --seed 1 --out fit"
    assert run([*line.split(), "--json"]) == 0
    printed, fit = json.loads(capsys.readouterr().out), tune(field=["random", "heavy-first"], out=None)
    assert printed | {"seconds": 0, "file": None} == fit.to_dict() | {"seconds": 0}
    assert run(line.split()) == 0
    assert capsys.readouterr().out == f"{fit}\n"
    assert run(["tournament", "fit/bot.py", "--hands", "1k"]) == 0
    assert "doubles-tuned" in capsys.readouterr().out


def test_resuming_keeps_its_own_bot_file_and_spares_another():
    tune()
    unfinished = json.dumps(json.loads(Path("fit/tuning.json").read_text()) | {"outcome": None})
    Path("fit/tuning.json").write_text(unfinished)
    tune()
    Path("fit/tuning.json").write_text(unfinished)
    Path("fit/bot.py").write_text("mine")
    with pytest.raises(cy.InputError, match="would be overwritten"):
        tune()
    assert Path("fit/bot.py").read_text() == "mine"


def test_the_page_on_tuning_runs_as_written(tmp_path, monkeypatch):
    assert run_page("guides/tuning.md", tmp_path, monkeypatch)["fit"].bot.parameters["bonus"] > 0


def test_the_tuned_bot_has_one_name():
    fit = tune()
    shutil.copy("fit/bot.py", "moved.py")
    for found in (cy.bot("fit/bot.py"), cy.bot("moved.py")):
        assert (found.name, found.parameters) == ("doubles-tuned", fit.bot.parameters)
    assert cy.bot("fit/bot.py(bonus=3)").name == fit.bot(bonus=3).name == "doubles-tuned(bonus=3)"


def test_the_curve_is_written_as_other_tables_are():
    assert csv_text(tune().curve) == Path("fit/curve.csv").read_text()


@pytest.mark.parametrize("name", ["fit", "fit/tuning.json", "fit(bonus=2)", "fit (1)"])
def test_a_tuning_named_as_a_bot_points_to_its_file(name, capsys):
    tune()
    for copy in ("fit (1)", "random"):
        shutil.copytree("fit", copy)
    assert run(["compare", name, "random"]) == 2
    assert f"{Path('fit (1)' if ' ' in name else 'fit', 'bot.py')}" in capsys.readouterr().err
    assert cy.bot("random").name == "random"
