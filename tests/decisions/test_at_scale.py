import shutil
from pathlib import Path

import pandas as pd
import pytest

import cyprus_sim as cy
from cyprus_sim._decisions import folder as folder_module
from cyprus_sim._decisions import job as job_module
from tests.store.helpers import contents

SAMPLE = Path(__file__).parents[1] / "samples" / "decisions-v1"
OWN = {"blanks": lambda view, move: len(view.held_after(move).suit(0))}
STORED = {"features": OWN, "moves": "chosen", "outcomes": True}


def decisions(bots="random", **settings):
    length = {} if "matches" in settings else {"hands": 40}
    return cy.decisions(bots, **{"seed": 1, "workers": 1, "progress": False, **length, **settings})


@pytest.fixture
def small_files(monkeypatch):
    monkeypatch.setattr(job_module, "_HANDS_IN_A_JOB", 16)
    monkeypatch.setattr(folder_module, "_FILE_BYTES", 1)


@pytest.mark.parametrize(
    "rules",
    [
        cy.Rules("team+scoring", rounds=3),
        cy.Rules(players=5, opening="draw-for-double", draw=2, tally="penalty", double_blank=50),
        cy.Rules(opening="last-winner", double_again=True, target=30),
    ],
    ids=str,
)
def test_chosen_moves_with_forced_ones_tell_whole_matches(rules):
    expected, bot = [], cy.bot("random")
    for deal in range(3):
        game, of_match = cy.Game(rules, seed=1, deal=deal), []
        while True:
            of_hand = []
            while not game.hand_over:
                view = game.view()
                move = bot.choose(view)
                plays = ", ".join(row["move"] for row in of_hand)
                place = {
                    "game": deal,
                    "hand": view.hand,
                    "seat": view.seat,
                    "plays": plays,
                    "move": str(move),
                }
                seen = {"held": " ".join(map(str, view.held)), "score": view.seats[view.seat].score}
                of_hand.append({**place, **seen, "blanks": OWN["blanks"](view, move)})
                game.play(move)
            sides = len(game.winners) / (2 if rules.teams else 1)
            wins = [(seat in game.winners) / sides for seat in range(rules.players)]
            of_match += [
                row | {"win": wins[row["seat"]], "points": game.points[row["seat"]]} for row in of_hand
            ]
            if game.match_over:
                break
            game.next_hand()
        expected += [row | {"match_win": row["seat"] in game.match_winners} for row in of_match]
    table = decisions(rules=rules, matches=3, forced=True, **STORED)
    assert table[list(expected[0])].to_dict("records") == expected
    assert list(table.decision) == list(range(len(expected)))


def test_each_choice_of_rows_is_a_part_of_all_the_rows():
    def coin(view, move):
        return (view.random() if move.is_double else 0) + view.random()

    def rows(**settings):
        features = ["pips", "choices", "tile", coin]
        return decisions(["random", "heavy-first"], features=features, **settings).drop(columns="decision")

    everything = rows(forced=True)
    has_choice, is_chosen = everything.choices > 1, everything.random
    for found, wanted in [(rows(), has_choice), (rows(moves="chosen"), has_choice & is_chosen)]:
        pd.testing.assert_frame_equal(found, everything[wanted].reset_index(drop=True))
    assert list(everything.tile) == [move[:3] for move in everything.move]


def test_a_mixed_field_sits_as_in_a_tournament(tmp_path):
    settings = {"field": ["random", "heavy-first"], "hands": 200, "seed": 1, "progress": False}
    cy.tournament("random", out=tmp_path, keep_hands=True, **settings)
    kept = pd.read_parquet(tmp_path / "hands").query("not is_field").set_index("game")
    table = decisions(["random", "heavy-first"], outcomes=True, features=[], **settings)
    for column in ("seat", "win", "points"):
        assert list(table[column]) == list(kept.loc[table.game, column])


@pytest.mark.parametrize("unit", ["hands", "matches"])
def test_a_folder_holds_the_table_however_it_was_played(unit, tmp_path, small_files):
    decisions(**{unit: 5}, out=tmp_path, **STORED)
    stored = decisions(**{unit: 30}, out=tmp_path, seed=None, **STORED)
    table = decisions(**{unit: 30}, **STORED)
    for found in (stored.read(), cy.load(tmp_path).read(), pd.read_parquet(stored.path)):
        pd.testing.assert_frame_equal(found, table)
    assert (stored.rows, stored.columns) == (len(table), list(table))
    assert list(stored.read("win", [("deal", "=", 3)]).win) == list(table.win[table.deal == 3])


