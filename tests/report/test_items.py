"""Items that are unfinished, left over or meant for another command."""

import json
import shutil
from pathlib import Path

import pytest

import cyprus_sim as cy
from tests.report.runs import QUIET, doubles

RECORD = """version 1
rules standard, 4 players
seat 0 holds 3-5 2-5 1-4 0-4 2-2 1-1 0-0
seat 1 holds 4-6 4-5 4-4 1-6 1-5 2-3 0-2
seat 2 holds 6-6 5-5 0-6 2-4 3-3 1-3 0-3
seat 3 holds 5-6 3-6 2-6 3-4 0-5 1-2 0-1

seat 2 plays 6-6
"""


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def page(items):
    return cy.report(items, "page.md").read_text("utf-8")


def change(path, **keys):
    Path(path).write_text(json.dumps(json.loads(Path(path).read_text()) | keys))


def small_run(folder):
    cy.tournament("textbook", field="random", hands=400, out=folder, **QUIET)


def test_runs_without_figures_say_so_beside_the_others(runs):
    for name in ("fit", "grid", "duel"):
        shutil.copytree(runs[0] / name, f"runs/{name}")
    change("runs/fit/tuning.json", outcome=None)
    change("runs/duel/manifest.json", is_finished=False)
    shutil.rmtree("runs/duel/parts")
    shutil.rmtree("runs/grid/points")
    small_run("runs/whole")
    with pytest.warns(UserWarning, match="unfinished|no figures") as caught:
        text = page("runs")
    assert len(caught) == 3
    assert "> The tuning in fit is unfinished: it stopped after" in text
    assert "> The comparison in duel is unfinished; it has no figures yet" in text
    assert "> The sweep in grid has finished 0 of 3 points" in text
    assert "> textbook does better than par" in text
    with pytest.warns(UserWarning, match="unfinished"):
        assert page("runs/fit").startswith("# Unfinished tuning\n")


@pytest.mark.parametrize(
    ("lost", "said"),
    [
        (2, "The only point so far is bonus=-20. doubles"),
        (1, "at 1 of 2 points so far: bonus=-20."),
    ],
)
def test_an_unfinished_sweep_speaks_only_of_its_points_so_far(runs, lost, said):
    shutil.copytree(runs[0] / "grid", "grid")
    for point in json.loads(Path("grid/manifest.json").read_text())["points"][1 : 1 + lost]:
        shutil.rmtree(Path("grid", point["folder"]))
    with pytest.warns(UserWarning, match="so far"):
        assert said in page("grid")


def test_a_tuning_has_its_start_and_its_result():
    cy.tune(doubles, hands=10_000, out="fit", **QUIET)
    text = page("fit")
    assert "bot.py: the tuned bot" in text
    assert "cyprus tune bot-doubles.py " in text
    assert "lacks" not in text


@pytest.mark.mostly_slow
@pytest.mark.parametrize(
    "start", [["# Title\n\nIntro.\n\n## Mine\n\nMore."], ["An Intro.", "## Mine\n\nMore."]]
)
def test_an_introduction_comes_before_the_findings(start):
    small_run("run")
    text = page([*start, "run", "run"])
    places = [text.index(each) for each in ("Intro.", "## Findings", "## Mine", "More.", "## run")]
    assert places == sorted(places)


@pytest.mark.parametrize("item", ["games", "games/match-1", "games/match-1/hand-01.txt"])
def test_played_hands_point_to_replay(item):
    Path("games/match-1").mkdir(parents=True)
    Path("games/match-1/hand-01.txt").write_text(RECORD)
    with pytest.raises(cy.InputError, match=r"cyprus replay '?games.match-1.hand-01\.txt"):
        cy.report(item)


def test_text_on_tiles_is_no_record():
    Path("notes.txt").write_text("Why does seat 2 play 6-6 first?\n")
    assert "play 6-6 first" in page("notes.txt")


@pytest.mark.parametrize("name", ["out.html", "out.md", "other.html"])
def test_a_page_among_the_items_points_to_out(name):
    Path("other.html").write_text("<p>")
    with pytest.raises(cy.InputError, match=r"the page to write.* --out"):
        cy.report(["Some text.", name])


@pytest.mark.mostly_slow
@pytest.mark.parametrize("out", [None, "runs/README.md"])
def test_an_earlier_report_is_passed_over(out):
    small_run("runs/first")
    before = cy.report("runs", out, tables=True).read_bytes()
    assert cy.report(sorted(Path("runs").iterdir()), out).read_bytes() == before


@pytest.mark.slow
def test_an_earlier_page_that_may_be_meant_as_out_is_named():
    small_run("run")
    cy.report("run", "out.html")
    with pytest.warns(UserWarning, match=r"out\.html is an earlier report.*--out"):
        cy.report(["run", "out.html"])
