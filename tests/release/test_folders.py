"""What the release stored opens, whole, and goes on as if it had never stopped."""

import contextlib
import json
import shutil
import sys

import pytest

import cyprus_sim as cy
from tests.release import SAMPLES
from tests.release.folders import (
    CALLS,
    FILES,
    RUNS,
    TUNINGS,
    UNFINISHED_RUNS,
    UNFINISHED_TUNINGS,
    figures_of,
    kept_hands,
    replayed,
)

FACTS = json.loads((SAMPLES / "folders.json").read_text("utf-8"))

# A warning would say that a bot has changed, or that a file is damaged.
pytestmark = pytest.mark.filterwarnings("error::UserWarning")


def copy_of(name, tmp_path):
    return shutil.copytree(SAMPLES / name, tmp_path / name)


def warns_if_unfinished(name):
    return (
        pytest.warns(UserWarning, match="finished") if name in UNFINISHED_RUNS else contextlib.nullcontext()
    )


@pytest.mark.parametrize("name", RUNS | UNFINISHED_RUNS | TUNINGS)
def test_a_folder_loads(name):
    with warns_if_unfinished(name):
        assert figures_of(cy.load(SAMPLES / name)) == FACTS[name]["stored"]


@pytest.mark.parametrize("name", RUNS | UNFINISHED_RUNS)
def test_a_run_is_verified_in_full_and_no_bot_counts_as_changed(name):
    found = cy.verify(SAMPLES / name, trust=True, bots=CALLS[name].stand_ins(), full=True, workers=1)
    assert found.differences == []
    assert found.hands_replayed == found.hands > 0
    assert [note for note in found.notes if "the bot" in note] == []


@pytest.mark.parametrize("name", ["built-in", "kept-hands", "lineup", "sweep-of-rules"])
def test_built_in_bots_and_weights_need_no_trust(name):
    assert cy.verify(SAMPLES / name, workers=1).passed


@pytest.mark.parametrize("name", RUNS | UNFINISHED_RUNS)
def test_a_game_is_replayed(name):
    assert replayed(name, SAMPLES / name) == FACTS[name]["replayed"]


@pytest.mark.parametrize("name", RUNS | UNFINISHED_RUNS | TUNINGS)
def test_a_report_gives_the_command_that_repeats_the_run(name, tmp_path):
    with warns_if_unfinished(name):
        page = cy.report(SAMPLES / name, tmp_path / "report.md")
    assert "--seed 1" in page.read_text("utf-8")


@pytest.mark.parametrize("name", CALLS)
def test_the_same_call_resumes(name, tmp_path):
    folder = copy_of(name, tmp_path)
    assert figures_of(CALLS[name].run(folder)) == FACTS[name]["whole"]
    assert figures_of(cy.load(folder)) == FACTS[name]["whole"]


@pytest.mark.parametrize("name", RUNS | UNFINISHED_RUNS)
def test_an_extended_run_equals_a_fresh_one(name, tmp_path):
    folder, call = copy_of(name, tmp_path), CALLS[name]
    assert figures_of(call.run(folder, times=2)) == FACTS[name]["twice as long"]
    assert figures_of(cy.load(folder)) == FACTS[name]["twice as long"]
    assert kept_hands(folder) == FACTS[name]["kept hands, twice as long"]
    assert cy.verify(folder, trust=True, bots=call.stand_ins(), workers=1).differences == []


@pytest.mark.parametrize("name", TUNINGS)
def test_a_tuned_bot_loads_and_moves_as_its_start_does_with_its_values(name):
    tuning = cy.load(SAMPLES / name)
    values = {key: value for key, _, value in FACTS[name]["stored"]["parameters"]}
    start = {"tuning-weights": "doubler.toml", "tuning-function": "mine.py:featured"}[name]
    expected, game = cy.bot(f"{FILES}/{start}", **values), cy.Game(seed=1)
    assert tuning.bot.parameters == expected.parameters
    while not game.hand_over:
        assert tuning.bot.explain(game.view()).equals(expected.explain(game.view()))
        game.play(game.legal_moves()[0])


@pytest.mark.parametrize("name", UNFINISHED_TUNINGS)
def test_an_unfinished_tuning_says_how_far_it_came(name):
    with pytest.raises(cy.InputError, match=r"stopped after [1-9]\d* of"):
        cy.load(SAMPLES / name)


@pytest.mark.parametrize(
    ("name", "file", "old", "new"),
    [
        ("functions", "mine.py", "bonus * is_special", "is_special * bonus"),
        ("functions", "mine.py", "TASTE.doubles * move.is_double", "move.is_double * TASTE.doubles"),
        ("functions", "mine.py", "0.75, 3.5]", "0.75, 3.25]"),
        ("functions", "mine.py", "cy.Tile(2, 5)", "cy.Tile(2, 6)"),
        ("functions", "mine.py", "features.leader_threat", "features.next_threat"),
        ("functions", "mine.py", '"keep-arm"', '"end-tracking"'),
        ("functions", "tastes.py", "1.25", "1.2501"),
        ("batch", "mine.py", "% 4", "% 5"),
        ("sourceless", "sourceless.py", "cy.Tile(1, 2)", "cy.Tile(2, 1)"),
        ("sourceless", "sourceless.py", "0.5 * move.is_double", "move.is_double * 0.5"),
        ("sourceless", "sourceless.py", "0.0, 2.5]", "0.0, 2.75]"),
        ("sourceless", "sourceless.py", "cy.Tile(0, 3)", "cy.Tile(0, 9)"),
        ("tuning-function", "tastes.py", "1.25", "1.2501"),
    ],
)
def test_a_change_in_a_users_bot_is_refused(name, file, old, new, tmp_path):
    files = shutil.copytree(FILES, tmp_path / "files")
    (files / file).write_text((files / file).read_text().replace(old, new))
    if name == "sourceless" and sys.implementation.cache_tag != "cpython-311":
        pytest.skip("a fingerprint holds only within the Python that made it")
    with pytest.raises(cy.InputError, match="another version of"):
        CALLS[name].run(copy_of(name, tmp_path), files=files)
