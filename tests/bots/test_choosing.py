"""What `choose` and `explain` take."""

import pytest

import cyprus_sim as cy
from tests.tournament.helpers import play


class Asks:
    """A batch bot that leaves its choice to another bot."""

    def __init__(self, other):
        self.other = other

    def choose(self, views):
        return self.other.choose(views)


class Lightest:
    def choose(self, views):
        return views.best(-views.actions.pips)


def leads_turned_round(view):
    move = view.moves[0]
    return move if view.played else cy.Move(move.exposes, move.covers)


@pytest.mark.parametrize("name", ["heavy-first", "random", "textbook", "tuned", Lightest, leads_turned_round])
def test_any_bot_gives_an_action_for_each_row_of_a_batch(name):
    bot, rules = cy.bot(name), cy.Rules("block", fives="sum-of-ends")
    direct, asked = (play([each], field="random", rules=rules, hands=40) for each in (bot, Asks(bot)))
    assert asked._sums.values == direct._sums.values


@pytest.mark.parametrize("name", ["heavy-first", "tuned", Lightest])
@pytest.mark.parametrize("method", ["choose", "explain"])
def test_what_is_no_view_is_refused(name, method):
    game = cy.Game(seed=1)
    for wrong in (game, None, [game.view()]):
        with pytest.raises(cy.InputError, match=f"{method} takes a view"):
            getattr(cy.bot(name), method)(wrong)
