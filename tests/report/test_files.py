"""What a report reads and writes, and what it leaves alone."""

import json
import shutil
from pathlib import Path

import matplotlib as mpl
import numpy as np
import pandas as pd
import pytest
from matplotlib.figure import Figure

import cyprus_sim as cy
from tests.pages import run_page
from tests.report.runs import QUIET, doubles

SAMPLE = Path(__file__).parents[1] / "samples" / "report-v1"


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def figure(title="Gain by size", dots=3):
    ax = Figure(layout="constrained").subplots()
    ax.scatter(*np.random.default_rng(1).random((2, dots)))
    ax.set(title=title, xlabel="players", ylabel="gain")
    return ax


def files(folder="."):
    return {
        each.relative_to(folder).as_posix(): each.read_bytes()
        for each in Path(folder).rglob("*")
        if each.is_file()
    }


def test_a_page_of_ones_own_keeps_its_order_and_names_its_images():
    table = pd.DataFrame({"tip": ["a"], "gain": ["+1.23 ± 0.04"]})
    page = cy.report(["# Tips\n## Alone\n\nSee [runs](runs).", table, figure(), "The end."], "tips/README.md")
    assert page.read_text("utf-8").startswith(
        "# Tips\n\n## Alone\n\nSee [runs](runs).\n\n| tip | gain |\n|---|--:|\n| a | +1.23\xa0±\xa00.04 |\n\n"
        "![Gain by size: gain by players](gain-by-size.svg)\n\nThe end.\n"
    )
    assert len(files("tips")["gain-by-size.svg"]) < 15_000


def test_a_dense_figure_becomes_a_png():
    cy.report(figure(dots=3000), "page.md")
    assert set(files()) == {"page.md", "page-gain-by-size.png"}


@pytest.mark.mostly_slow
@pytest.mark.parametrize("out", ["page.html", "page.md"])
def test_the_same_items_give_the_same_bytes(runs, out):
    own = figure()
    cy.report([runs[0] / "grid", own], f"first/{out}", tables=True)
    shutil.copytree(runs[0] / "grid", "elsewhere/grid")
    with mpl.rc_context({"lines.markeredgewidth": 3}):
        cy.report(["elsewhere/grid", own], f"second/{out}", tables=True)
    assert files("first") == files("second")


@pytest.mark.parametrize(
    "item", ["runs/frist", "my runs/the first", "runs.", "../my runs/..", "fig 1.png", Path("A b.")]
)
def test_a_mistyped_path_is_never_a_paragraph(item):
    with pytest.raises(cy.InputError, match="there is no folder or file"):
        cy.report(["Some text.", item])
    assert files() == {}


@pytest.mark.parametrize(
    ("items", "settings", "cause"),
    [
        ([], {}, "nothing to report"),
        ([None], {}, "cannot show None"),
        ({"a": 1}, {}, "of type dict"),
        (".", {}, "holds no run"),
        (pd.DataFrame(), {}, "no columns"),
        ("![a](missing.png)\n", {}, "cannot read the image"),
        (__file__, {}, "cannot show the file"),
        ("Some text.", {"out": "page.pdf"}, "print the page"),
        ("Some text.", {"out": f"{__file__}/page.md"}, "cannot write"),
        ("Some text.", {"title": 3}, "title must be text"),
    ],
)
def test_bad_input_is_refused(items, settings, cause):
    with pytest.raises(cy.InputError, match=cause):
        cy.report(items, **settings)


@pytest.mark.parametrize("name", ["README.md", "gain-by-size.svg", "README-tables/table.csv"])
@pytest.mark.parametrize("was_written", [False, True])
def test_no_file_of_the_users_is_overwritten(name, was_written):
    items = [figure(), pd.DataFrame({"a": [1]})]
    if was_written:
        cy.report(items, "README.md", tables=True)
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).write_bytes(b"mine " + files().get(name, b""))
    before = files()
    with pytest.raises(cy.InputError, match="has been edited" if was_written else "no report wrote it"):
        cy.report([*items, "More text."], "README.md", tables=True)
    assert files() == before


def test_a_report_replaces_an_earlier_one_and_its_images():
    shutil.copytree(SAMPLE, "page")
    page = Path("page/README.md")
    page.write_bytes(page.read_bytes().replace(b"\n", b"\r\n"))  # as git may check it out
    cy.report(figure("Second"), page)
    assert set(files("page")) == {"README.md", "second.svg"}


def test_the_users_image_beside_the_page_stays():
    figure().figure.savefig("my plot.png")
    cy.report(figure(), "README.md")
    assert (
        "![my plot](my%20plot.png)" in cy.report(["my plot.png", "gain-by-size.svg"], "README.md").read_text()
    )
    cy.report("No images now.", "README.md")
    assert set(files()) == {"README.md", "my plot.png", "gain-by-size.svg"}


@pytest.mark.slow
def test_a_reported_run_still_verifies_and_resumes(cyprus):
    cy.tournament("textbook", field="random", hands=400, out="run", **QUIET)
    before = files("run")
    assert cyprus("report run --tables").out == f"{Path('run/report.html')}\n"
    assert before.items() <= files("run").items()
    assert files("run")["report-tables/win_rates.csv"] == before["win_rates.csv"]
    assert cyprus("verify run --workers 1").status == 0
    assert cy.tournament("textbook", field="random", hands=800, out="run", **QUIET).hands == 800
    assert "--hands 800" in cy.report("run", "run/report.md").read_text("utf-8")


def test_no_stored_code_runs(monkeypatch):
    cy.tournament(doubles, field="random", hands=400, out="run", **QUIET)
    for loader in ("load_file", "load_module"):
        monkeypatch.setattr(f"cyprus_sim._bots.finding.{loader}", pytest.fail)
    assert "def doubles(view, move" in cy.report("run", "page.md").read_text("utf-8")


def test_an_unfinished_run_is_called_so(runs):
    shutil.copytree(runs[0] / "duel", "runs/duel")
    manifest = Path("runs/duel/manifest.json")
    manifest.write_text(json.dumps(json.loads(manifest.read_text()) | {"is_finished": False}))
    with pytest.warns(UserWarning, match="unfinished"):
        assert "> The comparison in duel is unfinished" in cy.report("runs", "page.md").read_text("utf-8")


@pytest.mark.slow
def test_the_manuals_examples_run(tmp_path, monkeypatch):
    run_page("guides/reports.md", tmp_path, monkeypatch)
    assert {"runs/first/report.html", "paper.html", "pages/README-tables/win_rates.tex"} <= set(files())
