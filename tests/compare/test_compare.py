import json
from types import SimpleNamespace

import pytest

import cyprus_sim as cy
from cyprus_sim._cli.main import run
from cyprus_sim._compare.folder import comparison_of
from cyprus_sim._store.manifest import Finish
from cyprus_sim._tournament import planning
from cyprus_sim._tournament.job import play_deals
from tests.tournament.helpers import figures, play


def compare(a="heavy-first", b="random", **settings):
    return cy.compare(a, b, **{"seed": 1, "workers": 1, "progress": False, **settings})


@cy.strategy
def heavy_again(view):
    return view.heaviest_move


@pytest.mark.parametrize(
    "settings", [{}, {"objective": "Points"}, {"matches": 10**6, "rules": "team"}], ids=str
)
def test_the_better_bot_is_found_on_either_side(settings):
    first = compare(field="random", **settings)
    second = compare("random", "heavy-first", field="random", **settings)
    assert (first.verdict, second.verdict) == ("a", "b")
    assert first.difference["low"] == -second.difference["high"] > 0
    assert all(str(each).endswith("heavy-first is better than random.") for each in (first, second))


def test_play_stops_at_the_first_checkpoint_that_settles_it():
    duel = compare()
    assert (duel.checkpoints["low"] > 0).tolist() == [False] * (len(duel.checkpoints) - 1) + [True]
    assert duel.checkpoints.iloc[-1].to_dict() == {
        "deals": duel.result.deals,
        "hands": duel.result.hands,
        **duel.difference,
    }
    assert duel.difference["high"] - duel.difference["mean"] > 3 * duel.difference["se"]


@pytest.mark.parametrize(("rules", "unit", "sides"), [("standard", "hands", 4), ("team", "matches", 3)])
def test_b_plays_its_own_table_once_with_the_same_figures(rules, unit, sides):
    result = compare(rules=rules, **{unit: 10**6}).result
    assert (result.matches or result.hands) == result.deals * (sides + 1)
    full = play(["heavy-first", "random"], field="random", rules=rules, **{unit: result.deals * 2 * sides})
    assert result.to_dict()["bots"] == full.to_dict()["bots"]


def test_the_same_bot_twice_is_equal_at_once_and_a_lookalike_only_after_the_floor():
    same, alike = compare("heavy-first", "Heavy_First"), compare(heavy_again, "heavy-first")
    assert (same.verdict, same.result.deals, same.difference["se"]) == ("equal", 32, 0)
    assert (alike.verdict, alike.result.deals) == ("equal", 5120)
    assert compare(heavy_again, "heavy-first", objective="points").verdict == "equal"


def test_the_margin_is_in_percentage_points():
    duel = compare(heavy_again, "heavy-first", margin="2%")
    assert (duel.verdict, duel.margin) == ("equal", 2)
    assert 0.015 < duel.difference["high"] <= 0.02


def test_a_run_too_small_is_unsettled_and_says_so():
    duel = compare(hands=20)
    assert (duel.verdict, duel.difference["low"], duel.result.hands) == ("unsettled", None, 20)
    assert "too few deals for an interval" in str(duel)
    json.dumps(duel.to_dict(), allow_nan=False)


def test_neither_the_workers_nor_a_larger_cap_move_the_stop():
    assert figures(compare()) == figures(compare(workers=2, hands=10**12))


def test_stored_sums_give_the_same_comparison():
    duel = compare()
    design = duel.result._design
    plan = planning.make_plan(design, [cy.bot(name) for name in (*design.names, design.field)])
    manifest = SimpleNamespace(settings={"objective": "wins", "margin": 0.1}, files=[])
    stored = SimpleNamespace(
        folder=None, design=design, manifest=manifest, sums_to=lambda deals: play_deals(plan, range(deals))
    )
    again = comparison_of(stored, Finish(deals=10**4, seconds=1, workers=1))
    assert figures(again) == figures(duel)


def test_a_comparison_extended_in_its_folder_equals_one_left_alone(tmp_path):
    short = compare(hands=333, out=tmp_path / "duel")
    assert short.verdict == "unsettled"
    assert figures(cy.load(tmp_path / "duel")) == figures(short)
    extended = compare(seed=None, out=tmp_path / "duel")
    assert figures(extended) == figures(compare()) == figures(cy.load(tmp_path / "duel"))


@pytest.mark.parametrize("margin", [-1, "wide", "nan", float("inf"), 100, True, [1], 10**400])
def test_a_margin_that_makes_no_sense_is_refused(margin):
    with pytest.raises(cy.InputError, match="margin must be a number of percentage points"):
        compare(margin=margin)


def test_the_command_prints_the_tournaments_json_with_the_verdict(capsys):
    assert run(["compare", "heavy-first", "random", "--seed", "1", "--workers", "1", "--json"]) == 0
    printed = json.loads(capsys.readouterr().out)
    assert printed.keys() >= play(hands=1, bots="random").to_dict().keys()
    assert (printed["verdict"], printed["difference"]) == ("a", compare().difference)
    assert run(["compare", "heavy-first", "random", "--objective", "win"]) == 2
    assert 'did you mean "wins"' in capsys.readouterr().err
