"""A job: a range of deals, played in this process and added up."""

import dataclasses
import functools
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Self, TypeAlias

import numpy as np
from numpy.typing import NDArray

from cyprus_sim._bots.driver import Driver, extras_for
from cyprus_sim._bots.entrant import Entrant
from cyprus_sim._engine import lockstep
from cyprus_sim._engine.table import HISTORY, SEATS, Numbers, new_tables
from cyprus_sim._stats import columns_kernels as col
from cyprus_sim._stats.design import Design
from cyprus_sim._stats.sums import Sums
from cyprus_sim._tournament.dealt_kernels import dealt_tiles, leads
from cyprus_sim._tournament.games_kernels import complete_rows, count_hands, seat_games
from cyprus_sim._tournament.seatings import Seatings, seatings

# Tables in a batch. Compiled bots do best when it fits the processor's cache, NumPy when calls are few.
_COMPILED_WIDTH = lockstep.IN_STEP
_PYTHON_WIDTH = 4096
# The counts kept for single deals, before they are added up. Matches need more, or the last few play alone.
_CELLS_FOR_HANDS = 2**16
_CELLS_FOR_MATCHES = 2**19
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
    keeps_tiles: bool = False  # with those hands: the tiles dealt, the tiles left and the lead

    @functools.cached_property
    def seatings(self) -> Seatings:
        return seatings(self.design)

    @property
    def games_per_deal(self) -> int:
        return len(self.seatings.labels)

    @property
    def all_code(self) -> tuple[Entrant, ...]:
        """The entrants, and whatever else a kind of plan asks about positions."""
        return self.entrants

    @property
    def extras(self) -> int:
        """What the engine must keep at its tables."""
        return extras_for(self.all_code) | (HISTORY if self.keeps_tiles else 0)

    @property
    def is_compiled(self) -> bool:
        return all(entrant.is_compiled for entrant in self.all_code)

    @property
    def runs_outside_python(self) -> bool:
        return any(entrant.runs_outside_python for entrant in self.all_code)

    @property
    def most_tables(self) -> int:
        """In one batch."""
        return _COMPILED_WIDTH if self.is_compiled else _PYTHON_WIDTH

    def keeping_hands(self, with_tiles: bool) -> Self:
        return dataclasses.replace(self, keeps_hands=True, keeps_tiles=with_tiles)

    def new_batch(self, deals: int) -> "TableBatch":
        return TableBatch(self, deals)


JobFunction: TypeAlias = Callable[[Plan, range], Any]  # such as `play_deals`


@dataclass
class SumsWithHands(Sums):
    scored: dict[str, NDArray[Any]]  # fields of the tables as each hand ended: (hands,) or (hands, players)


def play_deals(plan: Plan, deals: range) -> Sums:
    """With no deals, it still loads or compiles all the code that a job runs."""
    batch = plan.new_batch(len(deals))
    sums = Sums.empty(plan.design.layout)
    for start in range(0, max(len(deals), 1), batch.most_deals):
        part = deals[start : start + batch.most_deals]
        batch.play(part)
        sums.add_rows(batch.rows, len(part))
    batch.finish(sums)
    if plan.keeps_hands:
        scored = {name: np.concatenate(pieces) for name, pieces in batch.scored.items()}
        return SumsWithHands(**vars(sums), scored=scored)
    return sums


class TableBatch:
    """A batch of tables, at which a new game starts wherever one ends.

    A subclass sees more of the hands, by `_new_driver`, `_play_hands` and `_see_scores`.
    """

    def __init__(self, plan: Plan, deals: int) -> None:
        design, layout = plan.design, plan.design.layout
        widest = plan.most_tables
        width = max(min(widest, deals * plan.games_per_deal), 1)
        self._plan = plan
        self._tables = new_tables(design.rules, width, plan.extras)
        self._tables["seed"] = design.seed
        self._driver = self._new_driver()
        self._numbers = np.arange(width, dtype=np.uint32)
        self._free = np.zeros(width + 1, np.uint32)
        self._orders = np.zeros((2, max(SEATS, len(plan.seatings.entrants))), np.int64)
        deals_at_once = max(widest // plan.games_per_deal, 1)
        cells = _CELLS_FOR_MATCHES if design.in_matches else _CELLS_FOR_HANDS
        refills = max(cells // (layout.columns * deals_at_once), 1)
        self.most_deals = max(min(deals_at_once * refills, deals), 1)  # for one call of `play`
        self.rows = col.new_rows(layout.columns, self.most_deals)
        self.histograms = np.zeros((col.FIRST_BOT_HISTOGRAM + layout.bots, col.BINS), np.int64)
        self.scored: dict[str, list[NDArray[Any]]] = defaultdict(list)

    def play(self, deals: range) -> None:
        """Leaves the deals' counts in `rows`."""
        tables = self._tables
        in_matches = self._plan.design.in_matches
        games = range(deals.start * self._plan.games_per_deal, deals.stop * self._plan.games_per_deal)
        going_on = 0  # tables in the middle of a match
        cells = self.rows.reshape(len(self.rows), -1)
        cells.view(np.uint8).fill(0)  # NumPy clears bytes faster than words
        while True:
            new = self._numbers[going_on : going_on + len(games)]
            seat_games(tables, new, games.start, *self._plan.seatings, self._orders)
            games = games[len(new) :]
            live = self._numbers[: going_on + len(new)]
            lockstep.deal_hands(tables, live, True)
            self._play_hands(live)
            lockstep.score_hands(tables, live, in_matches)
            self._see_scores(live)
            going_on = count_hands(tables, live, in_matches, deals.start, cells, self.histograms, self._free)
            if not going_on and not games:
                break
        layout = self._plan.design.layout
        complete_rows(self.rows, layout.bots, layout.players, in_matches)

    def finish(self, sums: Sums) -> None:
        """Adds what it has counted beside `rows`, over all calls of `play`."""
        sums.add_histograms(self.histograms)

    def _new_driver(self) -> Driver:
        return Driver(self._plan.entrants, self._tables)

    def _play_hands(self, numbers: Numbers) -> None:
        """From the deal to the last tile."""
        self._driver.play(numbers)

    def _see_scores(self, numbers: Numbers) -> None:
        if self._plan.keeps_hands:
            self._keep(numbers)

    def _keep(self, numbers: Numbers) -> None:
        tables, players = self._tables, self._plan.design.rules.players
        for name in _KEPT:
            self.scored[name].append(tables[name][numbers])
        for name in _KEPT_BY_SEAT:
            self.scored[name].append(tables[name][numbers, :players])
        if self._plan.keeps_tiles:
            self.scored["dealt"].append(dealt_tiles(tables, numbers))
            self.scored["held"].append(tables["held"][numbers, :players])
            self.scored["lead"].append(leads(tables, numbers))
