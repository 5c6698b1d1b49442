"""A batch of tables at which sampled positions are played to their ends, many positions at a time."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cyprus_sim._bots.contract import Bot
from cyprus_sim._bots.driver import Driver, extras_for, warn_of_slow_bots
from cyprus_sim._bots.weights_bot import WeightsBot
from cyprus_sim._engine import lockstep
from cyprus_sim._engine.copying import copy_public
from cyprus_sim._engine.table import WHOLE_WIN, all_of, new_tables
from cyprus_sim._game.rules import Rules
from cyprus_sim._search.rollouts_kernels import fill_tables
from cyprus_sim._search.sampler import Sampler

MOST_AT_ONCE = 512  # rollouts that one call of `add` may ask for

_TABLES = 2 * lockstep.SHIFT
_ONLY_POSITION = np.zeros(MOST_AT_ONCE, np.uint32)


class _Order(NamedTuple):
    tables: slice
    seat: int
    outcomes: NDArray[np.float64]  # to be filled: the fields of `Outcomes`, as (3, moves, samples)


class RolloutTables:
    """The bots are made ready for one set of rules: the first for the viewer's side, the second for the rest."""

    def __init__(self, rules: Rules, bots: Sequence[Bot]) -> None:
        are_alike = bots[0] is bots[1] or _same_weights(*(each._for_rules(rules) for each in bots))
        self.entrants = [each._entrant(rules) for each in (bots[:1] if are_alike else bots)]
        warn_of_slow_bots(self.entrants)
        self._tables = new_tables(rules, _TABLES, extras_for(self.entrants))
        self._driver, self._numbers = Driver(self.entrants, self._tables), all_of(self._tables)
        self._orders: list[_Order] = []
        self._games = 0

    def add(
        self, sampler: Sampler, decks: NDArray[np.int8], moves: NDArray[np.int64], outcomes: NDArray[np.float64]
    ) -> None:
        """Orders each move to be played out with each deck. `outcomes` is filled by `play` at the latest."""
        count = len(decks) * len(moves)
        if self._in_use + count > _TABLES:
            self.play()
        first, opponents = self._in_use, len(self.entrants) - 1
        copy_public(sampler.table, _ONLY_POSITION[:count], self._tables, first)
        fill_tables(self._tables, first, sampler.seat, opponents, sampler.seat_places, decks, moves, sampler.next_key())
        self._orders.append(_Order(slice(first, first + count), sampler.seat, outcomes))

    def play(self) -> None:
        """Carries out all orders."""
        tables, numbers, orders = self._tables, self._numbers[: self._in_use], self._orders
        self.cancel()
        tables["game"][: len(numbers)] = np.arange(self._games, self._games + len(numbers))
        self._games += len(numbers)
        self._driver.play(numbers, have_moved=True)
        lockstep.score_hands(tables, numbers, False)
        for played, seat, outcomes in orders:
            ends = tables["wins"][played, seat] / WHOLE_WIN, tables["points"][played, seat], tables["size"][played, seat]
            for figure, values in zip(outcomes, ends, strict=True):
                figure.T[:] = values.reshape(figure.T.shape)

    def cancel(self) -> None:
        self._orders = []

    @property
    def _in_use(self) -> int:
        return self._orders[-1].tables.stop if self._orders else 0


def _same_weights(one: Bot, other: Bot) -> bool:
    return (
        isinstance(one, WeightsBot) and isinstance(other, WeightsBot) and one.parameters == other.parameters
    )
