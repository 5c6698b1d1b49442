"""Tables that always await the learner: the bots play on, and a finished episode makes way for the next."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from cyprus_sim._bots.actions import actions_for
from cyprus_sim._bots.driver import Driver
from cyprus_sim._bots.entrant import Entrant
from cyprus_sim._bots.observation import Observations, Observer, encoding_for
from cyprus_sim._bots.seen_tables import legal_actions, seen_at
from cyprus_sim._bots.views import Views
from cyprus_sim._engine import lockstep
from cyprus_sim._engine.table import EVERYTHING, Numbers, new_tables
from cyprus_sim._game.rules import Rules
from cyprus_sim.adapters import _episodes_kernels as kernels

Step = tuple[Observations, NDArray[np.float64], NDArray[np.bool_], NDArray[np.bool_], dict[str, Any]]
AtEnds = Callable[[Numbers], None]  # given the tables whose episodes have ended, before their next deal


class _Outcomes(NamedTuple):
    rewards: NDArray[np.float64]  # (tables, seats paid)
    terminated: NDArray[np.bool_]
    skipped: NDArray[np.int64]
    skipped_reward: NDArray[np.float64]  # likewise

    @classmethod
    def blank(cls, tables: int, seats: int) -> "_Outcomes":
        by_seat = tables, seats
        return cls(np.zeros(by_seat), np.zeros(tables, bool), np.zeros(tables, np.int64), np.zeros(by_seat))


class Episodes:
    """With an empty `field`, the learner plays every seat."""

    def __init__(self, count: int, rules: Rules, field: Sequence[Entrant], objective: str, in_matches: bool):
        self._field, self._in_matches = field, in_matches
        self._actions, self._encoding = actions_for(rules), encoding_for(rules)
        wins = kernels.WINS_OF_MATCHES if in_matches else kernels.WINS_OF_HANDS
        self._objective = wins if objective == "wins" else kernels.POINTS
        self._tables, self._notes = new_tables(rules, count, EVERYTHING), np.zeros(count, kernels.NOTE)
        self._numbers = np.arange(count, dtype=np.uint32)
        self.is_self_play = not field
        self._seats_paid = rules.players if self.is_self_play else 1
        self._observer = Observer(rules, self._tables, every_seat=self.is_self_play)

    def set_seed(self, seed: int) -> None:
        """The next episodes are that seed's first."""
        self._tables["seed"], self._notes["episodes"] = seed, 0

    def begin(self) -> Step:
        """Gives up every episode for its table's next."""
        self._driver = Driver([None, *self._field], self._tables)
        self._tables["match_over"] = True
        return self._play_on(self._numbers, self._deal(self._numbers))

    def set_moves(self, numbers: Numbers, actions: NDArray[np.int64]) -> int:
        """The first of those tables at which the action is not legal, or -1. `actions` is by table."""
        return kernels.set_moves(self._tables, numbers, actions, self._actions._codes)

    def play_moves(self, numbers: Numbers, at_ends: AtEnds | None) -> Step:
        """The other tables stay as they are."""
        return self._play_on(numbers, self._play(numbers, have_moved=True), at_ends)

    def observe(self, numbers: Numbers, seats: NDArray[np.int64]) -> Observations:
        """What a seat at each of those tables knows, also out of turn."""
        return self._encoding.of_tables(seen_at(self._tables, numbers, seats), seats)

    def views(self) -> Views:
        seen, players = seen_at(self._tables, self._numbers), int(self._tables["players"][0])
        table = self._numbers.astype(np.int64) * players + seen["turn"]
        is_new = (self._notes[name].copy() for name in ("new_hand", "new_match"))
        return Views(seen, table, len(table) * players, *is_new)

    def _deal(self, numbers: Numbers) -> Numbers:
        kernels.begin_episodes(self._tables, self._notes, numbers, len(self._field))
        lockstep.deal_hands(self._tables, numbers, True)
        return self._play(numbers, have_moved=False)

    def _play(self, numbers: Numbers, have_moved: bool) -> Numbers:
        """Returns the tables whose hands end before the learner's next turn."""
        waiting, finished = self._driver.play(numbers, have_moved), np.empty_like(numbers)
        return finished[: kernels.finished_among(numbers, waiting, self._notes, finished)]

    def _play_on(self, moved: Numbers, finished: Numbers, at_ends: AtEnds | None = None) -> Step:
        tables, notes, count = self._tables, self._notes, len(self._tables)
        outcomes = _Outcomes.blank(count, self._seats_paid)
        while len(finished):
            lockstep.score_hands(tables, finished, self._in_matches)
            had_ended = outcomes.terminated[finished]  # so this hand is of an episode that is skipped
            kernels.pay_episodes(tables, notes, finished, self._objective, *outcomes)
            if at_ends and len(ended := finished[outcomes.terminated[finished] & ~had_ended]):
                at_ends(ended)
            finished = self._deal(finished)
        kernels.ask_learner(tables, notes, moved, self._objective, outcomes.rewards)
        info = {
            "action_mask": legal_actions(tables, self._actions),
            "seat": tables["turn"].astype(np.int64),
            "deal": tables["deal"].copy(),
            "skipped": outcomes.skipped,
            "skipped_reward": self._as_given(outcomes.skipped_reward),
        }
        observations, truncated = self._observer.observe(notes["new_hand"].copy()), np.zeros(count, np.bool_)
        return observations, self._as_given(outcomes.rewards), outcomes.terminated, truncated, info

    def _as_given(self, rewards: NDArray[np.float64]) -> NDArray[np.float64]:
        """Against bots, rewards have no axis of seats."""
        return rewards if self.is_self_play else rewards[:, 0]
