"""What a report says of each bot."""

import shutil
from pathlib import Path

import pytest

import cyprus_sim as cy
from cyprus_sim._bots.describing import describe
from cyprus_sim._bots.weight_words import SPREADS, in_words
from cyprus_sim._chapters.bot_arguments import BotArguments
from cyprus_sim._chapters.portable import Portable
from tests.report.own_bots import ODD
from tests.report.runs import QUIET

SAMPLES = Path(__file__).parents[1] / "samples"


def abouts(result):
    return {about.name: about for about in result._chapter(BotArguments()).bots}


@pytest.fixture
def no_code_runs(own_runs, monkeypatch):
    for module in ("_bots.user_code", "_store.stored_bot"):
        monkeypatch.setattr(f"cyprus_sim.{module}.run_script", pytest.fail)


@pytest.mark.usefixtures("no_code_runs")
@pytest.mark.parametrize("name", ["classes", "lineup", "mixed", "tune", "metagame", "breakdown"])
def test_a_folder_says_what_its_call_said(own_runs, name):
    folder, found = own_runs
    assert abouts(cy.load(folder / name)) == abouts(found[name]) != {}


def test_a_docstring_gives_its_first_paragraph_to_anybody_and_the_rest_to_researchers(own_runs):
    about = abouts(own_runs[1]["lineup"])[ODD]
    assert about.plain == "Likes <b>doubles</b>, by 5 pips."
    assert about.detail == "A second paragraph. Its parameters: bonus=5."


def test_a_class_has_its_docstring_and_a_dataclass_without_one_has_none(own_runs):
    plain = {name: about.plain for name, about in abouts(own_runs[1]["classes"]).items()}
    assert (plain["ByFile"], plain["First"]) == ("Reads beside its file.", "")
    assert plain["ByPath(more=2)"] == "Cannot be saved without its script."


def test_a_bot_without_a_docstring_points_to_its_source(own_runs, tmp_path):
    def page(sections):
        return cy.report(own_runs[0] / "lineup", tmp_path / "page.md", sections=sections).read_text("utf-8")

    assert "**silent:** It has no docstring: see its source, bot-silent.py, under" in page("bots,commands")
    assert "**silent:** It has no docstring: see its source, which this report leaves out." in page("bots")


def test_weights_rank_by_their_say_and_not_by_their_size():
    about = describe(cy.bot({"pips": -0.5, "is_double": 2, "keep_arm": 0.1, "partner_shown": 9}), cy.Rules())
    assert "for a move: the tile is a double." in about.plain
    assert "against a move: the pips of the tile played; the move closes the only arm" in about.plain
    assert about.detail.endswith("pips -0.5, is_double 2, keep_arm 0.1.")


def test_every_feature_has_a_spread_and_words_without_code():
    assert list(SPREADS) == list(cy.features.__all__)
    for name in SPREADS:
        assert not set(in_words({name: 1}, cy.Rules("team+scoring"))) & set("`_="), name


@pytest.mark.slow
def test_the_spreads_are_those_of_play():
    def spreads(**settings):
        moves = cy.decisions("textbook", players=6, seed=1, progress=False, **settings).groupby("decision")
        return (moves[list(SPREADS)].max() - moves[list(SPREADS)].min()).mean()

    standard = spreads(hands=3000)
    measured = standard.where(standard > 0, spreads(rules="team+scoring", matches=1500))
    assert measured.to_dict() == pytest.approx(SPREADS, rel=0.2)


def test_a_tuned_bot_says_how_it_was_tuned(own_runs):
    tuned = cy.bot(own_runs[0] / "tune-weights/bot.toml")
    how = "tuned for points against heavy-first, on a budget of 8,000 hands (4 players, standard rules)"
    assert how in describe(tuned, cy.Rules()).plain
    assert "tuned for wins, against heavy-first" in describe(cy.bot("tuned"), cy.Rules()).detail
    assert "tuned for wins" not in describe(cy.bot("tuned(pips=3)"), cy.Rules()).detail


def test_a_network_gives_its_size_and_its_training(tmp_path):
    bots = ["expert", SAMPLES / "training-v1/bot.npz"]
    cy.tournament(bots, players=6, hands=12, out=tmp_path, **QUIET)
    expert, trained = abouts(cy.load(tmp_path)).values()
    for fact in ("against themselves", "million hands", "64 and 32 units", "standard, 6 players"):
        assert fact in expert.detail
    assert "against itself, on a budget of 100,000 hands" in trained.plain
    assert "standard, 4 players" in trained.detail
    shutil.rmtree(tmp_path / "files")
    with pytest.warns(UserWarning, match="bot.npz"):
        assert not abouts(cy.load(tmp_path))[trained.name].is_known


@pytest.mark.usefixtures("no_code_runs")
@pytest.mark.parametrize(
    ("sample", "name", "start"),
    [
        ("functions", "featured", "Reaches named features"),
        ("tuning-function", "featured", "Reaches named features"),
        ("kept-hands", "doubler", "Plays doubles, and keeps suits. It rates each move by 3 measures"),
        ("built-in", "keep-arm", "Tip: do not close an arm"),
        ("search", "search(samples=8)", "Samples the hidden tiles"),
    ],
)
def test_the_first_releases_folders_describe_their_bots(sample, name, start):
    assert abouts(cy.load(SAMPLES / "release-0.1.0" / sample))[name].plain.startswith(start)


def test_a_report_has_no_path_of_its_authors_machine(own_runs, tmp_path):
    page = cy.report(own_runs[0] / "classes", tmp_path / "page.md", sections="bots,commands").read_text()
    assert "__file__ = 'my file.py'" in page
    assert "own runs" not in page


def test_a_windows_path_goes_too_and_other_text_stays():
    source = "__file__ = 'C:\\\\Users\\\\me\\\\mine.py'\nPART = '/data/a.txt'\n"
    portable = Portable(source, ["C:\\Users\\me\\data\\a.txt"])
    assert portable.source == "__file__ = 'mine.py'\nPART = '/data/a.txt'\n"
    assert portable.path("C:\\Users\\me\\data\\a.txt") == "data/a.txt"
