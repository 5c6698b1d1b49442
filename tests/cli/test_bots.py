import json
import subprocess
import sys
from pathlib import Path

import pytest

import cyprus_sim as cy


def test_bots_lists_each_built_in_bot_on_a_line(cyprus):
    lines = cyprus("bots").out.splitlines()
    listed = json.loads(cyprus("bots --json").out)["bots"]
    assert [line.split(None, 1) for line in lines] == [[each["name"], each["description"]] for each in listed]
    assert {"heavy-first", "keep-arm", "partner", "textbook"} <= {each["name"] for each in listed}
    assert all(cy.bot(each["name"]).name == each["name"] for each in listed)


def test_a_broken_installed_bot_does_not_hide_the_others(cyprus, tmp_path, monkeypatch):
    (folder := tmp_path / "extra-1.0.dist-info").mkdir()
    (folder / "METADATA").write_text("Name: extra\nVersion: 1.0\n")
    (folder / "entry_points.txt").write_text("[cyprus_sim.strategies]\nguest = no_such_module:bot\n")
    monkeypatch.syspath_prepend(tmp_path)
    *others, last = cyprus("bots").out.splitlines()
    assert others
    assert last.split()[:2] == ["guest", "Broken:"]


def test_the_features_are_listed_without_loading_the_compiler(cyprus):
    assert [line.split()[0] for line in cyprus("bots --features").out.splitlines()] == cy.features.__all__
    command = [sys.executable, "-X", "importtime", "-m", "cyprus_sim", "bots", "--features", "--json"]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    assert [each["name"] for each in json.loads(done.stdout)["features"]] == cy.features.__all__
    assert "numba" not in done.stderr


def test_the_weights_of_a_bot_are_shown_as_a_file_that_plays_the_same(cyprus):
    expected = cy.bot("tuned(pips=2)").weights("scoring", players=5)
    shown = cyprus("bots 'tuned(pips=2)' --rules scoring --players 5").out
    assert "from its set for scoring, 6 players" in shown
    Path("five.toml").write_text(shown)
    assert (cy.bot("five.toml").name, cy.bot("five.toml").parameters) == ("five", expected)
    summary = json.loads(cyprus("bots 'tuned(pips=2)' --set fives=sum-of-ends --players 5 --json").out)
    assert (summary["weights"], summary["rules"]["players"]) == (expected, 5)


def test_a_network_a_function_and_a_search_are_described(cyprus):
    assert "140 inputs and hidden layers of 96 and 32 units" in cyprus("bots expert").out
    summary = json.loads(cyprus("bots expert --players 6 --json").out)
    assert summary["layers"] == [140, 64, 32, 1]
    assert summary["weights"]["biases_0"] == cy.bot("expert").weights(players=6)["biases_0"].tolist()
    Path("mine.py").write_text(
        "import cyprus_sim as cy\ntuned = cy.bot('tuned')\n"
        "@cy.strategy\ndef mine(view, move, cap=float('inf'), k=2): return min(tuned(view, move), cap)\n"
    )
    assert "Parameters: cap=inf, k=2.\nIt calls tuned." in cyprus("bots mine.py").out
    assert json.loads(cyprus("bots mine.py --json").out)["weights"] == {"cap": "inf", "k": 2}
    assert "no weights" in cyprus("bots search").out
    assert json.loads(cyprus("bots search --json").out)["weights"] is None


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("bots --players 6", "name it"),
        ("bots tuned --features", "without a bot"),
        ("bots tunde", 'did you mean "tuned"'),
        ("bots tuned --players 11", "players"),
    ],
)
def test_a_mistake_in_showing_a_bot_gets_one_line(cyprus, line, words):
    assert words in cyprus(line).error
