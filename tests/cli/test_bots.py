import json
import subprocess
import sys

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
