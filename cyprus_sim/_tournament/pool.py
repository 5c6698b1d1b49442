"""The pool of worker processes on this machine. `ClusterPool` does the same job on Dask."""

import multiprocessing
import sys
import time
import uuid
from concurrent.futures import BrokenExecutor, Future
from pathlib import Path

from cyprus_sim._base.running import death_text
from cyprus_sim._base.words import listed
from cyprus_sim._base.writing import cannot_write
from cyprus_sim._bots.packing import pack_into
from cyprus_sim._tournament import worker
from cyprus_sim._tournament.crew import Crew
from cyprus_sim._tournament.job import JobFunction, Plan

SHORTEST_JOB = 0.03  # seconds
USUAL_JOB = 0.4
LONGEST_WARM_UP = 60
_MOST_ON_WINDOWS = 60  # loky waits on a handle for each, and Windows allows no more


def usable_workers(wanted: int) -> int:
    """A process of a `multiprocessing.Pool` may start none, and plays by itself."""
    if multiprocessing.current_process().daemon:
        return 1
    return min(wanted, _MOST_ON_WINDOWS) if sys.platform == "win32" else wanted


class LocalPool:
    """Workers in which a user's Python has run are not kept: it may have left anything behind."""

    job_seconds = (SHORTEST_JOB, USUAL_JOB)

    def __init__(self, size: int) -> None:
        self.size = size
        self.most_jobs = 2 * size  # a worker has one to play, and one to start without waiting
        self._crew: Crew | None = None
        self._plan_file: Path | None = None
        self._may_be_kept = True

    def start(self) -> Crew:
        """Returns at once. Workers that died since the last run are replaced."""
        if self._crew is None:
            self._crew = Crew.hire(self.size)
            self._may_be_kept = True
            try:
                self._crew.call(int)
            except BrokenExecutor:
                self.stop()
                return self.start()
        return self._crew

    def load(self, plan: Plan) -> None:
        """Makes this the plan of later jobs, and returns when the workers have loaded its code."""
        if plan.runs_outside_python and self._may_be_kept and not self.start().has_the_callers_variables:
            self.stop()
        crew = self.start()
        self._write(plan, crew.folder / f"{uuid.uuid4().hex}.plan")
        self._may_be_kept &= not plan.runs_outside_python
        warm: set[int] = set()
        deadline = time.monotonic() + LONGEST_WARM_UP
        while len(warm) < self.size and time.monotonic() < deadline:
            futures = [crew.call(worker.warm_up, self._plan_file) for _ in range(self.size)]
            warm.update(future.result() for future in futures)

    def _write(self, plan: Plan, file: Path) -> None:
        """Each worker reads the file once. A job that was abandoned may find its own file gone."""
        if self._plan_file:
            self._plan_file.unlink(missing_ok=True)
        self._plan_file = file
        try:
            with file.open("wb") as stream:
                pack_into(stream, plan)
        except OSError as error:
            raise cannot_write(file, error) from error

    def submit(self, function: JobFunction, deals: range) -> Future[worker.Outcome]:
        return self.start().call(worker.on_this_machine, function, self._plan_file, deals)

    def watch(self) -> None:
        """The executor itself fails the jobs of a worker that dies."""

    def stuck(self) -> str | None:
        """Words for a bot that has long been running in a worker."""
        boards = self._crew.boards() if self._crew else []
        return next(filter(None, (board.stuck() for board in boards)), None)

    def cause_of_death(self) -> str:
        """When one worker dies all are ended, so the bot at fault is certain only if they ran no other."""
        names = sorted({name for board in self.start().boards() if (name := board.bot())})
        if names:
            return death_text(listed(names))
        return "a worker process keeps dying; it may be out of memory: try fewer workers"

    def stop(self) -> None:
        """Ends all jobs at once. The pool can be used again, after `load`."""
        crew, self._crew = self._crew, None
        if crew:
            crew.dismiss()

    def close(self) -> None:
        if self._crew and self._may_be_kept:
            if self._plan_file:
                self._plan_file.unlink(missing_ok=True)
            self._crew.keep()
            self._crew = None
        self.stop()
