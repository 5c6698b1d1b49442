"""Bots in a user's file, with a module beside it. They made the samples, so none may change."""

from collections import namedtuple

import numpy as np
import tastes

import cyprus_sim as cy
from cyprus_sim import InputError, Move, Rollouts, Tile, View, features
from cyprus_sim.features import suits_held

Taste = namedtuple("Taste", ["doubles", "blanks"])

TASTE = Taste(doubles=3.0, blanks=-1.5)
WORTH = np.array([0.5, 3.0, -1.0, 2.25, 0.0, 4.5, -2.0, 1.0, 0.75, 3.5])
LUCKY = cy.Tile(2, 5)
FAVOURITE = cy.Move(6, 1)
KEEP_ARM = cy.bot("keep-arm")
TEXTBOOK = cy.bot("textbook")


def liking(move):
    return TASTE.doubles * move.is_double + TASTE.blanks * (move.exposes == 0)


@cy.strategy
def scorer(view: View, move: Move, bonus=2.0) -> float:
    """Has helpers, a parameter, an array, constants, and classes both by name and through `cy`."""
    is_special = (move.tile == LUCKY) | (move.tile == Tile(1, 4)) | (move == cy.Move(3, 2))
    return liking(move) + tastes.odd(move) + WORTH[move.exposes] + bonus * is_special


@cy.strategy
def featured(view, move, caution=2.0):
    """Reaches named features in each of three ways, and calls a built-in bot."""
    danger = cy.features.next_can_match(view, move) + features.leader_threat(view, move)
    return suits_held(view, move) - caution * danger + KEEP_ARM(view, move) + 0.1 * move.pips


@cy.strategy
def picker(view):
    if FAVOURITE in view.moves:
        return FAVOURITE
    return view.moves[int(view.random() * len(view.moves)) // 2]


class KeepSuits:
    def __init__(self, weight=3.0):
        if weight < 0:
            raise InputError("the weight must not be negative")
        self.weight = weight

    def choose(self, views):
        support = views.count_suits(views.held)[:, views.actions.exposes]
        return views.best(views.actions.pips + self.weight * support)


class Table:
    def __init__(self, worth):
        self.worth = worth

    def choose(self, views):
        doubles = views.features("is_double")[:, :, 0]
        return views.best(self.worth[views.actions.exposes] + 2 * doubles)


class Searcher:
    """A search of the user's own."""

    def __init__(self, rollout=TEXTBOOK):
        self.rollouts = Rollouts(rollout, cy.bot("random"))

    def choose(self, views):
        return [self.pick(view) for view in views]

    def pick(self, view):
        return view.moves[int(self.rollouts.play(view, samples=4).points.sum(axis=1).argmax())]


instance = Table(np.arange(10.0) % 4)
