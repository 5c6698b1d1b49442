"""The command on a page gives that page's figures."""

import json
import shlex
import shutil
from pathlib import Path

import pytest

import cyprus_sim as cy
from cyprus_sim._bots.finding import built_in_files, impostors
from cyprus_sim._chapters.bot_arguments import BotArguments
from cyprus_sim._cli.main import run
from tests.report.reader import follow
from tests.report.runs import QUIET, doubles
from tests.review import helpers


def command(result, bots):
    (line,) = result._chapter(bots).commands
    return line


def page_of(item):
    return cy.report(item, "page.md", sections="commands").read_text("utf-8")


def figures(summary):
    return {
        key: each
        for key, each in summary.items()
        if key not in ("seconds", "hands_per_second", "workers", "file", "settings")
    }


@pytest.fixture
def played(capsys, tmp_path, monkeypatch):
    """Runs a printed command, in a folder of its own."""
    monkeypatch.chdir(tmp_path)

    def play(line):
        program, *words = shlex.split(line)
        capsys.readouterr()
        assert (program, run([*words, "--json", "--workers", "1"])) == ("cyprus", 0)
        return figures(json.loads(capsys.readouterr().out))

    return play


@pytest.mark.mostly_slow
@pytest.mark.parametrize("name", ["odd", "duel", "fit", "grid"])
def test_a_reader_who_follows_the_page_gets_the_same_figures(runs, played, tmp_path, name):
    folder, found = runs
    lines = follow(page_of(folder / name), folder / name, tmp_path)
    expected = found[name]._summary["points"] if name == "grid" else [found[name].to_dict()]
    assert [played(line) for line in lines] == [figures(each) for each in expected]
    assert len(list(tmp_path.glob("bot-*"))) == {"odd": 6, "grid": 1}.get(name, 0)


@pytest.mark.parametrize(
    "name", ["classes", "lineup", "mixed", "tune", "tune-weights", "metagame", "breakdown"]
)
def test_so_does_a_reader_who_has_none_of_the_authors_files(own_runs, played, tmp_path, name):
    folder, found = own_runs
    (line,) = follow(page_of(folder / name), folder / name, tmp_path)
    assert played(line) == figures(found[name].to_dict())


@pytest.mark.parametrize("name", ["tune", "tune-weights"])
def test_a_tuning_that_kept_only_its_result_starts_from_that(own_runs, played, tmp_path, name):
    folder, found = own_runs
    record = Path(shutil.copytree(folder / name, "old"), "tuning.json")
    record.write_text(json.dumps(json.loads(record.read_text()) | {"bots": []}))
    follow(page_of(folder / name), folder / name, tmp_path)  # for the fields
    (line,) = follow(page_of("old"), "old", tmp_path)
    assert shlex.split(line)[2].startswith("bot.")
    line = line.replace("BOT-ITS-A-B-C-I", "bot-its-a-b-c-i.py").replace("BOT-W-1", "bot-w-1.toml")
    assert played(line) | {"bot": None} == figures(found[name].to_dict()) | {"bot": None}


def test_an_advice_has_the_command_that_repeats_it(cyprus, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("-my hand.txt").write_text(helpers.played(plays=2).to_record())
    advice = cy.advise("-my hand.txt", objective="points", seed=4, **helpers.CHEAP)
    (line,) = follow(page_of(advice), None, tmp_path)
    assert json.loads(cyprus(f"{line.removeprefix('cyprus ')} --json").out) == advice.to_dict()


@pytest.mark.parametrize(
    "settings",
    [
        {"lineup": "random,textbook(pips=0.5),random,heavy-first", "hands": 201},
        {
            "bots": ["random", "random"],
            "field": "random",
            "rules": cy.Rules("block", players=2),
            "hands": 101,
        },
        {
            "bots": ["random", "heavy-first"],
            "rules": cy.Rules("team", rounds=2, arms_first=False),
            "matches": 33,
        },
    ],
)
def test_every_format_and_rule_is_in_the_command(played, settings):
    result = cy.tournament(**settings, **QUIET)
    assert played(command(result, BotArguments())) == figures(result.to_dict())


def test_an_unsettled_comparison_of_matches_stops_where_it_did(played):
    duel = cy.compare(
        "textbook", "heavy-first", field="random", matches=77, objective="points", margin=0.25, **QUIET
    )
    assert played(command(duel, BotArguments())) == figures(duel.to_dict())


def test_a_bot_that_only_has_a_built_in_name_is_not_passed_off(played, tmp_path):
    edited = {"name": "textbook", "weights": dict(cy.bot("textbook").parameters) | {"pips": -3.0}}
    result = cy.tournament(
        [edited, cy.strategy(doubles, name="random"), "heavy-first"], hands=300, out="run", **QUIET
    )
    bots = BotArguments()
    assert " BOT-TEXTBOOK BOT-RANDOM heavy-first " in command(result, bots)
    assert "Replace BOT-TEXTBOOK with the bot textbook" in bots.needs()[0].text

    line = command(cy.load("run"), bots)
    assert " bot-textbook.toml bot-random.py heavy-first " in line
    for source in bots.needs()[1:]:
        (tmp_path / source.summary.partition(":")[0]).write_text(source.blocks[0].text)
    assert played(line) == figures(result.to_dict())

    assert " BOT-TEXTBOOK " in command(cy.tune(edited, hands=40_000, **QUIET), BotArguments())


def test_no_built_in_bot_is_taken_for_an_impostor():
    names = [*built_in_files(), "search(samples=7)", "tuned(pips=2)", "textbook(is_double=1)"]
    assert impostors(map(cy.bot, names)) == set()
