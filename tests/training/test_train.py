"""`train`, from its arguments to its folder and its report."""

import json
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pandas as pd
import pytest

import cyprus_sim as cy
from cyprus_sim._cli.main import run
from experiments import train_expert
from tests.pages import run_page
from tests.report.reader import follow

SAMPLE = Path(__file__).parents[1] / "samples" / "training-v1"
QUIET = {"seed": 1, "workers": 1, "progress": False}
SMALL = {"hands": 3000, "hidden": 16, **QUIET}
KILLED = """
import os
import cyprus_sim as cy
from cyprus_sim._training import folder

save_state = folder.save_state

def save_or_die(path, state):
    if state.generation == 5:  # its point of the curve is saved already
        os._exit(9)
    save_state(path, state)

folder.save_state = save_or_die
cy.train(hands=3000, hidden=16, workers=1, out="net")
"""
FEATURES = """
def shows_a_five(view, move):
    return move.exposes == 5
"""


@pytest.fixture(autouse=True)
def _in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def figures(training):
    return training.to_dict() | {"seconds": 0, "file": 0, "bot": 0}


def test_it_learns_from_nothing_and_its_folder_holds_all_that_it_found():
    training = cy.train(field="heavy-first", **SMALL | {"hands": 60_000}, out="My net")
    held_out = training.held_out.set_index("figure")
    assert held_out.low["result"] > 0.34
    assert held_out.low["difference"] > 0.05
    assert training.curve["mean"].iloc[-1] > training.curve["mean"].iloc[0]
    assert 55_000 < training.to_dict()["hands"] <= 60_000
    assert "my-net wins" in str(training)

    loaded = cy.load("My net")
    assert loaded.to_dict() == training.to_dict()
    assert loaded.bot._has_data_of(training.bot)
    pd.testing.assert_frame_equal(pd.read_csv("My net/curve.csv"), training.curve, check_dtype=False)
    assert {path.name for path in Path("My net").glob("[a-z]*")} == {"bot.npz", "curve.csv", "manifest.json"}
    deals = training.to_dict()["held_out"]["deals"]
    again = cy.tournament(["My net/bot.npz"], field="heavy-first", hands=4 * deals, **QUIET)
    assert again.win_rates["mean"][0] == held_out["mean"]["result"]


@pytest.mark.slow
def test_workers_change_nothing():
    one, two = (cy.train(field=["self", "random"], **SMALL | {"workers": count}) for count in (1, 2))
    assert figures(one) == figures(two)
    assert one.bot._has_data_of(two.bot)


@pytest.mark.slow
def test_a_killed_training_resumes_with_its_seed_and_ends_as_an_unbroken_one():
    assert subprocess.run([sys.executable, "-c", KILLED], capture_output=True, timeout=600).returncode == 9
    with pytest.raises(cy.InputError, match="is unfinished"):
        cy.load("net")
    shutil.copytree("net", "damaged")
    seed = json.loads(Path("net/manifest.json").read_text())["settings"]["seed"]
    resumed = cy.train(**SMALL | {"seed": None}, out="net")
    unbroken = cy.train(**SMALL | {"seed": seed})
    assert figures(resumed) == figures(unbroken)
    assert resumed.bot._has_data_of(unbroken.bot)

    Path("damaged/learner.npz").write_bytes(Path("damaged/learner.npz").read_bytes()[:999])
    with pytest.raises(cy.InputError, match=r"learner\.npz is damaged.*delete it to train from the start"):
        cy.train(**SMALL | {"seed": None}, out="damaged")


@pytest.mark.slow
def test_in_matches_it_learns_to_take_fives_which_decide_no_hand():
    settings = {"rules": cy.Rules("scoring", target=15), "field": "heavy-first", **QUIET}
    fives = {}
    for unit in ("hands", "matches"):
        bot = cy.train(**{unit: 60_000}, hidden=16, **settings).bot
        result = cy.tournament([bot], hands=20_000, **settings).to_dict()["bots"][0]
        fives[unit] = result["fives_per_hand"]
    assert fives["matches"]["low"] > fives["hands"]["high"]


