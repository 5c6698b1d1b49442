"""Worker processes on this machine, from joblib's executor. They are kept for the next run."""

import contextlib
import os
import signal
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from multiprocessing import resource_tracker
from typing import Any, ClassVar, Protocol

from cyprus_sim._tournament import worker

_IDLE_SECONDS = 300
_LONGEST_WARM_UP = 60
_ONE_THREAD = ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS")


class Pool(Protocol):
    """Somewhere to run jobs."""

    @property
    def size(self) -> int: ...

    def submit(self, function: Callable[..., Any], *arguments: object) -> Future[Any]: ...

    def warm_up(self, packed: bytes) -> None:
        """Returns when the workers have loaded a plan's code."""

    def stop(self) -> None:
        """Ends all jobs at once. The pool can be used again."""


def all_cores() -> int:
    import joblib

    return int(joblib.cpu_count())


class LocalPool:
    _running: ClassVar[dict[int, Any]] = {}  # the one executor, by its size

    def __init__(self, size: int) -> None:
        self.size = size

    @property
    def is_running(self) -> bool:
        return self.size in self._running

    def submit(self, function: Callable[..., Any], *arguments: object) -> Future[Any]:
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

    def warm_up(self, packed: bytes) -> None:
        warm: set[int] = set()
        deadline = time.monotonic() + _LONGEST_WARM_UP
        while len(warm) < self.size and time.monotonic() < deadline:
            futures = [self.submit(worker.warm_up, packed) for _ in range(self.size)]
            warm.update(future.result() for future in futures)

    def stop(self) -> None:
        while self._running:
            self._running.popitem()[1].shutdown(kill_workers=True)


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
