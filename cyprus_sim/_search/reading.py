"""Reading the opponents' choices: how likely each determinization makes the plays that they really made.

The hand is played again. Wherever another seat was to play, a model of it weighs the moves of each set of
tiles that it may have held. What is public is the same in every deal, so one table serves a whole position.
"""

from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from cyprus_sim._bots.contract import Entrant
from cyprus_sim._bots.driver import Driver
from cyprus_sim._bots.event_arrays import Ints
from cyprus_sim._bots.move_lists import list_choices
from cyprus_sim._engine import lockstep
from cyprus_sim._engine.masks import TILES
from cyprus_sim._engine.public_copies import copy_public
from cyprus_sim._engine.table import SEATS, Numbers, all_of, new_tables
from cyprus_sim._game.rules import Rules
from cyprus_sim._search.gaps import gaps
from cyprus_sim._search.reading_kernels import (
    Holdings,
    deal_again,
    draw_priorities,
    list_holdings,
    weigh_plays,
)
from cyprus_sim._search.sampler import Sampler

MOST_POSITIONS = lockstep.IN_STEP // 2  # that are read together

Floats = NDArray[np.float64]


class Reader:
    """The model's odds of a move fall with its gap: at a gap of `slip` they are 0.41 of the best move's."""

    def __init__(self, rules: Rules, model: Entrant, slip: float) -> None:
        self._model = model
        self._slip = slip
        self._replays = new_tables(rules, MOST_POSITIONS, model.extras)
        self._driver = Driver([None], self._replays)
        self._guesses = new_tables(rules, lockstep.IN_STEP, model.extras)  # a replay, with other tiles held
        self._games = 0
        model.begin(self._guesses)

    def likelihoods(self, samplers: Sequence[Sampler], decks: Sequence[NDArray[np.int8]]) -> list[Floats]:
        """For each sampler, those of its decks. All sample positions of one batch."""
        edges = np.cumsum([0, *map(len, decks)])
        all_decks = np.concatenate(decks)
        seat_places = np.array([sampler.seat_places[:SEATS] for sampler in samplers])
        likelihoods = np.ones(len(all_decks))
        listed = Holdings.for_decks(len(all_decks), max(map(len, decks)))
        for numbers in self._turns_of_others(samplers, all_decks[edges[:-1]]):
            count = list_holdings(self._replays, numbers, seat_places, all_decks, edges, listed)
            chances = np.ones(count + 1)  # the last is for decks that leave no choice
            for start in range(0, count, len(self._guesses)):
                part = slice(start, min(start + len(self._guesses), count))
                chances[part] = self._chances(listed.tables[part], listed.held[part])
            likelihoods *= chances[listed.places]
        return np.split(likelihoods, edges[1:-1])

    def _turns_of_others(self, samplers: Sequence[Sampler], decks: NDArray[np.int8]) -> Iterator[Numbers]:
        """Plays each position's hand again. Yields the tables at which another seat's `move` is set."""
        tables, positions = self._replays, samplers[0].tables
        rows = np.array([sampler.number for sampler in samplers])
        viewers, lengths = positions["turn"][rows], positions["tiles_played"][rows]
        numbers, plays = all_of(tables)[: len(rows)], np.zeros((len(rows), len(TILES)), np.int16)
        deal_again(positions, rows, decks, tables, plays)
        lockstep.deal_hands(tables, numbers, False)
        waiting = self._driver.play(numbers)
        while len(waiting := waiting[tables["tiles_played"][waiting] < lengths[waiting]]):
            tables["move"][waiting] = plays[waiting, tables["tiles_played"][waiting]]
            yield waiting[tables["turn"][waiting] != viewers[waiting]]
            waiting = self._driver.play(waiting, have_moved=True)

    def _chances(self, replays: Numbers, holdings: Ints) -> Floats:
        """That of the `move` at each of those tables, if the seat to play held those tiles."""
        guesses = self._guesses
        numbers = all_of(guesses)[: len(replays)]
        copy_public(self._replays, replays, guesses)
        guesses["held"][numbers, guesses["turn"][: len(numbers)]] = holdings
        guesses["random_key"][: len(numbers)] = holdings  # so that a model's chance is the same in any batch
        guesses["game"][: len(numbers)] = np.arange(self._games, self._games + len(numbers))
        self._games += len(numbers)
        moves, starts = list_choices(guesses, numbers)
        behind = gaps(self._model, guesses, moves, starts) / self._slip
        chances = np.ones(len(numbers))
        weigh_plays(moves.numbers, moves.codes, behind, self._replays["move"][replays], chances)
        return chances


def likeliest(likelihoods: Floats, count: int, key: int) -> Ints:
    """The places of `count` of them, none twice, in order.

    This is priority sampling (Duffield, Lund and Thorup, 2007): the chance of each is in proportion to its
    likelihood, as far as that stays under 1.
    """
    priorities = np.empty(len(likelihoods))
    draw_priorities(likelihoods, key, priorities)
    return np.flatnonzero(priorities >= np.partition(priorities, -count)[-count])[:count]
