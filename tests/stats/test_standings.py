"""Differences, leagues and ratings."""

import json
import math

import numpy as np
import pytest
from scipy import stats

import cyprus_sim as cy
from cyprus_sim._document.as_text import WIDTH
from cyprus_sim._stats import columns_kernels as col
from cyprus_sim._stats import standings
from cyprus_sim._stats.design import Design
from cyprus_sim._stats.estimates import around, difference
from cyprus_sim._tournament import planning
from cyprus_sim._tournament.job import play_deals
from tests.tournament.helpers import play

BOTS = ["random", "heavy-first", "end-tracking"]
NUMERIC = ["mean", "se", "low", "high"]


@pytest.mark.parametrize(("rules", "unit", "sides"), [("standard", "hands", 4), ("team", "matches", 3)])
def test_each_meeting_of_a_league_equals_that_bot_against_that_field(rules, unit, sides):
    result = play(BOTS, league=True, rules=rules, **{unit: 150 * 6 * sides})
    assert result.deals == 150
    for row in result.to_dict()["league"]:
        alone = play(row["bot"], field=row["field"], rules=rules, **{unit: 150 * sides}).to_dict()["bots"][0]
        assert (row["win_rate"], row["points_per_hand"]) == (alone["win_rate"], alone["points_per_hand"])
    assert list(result.league) == ["bot", "field", "figure", *NUMERIC]
    assert len(result.league) == 12


def test_a_league_pools_a_bots_fields_deal_by_deal():
    deals, rates = 150, np.zeros((3, 150))
    for bot, field in np.argwhere(1 - np.eye(3)):
        plan = planning.make_plan(*planning.design_for(BOTS[bot], BOTS[field], None, None, None, 1, False))
        wins = plan.design.layout.figure(0, "win_rate")
        rates[bot] += [
            play_deals(plan, range(d, d + 1)).values[wins.top] / wins.unit / 8 for d in range(deals)
        ]
    result = play(BOTS, league=True, hands=deals * 24)
    assert result.win_rates["mean"].tolist() == pytest.approx(rates.mean(axis=1))
    assert result.win_rates["se"].tolist() == pytest.approx(stats.sem(rates, axis=1))
    gap = result.differences.set_index(["a", "b", "figure"]).loc["random", "end-tracking", "win_rate"]
    paired = stats.ttest_rel(rates[0], rates[2]).confidence_interval(1 - 0.05 / 3)
    assert (gap["low"], gap["high"]) == pytest.approx(paired)
    points = sum(
        v * n for (row, v), n in result._sums.histograms.items() if row == col.FIRST_BOT_HISTOGRAM + 2
    )
    assert points == result._sums.values[result._sums.layout.figure(2, "points_per_hand").top]


def test_the_leagues_matrix_has_a_row_for_the_bot_and_a_column_for_the_field():
    result = play(BOTS, league=True, hands=24_000)
    rates = result.league.query("figure == 'win_rate' and bot == 'random'").set_index("field")["mean"]
    matrix = str(result).split("against a table of each other bot")[1].splitlines()
    assert matrix[1].split() == ["bot", "end-tracking", "heavy-first", "random"]
    row = matrix[5].split()
    assert (row[0], row[-1]) == ("random", "par")
    assert [float(row[1]), float(row[4])] == pytest.approx(100 * rates[BOTS[:0:-1]], abs=0.06)


@pytest.mark.parametrize(
    ("settings", "said"),
    [({"bots": "random"}, "at least two"), ({"field": "random"}, "without a field")],
)
def test_a_league_that_cannot_be_played_is_refused(settings, said):
    with pytest.raises(cy.InputError, match=said):
        play(**settings, league=True)


def test_sixty_four_bots_fit_a_league_and_the_page():
    result = play(["heavy-first", "random"] * 32, league=True, hands=1)
    assert (result.hands, len(result.league), len(result.differences)) == (64 * 63 * 4, 2 * 4032, 4032)
    assert result.win_rates["mean"][::2].nunique() == 1
    assert max(map(len, str(result).splitlines())) <= WIDTH


def test_a_single_pair_needs_no_correction():
    result = play(BOTS[:2], hands=4000)
    plain = difference(result._sums, *(result._sums.layout.figure(bot, "win_rate") for bot in (0, 1)))
    assert result.to_dict()["differences"][0]["win_rate"] == plain


@pytest.mark.parametrize(("rules", "sides"), [("standard", 4), ("team", 3)])
def test_a_rating_is_the_win_rate_on_the_elo_scale(rules, sides):
    result = play(BOTS, rules=rules, hands=30_000)
    ratings, rates = result.ratings.set_index("bot"), result.win_rates.set_index("bot")
    for bot in BOTS:
        for column in ("mean", "low", "high"):
            p = rates.loc[bot, column]
            assert ratings.loc[bot, column] == pytest.approx(400 * math.log10(p * (sides - 1) / (1 - p)))
    assert (ratings["high"] - ratings["low"]).tolist() == pytest.approx(3.92 * ratings["se"], rel=0.01)
    assert ratings["rank"].tolist() == [1, 2, 3]
    assert ratings["mean"].is_monotonic_decreasing


def test_ties_need_not_chain():
    rates = {"c": 0.0, "a": 0.04, "b": 0.02}
    pairs = [
        {"a": a, "b": b, "win_rate": around(rates[a] - rates[b], 0.01, 0.03)} for a, b in ("ca", "cb", "ab")
    ]
    figures = {name: around(rate, 0.01, 0.02) for name, rate in rates.items()}
    rows = standings.ratings(Design(cy.Rules(), 1, tuple(rates)), figures, pairs)
    assert [(row["bot"], row["best_rank"], row["worst_rank"], row["tied_with"]) for row in rows] == [
        ("a", 1, 2, ["b"]),
        ("b", 1, 3, ["a", "c"]),
        ("c", 2, 3, ["b"]),
    ]
    assert rows[2]["elo"]["mean"] is None
    json.dumps(rows, allow_nan=False)


def test_tables_without_rows_keep_their_columns_and_are_not_written():
    result = play("random", hands=100)
    assert list(result.differences) == ["a", "b", "figure", *NUMERIC]
    assert result._tables().keys() == {"win_rates", "win_rates_by_distance", "scoring", "game", "ratings"}
