"""Cutting deals into jobs that suit the bots' speed, and running them here or in workers."""

import contextlib
import os
import time
from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Future, wait
from typing import Any, Self

from cyprus_sim._analysis.sums import Sums
from cyprus_sim._base import limits
from cyprus_sim._base.errors import BotError
from cyprus_sim._base.words import whole_number
from cyprus_sim._bots.driver import warn_of_slow_bots
from cyprus_sim._bots.user_code import pack
from cyprus_sim._tournament import worker
from cyprus_sim._tournament.job import Plan, play_deals
from cyprus_sim._tournament.pool import LocalPool, Pool, all_cores

_JOB_SECONDS, _SHORTEST_JOB_SECONDS = 0.4, 0.03
_FIRST_JOB_GAMES = 256  # of compiled bots; others start with one deal
_GROWTH = 16  # the most that a job may exceed the largest so far
_WORTH_STARTING_WORKERS, _WORTH_USING_WORKERS = 4.0, 0.3  # seconds of work
_MOST_DEATHS = 3  # of workers, with no job finished in between


class Runner:
    """Runs jobs for one study, which may have many plans. Leaving its `with` block early stops the workers.

    With `workers=None` it uses all cores, once the work proves long enough to be worth starting them.
    """

    def __init__(self, workers: object = None) -> None:
        self._wanted = None if workers is None else whole_number("workers", workers, 1, limits.WORKERS)
        self._pool: Pool | None = LocalPool(self._wanted) if self._wanted and self._wanted > 1 else None
        self._flying: dict[Future[Any], range] = {}
        self._plan: Plan | None = None
        self._packed: bytes | None = None
        self._pace = 0.0  # seconds a game
        self._largest = 0  # games in a job
        self._warned: set[str | None] = set()
        self._seconds = 0.0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, error: object, *_: object) -> None:
        if self._pool and (self._flying or error is KeyboardInterrupt):
            self._pool.stop()

    @property
    def workers(self) -> int:
        """How many processes are playing."""
        return self._pool.size if self._pool else 1

    @property
    def seconds(self) -> float:
        """Wall time spent in `play`, without start-up and compiling."""
        return self._seconds

    def total(self, plan: Plan, deals: range) -> Sums:
        sums = Sums.empty(plan.design.layout)
        for _, part in self.play(plan, [deals]):
            sums += part
        return sums

    def play(self, plan: Plan, ranges: Iterable[range]) -> Iterator[tuple[range, Sums]]:
        """Yields each job's deals and sums as it ends, in any order. No job spans two of the ranges."""
        todo, deaths = deque(filter(None, ranges)), 0
        self._flying.clear()
        self._take_up(plan)
        while todo or self._flying:
            began = time.perf_counter()
            try:
                for deals, (sums, seconds) in self._step(plan, todo):
                    deaths = 0
                    self._learn_pace(sums.games, seconds)
                    self._warn(plan)
                    yield deals, sums
            except BrokenExecutor as error:
                deaths += 1
                self._recover(todo, error if deaths == _MOST_DEATHS else None)
            finally:
                self._seconds += time.perf_counter() - began

    def _take_up(self, plan: Plan) -> None:
        if plan is self._plan:
            return
        if not (self._plan and _same_bots(self._plan, plan)):
            self._pace, self._largest = 0.0, 0
        self._plan, self._packed = plan, None
        if isinstance(self._pool, LocalPool) and not self._pool.is_running:
            self._pool.submit(os.getpid)  # the workers start while this process loads its code
        play_deals(plan, range(0))

    def _step(self, plan: Plan, todo: deque[range]) -> Iterator[tuple[range, tuple[Sums, float]]]:
        if self._wanted is None and self._pool is None:
            self._consider_workers(plan, todo)
        if self._pool is None:
            deals = self._cut(plan, todo)
            yield deals, worker.timed(plan, deals)
            return
        if self._packed is None:
            with self._off_the_clock():
                packed = pack(plan)
                self._pool.warm_up(packed)
                self._packed = packed
        while todo and len(self._flying) < 2 * self._pool.size:
            deals = self._cut(plan, todo)
            try:
                self._flying[self._pool.submit(worker.timed, self._packed, deals)] = deals
            except BrokenExecutor:
                todo.appendleft(deals)
                raise
        for future in wait(self._flying, return_when=FIRST_COMPLETED).done:
            outcome = future.result()
            yield self._flying.pop(future), outcome

    def _consider_workers(self, plan: Plan, todo: deque[range]) -> None:
        work = self.seconds + self._pace * plan.games_per_deal * sum(map(len, todo))
        if self.seconds > _SHORTEST_JOB_SECONDS and work > _WORTH_USING_WORKERS:
            pool = LocalPool(min(all_cores(), limits.WORKERS))
            if pool.size == 1:
                self._wanted = 1
            elif pool.is_running or work > _WORTH_STARTING_WORKERS:
                self._pool = pool

    def _cut(self, plan: Plan, todo: deque[range]) -> range:
        """The next job. Jobs shrink towards the end, so that the workers finish together."""
        games: float = _FIRST_JOB_GAMES if plan.is_compiled and not self._pace else 1
        if self._pace:
            left = self._pace * plan.games_per_deal * sum(map(len, todo))
            share = left / (2 * self.workers) if self._pool else left + 1
            seconds = min(_JOB_SECONDS, max(share, _SHORTEST_JOB_SECONDS))
            games = min(seconds / self._pace, _GROWTH * self._largest)
        deals, size = todo.popleft(), max(int(games / plan.games_per_deal), 1)
        if deals[size:]:
            todo.appendleft(deals[size:])
        return deals[:size]

    def _learn_pace(self, games: int, seconds: float) -> None:
        """A small job's pace is mostly its set-up, so it counts for little."""
        self._largest = max(self._largest, games)
        weight = min(1.0, games / self._largest + seconds / (2 * _JOB_SECONDS))
        self._pace += weight * (max(seconds, 1e-6) / games - self._pace)

    def _warn(self, plan: Plan) -> None:
        """Only after a job, so that a bot that is simply wrong gives its error alone."""
        warn_of_slow_bots(each for each in plan.entrants if each.warning not in self._warned)
        self._warned.update(each.warning for each in plan.entrants)

    def _recover(self, todo: deque[range], fatal: Exception | None) -> None:
        assert self._pool is not None
        self._pool.stop()
        if fatal:
            raise BotError(
                "a worker process keeps dying; it may be out of memory, or a bot crashes it: try workers=1"
            ) from fatal
        todo.extendleft(sorted(self._flying.values(), key=lambda deals: -deals.start))
        self._flying.clear()
        self._packed = None

    @contextlib.contextmanager
    def _off_the_clock(self) -> Iterator[None]:
        began = time.perf_counter()
        try:
            yield
        finally:
            self._seconds -= time.perf_counter() - began


def _same_bots(first: Plan, second: Plan) -> bool:
    """Whether one plan's pace is a guide to the other's, as when only parameters have changed."""
    loops = [[entrant.address() for entrant in plan.entrants] for plan in (first, second)]
    games = [(plan.design.rules, plan.design.in_matches) for plan in (first, second)]
    return loops[0] == loops[1] and games[0] == games[1] and first.is_compiled
