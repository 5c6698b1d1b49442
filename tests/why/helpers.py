"""What the tests of explanations share."""

import cyprus_sim as cy


def compare(a="heavy-first", b="random", **settings):
    return cy.compare(a, b, **{"seed": 1, "workers": 1, "progress": False, **settings})
