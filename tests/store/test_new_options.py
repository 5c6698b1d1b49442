"""A later release may have more options and settings. At their defaults, they stop no stored run."""

import dataclasses
import shutil

import pytest

import cyprus_sim as cy
from cyprus_sim._compare import compare
from cyprus_sim._game import presets
from cyprus_sim._stats.design import Design
from cyprus_sim._stats.sequential import Question
from cyprus_sim._store import manifest
from cyprus_sim._sweep.point_labels import FIRST_OPTIONS
from cyprus_sim._tournament import planning
from tests.release import SAMPLES
from tests.release.folders import CALLS, FILES, QUIET, figures_of
from tests.release.test_folders import FACTS
from tests.store.helpers import stored


@pytest.fixture
def new_option(monkeypatch):
    """The rules gain the switch `weight`, which is off in the standard game, and which the engine ignores."""
    for name in cy.__all__:
        getattr(cy, name)  # so that no module is first imported with the option, and keeps it
    monkeypatch.setattr(presets, "SWITCHES", {**presets.SWITCHES, "weight": False})
    monkeypatch.setattr(presets, "OPTIONS", (*presets.OPTIONS, "weight"))
    monkeypatch.setitem(presets.STANDARD, "weight", False)
    assert cy.Rules().to_dict()["weight"] is False


def copy_of(name, tmp_path):
    return shutil.copytree(SAMPLES / name, tmp_path / name)


def with_new_field(kind):
    return dataclasses.make_dataclass(kind.__name__, [("novelty", int, 0)], bases=(kind,), frozen=True)


@pytest.mark.mostly_slow
@pytest.mark.parametrize("name", ["kept-hands", "lineup", "why", "sweep", "sweep-of-rules", "study"])
def test_a_run_extends_and_is_verified_under_a_new_option(name, tmp_path, new_option):
    folder = copy_of(name, tmp_path)
    assert cy.verify(folder, trust=True, full=True, workers=1).differences == []
    assert figures_of(CALLS[name].run(folder, times=2)) == FACTS[name]["twice as long"]
    assert cy.verify(folder, trust=True, workers=1).differences == []


def test_a_tuning_resumes_under_a_new_option_and_names_it(tmp_path, new_option):
    tuning = CALLS["unfinished-tuning"].run(copy_of("unfinished-tuning", tmp_path))
    assert figures_of(tuning) == FACTS["unfinished-tuning"]["whole"]
    assert tuning.to_dict()["rules"] == cy.Rules().to_dict()


def test_another_value_of_a_new_option_is_refused_by_name(tmp_path, new_option):
    with pytest.raises(cy.InputError, match=r"with weight false \(now true\);"):
        stored(
            copy_of("kept-hands", tmp_path),
            bots=[FILES / "doubler.toml", "heavy-first"],
            rules=cy.Rules(players=5, weight=True),
            keep_hands=True,
        )


def test_a_new_option_names_a_point_where_it_is_unusual(new_option):
    rules = [cy.Rules(weight=False), cy.Rules("blind", weight=True)]
    assert list(cy.sweep("random", rules=rules, hands=4, **QUIET).rules) == ["standard", "blind, weight=true"]


def test_a_parameter_gives_up_its_column_only_to_a_new_option_that_is_swept(new_option):
    bot, settings = f"{FILES}/mine.py:KeepSuits", {"parameters": {"weight": [1]}, "hands": 4, **QUIET}
    assert list(cy.sweep(bot, **settings)["weight"]) == [1]
    table = cy.sweep(bot, options={"weight": [False]}, **settings)
    assert (list(table["weight"]), list(table["bot.weight"])) == ([False], [1])


def test_the_first_options_are_those_that_the_release_stored():
    assert {"preset", *FIRST_OPTIONS} == set(manifest.Manifest.read(SAMPLES / "why").rules)


def test_a_run_extends_under_a_new_part_of_the_design(tmp_path, monkeypatch):
    wider = with_new_field(Design)
    monkeypatch.setattr(manifest, "Design", wider)
    monkeypatch.setattr(planning, "Design", wider)
    extended = CALLS["league"].run(copy_of("league", tmp_path), times=2)
    assert figures_of(extended) == FACTS["league"]["twice as long"]


def test_a_comparison_extends_under_a_new_setting(tmp_path, monkeypatch):
    wider = with_new_field(Question)
    monkeypatch.setattr(compare, "Question", wider)
    extended = CALLS["comparison"].run(copy_of("comparison", tmp_path), times=2)
    assert figures_of(extended) == FACTS["comparison"]["twice as long"]
