"""Running a plan's jobs: here, in workers on this machine, or on a cluster."""

import contextlib
import queue
import time
from collections.abc import Generator, Iterable
from concurrent.futures import BrokenExecutor, Future
from typing import Self

from cyprus_sim._base import limits
from cyprus_sim._base.errors import BotError, InputError
from cyprus_sim._base.words import whole_number
from cyprus_sim._bots.driver import warn_of_slow_bots
from cyprus_sim._bots.packing import UnpackableError
from cyprus_sim._stats.sums import Sums
from cyprus_sim._tournament import worker
from cyprus_sim._tournament.cluster import ClusterPool, Scheduler
from cyprus_sim._tournament.crew import Crew
from cyprus_sim._tournament.job import Plan, play_deals
from cyprus_sim._tournament.pacing import Backlog, Pace
from cyprus_sim._tournament.pool import JOB_SECONDS, LocalPool, Pool, all_cores, usable_workers
from cyprus_sim._tournament.worker import Outcome

_WORTH_STARTING_WORKERS, _WORTH_USING_WORKERS = 4.0, 0.3  # seconds of work
_MOST_DEATHS = 3  # of workers, with no job finished in between
_SECONDS_BETWEEN_LOOKS = 0.5


def read_workers(workers: object) -> int:
    return usable_workers(whole_number("workers", workers, 1, limits.WORKERS))


class _Flight:
    """The jobs that one call of `play` has out."""

    def __init__(self, is_single: bool = False) -> None:
        self.is_single = is_single  # one job at a time, which shows whose fault a worker's death is
        self.jobs: dict[Future[Outcome], range] = {}
        self.ended: queue.SimpleQueue[Future[Outcome]] = queue.SimpleQueue()


