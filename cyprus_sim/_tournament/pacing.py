"""Cutting ranges of deals into jobs that suit the bots' speed."""

from collections import deque
from collections.abc import Iterable

from cyprus_sim._tournament.job import Plan
from cyprus_sim._tournament.pool import USUAL_JOB

_FIRST_JOB_GAMES = 256  # of compiled bots; others start with one deal
_GROWTH = 16  # the most that a job may exceed the largest so far


class Backlog:
    """The deals that are still to be handed out."""

    def __init__(self, ranges: Iterable[range], batch: int) -> None:
        self._ranges = deque(filter(None, ranges))
        self.deals = sum(map(len, self._ranges))
        self.batch = batch

    def take(self, most: int) -> range:
        """The next deals, in whole batches and at least one, as far as their range goes."""
        size = max(most // self.batch, 1) * self.batch
        first = self._ranges.popleft()
        if rest := first[size:]:
            self._ranges.appendleft(rest)
        self.deals -= len(first[:size])
        return first[:size]

    def put_back(self, jobs: Iterable[range]) -> None:
        for deals in sorted(jobs, key=lambda deals: -deals.start):
            self._ranges.appendleft(deals)
            self.deals += len(deals)


class Pace:
    """How long a game takes, by the jobs so far."""

    def __init__(self) -> None:
        self._seconds = 0.0  # a game
        self._largest = 0  # games in a job

    def learn(self, games: int, seconds: float) -> None:
        """A small job's pace is mostly its set-up, so it counts for little."""
        self._largest = max(self._largest, games)
        weight = min(1.0, games / self._largest + seconds / (2 * USUAL_JOB))
        self._seconds += weight * (max(seconds, 1e-6) / games - self._seconds)

    def work(self, plan: Plan, deals: int) -> float:
        """The seconds that one worker would take."""
        return self._seconds * plan.games_per_deal * deals

    def deals_for(self, plan: Plan, seconds: float) -> int:
        if self._seconds:
            games = min(seconds / self._seconds, _GROWTH * self._largest)
        else:
            games = _FIRST_JOB_GAMES if plan.is_compiled else 1
        return int(games / plan.games_per_deal)
