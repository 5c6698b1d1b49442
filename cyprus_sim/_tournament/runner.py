"""Running a plan's jobs: here, in workers on this machine, or on a cluster."""

import contextlib
import queue
import time
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import BrokenExecutor, Future
from typing import Self, TypeVar

from cyprus_sim._base import limits
from cyprus_sim._base.errors import BotError, InputError
from cyprus_sim._base.words import whole_number
from cyprus_sim._bots.driver import warn_of_slow_bots
from cyprus_sim._bots.packing import UnpackableError
from cyprus_sim._stats.sums import Sums
from cyprus_sim._tournament import worker
from cyprus_sim._tournament.cluster import ClusterPool, Scheduler
from cyprus_sim._tournament.crew import Crew
from cyprus_sim._tournament.job import JobFunction, Plan, play_deals
from cyprus_sim._tournament.pacing import Backlog, Pace
from cyprus_sim._tournament.pool import SHORTEST_JOB, USUAL_JOB, LocalPool, usable_workers
from cyprus_sim._tournament.worker import Outcome

Answer = TypeVar("Answer")
OnGames = Callable[[int], object]
Pool = LocalPool | ClusterPool

_WORTH_STARTING_WORKERS = 4.0  # seconds of work
_WORTH_USING_WORKERS = 0.3  # likewise, if they are already waiting
_MOST_DEATHS = 3  # of workers, with no job finished in between
_SECONDS_BETWEEN_LOOKS = 0.5


class _SentJobs:
    """The jobs that one call of `run` has sent to the pool and not yet yielded."""

    def __init__(self, one_at_a_time: bool = False) -> None:
        self.one_at_a_time = one_at_a_time  # which shows whose fault a worker's death is
        self.deals: dict[Future[Outcome], range] = {}
        self.ended: queue.SimpleQueue[Future[Outcome]] = queue.SimpleQueue()


