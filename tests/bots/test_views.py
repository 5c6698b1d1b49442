"""`Views` holds what each of its rows' `View` holds, and nothing more."""

import numpy as np
import pytest

import cyprus_sim as cy
from cyprus_sim._bots.actions import actions_for
from cyprus_sim._engine.table import FIELDS, HEAD_FIELDS
from tests.bots.helpers import positions
from tests.tournament.helpers import play

RULES = [
    cy.Rules(players=4),
    cy.Rules("team+scoring", players=8, target=30),
    cy.Rules(players=5, fives="sum-of-ends", arms_first=False, target=60),
    cy.Rules("block", players=2, fives="sum-of-ends", target=40),
    cy.Rules("star", players=7, target=30),
]
EVENT_FIELDS = ("exists", "is_play", "is_draw", "is_pass", "seat", "covers", "exposes")


def views_met(rules, **length):
    met = []

    class Spy:
        def choose(self, views):
            met.append(views._afresh())
            return views.best(views.random(len(views.actions)))

    play(Spy, rules=rules, **(length or {"matches": 3}))
    return met


def members(row, names=None):
    return {names[column] if names else column for column in np.flatnonzero(row).tolist()}


def assert_same_event(events, place, event, actions):
    assert [getattr(events, name)[place] for name in EVENT_FIELDS] == [
        getattr(event, n) for n in EVENT_FIELDS
    ]
    assert members(events.open[place]) == set(event.open)
    assert events.action[place] == (actions.index(event.move) if event.is_play else -1)


@pytest.mark.mostly_slow
@pytest.mark.parametrize("rules", RULES, ids=str)
def test_every_array_agrees_with_the_view(rules):
    for views in views_met(rules):
        fractions = np.column_stack([views.random(), views.random(2)])
        for row, view in enumerate(views):
            assert [views.actions[each] for each in np.flatnonzero(views.legal[row])] == list(view.moves)
            for name in ("held", "played", "unseen"):
                assert members(getattr(views, name)[row], views.tiles) == set(getattr(view, name))
            for name in ("seat", "next_seat", "previous_seat", "partner", "opener", "spinner", "hand"):
                assert getattr(views, name)[row] == getattr(view, name)
            suits = range(rules.top_pip + 1)
            assert views.boneyard_size[row] == view.boneyard_size
            assert views.ends[row].tolist() == [view.ends.count(suit) for suit in suits]
            assert views.count_suits(views.held)[row].tolist() == [len(view.held.suit(s)) for s in suits]
            assert members(views.open[row]) == set(view.open)
            assert fractions[row].tolist() == [view.random() for _ in range(3)]
            for name in ("size", "draws", "passes", "score"):
                assert getattr(views, name)[row].tolist() == [getattr(seat, name) for seat in view.seats]
            assert views.from_own_seat(views.size)[row, 1] == view.seats[view.seat + 1].size
            for seat in view.seats:
                place = row, seat.number
                assert members(views.lacks[place]) == set(seat.lacks)
                assert members(views.suits_played[place]) == set(seat.suits_played)
                assert members(views.may_hold[place], views.tiles) == set(seat.may_hold)
                assert_same_event(views.last_play, place, seat.last_play, views.actions)
            assert views.history.exists[row].sum() == len(view.history)
            for place in range(len(view.history))[-3:]:
                assert_same_event(views.history, (row, place), view.history[place], views.actions)


def test_features_are_those_of_the_library_for_legal_moves_and_zero_elsewhere():
    names = ("fives", "next_can_match", "partner_shown")
    for views in views_met(RULES[1], hands=3):
        values = views.features(*names)
        assert not values[~views.legal].any()
        for row, view in enumerate(views):
            wanted = [[getattr(cy.features, name)(view, move) for name in names] for move in view.moves]
            assert values[row, views.legal[row]].tolist() == wanted
    with pytest.raises(cy.InputError, match='unknown feature "pipz"; did you mean "pips"'):
        views.features("pipz")


def test_the_actions_are_fixed_by_the_set_and_only_sum_of_ends_adds_more():
    sizes = [
        len(actions_for(cy.Rules(players=n, fives=f))) for f in ("single-end", "sum-of-ends") for n in (4, 6)
    ]
    assert sizes == [49, 100, 121, 262]
    actions = actions_for(cy.Rules())
    assert [str(move) for move in actions][:4] == ["6-6", "5-6 on 6", "5-6 on 5", "4-6 on 6"]
    for name in ("covers", "exposes", "end", "pips", "is_double"):
        assert getattr(actions, name).tolist() == [getattr(move, name) for move in actions]
    with pytest.raises(cy.InputError, match="no move under these rules"):
        actions.index(cy.Move(9, 9))


@pytest.mark.parametrize("arms_first", [True, False])
def test_every_move_under_sum_of_ends_is_an_action_in_the_same_order(arms_first):
    rules, ends = cy.Rules(fives="sum-of-ends", arms_first=arms_first), set()
    for game in positions(rules, hands=60):
        numbers = [actions_for(rules).index(move) for move in game.legal_moves()]
        assert numbers == sorted(numbers)
        ends.update(move.end for move in game.legal_moves())
    assert ends == ({0, 1} if arms_first else {0, 1, 2})


def test_views_keep_no_hidden_tile_and_nothing_of_an_earlier_hand():
    hidden = [name for name in FIELDS if name not in (*HEAD_FIELDS, "history", "held")]
    for views in views_met(RULES[2]):
        tables = views._seen
        assert not any(tables[name].any() for name in hidden)
        assert (np.count_nonzero(tables["held"], axis=1) == 1).all()
        assert (np.count_nonzero(tables["history"], axis=1) == tables["events"]).all()


def test_best_plays_a_legal_move_even_if_all_score_minus_infinity():
    views = views_met(RULES[0], hands=20)[3]
    assert (views.best(np.full(49, -np.inf)) == views.legal.argmax(axis=1)).all()
    assert (views.best(np.where(views.legal, 0, np.nan)) == views.legal.argmax(axis=1)).all()
