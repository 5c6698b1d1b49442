import itertools
import math

import pytest

import cyprus_sim as cy
from cyprus_sim._tuning.choice import choose_parameters
from cyprus_sim._tuning.schedule import share_out
from cyprus_sim._tuning.units import units
from tests.tuning.bots import Doubles, aimed, fussy

QUIET = {"seed": 1, "workers": 1, "progress": False}
WEIGHTS = {"pips": 0.1, "is_double": 0.0, "suits_held": 0.0}


@pytest.fixture(scope="module")
def two_fields():
    return cy.tune(WEIGHTS, field=["heavy-first", "random"], hands="200k", **QUIET)


def test_tuning_finds_the_known_best_values_of_a_function():
    fit = cy.tune(aimed, hands="1M", **QUIET)
    assert fit.bot.parameters["aim"] == pytest.approx(3, abs=0.3)
    assert fit.bot.parameters["notch"] == 2
    assert isinstance(fit.bot.parameters["notch"], int)
    assert fit.parameters.to_dict("list") == {
        "parameter": ["aim", "notch"],
        "start": [0, 0],
        "result": list(fit.bot.parameters.values()),
    }


def test_weights_improve_from_zero_and_the_curve_shows_it(two_fields):
    assert two_fields.held_out.set_index("figure").low["difference"] > 0.02
    assert two_fields.bot.parameters["is_double"] > 0
    assert two_fields.curve["mean"].iloc[-3:].mean() > two_fields.curve["mean"].iloc[0]
    assert "better than the start" in str(two_fields)


def test_several_fields_count_by_their_mean(two_fields):
    held_out = two_fields.to_dict()["held_out"]
    for key in ("start", "result", "difference"):
        first, second = (each[key] for each in held_out["by_field"])
        assert held_out[key]["mean"] == pytest.approx((first["mean"] + second["mean"]) / 2)
        assert held_out[key]["se"] == pytest.approx(math.hypot(first["se"], second["se"]) / 2)


@pytest.mark.parametrize(
    ("objective", "figure", "unit", "rules"),
    [("wins", "win_rate", "hands", "standard"), ("points", "points_per_hand", "matches", "team")],
)
def test_a_tournament_from_the_same_seed_repeats_the_held_out_figures(objective, figure, unit, rules):
    fit = cy.tune(WEIGHTS, rules=rules, objective=objective, **{unit: 3000}, **QUIET)
    summary = fit.to_dict()
    games = {unit: round(summary["held_out"]["deals"] * 2 * (3 if rules == "team" else 4))}
    again = cy.tournament([cy.bot(WEIGHTS), fit.bot], field="heavy-first", rules=rules, **games, **QUIET)
    assert [each[figure] for each in again.to_dict()["bots"]] == [
        summary["held_out"][key] for key in ("start", "result")
    ]
    assert again.hands == summary["held_out"]["hands"]
    assert 2980 < summary[unit] <= 3000


def test_the_result_depends_on_the_seed_and_not_on_the_workers():
    one, two, other = (
        cy.tune(WEIGHTS, hands="20k", seed=seed, workers=workers, progress=False)
        for seed, workers in [(1, 1), (1, 2), (2, 1)]
    )
    assert one.to_dict() | {"seconds": 0} == two.to_dict() | {"seconds": 0}
    assert one.bot.parameters != other.bot.parameters


@pytest.mark.parametrize("budget", [2_000, 12_345, 10**6, 10**12])
@pytest.mark.parametrize("fields", [1, 3])
def test_no_deal_is_played_twice_and_all_fit_the_budget(budget, fields):
    schedule = share_out(budget, "hands", 2, fields, 4)
    ranges = [schedule.held_out_deals(field) for field in range(fields)]
    ranges += [
        schedule.training_deals(n, field) for n in range(schedule.generations) for field in range(fields)
    ]
    assert all(ranges)
    assert all(before.stop <= after.start for before, after in itertools.pairwise(ranges))
    assert budget - 8 * fields < schedule.games(4) <= budget


def test_a_parameter_is_searched_on_the_scale_at_which_it_matters():
    def scaled(view, move, small=0.0, large=0.0):
        return move.pips + (1000 * small + large / 1000) * move.is_double

    bot = cy.bot(scaled)
    small, large = units(bot, choose_parameters(bot, None), cy.Rules(), 1)
    assert large / small == pytest.approx(1e6)
    assert 1 < 1000 * small < 20


def test_a_whole_default_is_kept_whole_unless_annotated_float():
    def mixed(view, move, count=2, weight: float = 2, switch=True, word="a"):
        return 0

    chosen = choose_parameters(cy.bot(mixed), None)
    assert [(each.name, each.is_whole) for each in chosen] == [("count", True), ("weight", False)]


@pytest.mark.slow
def test_a_batch_class_is_tuned_through_its_constructor():
    fit = cy.tune(Doubles, parameters="bonus=-20..20", hands="100k", **QUIET)
    assert fit.bot.parameters["bonus"] > 3
    assert fit.to_dict()["held_out"]["difference"]["low"] > 0


def test_a_bot_in_plain_python_warns_once():
    def slow(view, move, bonus=1.0):
        return move.pips + bonus * len(repr(move).encode().hex())

    with pytest.warns(cy.SlowBotWarning) as caught:
        cy.tune(slow, hands=500, **QUIET)
    assert len(caught) == 1


def test_only_the_named_parameters_change():
    found = cy.tune(WEIGHTS, parameters=["Is-Double"], hands="20k", **QUIET).bot.parameters
    assert found["is_double"] > 0
    assert {**found, "is_double": 0} == WEIGHTS


def test_a_candidate_that_raises_is_one_line_and_a_range_prevents_it():
    with pytest.raises(cy.BotError, match=r"fussy\(depth=-?\d\).* ZeroDivisionError.*bots.py.*depth=1..5$"):
        cy.tune(fussy, hands="20k", **QUIET)
    assert (
        1 <= cy.tune(fussy, parameters={"depth": (1, 5)}, hands="20k", **QUIET).bot.parameters["depth"] <= 5
    )


@pytest.mark.parametrize(
    ("bot", "settings", "message"),
    [
        ("heavy-first", {}, "no numeric parameter"),
        (aimed, {"parameters": "aym"}, 'did you mean "aim"'),
        (aimed, {"parameters": []}, "is empty"),
        (aimed, {"parameters": "aim,aim"}, "given twice"),
        (aimed, {"parameters": "aim=5..1"}, "from low to high"),
        (aimed, {"parameters": {"aim": 3}}, "from low to high"),
        (aimed, {"parameters": "aim=1.."}, "starts at 0.0, outside its range"),
        (aimed, {"parameters": "notch=0..0.9"}, "whole number"),
        (aimed, {"objective": "point"}, 'did you mean "points"'),
        (aimed, {"field": []}, "list of fields is empty"),
        (aimed, {"hands": 100}, "hands must be at least 500"),
        (aimed, {"hands": 1000, "matches": 1000}, "either hands or matches"),
    ],
)
def test_bad_settings_are_refused_before_a_folder_is_made(bot, settings, message, tmp_path):
    with pytest.raises(cy.InputError, match=message):
        cy.tune(bot, **settings, out=tmp_path / "fit")
    assert not (tmp_path / "fit").exists()
