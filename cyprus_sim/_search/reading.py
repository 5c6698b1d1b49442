"""Reading the opponents' choices: how likely each determinization makes the plays that they really made.

The hand is played again from each deal. Wherever another seat had a choice, a model of it weighs the moves.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from cyprus_sim._bots.contract import Entrant
from cyprus_sim._bots.driver import Driver
from cyprus_sim._bots.event_arrays import Ints
from cyprus_sim._bots.move_lists import list_choices
from cyprus_sim._engine import lockstep
from cyprus_sim._engine.masks import TILES
from cyprus_sim._engine.table import Numbers, Tables, all_of, new_tables
from cyprus_sim._game.rules import Rules
from cyprus_sim._search.gaps import gaps
from cyprus_sim._search.reading_kernels import (
    deal_again,
    draw_priorities,
    find_first_alike,
    list_plays,
    weigh_plays,
)

_TABLES = lockstep.IN_STEP


class Reader:
    """The model's odds of a move fall with its gap: at a gap of `slip` they are 0.41 of the best move's."""

    def __init__(self, rules: Rules, model: Entrant, slip: float) -> None:
        self._model = model
        self._slip = slip
        self._tables = new_tables(rules, _TABLES, model.extras)
        self._driver = Driver([None], self._tables)
        self._games = 0
        model.begin(self._tables)

    def likelihoods(self, positions: Tables, rows: Ints, decks: NDArray[np.int8]) -> NDArray[np.float64]:
        """The deal `decks[i]` fits the position `rows[i]`."""
        plays = np.zeros((len(positions), len(TILES)), np.int16)
        list_plays(positions, np.unique(rows), plays)
        likelihoods = np.ones(len(decks))
        for start in range(0, len(decks), _TABLES):
            part = slice(start, start + _TABLES)
            numbers = self._deal(positions, rows[part], decks[part])
            likelihoods[part] = self._follow(numbers, positions, rows[part], plays)
        return likelihoods

    def _deal(self, positions: Tables, rows: Ints, decks: NDArray[np.int8]) -> Numbers:
        tables = self._tables
        numbers = all_of(tables)[: len(rows)]
        deal_again(positions, rows, decks, tables)
        tables["game"][numbers] = np.arange(self._games, self._games + len(rows))
        self._games += len(rows)
        lockstep.deal_hands(tables, numbers, False)
        return numbers

    def _follow(self, numbers: Numbers, positions: Tables, rows: Ints, plays: Any) -> NDArray[np.float64]:
        """Makes the real plays at each table, until it has reached its position."""
        tables = self._tables
        viewers, lengths = positions["turn"][rows], positions["tiles_played"][rows]
        likelihoods = np.ones(len(rows))
        waiting = self._driver.play(numbers)
        while len(waiting := waiting[tables["tiles_played"][waiting] < lengths[waiting]]):
            played = np.zeros(len(rows), np.int16)
            played[waiting] = plays[rows[waiting], tables["tiles_played"][waiting]]
            others = waiting[tables["turn"][waiting] != viewers[waiting]]
            likelihoods[others] *= self._chances(others, rows[others], played)
            tables["move"][waiting] = played[waiting]
            waiting = self._driver.play(waiting, have_moved=True)
        return likelihoods

    def _chances(self, numbers: Numbers, rows: Ints, played: NDArray[np.int16]) -> NDArray[np.float64]:
        """That of the move `played` at each table. Of those that look alike to the seat, one is asked."""
        tables = self._tables
        held = tables["held"][numbers, tables["turn"][numbers]]
        tables["random_key"][numbers] = held  # so that the chance in a model is the same at all of those
        firsts = np.empty_like(numbers)
        find_first_alike(numbers, rows, held, np.full(2 * _TABLES, -1), firsts)
        moves, starts = list_choices(tables, numbers[firsts == numbers])
        behind = gaps(self._model, tables, moves, starts) / self._slip
        chances = np.ones(len(played))
        weigh_plays(moves.numbers, moves.codes, behind, played, chances)
        return chances[firsts]


def likeliest(likelihoods: NDArray[np.float64], count: int, key: int) -> NDArray[np.int64]:
    """The places of `count` of them, none twice, in order.

    This is priority sampling (Duffield, Lund and Thorup, 2007): the chance of each is in proportion to its
    likelihood, as far as that stays under 1.
    """
    priorities = np.empty(len(likelihoods))
    draw_priorities(likelihoods, key, priorities)
    return np.sort(np.argsort(-priorities, kind="stable")[:count])
