import cyprus_sim as cy
from cyprus_sim._tournament import planning


def play(bots=None, **settings):
    return cy.tournament(bots, **{"seed": 1, "workers": 1, "progress": False, **settings})


def figures(result):
    """All of a result but its timing."""
    summary = result.to_dict()
    return {key: summary[key] for key in summary.keys() - {"seconds", "hands_per_second", "workers"}}


def plan_for(bots=None, field=None, lineup=None, rules=None, seed=1, in_matches=False):
    return planning.make_plan(*planning.design_for(bots, field, lineup, rules, None, seed, in_matches))