class Runner:
    """Runs jobs for one study, which may have many plans. Leaving its `with` block ends any that are out.

    With `workers=None` it uses all cores, once the work proves long enough to be worth starting them.
    `scheduler` is a Dask scheduler's address, which is reached at once, or a client, which is left open.
    """

    def __init__(self, workers: object = None, scheduler: Scheduler | None = None) -> None:
        self._wanted = None if workers is None else read_workers(workers)
        if workers is not None and scheduler is not None:
            raise InputError("give either workers or a scheduler, not both: a cluster has its own workers")
        self._pool: Pool | None = None if scheduler is None else ClusterPool(scheduler)
        self._out: set[Future[Outcome]] = set()  # also those of a `play` that was abandoned
        self._plan: Plan | None = None
        self._is_loaded = False  # whether the pool has the plan
        self._pace = Pace()
        self._warned: set[str | None] = set()
        self._seconds = self._clock = 0.0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, _kind: object, error: BaseException | None, _traceback: object) -> None:
        if self._pool:
            if isinstance(error, KeyboardInterrupt) and (stuck := self._pool.stuck()):
                error.add_note(stuck)
            if self._out or isinstance(error, KeyboardInterrupt):
                self._pool.stop()
            self._pool.close()

    def lend_workers(self) -> None:
        """Lets another user of this process's workers have them, until this one plays again."""
        if isinstance(self._pool, LocalPool) and not self._out:
            self._pool.close()
            self._is_loaded = False

    @property
    def workers(self) -> int:
        """How many processes are playing; on a cluster, how many threads."""
        return self._pool.size if self._pool else 1

    @property
    def seconds(self) -> float:
        """Wall time spent in `play` up to its latest job, without start-up and compiling."""
        return self._seconds

    def total(self, plan: Plan, deals: range) -> Sums:
        sums = Sums.empty(plan.design.layout)
        for _, part in self.play(plan, [deals]):
            sums += part
        return sums

    def play(self, plan: Plan, ranges: Iterable[range]) -> Generator[tuple[range, Sums], None, None]:
        """Yields each job's deals and sums as it ends, in any order. No job spans two of the ranges.

        It may be abandoned at any point, but not taken up again after a later call.
        """
        todo, flight, deaths = Backlog(ranges), _Flight(), 0
        if not todo.deals:
            return
        self._take_up(plan, todo.deals)
        self._clock = time.perf_counter()
        while todo.deals or flight.jobs:
            try:
                deals, (sums, seconds) = self._next(plan, todo, flight)
            except BrokenExecutor as error:
                deaths += 1
                self._recover(todo, flight, error if deaths == _MOST_DEATHS else None)
                flight = _Flight(is_single=deaths == _MOST_DEATHS - 1)
                continue
            deaths, flight.is_single = 0, False
            self._pace.learn(sums.games, seconds)
            self._warn(plan)
            self._count_time()
            yield deals, sums
        self._count_time()

    def _take_up(self, plan: Plan, deals: int) -> None:
        if self._wanted and min(self._wanted, deals) > self.workers:
            if self._pool:
                self._pool.stop()
            self._pool = pool = LocalPool(
                self._wanted if Crew.is_waiting(self._wanted) else min(self._wanted, deals)
            )
            self._is_loaded = False
            pool.start()  # the workers start while this process loads its code
        if plan is not self._plan:
            if not (self._plan and _same_bots(self._plan, plan)):
                self._pace = Pace()
            if not isinstance(self._pool, ClusterPool):
                play_deals(plan, range(0))
            self._plan, self._is_loaded = plan, False

    def _next(self, plan: Plan, todo: Backlog, flight: _Flight) -> tuple[range, Outcome]:
        if self._wanted is None and self._pool is None:
            self._consider_workers(plan, todo)
        if self._pool and not self._is_loaded:
            self._load(self._pool, plan)
        if self._pool is None:
            deals = todo.take(self._pace.deals_for(plan, JOB_SECONDS[1]))
            return deals, worker.timed(plan, deals)
        while True:
            self._pool.watch()
            most_jobs = 1 if flight.is_single else self._pool.jobs_for_each_worker * self._pool.size
            while todo.deals and len(flight.jobs) < most_jobs:
                self._send(self._pool, plan, todo, flight)
            with contextlib.suppress(queue.Empty):
                future = flight.ended.get(timeout=_SECONDS_BETWEEN_LOOKS)
                break
        outcome = future.result()
        return flight.jobs.pop(future), outcome

    def _load(self, pool: Pool, plan: Plan) -> None:
        """A bot that cannot be sent plays on here, unless workers were asked for."""
        self._count_time()
        try:
            pool.load(plan)
        except UnpackableError:
            if self._wanted or not isinstance(pool, LocalPool):
                raise
            pool.close()
            self._pool, self._wanted = None, 1
        self._is_loaded, self._clock = True, time.perf_counter()

    def _send(self, pool: Pool, plan: Plan, todo: Backlog, flight: _Flight) -> None:
        """Jobs shrink towards the end, so that the workers finish together."""
        shortest, usual = pool.job_seconds
        share = self._pace.work(plan, todo.deals) / (pool.jobs_for_each_worker * pool.size)
        deals = todo.take(self._pace.deals_for(plan, min(usual, max(share, shortest))))
        try:
            future = pool.submit(deals)
        except BrokenExecutor:
            todo.put_back([deals])
            raise
        flight.jobs[future] = deals
        self._out.add(future)
        future.add_done_callback(self._out.discard)
        future.add_done_callback(flight.ended.put)

    def _consider_workers(self, plan: Plan, todo: Backlog) -> None:
        work = self.seconds + self._pace.work(plan, todo.deals)
        if self.seconds > JOB_SECONDS[0] and work > _WORTH_USING_WORKERS and todo.deals > 1:
            size = usable_workers(min(all_cores(), limits.WORKERS))
            if size == 1:
                self._wanted = 1
            elif Crew.is_waiting(size) or work > _WORTH_STARTING_WORKERS:
                self._pool = LocalPool(size)

    def _warn(self, plan: Plan) -> None:
        """Only after a job, so that a bot that is simply wrong gives its error alone."""
        warn_of_slow_bots(each for each in plan.entrants if each.warning not in self._warned)
        self._warned.update(each.warning for each in plan.entrants)

    def _recover(self, todo: Backlog, flight: _Flight, fatal: Exception | None) -> None:
        assert isinstance(self._pool, LocalPool), "Dask plays a dead worker's jobs again by itself"
        last_words = self._pool.last_words()
        self._pool.stop()
        self._is_loaded = False
        if fatal:
            raise BotError(last_words) from fatal
        todo.put_back(flight.jobs.values())

    def _count_time(self) -> None:
        before, self._clock = self._clock, time.perf_counter()
        self._seconds += self._clock - before


def _same_bots(first: Plan, second: Plan) -> bool:
    """Whether one plan's pace is a guide to the other's, as when only parameters have changed."""
    loops = [[entrant.decider() for entrant in plan.entrants] for plan in (first, second)]
    games = [(plan.design.rules, plan.design.in_matches) for plan in (first, second)]
    return loops[0] == loops[1] and games[0] == games[1] and first.is_compiled
