"""Counting a job's cases into cells. A case is one seat's deal, or one play; a cell is a row of the table."""

import json
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from cyprus_sim._base import limits
from cyprus_sim._base.errors import InputError
from cyprus_sim._breakdown import tally_kernels as kernels
from cyprus_sim._breakdown.cells_kernels import BY_EDGES, Asked, Floats, new_cells
from cyprus_sim._engine.table import Numbers, Tables
from cyprus_sim._game.rules import set_size
from cyprus_sim._keys.compiling import LOG_SIZE, LOG_WIDTH
from cyprus_sim._keys.key_entrant import KeyEntrant
from cyprus_sim._stats.split_sums import (
    GAME_WINS,
    HAND_WINS,
    PRODUCTS,
    SQUARES,
    SplitSums,
    too_many_values,
)
from cyprus_sim._store.spans import most_hands_in_a_game
from cyprus_sim._tournament.job import Plan

_MOST_WAITING = 2**23  # numbers that wait for the ends of their matches
_MOST_DEALS = 2**16  # NumPy sorts 16 bits fastest
_LARGEST_SUM, _LARGE_SUM = 2**63, 2**54


class Tally:
    def __init__(self, plan: Plan, keys: Sequence[KeyEntrant], is_by_move: bool) -> None:
        assert plan.most_tables <= LOG_WIDTH
        design = plan.design
        self._keys = keys
        self._in_matches = design.in_matches
        self._games_per_deal = plan.games_per_deal
        self._players = design.rules.players
        cases_per_hand = set_size(design.rules.top_pip) if is_by_move else self._players  # at most
        self._hand_width = kernels.SEAT_FIELDS * self._players + cases_per_hand
        words_per_deal = self._hand_width * most_hands_in_a_game(design) * plan.games_per_deal
        self.most_deals = min(max(_MOST_WAITING // words_per_deal, 1), _MOST_DEALS)  # from `begin` to `end`
        self.logs = np.empty((len(keys), LOG_SIZE))  # little of it is ever touched
        bots = plan.seatings.entrants[: design.layout.bots]
        self._asked = Asked(self.logs, is_by_move, np.ascontiguousarray(bots), *_bins_of(keys))
        self._cells = new_cells(len(design.names), len(keys), limits.KEY_VALUES)
        self._ledger = kernels.new_ledger(limits.KEY_VALUES)
        self._exact = SplitSums()

    def begin(self, deals: range) -> None:
        self._first_game = deals.start * self._games_per_deal
        self._winners = np.zeros(len(deals) * self._games_per_deal, np.int16)  # by match
        self._waiting: list[tuple[NDArray[np.int16], NDArray[np.int64]]] = []  # hands, and their matches

    def count(self, tables: Tables, numbers: Numbers) -> None:
        """Takes the cases of hands that have just been scored."""
        if self._in_matches:
            hands = np.empty((len(numbers), self._hand_width), np.int16)
            has_room = kernels.note_hands(tables, numbers, self._asked, self._cells, hands)
            kernels.note_winners(tables, numbers, self._first_game, self._winners)
            self._waiting.append((hands, tables["game"][numbers] - self._first_game))
        else:
            has_room = kernels.add_single_hands(tables, numbers, self._asked, self._cells, self._ledger)
        if not has_room:
            raise too_many_values()

    def end(self) -> None:
        if self._waiting:
            hands, matches = map(np.concatenate, zip(*self._waiting, strict=True))
            deals = (matches // self._games_per_deal).astype(np.uint16)
            order = deals.argsort(kind="stable")
            kernels.add_matches(hands, order, deals, self._winners[matches], self._players, self._ledger)
        kernels.close_deal(self._ledger)
        sums = self._ledger.sums[: self._cells.used[0]]
        largest = int(self._ledger.state[kernels.BOUND]) * int(sums[:, :SQUARES].max(initial=0))
        if largest >= _LARGEST_SUM:
            raise InputError("these matches are too long to break down: give fewer rounds, or a lower target")
        if largest >= _LARGE_SUM:
            self.sums()

    def sums(self) -> SplitSums:
        """All so far, as Python's integers, which never overflow."""
        used = self._cells.used[0]
        totals = self._ledger.sums[:used]
        if not self._in_matches:  # each hand is a game
            for start in (0, SQUARES, PRODUCTS):
                totals[:, start + GAME_WINS] = totals[:, start + HAND_WINS]
        bots, *answers = self._cells.keys[:used].T
        columns = [bots.astype(int).tolist()]
        for key, numbers in zip(self._keys, answers, strict=True):
            columns.append(list(map(int, numbers)) if key.bins else key.values_of(numbers))
        for label, sums in zip(zip(*columns, strict=True), totals.tolist(), strict=True):
            self._exact.add(json.dumps(label), sums)
        totals[:] = self._ledger.state[kernels.BOUND] = 0
        return self._exact


def _bins_of(keys: Sequence[KeyEntrant]) -> tuple[Floats, Floats]:
    """The `steps` and `edges` of `Asked`."""
    steps = np.zeros((len(keys), 2))
    edges = np.full((len(keys), max(len(key.bins.edges) if key.bins else 0 for key in keys) + 1), np.inf)
    for place, key in enumerate(keys):
        if key.bins and key.bins.edges:
            steps[place] = BY_EDGES
            edges[place, : len(key.bins.edges)] = key.bins.edges
        elif key.bins:
            steps[place] = key.bins.step.as_integer_ratio()
    return steps, edges
