"""Worker processes on this machine, from joblib's executor. They are kept for the next run."""

import contextlib
import os
import signal
import time
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Future
from multiprocessing import resource_tracker
from typing import Any, ClassVar, Protocol

from cyprus_sim._tournament import worker

JOB_SECONDS = (0.03, 0.4)  # the shortest, and the usual
LONGEST_WARM_UP = 60
_IDLE_SECONDS = 300
_ONE_THREAD = ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS")


class Pool(Protocol):
    """Somewhere to run jobs."""

    @property
    def size(self) -> int:
        """How many jobs it plays at once, for now."""

    @property
    def job_seconds(self) -> tuple[float, float]:
        """The shortest job worth sending, and the usual one."""

    @property
    def jobs_for_each_worker(self) -> int:
        """How many to keep out, the one that it plays included."""

    def load(self, packed: bytes) -> None:
        """Makes this the plan of later jobs, and returns when the workers have loaded its code."""

    def submit(self, deals: range) -> Future[worker.Outcome]: ...

    def watch(self) -> None:
        """Called often while jobs are out. Raises if they can no longer end."""

    def stop(self) -> None:
        """Ends all jobs at once. The pool can be used again, after `load`."""

    def close(self) -> None: ...


def all_cores() -> int:
    import joblib

    return int(joblib.cpu_count())


class LocalPool:
    _running: ClassVar[dict[int, Any]] = {}  # the one executor, by its size

    job_seconds = JOB_SECONDS
    jobs_for_each_worker = 2  # one to play, and one to start without waiting

    def __init__(self, size: int) -> None:
        self.size, self._packed = size, b""

    @property
    def is_running(self) -> bool:
        return self.size in self._running

    def start(self) -> None:
        """Returns at once. Workers that died since the last run are replaced."""
        try:
            self._call(os.getpid)
        except BrokenExecutor:
            self.stop()
            self._call(os.getpid)

    def load(self, packed: bytes) -> None:
        warm: set[int] = set()
        deadline = time.monotonic() + LONGEST_WARM_UP
        while len(warm) < self.size and time.monotonic() < deadline:
            futures = [self._call(worker.warm_up, packed) for _ in range(self.size)]
            warm.update(future.result() for future in futures)
        self._packed = packed

    def submit(self, deals: range) -> Future[worker.Outcome]:
        return self._call(worker.timed, self._packed, deals)

    def watch(self) -> None:
        """The executor itself fails the jobs of a worker that dies."""

    def stop(self) -> None:
        while self._running:
            self._running.popitem()[1].shutdown(kill_workers=True)

    def close(self) -> None:
        """The workers stay for the next run."""

    def _call(self, function: Callable[..., Any], *arguments: object) -> Future[Any]:
        from joblib.externals import loky

        if not self.is_running:
            self.stop()
            threads = {name: os.environ.get(name, "1") for name in _ONE_THREAD}
            self._running[self.size] = loky.ProcessPoolExecutor(
                self.size,
                timeout=_IDLE_SECONDS,
                initializer=worker.start,
                initargs=(os.getpid(),),
                env=threads,
            )
        with _ctrl_c_held_back():
            future: Future[Any] = self._running[self.size].submit(function, *arguments)
        return future


@contextlib.contextmanager
def _ctrl_c_held_back() -> Iterator[None]:
    """A worker that starts meanwhile inherits this, so Ctrl-C gives no traceback while it loads."""
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    resource_tracker.ensure_running()  # starting it would let Ctrl-C through again
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)
