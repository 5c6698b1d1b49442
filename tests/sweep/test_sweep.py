import json
import pickle
import shutil
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import cyprus_sim as cy
from cyprus_sim._sweep.folder import point_folders
from cyprus_sim._tournament.runner import Runner
from tests.tournament.helpers import figures, play

SAMPLE = Path(__file__).parents[1] / "samples" / "sweep-v1"


@cy.strategy
def doubler(view, move, weight=5.0, mean=1.0):
    return mean * move.pips + weight * move.is_double


def sweep(bots="heavy-first", **settings):
    return cy.sweep(bots, **{"seed": 1, "workers": 1, "hands": 600, "progress": False, **settings})


@pytest.fixture
def nothing_is_played(monkeypatch):
    return lambda: monkeypatch.setattr(Runner, "_next", lambda *_: pytest.fail("a job was played"))


def test_each_row_is_that_of_a_tournament_on_the_same_seed():
    bots = [doubler(weight=each) for each in (0, 5, 10)]
    table = sweep(bots, field="random", players=[4, 6])
    assert list(table.columns[:8]) == ["players", "bot", "weight", "mean", "se", "low", "high", "par"]
    assert table[["players", "bot", "weight"]].to_numpy().tolist() == [
        [players, "doubler", weight] for players in (4, 6) for weight in (0, 5, 10)
    ]
    for point, players in enumerate((4, 6)):
        alone, rows = play(bots, field="random", players=players, hands=600), table[table.point == point]
        assert figures(table._results[point]) == figures(alone)
        for column in ("mean", "se", "low", "high"):
            assert rows[column].tolist() == alone.win_rates[column].tolist()
        assert rows.points_per_hand.tolist() == [
            b["points_per_hand"]["mean"] for b in alone.to_dict()["bots"]
        ]
        assert set(rows.par) == {1 / players}


def test_every_kind_of_setting_is_crossed_with_the_others():
    table = sweep(
        [doubler, "random"],
        rules=["Standard", cy.Rules("scoring", hand_size=5)],
        field=["random", doubler],
        options={"Draw": ("one", "never"), "reserve": 1},
        parameters={"weight": np.array([0, 20]), "mean": 2},
        hands=80,
    )
    assert list(table.columns[:6]) == ["rules", "draw", "field", "weight", "bot", "bot.mean"]
    assert len(table) == 2 * len(table.drop_duplicates(["rules", "draw", "field", "weight"])) == 32
    assert table.iloc[-2, :6].tolist() == ["scoring, hand_size=5", "never", "doubler", 20, "doubler", 2]
    rules = cy.Rules("scoring", hand_size=5, draw="never", reserve=1)
    alone = play([doubler(weight=20, mean=2), "random"], field=doubler, rules=rules, hands=80)
    assert figures(table._results[-1]) == figures(alone)


def test_a_parameter_may_be_the_fields_or_a_lineups():
    table = sweep(doubler, field=doubler, parameters={"field.weight": [1, 2], "doubler.mean": [3]})
    assert [(each.bots, each.to_dict()["field"]) for each in table._results] == [
        (["doubler(mean=3)"], f"doubler(weight={weight})") for weight in (1, 2)
    ]
    table = sweep(None, lineup=[doubler, "random", doubler, "random", "random"], parameters={"weight": [1]})
    mine = "doubler(weight=1)"
    assert table._results[0].to_dict()["lineup"] == [mine, "random", mine, "random", "random"]


def test_without_a_seed_all_points_share_a_fresh_one():
    assert len({each.seed for each in sweep(players=range(4, 8), seed=None, hands=4)._results}) == 1


