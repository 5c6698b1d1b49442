"""A job: a range of deals, played in this process and added up."""

import functools
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cyprus_sim._bots.contract import Entrant
from cyprus_sim._bots.driver import Driver, extras_for
from cyprus_sim._engine import lockstep
from cyprus_sim._engine.table import SEATS, Numbers, new_tables
from cyprus_sim._stats import columns_kernels as col
from cyprus_sim._stats.design import Design
from cyprus_sim._stats.sums import Sums
from cyprus_sim._tournament.games_kernels import complete_rows, count_hands, seat_games
from cyprus_sim._tournament.seatings import Seatings, seatings

# Tables in a batch. Compiled bots do best when it fits the processor's cache, NumPy when calls are few.
_COMPILED_WIDTH, _PYTHON_WIDTH = lockstep.IN_STEP, 4096
# The counts kept for single deals, before they are added up. Matches need more, or the last few play alone.
_ROW_CELLS = {False: 2**16, True: 2**19}
# The fields of a table that are kept with a hand.
_KEPT = ("game", "hand", "opener", "out", "tiles_played", "match_over")
_KEPT_BY_SEAT = (
    "entrant",
    "label",
    "wins",
    "points",
    "fives_scored",
    "score",
    "pips_left",
    "draws",
    "passes",
)


@dataclass(frozen=True)
class Plan:
    """All that a worker needs."""

    design: Design
    entrants: tuple[Entrant, ...]
    keeps_hands: bool = False

    @functools.cached_property
    def seatings(self) -> Seatings:
        return seatings(self.design)

    @property
    def games_per_deal(self) -> int:
        return len(self.seatings.labels)

    @property
    def is_compiled(self) -> bool:
        return all(entrant.is_compiled for entrant in self.entrants)

    @property
    def runs_outside_python(self) -> bool:
        return any(entrant.runs_outside_python for entrant in self.entrants)


@dataclass
class SumsWithHands(Sums):
    scored: dict[str, NDArray[Any]]  # fields of the tables as each hand ended: (hands,) or (hands, players)


def play_deals(plan: Plan, deals: range) -> Sums:
    """With no deals, it still loads or compiles all the code that a job runs."""
    room, sums = _Room(plan, len(deals)), Sums.empty(plan.design.layout)
    step = room.capacity
    for start in range(deals.start, max(deals.stop, deals.start + 1), step):
        part = range(start, min(start + step, deals.stop))
        room.play(part)
        sums.add_rows(room.rows, len(part))
    sums.add_histograms(room.histograms)
    if plan.keeps_hands:
        scored = {name: np.concatenate(pieces) for name, pieces in room.scored.items()}
        return SumsWithHands(**vars(sums), scored=scored)
    return sums


class _Room:
    """A batch of tables, at which a new game starts wherever one ends."""

    def __init__(self, plan: Plan, deals: int) -> None:
        design, layout = plan.design, plan.design.layout
        widest = _COMPILED_WIDTH if plan.is_compiled else _PYTHON_WIDTH
        width = max(min(widest, deals * plan.games_per_deal), 1)
        self._plan = plan
        self._tables = new_tables(design.rules, width, extras_for(plan.entrants))
        self._tables["seed"] = design.seed
        self._driver = Driver(plan.entrants, self._tables)
        self._numbers, self._free = np.arange(width, dtype=np.uint32), np.zeros(width + 1, np.uint32)
        self._orders = np.zeros((2, max(SEATS, len(plan.seatings.entrants))), np.int64)
        in_a_batch = max(widest // plan.games_per_deal, 1)  # deals
        batches = max(_ROW_CELLS[design.in_matches] // (layout.columns * in_a_batch), 1)
        self.capacity = max(min(in_a_batch * batches, deals), 1)  # deals
        self.rows = col.new_rows(layout.columns, self.capacity)
        self.histograms = np.zeros((col.FIRST_BOT_HISTOGRAM + layout.bots, col.BINS), np.int64)
        self.scored: dict[str, list[NDArray[Any]]] = {name: [] for name in _KEPT + _KEPT_BY_SEAT}

    def play(self, deals: range) -> None:
        """Leaves the deals' counts in `rows`."""
        tables, in_matches, per_deal = self._tables, self._plan.design.in_matches, self._plan.games_per_deal
        game, going_on = deals.start * per_deal, 0
        cells = self.rows.reshape(len(self.rows), -1)
        cells.view(np.uint8).fill(0)  # NumPy clears bytes faster than words
        while True:
            new = self._numbers[going_on : going_on + deals.stop * per_deal - game]
            seat_games(tables, new, game, *self._plan.seatings, self._orders)
            game += len(new)
            live = self._numbers[: going_on + len(new)]
            lockstep.deal_hands(tables, live, True)
            self._driver.play(live)
            lockstep.score_hands(tables, live, in_matches)
            if self._plan.keeps_hands:
                self._keep(live)
            going_on = count_hands(tables, live, in_matches, deals.start, cells, self.histograms, self._free)
            if not going_on and game == deals.stop * per_deal:
                break
        layout = self._plan.design.layout
        complete_rows(self.rows, layout.bots, layout.players, in_matches)

    def _keep(self, numbers: Numbers) -> None:
        for name in _KEPT:
            self.scored[name].append(self._tables[name][numbers])
        for name in _KEPT_BY_SEAT:
            self.scored[name].append(self._tables[name][numbers, : self._plan.design.rules.players])
