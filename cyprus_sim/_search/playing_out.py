"""A batch of tables at which determinizations are played to their ends, for many positions at a time."""

import functools
import itertools
from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from cyprus_sim._bots.contract import Bot
from cyprus_sim._bots.driver import Driver, extras_for, warn_of_slow_bots
from cyprus_sim._bots.event_arrays import Ints
from cyprus_sim._engine import lockstep
from cyprus_sim._engine.public_copies import copy_public
from cyprus_sim._engine.table import Tables, all_of, new_tables
from cyprus_sim._game.rules import Rules
from cyprus_sim._search.determinizations import CHAIN, read_parts, uniform_parts
from cyprus_sim._search.reading import Reader
from cyprus_sim._search.rollouts_kernels import ROLLOUT, deal_samples, read_outcomes
from cyprus_sim._search.sampler import Part

_TABLES = 2 * lockstep.IN_STEP


class RolloutTables:
    """Under one set of rules, `own` plays for the viewer's side, and one of `models` for the rest."""

    def __init__(self, rules: Rules, own: Bot, models: Sequence[Bot], slip: float) -> None:
        bots = [own]
        numbers = list(dict.fromkeys(_number_among(bots, model, rules) for model in models))
        self.entrants = [bot._entrant(rules) for bot in bots]
        self._model_entrants = np.array(numbers)
        warn_of_slow_bots(self.entrants)
        self._rules, self._bots, self._slip = rules, bots, slip
        self._tables = new_tables(rules, _TABLES, extras_for(self.entrants))
        self._driver = Driver(self.entrants, self._tables)
        self._numbers = all_of(self._tables)
        self._notes = np.zeros(_TABLES, ROLLOUT)
        self._games = 0

    def play(
        self, positions: Tables, rows: Ints, moves: Ints, samples: int, reading: int, seeds: Sequence[int]
    ) -> NDArray[np.float64]:
        """The fields of `Outcomes`, as (3, moves, samples). A row's moves have common random numbers.

        The code `moves[i]` is legal at the position `rows[i]`, whose seed is `seeds[rows[i]]`.
        """
        outcomes = np.zeros((3, samples * len(moves)))
        in_use = 0
        edges = np.flatnonzero(np.diff(rows, prepend=-1, append=-1)).tolist()
        spans = {int(rows[start]): slice(start, stop) for start, stop in itertools.pairwise(edges)}
        for part in self.samples(positions, {row: seeds[row] for row in spans}, samples, reading):
            row = part.sampler.number
            own_moves = moves[spans[row]]
            step = CHAIN // len(own_moves)  # each step has a fresh key, so it is part of what a seed gives
            for start in range(0, len(part.decks), step):
                decks = part.decks[start : start + step]
                opponents = self._model_entrants[part.models[start : start + step]]
                if in_use + len(decks) * len(own_moves) > _TABLES:
                    self._play_out(positions, in_use, outcomes)
                    in_use = 0
                sampled = positions, row, part.sampler.work, decks, own_moves, opponents
                first_outcome = (part.done + start) * len(moves) + spans[row].start
                deal_samples(*sampled, self._tables, self._notes, in_use, first_outcome, len(moves))
                in_use += len(decks) * len(own_moves)
        self._play_out(positions, in_use, outcomes)
        return outcomes.reshape(3, samples, len(moves)).transpose(0, 2, 1)

    def samples(self, positions: Tables, seeds: dict[int, int], count: int, reading: int) -> Iterator[Part]:
        """The deals in which it plays out each position that has a seed."""
        if reading > 1:
            return read_parts(positions, seeds, count, self._reader, reading)
        return uniform_parts(positions, seeds, count, len(self._model_entrants))

    @functools.cached_property
    def _reader(self) -> Reader:
        """An entrant with a memory can serve only one batch of tables, so the reader gets another."""
        models = []
        for number in self._model_entrants:
            entrant = self.entrants[number]
            models.append(self._bots[number]._entrant(self._rules) if entrant.has_memory else entrant)
        return Reader(self._rules, models, self._slip)

    def _play_out(self, positions: Tables, count: int, outcomes: NDArray[np.float64]) -> None:
        """Plays the first `count` tables, which have their hidden tiles, to the end."""
        tables, numbers, notes = self._tables, self._numbers[:count], self._notes[:count]
        copy_public(positions, notes["position"].copy(), tables)
        tables["random_key"][:count] = notes["random_key"]
        tables["random_place"][:count] = 0
        tables["game"][:count] = np.arange(self._games, self._games + count)
        self._games += count
        self._driver.play(numbers, have_moved=True)
        lockstep.score_hands(tables, numbers, False)
        read_outcomes(tables, notes, outcomes)


def _number_among(bots: list[Bot], bot: Bot, rules: Rules) -> int:
    """Adds it to the list, unless one there is sure to play alike."""
    for number, other in enumerate(bots):
        if other is bot or other._for_rules(rules)._has_data_of(bot._for_rules(rules)):
            return number
    bots.append(bot)
    return len(bots) - 1
