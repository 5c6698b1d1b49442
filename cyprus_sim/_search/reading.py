"""Reading the opponents' choices: how likely each determinization makes the plays that they really made.

The hand is played again. Wherever another seat was to play, a model of it weighs the moves of each set of
tiles that it may have held. What is public is the same in every deal, so one table serves a whole position.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from cyprus_sim._bots.driver import Driver, extras_for
from cyprus_sim._bots.entrant import Entrant
from cyprus_sim._bots.event_arrays import Ints
from cyprus_sim._bots.move_lists import list_choices
from cyprus_sim._engine import lockstep
from cyprus_sim._engine.masks import TILES
from cyprus_sim._engine.public_copies import copy_public
from cyprus_sim._engine.table import Numbers, all_of, new_tables
from cyprus_sim._game.rules import Rules
from cyprus_sim._search.gaps import gaps
from cyprus_sim._search.reading_kernels import (
    Deals,
    Holdings,
    deal_again,
    draw_priorities,
    list_holdings,
    weigh_plays,
)
from cyprus_sim._search.sampler import Part

MOST_POSITIONS = 64  # that are read together
_GUESSES_AT_ONCE = 2**16

Floats = NDArray[np.float64]


class Reader:
    """A model's odds of a move fall with its gap: at a gap of `slip` they are 0.41 of the best move's."""

    def __init__(self, rules: Rules, models: Sequence[Entrant], slip: float) -> None:
        self.models = models
        self._slip = slip
        extras = extras_for(models)
        self._replays = new_tables(rules, MOST_POSITIONS, extras)
        self._driver = Driver([None], self._replays)
        self._turns = new_tables(rules, MOST_POSITIONS * len(TILES), extras)  # copies of the replays
        self._guesses = new_tables(rules, lockstep.IN_STEP, extras)  # copies of the turns, with tiles held
        self._games = 0
        for model in models:
            model.begin(self._guesses)

    def likelihoods(self, parts: Sequence[Part]) -> list[Floats]:
        """Those of each part's decks, each under its own model. The positions are of one batch."""
        sizes = [len(part.decks) for part in parts]
        deals = Deals(
            decks=np.concatenate([part.decks for part in parts]),
            models=np.concatenate([part.models for part in parts]),
            edges=np.cumsum([0, *sizes]),
            seat_places=np.array([part.sampler.seat_places for part in parts]),
        )
        owners = self._copy_turns_of_others(parts)
        at_once = max(_GUESSES_AT_ONCE // max(sizes), 1)
        listed = Holdings.with_room(at_once, max(sizes))
        likelihoods = np.ones(len(deals.decks))
        for number, model in enumerate(self.models):
            for start in range(0, len(owners), at_once):
                turns = all_of(self._turns)[start : min(start + at_once, len(owners))]
                holdings, uses = list_holdings(self._turns, turns, owners, deals, number, listed)
                chances = self._chances(model, listed.turns[:holdings], listed.held[:holdings])
                np.multiply.at(likelihoods, listed.decks[:uses], chances[listed.places[:uses]])
        return np.split(likelihoods, deals.edges[1:-1])

    def _copy_turns_of_others(self, parts: Sequence[Part]) -> Numbers:
        """Plays each part's hand again, and fills `_turns`, each with its `move`. Gives the part of each."""
        tables, positions = self._replays, parts[0].sampler.tables
        rows = np.array([part.sampler.number for part in parts])
        viewers, lengths = positions["turn"][rows], positions["tiles_played"][rows]
        numbers, plays = all_of(tables)[: len(rows)], np.zeros((len(rows), len(TILES)), np.int16)
        deal_again(positions, rows, np.array([part.decks[0] for part in parts]), tables, plays)
        lockstep.deal_hands(tables, numbers, False)
        owners = numbers[:0]
        waiting = self._driver.play(numbers)
        while len(waiting := waiting[tables["tiles_played"][waiting] < lengths[waiting]]):
            tables["move"][waiting] = plays[waiting, tables["tiles_played"][waiting]]
            others = waiting[tables["turn"][waiting] != viewers[waiting]]
            copy_public(tables, others, self._turns, len(owners))
            owners = np.concatenate([owners, others])
            waiting = self._driver.play(waiting, have_moved=True)
        self._turns["move"][: len(owners)] = plays[owners, self._turns["tiles_played"][: len(owners)]]
        return owners

    def _chances(self, model: Entrant, turns: Numbers, held: Ints) -> Floats:
        """That of the `move` of each of those turns, if the seat to play held those tiles."""
        chances = np.empty(len(turns))
        for start in range(0, len(turns), len(self._guesses)):
            batch = slice(start, start + len(self._guesses))
            moves, starts = list_choices(self._guesses, self._guess(turns[batch], held[batch]))
            behind = gaps(model, self._guesses, moves, starts) / self._slip
            weigh_plays(moves.numbers, moves.codes, behind, self._turns["move"][turns[batch]], chances[batch])
        return chances

    def _guess(self, turns: Numbers, held: Ints) -> Numbers:
        guesses, count = self._guesses, len(turns)
        numbers = all_of(guesses)[:count]
        copy_public(self._turns, turns, guesses)
        guesses["held"][numbers, guesses["turn"][:count]] = held
        guesses["random_key"][:count] = held  # so that a model's chance is the same in any batch
        guesses["game"][:count] = np.arange(self._games, self._games + count)
        self._games += count
        return numbers


def likeliest(likelihoods: Floats, count: int, key: int) -> Ints:
    """The places of `count` of them, none twice, in order.

    This is priority sampling (Duffield, Lund and Thorup, 2007): the chance of each is in proportion to its
    likelihood, as far as that stays under 1.
    """
    priorities = np.empty(len(likelihoods))
    draw_priorities(likelihoods, key, priorities)
    return np.flatnonzero(priorities >= np.partition(priorities, -count)[-count])[:count]
