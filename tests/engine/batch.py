"""A batch of tables, driven through the engine's kernels as a tournament drives them."""

import functools

import numpy as np

import cyprus_sim as cy
from cyprus_sim._engine import lockstep
from cyprus_sim._engine.deciders import Decider
from cyprus_sim._engine.table import FIELDS, all_of, new_tables
from cyprus_sim._native.lanes.kernels import NONE_FAILED

IN_PYTHON = Decider()


def scattered_choice(tiles_played, held_pips, choices):
    """Which of the legal moves to play. It varies like chance, and both sides can work it out."""
    return (tiles_played * 7919 + held_pips * 104729) % 1009 % choices


def _scattered(view):
    wanted = scattered_choice(len(view.played), view.held.pips, len(view.moves))
    for place, move in enumerate(view.moves):
        if place == wanted:
            return move
    raise AssertionError("there are fewer moves than were counted")


@functools.cache
def compiled_decider():
    """That of a bot in lanes that plays `scattered_choice`."""
    entrant = cy.bot(_scattered)._entrant(cy.Rules())
    assert entrant.is_compiled
    assert not entrant.not_in_lanes
    return entrant.decider()


class OneTable:
    """The fields of one table of a batch, by name. Lists are views, which can be written."""

    def __init__(self, tables, number=0):
        self._tables, self._number = tables, number

    def __getitem__(self, name):
        return self._tables[name][self._number]

    def __setitem__(self, name, value):
        self._tables[name][self._number] = value


def contents(tables, numbers=slice(None), leave_out=()):
    """Every field of some tables, to compare."""
    return {name: tables[name][numbers].tolist() for name in FIELDS if name not in leave_out}


class Batch:
    """Table `n` plays deal `n` of the seed. The seats take the deciders in turn."""

    def __init__(self, rules, count, seed, extras=0, deciders=(IN_PYTHON,)):
        self.tables = new_tables(rules, count, extras)
        self.tables["seed"], self.tables["deal"] = seed, np.arange(count)
        self.tables["entrant"] = np.arange(10) % len(deciders)
        self.clock = lockstep.Clock(self.tables, deciders, [()] * len(deciders))
        self.entrants, self.everyone = range(len(deciders)), all_of(self.tables)

    def table(self, number):
        return OneTable(self.tables, number)

    def deal(self, numbers=None):
        lockstep.deal_hands(self.tables, self._numbers(numbers), True)
        return self.tables

    def can_advance(self, numbers, have_moved):
        return self.clock.advance(self._numbers(numbers), have_moved, np.zeros(1, np.int64)) == NONE_FAILED

    def advance(self, numbers, have_moved):
        """Plays on, and returns the tables that await a move from Python."""
        assert self.can_advance(numbers, have_moved)
        return [number for entrant in self.entrants for number in self.clock.waiting_for(entrant).tolist()]

    def score(self, numbers, in_matches):
        lockstep.score_hands(self.tables, self._numbers(numbers), in_matches)

    def _numbers(self, numbers):
        return self.everyone if numbers is None else np.array(numbers, np.uint32)
