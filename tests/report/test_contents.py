"""Brief reports, sections, and the words of headings and comparisons."""

import html
import re
from pathlib import Path

import pytest
from matplotlib.colors import rgb_to_hsv, to_rgb

import cyprus_sim as cy
from cyprus_sim._chapters.bot_arguments import BotArguments
from cyprus_sim._document.canvas import new_axes
from cyprus_sim._document.colors import colors
from cyprus_sim._report.loading import LOADERS
from cyprus_sim._store.folders import kind_of
from tests.report.own_bots import ODD
from tests.report.runs import QUIET
from tests.review.helpers import CHEAP, played

SAMPLES = Path(__file__).parents[1] / "samples"
OF_EVERY_KIND = [
    *("tournament-v1", "comparison-why-v1", "breakdown-v1", "decisions-v1", "tuning-v1", "training-v1"),
    *("exploit-v1", "metagame-v1", "release-0.1.0/sweep-of-rules"),
]
JARGON = re.compile(
    r"\b(par|se|bonferroni|duplicate|fields?|seeds?|intervals?|95%|held.out|equilibri\w+|generations?|"
    r"samples|docstring|elo|invades?)\b|\w=\w",
    re.IGNORECASE,
)
MARKS = {  # what only that section has
    "findings": "\n> textbook is better",
    "plots": "![",
    "tables": "| deals |",
    "bots": "Tip: shed heavy tiles",
    "rules": "**Opening:**",
    "method": "**Seed:**",
    "commands": "cyprus compare",
}


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def page(items, **settings):
    return cy.report(items, "README.md", **settings).read_text("utf-8")


def words_of_plots():
    svgs = (file.read_text("utf-8") for file in Path().glob("*.svg"))
    return html.unescape(" ".join(text for svg in svgs for text in re.findall(r">([^<]+)</text>", svg)))


def sections_of(text):
    return {name for name, mark in MARKS.items() if mark in text}


def test_a_brief_report_of_every_kind_has_one_plot_each_and_no_jargon(own_runs):
    assert {kind_of(SAMPLES / name) for name in OF_EVERY_KIND} == set(LOADERS)
    items = [cy.load(SAMPLES / name) for name in OF_EVERY_KIND]
    items += [own_runs[1]["mixed"], cy.tournament("random", hands=400, **QUIET)]
    items += [cy.review(played(), only=0, **CHEAP), cy.advise(played(plays=2), **CHEAP)]
    text = page(items, brief=True)
    assert text.count("![") == len(items) - 1  # decisions have no figures
    assert text.count("### The bots") == text.count("### Rules") == len(items)
    assert text.count("± says how much") == 1
    prose = re.sub(r"\]\([^)]*\)|<!--.*-->", "", text) + words_of_plots()
    assert JARGON.findall(prose.replace("tuned(is_double=-100)", "a bot's own name")) == []
    assert not re.search(r"(?<!percentage) points (more|less)|^\|", prose, re.MULTILINE)


@pytest.mark.parametrize(
    ("sample", "said"),
    [
        ("comparison-why-v1", r"^tuned is better\. tuned wins 25\.0%.* 10\.7 ± 10\.6 percentage points"),
        ("release-0.1.0/why", r"^It is too close to call\."),
        ("tournament-v1", r"^There is no clear winner\. heavy-first wins 27% ± 5%"),
        ("release-0.1.0/functions", r"^featured wins most: 35% ± 3% .* 15\.2 ± 6\.0 percentage points"),
        ("tournament-files-v1", r"^Mine wins less than its share"),
        ("release-0.1.0/kept-matches", r"^Too few matches"),
        ("tuning-v1", r"made mine better.* 30\.5% .* 25\.0% "),
        ("release-0.1.0/tuning-weights", r"made no clear difference"),
        ("exploit-v1", r"^Yes\..* 51% ± 5%"),
        ("metagame-v1", r"like heavy-first, a player only loses.* like random, it is too close to call"),
    ],
)
def test_a_brief_finding_claims_what_the_full_one_does(sample, said):
    assert re.search(said, cy.load(SAMPLES / sample)._chapter(BotArguments()).brief.finding)


