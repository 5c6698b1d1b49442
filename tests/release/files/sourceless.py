"""Bots whose source a run cannot store. They made the samples, so none may change."""

import threading

import numpy as np

import cyprus_sim as cy
from cyprus_sim import Move, Rules, Views  # noqa: F401

WORTH = np.array([2.0, 0.0, 1.5, 4.0, -1.0, 0.5, 3.0, 1.0, 0.0, 2.5])
LOCK = threading.Lock()
LUCKY = cy.Tile(0, 3)
STANDARD = Rules()
TUNED = cy.bot("tuned")


def worth(move):
    return WORTH[move.exposes] + 0.5 * move.is_double


# As if typed at a prompt.
typed = eval("lambda view, move: worth(move) + (move.tile == cy.Tile(1, 2)) + (move == Move(4, 0))")
typed = cy.strategy(typed, name="typed")
featured = eval("lambda view, move: worth(move) + cy.features.suits_held(view, move)")
featured = cy.strategy(featured, name="typed-features")


class Locked:
    def __init__(self, lead=TUNED):
        self.lead = lead

    def choose(self, views):
        assert isinstance(views, Views)
        assert views.rules.arms == STANDARD.arms
        with LOCK:
            return [self.pick(view) for view in views]

    def pick(self, view):
        if view.spinner < 0:
            return self.lead.choose(view)
        return max(view.moves, key=lambda move: worth(move) + 2 * (move.tile == LUCKY))
