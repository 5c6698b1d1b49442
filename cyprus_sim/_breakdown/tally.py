"""Counting a job's cases into cells. A case is one seat's deal, or one play; a cell is a row of the table."""

import json
from collections.abc import Sequence

import numpy as np

from cyprus_sim._base import limits
from cyprus_sim._base.errors import InputError
from cyprus_sim._breakdown import tally_kernels as kernels
from cyprus_sim._engine.masks import TILES
from cyprus_sim._engine.table import Numbers, Tables
from cyprus_sim._keys.compiling import LOG_SIZE, LOG_WIDTH
from cyprus_sim._keys.key_entrant import KeyEntrant
from cyprus_sim._stats.split_sums import (
    GAME_WINS,
    HAND_WINS,
    PRODUCTS,
    SQUARES,
    SUMS,
    SplitSums,
    too_many_values,
)
from cyprus_sim._store.spans import most_hands_in_a_game
from cyprus_sim._tournament.job import Plan

_MOST_CASES = 2**22  # that wait for the end of their deals
_LARGEST_SUM, _LARGE_SUM = 2**63, 2**54


class Tally:
    """A deal's cases wait until all its games have ended, as the deal is the unit of every error."""

    def __init__(self, plan: Plan, keys: Sequence[KeyEntrant], is_by_move: bool) -> None:
        assert plan.most_tables <= LOG_WIDTH
        design = plan.design
        self._keys = keys
        self._in_matches = design.in_matches
        self._games_per_deal = plan.games_per_deal
        self._cases_per_hand = len(TILES) if is_by_move else design.rules.players  # at most
        cases_per_deal = self._cases_per_hand * most_hands_in_a_game(design) * plan.games_per_deal
        self.most_deals = max(_MOST_CASES // cases_per_deal, 1)  # between `begin` and `end`
        self.logs = np.empty((len(keys), LOG_SIZE))  # little of it is ever touched
        bots = plan.seatings.entrants[: design.layout.bots]
        self._asked = kernels.Asked(self.logs, is_by_move, np.ascontiguousarray(bots), *_bins_of(keys))
        self._cells = kernels.new_cells(len(design.names), len(keys), limits.KEY_VALUES)
        room = np.empty((_MOST_CASES, kernels.CASE_FIELDS), np.int32)  # only the part in use takes memory
        self._waiting = kernels.new_waiting(False, range(0), 0, room)
        self._of_deal = np.zeros((limits.KEY_VALUES, kernels.DEAL_FIELDS), np.int64)
        self._sums = np.zeros((limits.KEY_VALUES, SUMS), np.int64)
        self._bound = 0  # on what one deal has added to a column of `_sums`
        self._exact = SplitSums()

    def begin(self, deals: range) -> None:
        self._waiting = kernels.new_waiting(
            self._in_matches, deals, self._games_per_deal, self._waiting.cases
        )

    def count(self, tables: Tables, numbers: Numbers) -> None:
        """Notes the cases of hands that have just been scored."""
        cases, used = self._waiting.cases, int(self._waiting.used[0])
        if (needed := used + len(numbers) * self._cases_per_hand) > len(cases):
            roomier = np.empty((2 * needed, kernels.CASE_FIELDS), np.int32)
            roomier[:used] = cases[:used]
            self._waiting = self._waiting._replace(cases=roomier)
        if not kernels.note_cases(tables, numbers, self._asked, self._cells, self._waiting):
            raise too_many_values()

    def end(self) -> None:
        self._bound |= kernels.add_deals(self._waiting, self._of_deal, self._sums)
        largest = self._bound * int(self._sums[: self._cells.used[0], :SQUARES].max(initial=0))
        if largest >= _LARGEST_SUM:
            raise InputError("these matches are too long to break down: give fewer rounds, or a lower target")
        if largest >= _LARGE_SUM:
            self.sums()

    def sums(self) -> SplitSums:
        """All so far, as Python's integers, which never overflow."""
        used = self._cells.used[0]
        if not self._in_matches:  # each hand is a game
            for start in (0, SQUARES, PRODUCTS):
                self._sums[:used, start + GAME_WINS] = self._sums[:used, start + HAND_WINS]
        bots, *answers = self._cells.keys[:used].T
        columns = [bots.astype(int).tolist()]
        for key, numbers in zip(self._keys, answers, strict=True):
            columns.append(list(map(int, numbers)) if key.bins else key.values_of(numbers))
        for label, sums in zip(zip(*columns, strict=True), self._sums[:used].tolist(), strict=True):
            self._exact.add(json.dumps(label), sums)
        self._sums[:used] = self._bound = 0
        return self._exact


def _bins_of(keys: Sequence[KeyEntrant]) -> tuple[kernels.Floats, kernels.Floats]:
    """The `steps` and `edges` of `Asked`."""
    steps = np.zeros((len(keys), 2))
    edges = np.full((len(keys), max(len(key.bins.edges) if key.bins else 0 for key in keys) + 1), np.inf)
    for place, key in enumerate(keys):
        if key.bins and key.bins.edges:
            steps[place] = kernels.BY_EDGES
            edges[place, : len(key.bins.edges)] = key.bins.edges
        elif key.bins:
            steps[place] = key.bins.step.as_integer_ratio()
    return steps, edges