def test_a_damaged_file_is_played_again_with_its_numbers(tmp_path, small_files):
    table = decisions(out=tmp_path, **STORED).read()
    middle = sorted((tmp_path / "decisions").iterdir())[1]
    middle.write_bytes(middle.read_bytes()[:-20])
    with pytest.raises(cy.InputError, match="lacks the decisions of deals 16 to 31"):
        cy.load(tmp_path)
    with pytest.warns(UserWarning, match="played again"):
        pd.testing.assert_frame_equal(decisions(out=tmp_path, **STORED).read(), table)


def test_an_interrupted_run_keeps_what_it_has_played(tmp_path, monkeypatch):
    def interrupted(plan, deals, play=job_module.play_decisions):
        if deals.start:
            raise KeyboardInterrupt
        return play(plan, deals)

    with monkeypatch.context() as patch:
        patch.setattr(job_module, "play_decisions", interrupted)
        with pytest.raises(KeyboardInterrupt):
            decisions(out=tmp_path, hands=400, **STORED)
    with pytest.warns(UserWarning, match="unfinished"):
        assert cy.load(tmp_path).hands == 256
    pd.testing.assert_frame_equal(
        decisions(out=tmp_path, hands=400, **STORED).read(), decisions(hands=400, **STORED)
    )


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"hands": 39}, "cannot be cut short"),
        ({"forced": True}, r"forced false \(now true\)"),
        ({"seed": 2}, "the seed 1"),
        ({"features": {"blanks": lambda view, move: 0}}, "another version of the code"),
    ],
)
def test_a_folder_is_guarded(change, message, tmp_path):
    decisions(out=tmp_path, **STORED)
    before = contents(tmp_path)
    with pytest.raises(cy.InputError, match=message):
        decisions(out=tmp_path, **STORED | change)
    assert contents(tmp_path) == before


def test_a_users_folder_is_not_written_into(tmp_path):
    (tmp_path / "decisions").mkdir()
    with pytest.raises(cy.InputError, match="would be overwritten"):
        decisions(out=tmp_path)


def test_the_sample_of_version_1_opens_and_extends(tmp_path):
    folder = shutil.copytree(SAMPLE, tmp_path / "run")
    settings = {"features": ["pips", "doubles"], "outcomes": True}
    pd.testing.assert_frame_equal(cy.load(folder).read(), decisions(matches=1, **settings))
    extended = decisions(matches=2, out=folder, **settings)
    pd.testing.assert_frame_equal(extended.read(), decisions(matches=2, **settings))
    assert "rows of decisions" in cy.report(folder, tmp_path / "page.md").read_text("utf-8")


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"moves": "all"}, "use legal or chosen"),
        ({"features": {"win": "pips"}, "outcomes": True}, "its own column"),
        ({"features": {"heavy": ("pips", 5)}}, "has bins"),
        ({"hands": 1, "matches": 1}, "not both"),
    ],
)
def test_bad_input_is_refused(settings, message):
    with pytest.raises(cy.InputError, match=message):
        decisions(**settings)


def test_a_faulty_feature_is_named_with_its_line():
    def share(view, move):
        return move.covers / move.exposes

    with pytest.raises(cy.BotError, match=r'"share" raised ZeroDivisionError.*`return move.covers /'):
        decisions(features=share)


@pytest.mark.slow
def test_workers_change_nothing(tmp_path):
    stored = decisions(hands=6000, workers=2, out=tmp_path, **STORED)
    pd.testing.assert_frame_equal(stored.read(), decisions(hands=6000, **STORED))


@pytest.mark.slow
def test_the_guide_runs(tmp_path, monkeypatch):
    from tests.pages import run_page

    monkeypatch.setenv("LOKY_MAX_CPU_COUNT", "1")
    names = run_page("guides/decisions.md", tmp_path, monkeypatch)
    assert names["row"].move in map(str, names["game"].legal_moves())
