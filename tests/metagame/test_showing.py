"""The command, its refusals, and a metagame in print, plots and reports."""

import json
import re

import numpy as np
import pytest

import cyprus_sim as cy
from cyprus_sim._document.canvas import new_axes
from tests.cli.conftest import cyprus  # noqa: F401
from tests.metagame.games import QUIET, made_up, matrix_game, rock_paper_scissors
from tests.pages import read_page, run_page

SEVEN = "random heavy-first tuned textbook keep-arm partner search"
ODD_NAMES = ["<script>alert(1)</script>", "=1+1|*x*", r"$\bad{$50%_&#"]


@pytest.fixture
def command(request):
    return request.getfixturevalue("cyprus")


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("", "needs at least 2 bots, not 0"),
        ("random", "needs at least 2 bots, not 1"),
        ("random Random", 'the bot "random" is given twice'),
        (f"{SEVEN} --players 10", "8,008 mixes, over the limit of 300 mixes: name at most 4 bots"),
        (f"{SEVEN} a b --rules team", "over a metagame's limit of 8 bots"),
        ("random tuned --objective win", 'did you mean "wins"'),
        ("random tuned --hands 5 --matches 5", "either hands or matches"),
    ],
)
def test_bad_input_gets_one_line(command, line, message):
    outcome = command(f"metagame {line}")
    assert outcome.status == 2
    assert message in outcome.error


def test_the_command_in_a_report_gives_its_figures(command):
    line = "random heavy-first --rules team --players 6 --set target=50 --matches 500 --objective points"
    first = command(f"metagame {line} --seed 4 --workers 1 --out run")
    assert "by each bot's pairs" in first.out
    page = cy.report("run", "page.md").read_text("utf-8")
    again = command(re.search(r"^cyprus (metagame .*)", page, re.MULTILINE)[1] + " --workers 1 --json")
    timing = dict.fromkeys(["seconds", "hands_per_second"])
    assert json.loads(again.out) | timing == cy.load("run").to_dict() | timing


def test_a_single_deal_claims_nothing():
    result = cy.metagame(["random", "heavy-first", "end-tracking"], hands=1, **QUIET)
    assert "Too small to tell" in str(result)
    assert result.equilibria.survival.isna().all()
    json.dumps(result.to_dict(), allow_nan=False)


@pytest.mark.slow
def test_names_stay_text(tmp_path):
    result = made_up(rock_paper_scissors(3, 1, sides=4), deals=400, seed=1, names=ODD_NAMES)
    assert "<script>" not in result._repr_html_()
    assert "<script>alert" not in cy.report(result, tmp_path / "page.html", tables=True).read_text("utf-8")
    assert len(tables := list(tmp_path.rglob("*.csv"))) == 4
    assert all("\"'=1+1" in table.read_text("utf-8") for table in tables)
    assert not any(r"\bad" in table.read_text("utf-8") for table in tmp_path.rglob("*.tex"))


def test_the_simplex_marks_an_equilibrium_by_its_shares():
    result = made_up(matrix_game([[0, 9, 9], [3, 0, 9], [-9, -9, 0]], sides=4), deals=400, seed=1, noise=0.1)
    ax = cy.plots.metagame(result, ax=new_axes(pyplot=False))
    a, b, _ = (np.array(text.xy) for text in ax.texts)
    assert ax.lines[-1].get_xydata()[0] == pytest.approx(0.75 * a + 0.25 * b, abs=0.01)
    assert [text.get_text() for text in ax.get_legend().get_texts()] == [
        "from equal shares",
        "stable equilibrium",
    ]


def test_other_than_three_bots_are_plotted_over_time():
    result = made_up(matrix_game([[0, 9], [3, 0]], sides=4), deals=400, seed=1)
    ax = cy.plots.metagame(result, ax=new_axes(pyplot=False))
    assert ax.lines[1].get_ydata() == pytest.approx(100 * result.dynamics.query("bot == 'B'").share)


@pytest.mark.slow
def test_the_guide_runs_and_its_sample_is_what_the_command_prints(command, tmp_path, monkeypatch):
    from matplotlib import pyplot as plt

    run_page("guides/metagame.md", tmp_path, monkeypatch)
    plt.close("all")
    sample = re.search(r"```text\n(.+?)```", read_page("guides/metagame.md"), re.DOTALL)[1]
    assert all(part in f"{cy.load('meta')}\n" for part in sample.split("...\n"))
