import random

import cyprus_sim as cy
from cyprus_sim._tournament.job import Plan, play_deals
from tests.tournament.helpers import plan_for


def positions(rules, hands=3, seed=1):
    """A game, at each turn of some hands of random play."""
    chance = random.Random(seed)
    for deal in range(hands):
        game = cy.Game(rules, seed=seed, deal=deal)
        while not game.hand_over:
            yield game
            game.play(chance.choice(game.legal_moves()))


def assert_compiled_as_in_python(bot, rules=None, deals=20, in_matches=False):
    plan = plan_for([bot, "random"], rules=rules, in_matches=in_matches)
    assert plan.is_compiled, plan.entrants[0].warning
    plain = Plan(plan.design, (cy.bot(bot)._plain(), plan.entrants[1]))
    assert not plain.is_compiled
    assert play_deals(plan, range(deals)) == play_deals(plain, range(deals))
