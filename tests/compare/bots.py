"""Bots for the tests of `decisions` and `why`."""

import numpy as np

import cyprus_sim as cy


@cy.strategy
def holds_doubles(view, move):
    return move.pips - 100 * move.is_double


@cy.strategy
def wastes_suits(view, move):
    return move.pips - 100 * len(view.held_after(move).suits)


class Alternates:
    """Heaviest and lightest by turns, so that its move depends on its memory of the hand."""

    def __init__(self):
        self.turns = None

    def choose(self, views):
        if self.turns is None:
            self.turns = np.zeros(views.tables, int)
        turns = np.where(views.new_hand, 0, self.turns[views.table] + 1)
        self.turns[views.table] = turns
        return views.best(np.where(turns[:, None] % 2, -1, 1) * views.actions.pips)


@cy.strategy
def alternates(view, move):
    """`Alternates`, with no memory."""
    turns = 0
    for event in view.history:
        turns += event.is_play and event.seat == view.seat
    return -move.pips if turns % 2 else move.pips


def game_at(rules, seed, row):
    game = cy.Game(rules, seed=seed, deal=row.deal)
    for move in filter(None, row.plays.split(", ")):
        game.play(move)
    return game
