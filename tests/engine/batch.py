"""A batch of tables, driven through the engine's kernels as a tournament drives them."""

import functools

import numba
import numpy as np

from cyprus_sim._engine import lockstep, masks, moves
from cyprus_sim._engine.table import new_tables, public_part
from cyprus_sim._game.rules import Rules
from cyprus_sim._native.machine import at, wide
from cyprus_sim._native.pointers import address_of


def scattered_choice(tiles_played, held_pips, choices):
    """Which of the legal moves to play. It varies like chance, and both sides can work it out."""
    return (tiles_played * 7919 + held_pips * 104729) % 1009 % choices


_scattered_choice = numba.njit(scattered_choice, _nrt=False)


@numba.njit(_nrt=False, error_model="numpy")
def _decide(tables, numbers, count, work, parameters):
    for place in range(count):
        table = tables[numbers[place]]
        public, held = public_part(table), at(table.held, wide(table.turn))
        move, choices = moves.first_move(public, held), moves.count_moves(public, held)
        for _ in range(_scattered_choice(wide(table.tiles_played), masks.pip_total(held), choices)):
            move = moves.next_move(public, held, move)
        table.move = move


@functools.cache
def compiled_decider():
    """The address of a compiled bot that plays `scattered_choice`."""
    numbers = np.zeros(1, np.uint32)
    return address_of(_decide, new_tables(Rules(), 1), numbers, 0, lockstep.new_queues(0, 0), np.zeros(1))


class Batch:
    """Table `n` plays deal `n` of the seed. The seats take the deciders in turn."""

    def __init__(self, rules, count, seed, extras=0, deciders=(lockstep.IN_PYTHON,)):
        self.tables = new_tables(rules, count, extras)
        self.tables["seed"], self.tables["deal"] = seed, np.arange(count)
        self.tables["entrant"] = np.arange(10) % len(deciders)
        self.deciders = np.array(deciders, np.int64)
        self.queues = lockstep.new_queues(len(deciders), count)
        self.lengths = np.zeros(len(deciders), np.int64)
        self.everyone = np.arange(count, dtype=np.uint32)

    def deal(self, numbers=None):
        lockstep.deal_hands(self.tables, self._numbers(numbers), True)
        return self.tables

    def try_to_advance(self, numbers, have_moved):
        parameters = np.zeros((len(self.deciders), 1))
        arguments = (self.deciders, parameters, self.queues, self.lengths)
        return lockstep.advance(self.tables, self._numbers(numbers), have_moved, *arguments)

    def advance(self, numbers, have_moved):
        """Plays on, and returns the tables that await a move from Python."""
        assert self.try_to_advance(numbers, have_moved) == (lockstep.AT_REST, 0)
        return [
            n for entrant, length in enumerate(self.lengths) for n in self.queues[entrant, :length].tolist()
        ]

    def score(self, numbers, in_matches):
        lockstep.score_hands(self.tables, self._numbers(numbers), in_matches)

    def _numbers(self, numbers):
        return self.everyone if numbers is None else np.array(numbers, np.uint32)