@pytest.mark.slow
def test_a_start_plays_as_it_did_and_a_users_feature_travels_in_a_python_file():
    Path("mine.py").write_text(FEATURES)
    settings = {"hands": 3000, "start": SAMPLE / "bot.npz", **QUIET}
    training = cy.train(features=["mine.py:shows_a_five", "held-exposed"], **settings, out="net")
    deals = training.to_dict()["held_out"]["deals"]

    def play(bot, **options):
        return cy.tournament([bot], field="tuned", hands=4 * deals, **QUIET | options).win_rates["mean"][0]

    start, result, _ = training.held_out["mean"]
    assert play(SAMPLE / "bot.npz") == start
    assert play("net/bot.npz(shows_a_five=mine.py:shows_a_five)", workers=2) == result
    Path("mine.py").unlink()
    assert play("net/bot.py", out="run") == result
    assert cy.verify("run", trust=True, workers=1).passed
    assert training.bot._network.layers[0].weights[-2:].any(axis=1).all()
    with pytest.raises(cy.InputError, match=r"reads the feature shows_a_five.*name the bot\.py beside it"):
        play("net/bot.npz")


@pytest.mark.slow
def test_a_feature_that_fails_or_is_slow_is_named_with_its_line():
    def halved(view, move):
        return 1 / move.pips

    def printed(view, move):
        return len(str(move))

    with pytest.raises(cy.BotError, match=r"halved.*ZeroDivisionError.*test_train\.py"):
        cy.train(features=halved, **SMALL)
    with pytest.raises(cy.InputError, match="the feature printed is too slow to train with"):
        cy.train(features=printed, **SMALL)


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"hands": 999}, "hands must be at least 1,000 to train"),
        ({"hidden": "64,x"}, "the units of a hidden layer must be a whole number from 1 to 512"),
        ({"hidden": [8] * 5}, "1 to 4 hidden layers"),
        ({"start": "expert"}, "give either start or hidden"),
        ({"start": "tuned", "hidden": None}, 'the start must be a network, and "tuned" is none'),
        ({"field": []}, "the list of fields is empty"),
        ({"field": "tunde"}, 'did you mean "tuned"'),
        ({"features": "pipz"}, 'did you mean "pips"'),
        ({"features": ["pips", "PIPS"]}, "two features named pips"),
        ({"features": lambda view, move: 1}, "write it with def"),
        ({"features": lambda view: view.moves[0]}, r"a feature is a function f\(view, move\)"),
        ({"objective": "fun"}, "unknown objective"),
    ],
)
def test_bad_input_is_refused_before_a_folder_is_made(changes, message):
    with pytest.raises(cy.InputError, match=message):
        cy.train(**SMALL | changes, out="net")
    assert not Path("net").exists()


def test_no_other_file_or_training_is_overwritten(capsys):
    Path("mine").mkdir()
    Path("mine/bot.npz").write_text("mine")
    assert run(["train", "--out", "mine"]) == run(["train"]) == 2
    assert re.search(r"bot\.npz would be overwritten.*\n.*give --out DIR", capsys.readouterr().err)
    shutil.copytree(SAMPLE, "net")
    with pytest.raises(cy.InputError, match=r"holds a training with the budget 100,000 hands \(now 3,000"):
        cy.train(**SMALL, out="net")


def test_the_sample_opens_whole_and_a_finished_training_plays_nothing():
    shutil.copytree(SAMPLE, "net")
    sample = cy.load("net")
    assert (sample.bot.name, len(sample.curve), sample.seed) == ("training-v1", 10, 1)
    assert cy.train(hands="100k", hidden=16, out="net").to_dict() == sample.to_dict()
    assert len(cy.plots.training(sample).lines) > 2
    manifest = Path("net/manifest.json")
    manifest.write_text(manifest.read_text().replace('"held_out_hands": ', '"held_out_hands": 1'))
    with pytest.raises(cy.InputError, match="has been changed"):
        cy.load("net")


@pytest.mark.slow
def test_the_command_in_its_report_trains_the_same_network():
    fields = ["self", "partner", {"name": "it's mine", "weights": {"pips": 1}}]
    first = cy.train(rules="team", field=fields, objective="points", out="trained", **SMALL)
    text = cy.report("trained", "report.md", sections="commands").read_text("utf-8")
    (command,) = follow(text, "trained", ".")
    assert run([*shlex.split(command)[1:], "--workers", "1"]) == 0
    assert figures(cy.load("again/trained")) == figures(first)


@pytest.mark.slow
def test_the_script_of_expert_makes_a_network_for_the_same_rules(monkeypatch):
    monkeypatch.setattr(sys, "argv", ["train_expert", "made", "--quick", "--workers", "1"])
    train_expert.main()

    def shapes(bot):
        return {rules: network.hidden for rules, network in cy.bot(bot)._networks.items()}

    assert shapes("made/expert.npz") == shapes("expert")


@pytest.mark.slow
def test_the_examples_of_the_guide_run(tmp_path, monkeypatch):
    assert run_page("guides/training.md", tmp_path, monkeypatch)["training"].bot.name == "trained"
