"""Games in which the network tries other moves than its own, and sees what each would have changed.

It plays its best move. Now and then a copy of the table, hidden tiles and all, plays a near rival of that
move. Both hands are played to their ends, so most of the luck of the deal cancels (common random numbers).
"""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from cyprus_sim._bots.driver import Driver, extras_for
from cyprus_sim._bots.entrant import Entrant
from cyprus_sim._bots.function_entrant import FunctionEntrant
from cyprus_sim._bots.move_lists import MoveList, best_of_each, list_choices
from cyprus_sim._engine import lockstep
from cyprus_sim._engine.public_copies import copy_public
from cyprus_sim._engine.table import WHOLE_WIN, Numbers, Tables, all_of, new_tables
from cyprus_sim._game.rules import Rules, sides
from cyprus_sim._stats.objective import WINS, Objective
from cyprus_sim._training.match_equity import match_equity

_LEARNER, _FIELD = 0, 1  # as entrants
_TEMPERATURE = 0.11  # over the number of sides, as the gaps between moves are smaller at a larger table
_HIDDEN_FIELDS = ("held", "deck", "entrant", "game")


class Lesson(NamedTuple):
    """One kind of game to practise."""

    rules: Rules
    in_matches: bool
    objective: Objective
    games: int  # in a batch
    field: int | None = None  # its number; with none, the network has every seat


class Trials(NamedTuple):
    """A row for each rival move that was tried."""

    best: NDArray[np.uint8]  # (trials, inputs): those of the move that was played
    rival: NDArray[np.uint8]
    gains: NDArray[np.float32]  # what the rival brought, less what the best move did
    hands: int  # that were dealt

    @staticmethod
    def joined(parts: Sequence["Trials"]) -> "Trials":
        best, rival, gains, hands = zip(*parts, strict=True)
        return Trials(np.concatenate(best), np.concatenate(rival), np.concatenate(gains), sum(hands))


class _Ending(NamedTuple):
    """How some hands ended. Each row is about one side, which comes first in `scores`."""

    wins: NDArray[Any]
    points: NDArray[Any]
    scores: NDArray[Any]  # (rows, sides)
    hands: NDArray[Any]


def typical_points(rules: Rules) -> float:
    """Points are learnt in this unit, which makes them about as large as wins."""
    return 2.0 * rules.top_pip * rules.players


