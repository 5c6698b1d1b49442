"""Playing hands out with a bot that sometimes moves at random, to tell what a position is worth.

A bot alone would play a deal without a boneyard the same way every time, and call it won or lost. Real
players stray from its line, and so do these.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cyprus_sim._base import limits
from cyprus_sim._bots.contract import Bot
from cyprus_sim._bots.driver import Driver, extras_for
from cyprus_sim._bots.entrant import Entrant
from cyprus_sim._bots.finding import bot
from cyprus_sim._engine import lockstep, masks
from cyprus_sim._engine.public_copies import copy_public
from cyprus_sim._engine.table import Numbers, Tables, all_of, new_tables
from cyprus_sim._game.rules import Rules
from cyprus_sim._review.tally import Floats, results_at
from cyprus_sim._search.sampler import Sampler
from cyprus_sim._stats.objective import Objective

STRAYING = 0.2  # the share of moves that are made at random
TABLES = 2 * lockstep.IN_STEP


class Deal(NamedTuple):
    """A hand that is still to be dealt: at random, or so as to fit a view."""

    undealt: Tables
    sampler: Sampler | None = None


class Position(NamedTuple):
    """A table at which every seat's tiles are known, and the boneyard's order is not."""

    table: Tables


class FallibleTables:
    def __init__(self, rules: Rules, rollout: Bot) -> None:
        self._rules = rules
        self._entrant = _Straying(rollout._entrant(rules), bot("random")._entrant(rules))
        self._tables = new_tables(rules, TABLES, self._entrant.extras)
        self._driver = Driver([self._entrant], self._tables)
        self._games = 0

    def play(
        self,
        starts: Sequence[Deal | Position],
        samples: int,
        random: np.random.Generator,
        objective: Objective,
    ) -> Floats:
        """(starts, samples, seats), which must fit in `TABLES`. All starts have common random numbers."""
        tables, count = self._tables, len(starts) * samples
        numbers = all_of(tables)[:count]
        drawing_order = random.random((samples, len(masks.TILES)))
        tables["seed"] = random.integers(limits.SEED)
        for start, rows in zip(starts, numbers.reshape(len(starts), samples), strict=True):
            if isinstance(start, Deal):
                self._deal(start, rows)
            else:
                self._set_out(start, rows, drawing_order)
        tables["score"][:count] = tables["points"][:count]  # without earlier hands, the seats are alike
        tables["random_key"][:count] = np.tile(random.integers(limits.SEED, size=samples), len(starts))
        tables["random_place"][:count] = 0
        tables["game"][:count] = np.arange(self._games, self._games + count)
        self._games += count
        self._entrant.strays = random.random((samples, len(masks.TILES))) < STRAYING
        self._driver.play(numbers)
        lockstep.score_hands(tables, numbers, False)
        return results_at(tables, count, objective).reshape(len(starts), samples, -1)

    def _deal(self, deal: Deal, rows: Numbers) -> None:
        tables, size = self._tables, self._rules.hand_size
        copy_public(deal.undealt, np.zeros_like(rows), tables, int(rows[0]))
        tables["deal"][rows] = rows
        tables["winner"][rows] = deal.undealt["winner"][0]
        if deal.sampler is not None:
            decks = tables["deck"][rows] = deal.sampler.decks(len(rows))
            end = int(tables["whole_set"][0]).bit_count()  # tiles are dealt from the end
            for seat in range(self._rules.players):
                dealt = decks[:, end - (seat + 1) * size : end - seat * size]
                tables["held"][rows, seat] = (1 << dealt.astype(np.int64)).sum(axis=1)
        lockstep.deal_hands(tables, rows, shuffle=deal.sampler is None)

    def _set_out(self, position: Position, rows: Numbers, drawing_order: Floats) -> None:
        tables, table = self._tables, position.table
        copy_public(table, np.zeros_like(rows), tables, int(rows[0]))
        held = tables["held"][rows] = table["held"][0]
        face_down = int(table["whole_set"][0] & ~table["played"][0] & ~np.bitwise_or.reduce(held))
        boneyard = np.array([masks.place_of(tile) for tile in masks.tiles_in(face_down)], np.int64)
        tables["deck"][rows, : len(boneyard)] = boneyard[drawing_order[:, boneyard].argsort(axis=1)]


class _Straying(Entrant):
    """It plays as `usual`, except where `strays` says to play as `at_random`."""

    strays: NDArray[np.bool_]  # by sample, and by how many tiles are played

    def __init__(self, usual: Entrant, at_random: Entrant) -> None:
        self._usual, self._at_random = usual, at_random
        self.name = usual.name
        self.extras = extras_for([usual, at_random])

    def begin(self, tables: Tables) -> None:
        self._usual.begin(tables)

    def decide(self, tables: Tables, numbers: Numbers) -> None:
        strays = self.strays[numbers % len(self.strays), tables["tiles_played"][numbers]]
        for entrant, asked in ((self._usual, numbers[~strays]), (self._at_random, numbers[strays])):
            if len(asked):
                entrant.decide(tables, asked)

    def blame(self, tables: Tables, number: int) -> Exception:
        return self._usual.blame(tables, number)
