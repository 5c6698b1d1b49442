"""An error is zero only where the rules or the seating make it so."""

import numpy as np
import pytest
from scipy import stats

import cyprus_sim as cy
from cyprus_sim._stats import columns_kernels as col
from cyprus_sim._stats.estimates import estimate
from cyprus_sim._stats.sums_layout import GAME_FIGURES, SumsLayout
from tests.stats.helpers import sums_of
from tests.tournament.helpers import play


def game_figure(name, counts):
    ratio = GAME_FIGURES[name]
    return estimate(sums_of(SumsLayout(1, 4), len(counts), {col.HANDS: 1, ratio.top: counts}), ratio)


@pytest.mark.parametrize("events", [0, 1, 3, 20, 499, 500])
def test_a_rare_share_has_the_exact_binomial_interval(events):
    figure = game_figure("blocked", np.arange(500) < events)
    exact = stats.binomtest(events, 500).proportion_ci()
    assert (figure["low"], figure["high"]) == pytest.approx(exact, rel=0.01)
    assert figure["se"] > 0


@pytest.mark.parametrize(("name", "size"), [("blocked", 1), ("passes", 3)])
@pytest.mark.parametrize("rate", [0.001, 0.01, 0.04])
def test_rare_events_are_covered_or_get_no_interval(name, size, rate):
    figures = [game_figure(name, size * (np.arange(500) < events)) for events in range(60)]
    missed = [each["low"] is not None and not each["low"] <= size * rate <= each["high"] for each in figures]
    assert stats.binom.pmf(range(60), 500, rate) @ missed <= 0.05


@pytest.mark.parametrize("events", [0, 2])
def test_a_count_that_hardly_came_up_has_no_interval(events):
    figure = game_figure("passes", 7 * (np.arange(500) < events))
    assert figure == {"mean": 7 * events / 500, "se": None, "low": None, "high": None}


def test_a_mean_over_a_few_wins_has_no_interval():
    result = play("random", field="heavy-first", hands=128)
    figures = result.to_dict()["bots"][0]
    assert figures["win_rate"]["se"] > 0
    assert figures["points_per_win"]["mean"] > 0
    assert figures["points_per_win"]["se"] is None
    assert "too few deals for an interval" in str(result)


def test_the_rules_fix_draws_without_a_boneyard_and_fives_that_do_not_score():
    summary = play("heavy-first", players=4, hands=200).to_dict()
    zero = {"mean": 0, "se": 0, "low": 0, "high": 0}
    assert summary["game"]["draws"] == summary["bots"][0]["draws_per_hand"] == zero
    assert summary["bots"][0]["fives_per_hand"] == zero


def test_passes_that_could_have_come_up_have_no_zero_error():
    passes = play("heavy-first", rules=cy.Rules(players=4, top_pip=9, hand_size=1), hands=40).to_dict()[
        "game"
    ]
    assert passes["passes"] == {"mean": 0, "se": None, "low": None, "high": None}


@pytest.mark.parametrize(
    "settings",
    [{"bots": "random"}, {"bots": ["random", "Random"]}, {"bots": "random", "field": cy.bot("random")}],
    ids=["alone", "shared", "field"],
)
def test_a_bot_among_copies_of_itself_is_exactly_at_par(settings):
    result = play(**settings, hands=400)
    assert (result.win_rates[["mean", "low", "high"]] == 0.25).all(axis=None)
    assert (result.differences["se"] == 0).all()


@cy.strategy
def heavy_so_far(view):
    return view.heaviest_move


def test_another_bot_that_has_not_differed_yet_is_not_known_to_be_at_par():
    result = play([heavy_so_far, "heavy-first"], field="heavy-first", hands=800)
    assert result.win_rates["mean"].tolist() == [0.25, 0.25]
    assert (result.win_rates["se"] > 0).tolist() == [True, False]
    assert (result.differences["high"] > 0).all()
