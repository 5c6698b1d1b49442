"""Examining ranges of deals, in this process or in the workers of this machine."""

import time
from collections import deque
from collections.abc import Iterator
from concurrent.futures import BrokenExecutor, Future
from typing import Self

from cyprus_sim._base.errors import BotError
from cyprus_sim._decisions.walk import WIDTH
from cyprus_sim._game.rules import sides
from cyprus_sim._tournament.job import Plan
from cyprus_sim._tournament.pool import LocalPool, all_cores, usable_workers
from cyprus_sim._tournament.runner import read_workers
from cyprus_sim._why.gains import Findings, examine

_FEWEST_JOBS = 32
_WORTH_WORKERS = 8.0  # seconds of work; it decides only where the deals are played


class Examiner:
    """With `workers=None` it uses all cores, once the `deals` to come prove long enough to gain from them."""

    def __init__(self, plan: Plan, objective: str, deals: int, workers: object) -> None:
        self._plan, self._objective, self._left = plan, objective, deals
        self._step = min(max(deals // _FEWEST_JOBS, 1), WIDTH // sides(plan.design.rules))
        self._workers = None if workers is None else read_workers(workers)
        self._pool: LocalPool | None = None
        self._out: deque[Future[Findings]] = deque()
        self._has_played = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, _kind: object, error: BaseException | None, _traceback: object) -> None:
        if self._pool:
            if isinstance(error, KeyboardInterrupt) and (stuck := self._pool.stuck()):
                error.add_note(stuck)
            if self._out or error:
                self._pool.stop()
            self._pool.close()

    def examine(self, deals: range) -> Iterator[tuple[range, Findings]]:
        """Each job's deals and findings, in the order of the deals."""
        jobs = deque(deals[start : start + self._step] for start in range(0, len(deals), self._step))
        while jobs and self._workers in (None, 1):
            yield jobs[0], self._here(jobs.popleft())
        if jobs and self._workers:
            yield from zip(jobs, self._in_workers(self._workers, jobs), strict=True)

    def _here(self, deals: range) -> Findings:
        began = time.perf_counter()
        found = examine(self._plan, self._objective, deals)
        self._left -= len(deals)
        work = (time.perf_counter() - began) / len(deals) * self._left
        if self._workers is None and self._has_played and work > _WORTH_WORKERS:
            self._workers = usable_workers(min(all_cores(), _FEWEST_JOBS))
        self._has_played = True  # the first job also loads the code
        return found

    def _in_workers(self, size: int, jobs: deque[range]) -> Iterator[Findings]:
        pool, todo = self._pool or LocalPool(size), jobs.copy()
        try:
            if self._pool is None:
                self._pool = pool
                pool.load(self._plan)
            while todo or self._out:
                while todo and len(self._out) < 2 * pool.size:
                    self._out.append(pool.call(examine, self._objective, todo.popleft()))
                found = self._out[0].result()
                self._out.popleft()
                yield found
        except BrokenExecutor as error:
            raise BotError(pool.last_words()) from error