class Practice:
    """A batch of games. A move drawn by the softmax of the scores is a rival, unless it is the best."""

    def __init__(
        self,
        lesson: Lesson,
        learner: FunctionEntrant,
        field: Entrant | None,
        inputs_of: Callable[[Tables, MoveList], NDArray[Any]],
        seed: int,
        first_deal: int,
    ) -> None:
        deals = range(first_deal, first_deal + lesson.games)
        self._lesson = lesson
        self._learner = learner
        self._inputs_of = inputs_of
        self._random = np.random.default_rng([seed, deals.start])
        self._sides = sides(lesson.rules)
        others = [field] if field else []
        extras = extras_for([learner, *others])
        self._tables = new_tables(lesson.rules, len(deals), extras)
        self._copies = new_tables(lesson.rules, 2 * len(deals), extras)
        self._driver = Driver([None, *others], self._tables)
        self._copies_driver = Driver([learner, *others], self._copies)
        self._seat(seed, deals)

        self._copied_seats: list[NDArray[Any]] = []  # of the copies that are yet to be played
        self._copies_in_use = 0
        self._tried: list[tuple[Numbers, NDArray[Any]]] = []  # tables and seats, in this hand
        self._inputs: tuple[list[Any], list[Any]] = [], []  # of the best moves, and of the rivals
        self._endings: tuple[list[_Ending], list[_Ending]] = [], []  # likewise
        self._points: list[NDArray[Any]] = []  # of every hand dealt, by side from the learner's

    def _seat(self, seed: int, deals: range) -> None:
        tables, players = self._tables, self._lesson.rules.players
        tables["seed"] = seed
        tables["deal"] = tables["game"] = deals
        self._learners_side = tables["deal"] % self._sides
        if self._lesson.field is not None:
            is_learner = np.arange(players) % self._sides == self._learners_side[:, None]
            tables["entrant"][:, :players] = np.where(is_learner, _LEARNER, _FIELD)

    def play(self) -> Trials:
        live = all_of(self._tables)
        while len(live):
            self._play_hand(live)
            live = live[self._tables["match_over"][live] == 0]
            self._tables["hand"][live] += 1
        best, rival = (np.concatenate(inputs) for inputs in self._inputs)
        keys = self._random.integers(2**62, size=len(best))
        with_best, with_rival = (self._worth(endings, keys) for endings in self._endings)
        return Trials(best, rival, (with_rival - with_best).astype(np.float32), sum(map(len, self._points)))

    def _play_hand(self, live: Numbers) -> None:
        tables = self._tables
        lockstep.deal_hands(tables, live, True)
        waiting = self._driver.play(live)
        while True:
            self._choose(waiting)
            waiting = self._driver.play(waiting, have_moved=True)
            if not len(waiting):
                break
        self._play_copies()
        lockstep.score_hands(tables, live, self._lesson.in_matches)
        numbers, seats = map(np.concatenate, zip(*self._tried, strict=True))
        self._tried.clear()
        self._endings[0].append(self._ending(tables, numbers, seats))
        self._points.append(self._by_side(tables["points"], live, self._learners_side[live]))

    def _choose(self, waiting: Numbers) -> None:
        tables = self._tables
        moves, starts = list_choices(tables, waiting)
        scores = self._learner.score_moves(tables, moves)
        best = best_of_each(scores, starts)
        noise = self._random.gumbel(0, _TEMPERATURE / self._sides, len(scores))
        drawn = best_of_each(scores + noise, starts)
        tables["move"][moves.numbers[best]] = moves.codes[best]
        is_rival = drawn != best
        self._try(moves.at(best[is_rival]), moves.at(drawn[is_rival]))

    def _try(self, best: MoveList, rivals: MoveList) -> None:
        tables, numbers = self._tables, rivals.numbers
        if self._copies_in_use + len(numbers) > len(self._copies):
            self._play_copies()
        places = slice(self._copies_in_use, self._copies_in_use + len(numbers))
        copy_public(tables, numbers, self._copies, places.start)
        for name in _HIDDEN_FIELDS:
            self._copies[name][places] = tables[name][numbers]
        self._copies["move"][places] = rivals.codes
        self._copies_in_use = places.stop
        seats = tables["turn"][numbers]
        self._copied_seats.append(seats)
        self._tried.append((numbers, seats))
        for inputs, moves in zip(self._inputs, (best, rivals), strict=True):
            inputs.append(self._inputs_of(tables, moves))

    def _play_copies(self) -> None:
        numbers = all_of(self._copies)[: self._copies_in_use]
        self._copies_driver.play(numbers, have_moved=True)
        lockstep.score_hands(self._copies, numbers, self._lesson.in_matches)
        self._endings[1].append(self._ending(self._copies, numbers, np.concatenate(self._copied_seats)))
        self._copied_seats.clear()
        self._copies_in_use = 0

    def _ending(self, tables: Tables, numbers: Numbers, seats: NDArray[Any]) -> _Ending:
        wins, points = tables["wins"][numbers, seats], tables["points"][numbers, seats]
        return _Ending(wins, points, self._by_side(tables["score"], numbers, seats), tables["hand"][numbers])

    def _by_side(self, by_seat: NDArray[Any], numbers: Numbers, first: NDArray[Any]) -> NDArray[Any]:
        """(tables, sides), round the table from the side of the seat `first`."""
        return np.asarray(by_seat[numbers[:, None], (first[:, None] + np.arange(self._sides)) % self._sides])

    def _worth(self, endings: list[_Ending], keys: NDArray[np.int64]) -> NDArray[np.float64]:
        ending = _Ending(*map(np.concatenate, zip(*endings, strict=True)))
        rules = self._lesson.rules
        if self._lesson.objective != WINS:
            # A penalty counts against, and is one seat's pips alone.
            share = -1 / rules.players if rules.tally == "penalty" else 1
            return np.asarray(ending.points / (share * typical_points(rules)))
        if self._lesson.in_matches:
            return match_equity(rules, ending.scores, ending.hands, keys, np.concatenate(self._points))
        return np.asarray(ending.wins / WHOLE_WIN)
