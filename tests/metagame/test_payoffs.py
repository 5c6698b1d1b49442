"""Payoffs beside plain tournaments."""

import collections
import itertools

import numpy as np
import pytest
from scipy import stats

import cyprus_sim as cy
from cyprus_sim._metagame.columns import Columns
from cyprus_sim._metagame.job import MixPlan
from cyprus_sim._metagame.payoffs import covariance, payoffs
from cyprus_sim._stats.estimates import moments
from cyprus_sim._tournament import planning
from cyprus_sim._tournament.job import play_deals
from cyprus_sim._tournament.runner import Runner
from tests.metagame.games import QUIET

BOTS = ["heavy-first", "random", "end-tracking"]
FIGURES = {"wins": "win_rate", "points": "points_per_hand"}
TIMING = ("seconds", "hands_per_second", "workers")


def payoff(result, mix, bot):
    return result.payoffs.set_index(["mix", "bot"]).loc[mix, bot]


@pytest.mark.parametrize("objective", FIGURES)
@pytest.mark.parametrize("unit", ["hands", "matches"])
@pytest.mark.parametrize("rules", [cy.Rules(), cy.Rules("team+scoring", players=6)], ids=str)
def test_a_lone_bot_has_the_very_figures_of_a_tournament_against_that_field(rules, unit, objective):
    sides, deals = rules.players // (1 + rules.teams), 150
    games = {unit: deals * (2 + sides * (sides - 1))}
    result = cy.metagame(BOTS[:2], rules=rules, objective=objective, **games, **QUIET)
    plain = cy.tournament(BOTS[1], field=BOTS[0], rules=rules, **{unit: deals * sides}, **QUIET)
    expected = plain.to_dict()["bots"][0][FIGURES[objective]]
    found = payoff(result, f"{sides - 1}+1", BOTS[1])
    assert (found["mean"], found.se) == pytest.approx((expected["mean"], expected["se"]), rel=1e-12)


def test_a_mix_is_the_mean_of_all_its_lineups():
    result = cy.metagame(BOTS, hands=51 * 8000, **QUIET)
    a, b, c = BOTS
    lineups = [[a, a, b, c], [a, b, a, c], [a, a, c, b]]
    plain = [
        cy.tournament(lineup=lineup, hands=4 * 8000, **QUIET).win_rates.set_index("bot") for lineup in lineups
    ]
    for bot in BOTS:
        found = payoff(result, "2+1+1", bot)
        assert found["mean"] == pytest.approx(
            np.mean([rates["mean"][bot] for rates in plain]), abs=3 * found.se
        )


def test_each_deal_has_every_mix_and_all_orders_are_equally_likely():
    design, found = planning.design_for(BOTS, None, None, None, 5, 1, False)
    plan = MixPlan(design, planning.make_plan(design, found).entrants)
    scored = play_deals(plan, range(600)).scored
    tables = scored["entrant"][scored["game"].argsort()].reshape(600, -1, 5)
    every_mix = set(itertools.combinations_with_replacement(range(3), 5))
    assert all({tuple(sorted(table)) for table in deal} == every_mix for deal in tables[:20].tolist())
    for mix in ([0, 0, 1, 1, 2], [0, 1, 2, 2, 2], [0, 0, 0, 1, 1]):
        of_mix = tables[(np.sort(tables) == mix).all(axis=-1)].reshape(600, 5, 5)
        assert (np.sort(of_mix, axis=1) == np.array(mix)[:, None]).all()  # every seat has the bots in turn
        orders = collections.Counter(map(tuple, of_mix[:, 0].tolist()))
        assert len(orders) == len(set(itertools.permutations(mix)))
        assert stats.chisquare(list(orders.values())).pvalue > 0.001


def test_the_wins_of_every_mix_add_up_to_one():
    table = cy.metagame(BOTS, players=7, hands=20_000, **QUIET).payoffs
    assert (table["mean"] * table.seats).groupby(table.mix).sum().tolist() == pytest.approx([1] * 36)
    assert set(table.query("seats == 7").se) == {0}


def test_the_covariance_of_payoffs_gives_the_errors_of_their_differences():
    result = cy.metagame(BOTS, matches=51 * 200, objective="points", **QUIET)
    columns, tally = Columns.of(result._design, result._objective), result._played.tally
    matrix = covariance(columns, tally, payoffs(result._design, columns, tally))
    for (a, first), (b, second) in itertools.combinations(enumerate(columns.ratios.values()), 2):
        variance = matrix[a, a] + matrix[b, b] - 2 * matrix[a, b]
        assert variance == pytest.approx(moments(tally, first, second).variance, rel=1e-9)


def test_a_bot_that_plays_as_another_is_not_told_from_it():
    twin = cy.strategy(lambda view, move: move.pips, name="twin")
    other = cy.strategy(lambda view, move: move.pips, name="other")
    result = cy.metagame([twin, other], hands=2000, **QUIET)
    assert set(result.payoffs["mean"]) == {0.25}
    assert set(result.invasions.verdict) == {"unsettled"}
    assert result.equilibria.survival.between(0.4, 0.6).all()


@pytest.mark.slow
def test_any_number_of_workers_gives_the_same_digits():
    one, two = (cy.metagame(BOTS, hands=60_000, **QUIET | {"workers": workers}) for workers in (1, 2))
    assert two.to_dict()["workers"] == 2
    assert one.to_dict() | dict.fromkeys(TIMING) == two.to_dict() | dict.fromkeys(TIMING)


def test_jobs_may_end_in_any_order(monkeypatch):
    expected = cy.metagame(BOTS, hands=10_000, **QUIET)
    run = Runner.run
    monkeypatch.setattr(Runner, "run", lambda *given: reversed(list(run(*given))))
    assert cy.metagame(BOTS, hands=10_000, **QUIET).payoffs.equals(expected.payoffs)
