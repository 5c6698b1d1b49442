import json
import re
import shlex

import pytest
from matplotlib.figure import Figure

import cyprus_sim as cy
from cyprus_sim._document.prose import Reader
from cyprus_sim._keys import ready_made
from tests.breakdown.helpers import TIMING, figures, split
from tests.cli.conftest import cyprus  # noqa: F401
from tests.pages import read_page, run_page

MINE = "def holds(view, suit=0):\n    return len(view.held.suit(suit))\n"
RUN = "--hands 600 --seed 1 --workers 1"


def printed(outcome):
    assert outcome.status == 0, outcome.err
    return {key: value for key, value in json.loads(outcome.out).items() if key not in TIMING}


def test_the_command_takes_ready_made_keys_and_a_users_own(cyprus, tmp_path):  # noqa: F811
    (tmp_path / "mine.py").write_text(MINE)
    keys = "--by Pips-Held --bins pips_held=30,50 --by 'mine.py:holds(suit=6)' --by blanks=mine.py:holds"
    by = {
        "pips_held": ("pips_held", [30, 50]),
        "holds": lambda view: len(view.held.suit(6)),
        "blanks": lambda view: len(view.held.suit(0)),
    }
    assert printed(cyprus(f"breakdown heavy-first {keys} {RUN} --json")) == figures(split(by=by))


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("", "needs a key"),
        ("--by doubles --bins dubles=2", 'did you mean "doubles"'),
        ("--by doubles,suits --bins 2", "NAME=WIDTH"),
        ("--by doubles --bins 2 --bins doubles=3", "given twice"),
        ("--by a=doubles --by a=suits", "two keys"),
        ("--by missing.py:key", "missing.py"),
    ],
)
def test_a_mistake_is_one_line(cyprus, flags, message):  # noqa: F811
    assert message in cyprus(f"breakdown heavy-first {flags}").error


@pytest.mark.slow
def test_a_reader_who_follows_the_report_gets_the_same_figures(cyprus, tmp_path):  # noqa: F811
    by = {"<b>$my key$ (1)": lambda view, move: move.pips // 4, "chance": ("follow_chance", [0.5])}
    result = split(by=by, at="move", field=["random", "heavy-first"], rules=cy.Rules(draw=2), out="run")
    page = cy.report("run", "page.md").read_text("utf-8")
    command, source = (token.content for token in Reader().parse(page) if token.type == "fence")
    (tmp_path / re.search(r"<summary>(bot-[\w-]+\.py):", page)[1]).write_text(source, "utf-8")
    assert printed(cyprus(f"{shlex.join(shlex.split(command)[1:])} --json --workers 1")) == figures(result)
    assert "<b>$my" not in cy.report(result, "page.html").read_text("utf-8") + result._repr_html_()


def test_the_text_warns_of_causes_and_of_rare_rows():
    text = " ".join(str(split(rules=cy.Rules(tally="penalty"))).split())
    assert "not what causes it" in text
    assert "too rare for an interval" in text
    assert "penalty points" in text


def test_the_plot_has_a_line_for_each_bot_with_the_tables_figures():
    result = split(["heavy-first", "random"], "distance")
    for points, table, scale in [(False, result.table, 100), (True, result.points, 1)]:
        ax = cy.plots.breakdown(result, ax=Figure().add_subplot(), points=points)
        lines = {line.get_label(): list(line.get_ydata()) for line in ax.lines}
        assert ("par" in lines) != points
        for bot, rows in table.groupby("bot"):
            assert lines[bot] == list(scale * rows["mean"])


def test_a_plot_of_too_many_lines_is_refused():
    with pytest.raises(cy.InputError, match="room for 24"):
        cy.plots.breakdown(split(by=["pips_held", "distance"], hands=9000), "distance")


def test_the_guide_and_the_help_name_every_ready_made_key(cyprus):  # noqa: F811
    page, usage = read_page("guides/breakdowns.md"), cyprus("breakdown --help").out
    for key in (*ready_made.OF_POSITIONS, *ready_made.OF_MOVES):
        assert f"`{key.__name__}`" in page
        assert key.__name__ in usage


@pytest.mark.slow
def test_the_guide_runs_and_bears_out_its_prose(tmp_path, monkeypatch):
    monkeypatch.setenv("LOKY_MAX_CPU_COUNT", "1")
    names = run_page("guides/breakdowns.md", tmp_path, monkeypatch)
    leads = names["leads"].table.set_index("backing")
    assert leads.low[0] > leads.high[1]
    assert names["duel"].difference["low"] > -0.001
