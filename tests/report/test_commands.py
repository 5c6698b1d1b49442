"""The command on a page gives that page's figures."""

import json
import re
import shlex

import pytest

import cyprus_sim as cy
from cyprus_sim._bots.finding import built_in_files, impostors
from cyprus_sim._chapters.bot_arguments import BotArguments
from cyprus_sim._cli.main import run
from cyprus_sim._document.prose import Reader
from tests.report.runs import QUIET, doubles


def command(result, bots):
    (line,) = result._chapter(bots).commands
    return line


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
    page = cy.report(folder / name, "page.md").read_text("utf-8")
    fences = [each for each in Reader().parse(page) if each.type == "fence"]
    files = re.findall(r"<summary>(bot-[\w-]+\.\w+):", page)
    for file, fence in zip(files, fences[len(fences) - len(files) :], strict=True):
        (tmp_path / file).write_text(fence.content, "utf-8")
    (lines,) = (each.content.split("\n\n") for each in fences if each.info == "sh")
    expected = found[name]._summary["points"] if name == "grid" else [found[name].to_dict()]
    assert [played(line) for line in lines] == [figures(each) for each in expected]
    assert len(files) == {"odd": 6, "grid": 1}.get(name, 0)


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