@pytest.mark.parametrize("name", MARKS)
def test_each_section_can_stand_alone(runs, name):
    assert sections_of(page(runs[0] / "duel", sections=[name])) == {name}


def test_sections_choose_what_a_brief_report_has_and_tables_are_written_regardless(runs, cyprus):
    duel = runs[0] / "duel"
    assert sections_of(page(duel, brief=True, tables=True)) == {"findings", "plots", "bots", "rules"}
    assert Path("README-tables/checkpoints.tex").exists()
    cyprus(f"report '{duel}' --brief --sections 'Findings, rules' --sections commands --out README.md")
    text = Path("README.md").read_text("utf-8")
    assert sections_of(text) == {"findings", "rules", "commands"}
    assert "too much to be luck" in text


@pytest.mark.parametrize(("sections", "cause"), [("plots,figures", '"figures"'), ([], "none"), (3, '"3"')])
def test_an_unknown_section_is_refused_with_the_choices(sections, cause):
    choices = "choose among findings, plots, tables, bots, rules, method and commands"
    with pytest.raises(cy.InputError, match=f"{cause}; {choices}$"):
        page("Some text.", sections=sections)


def test_a_comparison_calls_its_bots_by_name(runs):
    text = page(runs[0] / "duel") + words_of_plots()
    assert "textbook gains most where" in text
    assert "textbook minus heavy-first textbook is better" in words_of_plots()
    assert not re.search(r"\bB\b|\bA('s| plays| minus)|Against a table of", text)


def test_no_two_runs_have_the_same_heading():
    hands, matches = (
        cy.tournament(["random", "heavy-first"], league=True, **length, **QUIET)
        for length in ({"hands": 8}, {"matches": 8})
    )
    text = page([hands, matches, hands], sections="rules")
    assert re.findall("## League of random and heavy-first(.*)", text) == [
        " (standard, 4 players)",
        ", in matches (standard, 4 players)",
        " (standard, 4 players), run 2",
    ]


@pytest.mark.parametrize(
    "name", ["doubles-first", "doubles_first", *(f"bot {number}" for number in range(12))]
)
def test_a_users_bot_is_no_second_green_beside_textbook(name):
    hue, _, _ = rgb_to_hsv(to_rgb(colors([name, "textbook"])[name]))
    assert not 70 < 360 * hue < 180


def test_a_breakdown_by_two_keys_keeps_one_colour_for_each_bot(own_runs):
    ax = cy.plots.breakdown(own_runs[1]["breakdown"], ax=new_axes(pyplot=False))
    lines = [line for line in ax.lines if "a, b" in line.get_label()]
    assert len({(line.get_color(), line.get_marker()) for line in lines}) == len(lines) == 4
    owners = {(line.get_label().partition(", a, b")[0], line.get_color()) for line in lines}
    assert owners == set(colors([ODD, "random"]).items())


@pytest.mark.parametrize("is_a_terminal", [False, True])
def test_several_runs_show_their_progress_on_a_terminal(capsys, monkeypatch, is_a_terminal):
    monkeypatch.setattr("sys.stderr.isatty", lambda: is_a_terminal)
    page([SAMPLES / "tournament-v1"] * 3, sections="findings")
    assert ("1/3" in capsys.readouterr().err) == is_a_terminal


def test_a_page_of_many_runs_has_each_plot_once(monkeypatch):
    monkeypatch.setattr("cyprus_sim._report.composing._MOST_RUNS_DRAWN_TWICE", 1)
    text = cy.report([SAMPLES / "tuning-v1"] * 2, "page.html").read_text("utf-8")
    assert [int(width) < 390 for width in re.findall(r'<img[^>]* width="(\d+)"', text)] == [True, True]
