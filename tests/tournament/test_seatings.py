import numpy as np
import pytest
from scipy import stats

import cyprus_sim as cy
from cyprus_sim._engine.table import new_tables
from cyprus_sim._stats.design import Design
from cyprus_sim._tournament.games_kernels import seat_games
from cyprus_sim._tournament.seatings import seatings
from tests.tournament.helpers import play


def seated(rules, bots, deals, **settings):
    """Labels as (deals, seatings, seats)."""
    plan = seatings(Design(rules, 1, tuple(map(str, range(bots))), **settings))
    tables = new_tables(rules, deals * len(plan.labels))
    seat_games(tables, np.arange(len(tables), dtype=np.uint32), 0, *plan, np.zeros((2, 70), np.int64))
    return tables["label"][:, : rules.players].reshape(deals, len(plan.labels), rules.players)


@pytest.mark.parametrize(("players", "bots"), [(4, 1), (4, 3), (6, 2), (7, 3), (4, 9), (10, 64)])
def test_in_each_deal_every_bot_takes_every_seat_once(players, bots):
    labels = seated(cy.Rules(players=players), bots, 20)
    assert (np.sort(labels, axis=1) == np.arange(bots)[:, None]).all()
    for table in labels.reshape(-1, players):
        assert np.ptp(np.bincount(table, minlength=bots)) <= 1


@pytest.mark.parametrize(("players", "bots"), [(4, 3), (6, 4), (4, 7)])
def test_no_bot_has_a_favourite_neighbour(players, bots):
    labels = seated(cy.Rules(players=players), bots, 20_000)[:, 0]
    neighbours = np.zeros((bots, bots))
    np.add.at(neighbours, (labels[:, 0], labels[:, 1]), 1)
    assert stats.chisquare(neighbours[~np.eye(bots, dtype=bool)]).pvalue > 0.001


@pytest.mark.parametrize("settings", [{}, {"field": "random"}])
def test_a_bot_plays_both_seats_of_its_pair(settings):
    labels = seated(cy.Rules("team", players=8), 3, 50, **settings)
    assert (labels[..., :4] == labels[..., 4:]).all()


def test_against_a_field_each_challenger_takes_each_seat_alone():
    expected = [[bot if seat == place else 2 for seat in range(4)] for bot in (0, 1) for place in range(4)]
    assert seated(cy.Rules(), 2, 3, field="random").tolist() == [expected] * 3


def test_a_lineup_keeps_its_order_and_repeats_no_seating():
    turned = [[0, 1, 0, 2], [1, 0, 2, 0], [0, 2, 0, 1], [2, 0, 1, 0]]
    assert seated(cy.Rules(), 3, 1, lineup=(0, 1, 0, 2)).tolist() == [turned]
    assert seated(cy.Rules(), 2, 1, lineup=(0, 1, 0, 1)).tolist() == [[[0, 1, 0, 1], [1, 0, 1, 0]]]


@pytest.mark.parametrize("rules", ["standard", "team", "blind"])
def test_a_bot_against_itself_is_exactly_at_par(rules):
    result = play("heavy-first", field="heavy-first", rules=rules, hands=3000)
    assert result.win_rates[["mean", "se"]].iloc[0].tolist() == [result.par, 0]


def test_a_challenger_scores_the_same_beside_any_other():
    alone = play("random", field="heavy-first", hands=4000).to_dict()["bots"][0]
    assert play(["end-tracking", "random"], field="heavy-first", hands=8000).to_dict()["bots"][1] == alone