def test_the_table_is_an_ordinary_frame_to_pandas(tmp_path):
    table = sweep(players=[4, 5], matches=3, hands=None)
    assert type(table[table.players == 4]) is type(table.copy()) is pd.DataFrame
    assert table.se.isna().all()
    assert table.matches.tolist() == [3, 3]
    table.to_parquet(tmp_path / "table.parquet")
    assert pickle.loads(pickle.dumps(table))._summary == table._summary


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"rules": "team", "players": [6, 7]}, "at players=7: teams need 6, 8 or 10 players"),
        ({"field": ["random", "randon"]}, 'did you mean "random"'),
        ({"players": []}, "the list for players is empty"),
        ({"players": [4, "4"]}, "has 4 twice"),
        ({"rules": ["team", "TEAM"]}, 'has "team" twice'),
        ({"parameters": {"weight": [1, 1.0]}}, 'has "weight=1" twice'),
        ({"parameters": {"weight": [1, "x"]}}, "weight must be a finite number"),
        ({"parameters": {"wieght": [1]}}, 'did you mean "weight"'),
        ({"parameters": {"draw": ["one"]}}, "give it in options"),
        ({"parameters": {"weight": 1, "doubler.weight": 2}}, "weight is given twice"),
        ({"parameters": ["weight"]}, "parameters must be a dict"),
        ({"players": 4, "options": {"players": [5]}}, "players is given twice"),
        ({"options": {"targte": [5]}}, 'did you mean "target"'),
        ({"parameters": {"weight": range(10**15)}}, "at most 1,000 points"),
        ({"parameters": {"weight": range(40), "mean": range(40)}}, "at most 1,000 points"),
        ({"players": [4, 5], "hands": 10**12}, "over the limit of 1,000,000,000,000 hands"),
    ],
)
def test_a_bad_point_is_refused_before_any_is_played(settings, words, nothing_is_played, tmp_path):
    nothing_is_played()
    with pytest.raises(cy.InputError, match=words):
        sweep(doubler, out=tmp_path / "out", **settings)
    assert not (tmp_path / "out").exists()


def test_a_folder_resumes_on_its_seed_and_gains_hands_and_points(tmp_path, nothing_is_played):
    first = sweep(players=[4, 6], seed=None, out=tmp_path)
    grown = sweep(players=[6, 5, 4], seed=None, hands=900, out=tmp_path)
    assert grown.equals(sweep(players=[6, 5, 4], seed=first._results[0].seed, hands=900))
    nothing_is_played()
    assert sweep(players=[6, 5, 4], seed=None, hands=900, out=tmp_path).equals(grown)
    assert cy.load(tmp_path).equals(grown)
    assert [cy.load(each).rules.players for each in point_folders(tmp_path)] == [6, 5, 4]
    pd.testing.assert_frame_equal(pd.read_csv(tmp_path / "sweep.csv"), grown.copy(), check_dtype=False)


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"players": [4, 5]}, "holds the point players=6"),
        ({"seed": 2}, "seed 1, not 2"),
        ({"players": [5, 4, 6], "field": "random"}, "field"),
    ],
)
def test_other_settings_are_refused_and_change_nothing(change, words, tmp_path, nothing_is_played):
    def files():
        return {path: path.read_bytes() for path in tmp_path.rglob("*.*") if path.suffix != ".lock"}

    sweep(players=[4, 6], out=tmp_path)
    before = files()
    nothing_is_played()
    with pytest.raises(cy.InputError, match=words):
        sweep(**{"players": [4, 6], "out": tmp_path, **change})
    assert files() == before


def test_a_folder_of_something_else_is_left_alone(tmp_path):
    play("random", hands=10, out=tmp_path / "run")
    with pytest.raises(cy.InputError, match="holds a tournament, not a sweep"):
        sweep(players=[4], out=tmp_path / "run")
    (tmp_path / "sweep.csv").write_text("mine")
    with pytest.raises(cy.InputError, match=r"sweep\.csv would be overwritten"):
        sweep(players=[4], out=tmp_path)


def test_an_unfinished_sweep_loads_with_a_warning_and_resumes(tmp_path):
    whole = sweep(players=[4, 6], out=tmp_path)
    shutil.rmtree(point_folders(tmp_path)[1])
    with pytest.warns(UserWarning, match="has finished 1 of 2 points"):
        assert cy.load(tmp_path).equals(whole[:1])
    assert sweep(players=[4, 6], out=tmp_path).equals(whole)


def test_the_sample_of_format_1_loads():
    table = cy.load(SAMPLE)
    assert table[["players", "bot"]].to_numpy().tolist() == [[4, "heavy-first"], [5, "heavy-first"]]
    assert table["mean"].equals(sweep(field="random", players=[4, 5])["mean"])


@pytest.mark.parametrize(
    ("edit", "words"),
    [
        ({"format": 2}, "upgrade"),
        ({"points": [{"settings": {}, "bots": [], "folder": "../other"}]}, "damaged"),
    ],
)
def test_a_manifest_that_cannot_be_trusted_is_refused(edit, words, tmp_path):
    (tmp_path / "manifest.json").write_text(
        json.dumps(json.loads((SAMPLE / "manifest.json").read_text()) | edit)
    )
    with pytest.raises(cy.InputError, match=words):
        cy.load(tmp_path)