class Runner:
    """Runs jobs for one study, which may have many plans. Leaving its `with` block ends any that are out.

    With `workers=None` it uses all cores, once the work proves long enough to be worth starting them.
    `scheduler` is a Dask scheduler's address, which is reached at once, or a client, which is left open.
    """

    def __init__(self, workers: object = None, scheduler: Scheduler | None = None) -> None:
        self._wanted: int | None = None
        if workers is not None:
            self._wanted = usable_workers(whole_number("workers", workers, 1, limits.WORKERS))
            if scheduler is not None:
                raise InputError(
                    "give either workers or a scheduler, not both: a cluster has its own workers"
                )
        self.workers = 1  # the processes, or a cluster's threads, at the latest job of `play`
        self.seconds = 0.0  # of wall time up to the latest job, without start-up and compiling
        self._clock = 0.0  # when `seconds` was last brought up to date
        self._pool: Pool | None = None if scheduler is None else ClusterPool(scheduler)
        self._out: set[Future[Outcome]] = set()  # also those of a `run` that was abandoned
        self._function: JobFunction = play_deals
        self._plan: Plan | None = None
        self._is_loaded = False  # whether the pool has the plan
        self._pace = Pace()
        self._warned: set[str | None] = set()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, _kind: object, error: BaseException | None, _traceback: object) -> None:
        if self._pool:
            if isinstance(error, KeyboardInterrupt) and (stuck := self._pool.stuck()):
                error.add_note(stuck)
            if self._out or isinstance(error, KeyboardInterrupt):
                self._pool.stop()
            self._pool.close()

    def total(self, plan: Plan, deals: range, on_games: OnGames = lambda games: None) -> Sums:
        """`on_games` hears how many games each job adds."""
        sums = Sums.empty(plan.design.layout)
        for _, part in self.play(plan, [deals]):
            sums += part
            on_games(part.games)
        return sums

    def play(self, plan: Plan, ranges: Iterable[range]) -> Generator[tuple[range, Sums], None, None]:
        """Runs a tournament's jobs."""
        return self.play_with(play_deals, plan, ranges)

    def play_with(
        self, function: Callable[[Plan, range], Answer], plan: Plan, ranges: Iterable[range]
    ) -> Generator[tuple[range, Answer], None, None]:
        """As `run`, but it warns of slow bots: after one job, so that a faulty bot's error comes alone."""
        for deals, answer in self.run(function, plan, ranges):
            self.workers = self._pool_size
            warn_of_slow_bots(entrant for entrant in plan.all_code if entrant.warning not in self._warned)
            self._warned.update(entrant.warning for entrant in plan.all_code)
            yield deals, answer

    def run(
        self, function: Callable[[Plan, range], Answer], plan: Plan, ranges: Iterable[range], batch: int = 1
    ) -> Generator[tuple[range, Answer], None, None]:
        """Yields each job's deals and `function(plan, deals)` as it ends, in any order.

        The function and its answers must pickle. A job is a multiple of `batch` deals, or the rest of its
        range, and never spans two ranges. A run may be abandoned, but not taken up again after a later one.
        """
        backlog = Backlog(ranges, batch)
        if not backlog.deals:
            return
        self._take_up(function, plan, backlog.deals)
        has_its_code = function is play_deals  # any other loads its own in its first job, which is not timed
        sent = _SentJobs()
        deaths = 0
        self._clock = time.perf_counter()
        while backlog.deals or sent.deals:
            try:
                deals, (answer, seconds) = self._next(plan, backlog, sent)
            except BrokenExecutor as error:
                deaths += 1
                self._stop_after_death(error, is_fatal=deaths == _MOST_DEATHS)
                backlog.put_back(sent.deals.values())
                sent = _SentJobs(one_at_a_time=deaths == _MOST_DEATHS - 1)
                continue
            deaths = 0
            sent.one_at_a_time = False
            if has_its_code:
                self._pace.learn(len(deals) * plan.games_per_deal, seconds)
                self._count_time()
            else:
                has_its_code = True
                self._clock = time.perf_counter()
            yield deals, answer
        self._count_time()

    @property
    def _pool_size(self) -> int:
        return self._pool.size if self._pool else 1

    def _take_up(self, function: JobFunction, plan: Plan, deals: int) -> None:
        """Starts any workers that were asked for, and has this process compile or load the plan's code."""
        if self._wanted and min(self._wanted, deals) > self._pool_size:
            if self._pool:
                self._pool.stop()
            size = self._wanted if Crew.is_waiting(self._wanted) else min(self._wanted, deals)
            self._pool = LocalPool(size)
            self._is_loaded = False
            self._pool.start()  # the workers start while this process loads its code
        if not (function is self._function and self._plan and _have_one_pace(self._plan, plan)):
            self._pace = Pace()
        self._function = function
        if plan is not self._plan:
            if not isinstance(self._pool, ClusterPool):
                play_deals(plan, range(0))
            self._plan = plan
            self._is_loaded = False

    def _next(self, plan: Plan, backlog: Backlog, sent: _SentJobs) -> tuple[range, Outcome]:
        if self._wanted is None and self._pool is None:
            self._consider_workers(plan, backlog)
        if self._pool and not self._is_loaded:
            self._load(self._pool, plan)
        if self._pool is None:
            deals = backlog.take(self._pace.deals_for(plan, USUAL_JOB))
            return deals, worker.timed(self._function, plan, deals)
        while True:
            self._pool.watch()
            most_jobs = 1 if sent.one_at_a_time else self._pool.most_jobs
            while backlog.deals and len(sent.deals) < most_jobs:
                self._send(self._pool, plan, backlog, sent)
            with contextlib.suppress(queue.Empty):
                future = sent.ended.get(timeout=_SECONDS_BETWEEN_LOOKS)
                break
        outcome = future.result()  # if it raises, the job is still among those to put back
        return sent.deals.pop(future), outcome

    def _load(self, pool: Pool, plan: Plan) -> None:
        """A bot that cannot be sent plays on here, unless workers were asked for."""
        self._count_time()
        try:
            pool.load(plan)
        except UnpackableError:
            if self._wanted or not isinstance(pool, LocalPool):
                raise
            pool.close()
            self._pool = None
            self._wanted = 1
        self._is_loaded = True
        self._clock = time.perf_counter()

    def _send(self, pool: Pool, plan: Plan, backlog: Backlog, sent: _SentJobs) -> None:
        """Jobs shrink towards the end, so that the workers finish together."""
        shortest, usual = pool.job_seconds
        share = self._pace.work(plan, backlog.deals) / pool.most_jobs
        deals = backlog.take(self._pace.deals_for(plan, min(usual, max(share, shortest))))
        try:
            future = pool.submit(self._function, deals)
        except BrokenExecutor:
            backlog.put_back([deals])
            raise
        sent.deals[future] = deals
        self._out.add(future)
        future.add_done_callback(self._out.discard)
        future.add_done_callback(sent.ended.put)

    def _consider_workers(self, plan: Plan, backlog: Backlog) -> None:
        work = self.seconds + self._pace.work(plan, backlog.deals)
        if self.seconds > SHORTEST_JOB and work > _WORTH_USING_WORKERS and backlog.deals > backlog.batch:
            import joblib

            size = usable_workers(min(joblib.cpu_count(), limits.WORKERS))
            if size == 1:
                self._wanted = 1
            elif Crew.is_waiting(size) or work > _WORTH_STARTING_WORKERS:
                self._pool = LocalPool(size)

    def _stop_after_death(self, error: BrokenExecutor, is_fatal: bool) -> None:
        assert isinstance(self._pool, LocalPool), "Dask plays a dead worker's jobs again by itself"
        cause = self._pool.cause_of_death()
        self._pool.stop()
        self._is_loaded = False
        if is_fatal:
            raise BotError(cause) from error

    def _count_time(self) -> None:
        now = time.perf_counter()
        self.seconds += now - self._clock
        self._clock = now


def _have_one_pace(first: Plan, second: Plan) -> bool:
    """Whether one plan's pace is a guide to the other's, as when only parameters have changed."""
    if first is second:
        return True
    loops = [[entrant.decider() for entrant in plan.entrants] for plan in (first, second)]
    games = [(plan.design.rules, plan.design.in_matches) for plan in (first, second)]
    return loops[0] == loops[1] and games[0] == games[1] and first.is_compiled
