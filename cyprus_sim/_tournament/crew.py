"""A set of worker processes, from joblib's executor. One run has it at a time; one is kept between runs."""

import contextlib
import multiprocessing
import os
import shutil
import signal
import sys
import tempfile
import threading
import time
import weakref
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from multiprocessing import resource_tracker
from pathlib import Path
from typing import Any, ClassVar

from cyprus_sim._base.running import BOARD_BYTES, Board
from cyprus_sim._tournament import worker

_IDLE_SECONDS = 300
_HANDING_OUT_SECONDS = 0.2
_ONE_THREAD = ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS")


class Crew:
    """Its folder has the current plan, and a board on which each worker posts the bot that it is running."""

    _kept: ClassVar["Crew | None"] = None
    _lock: ClassVar[threading.Lock] = threading.Lock()

    def __init__(self, size: int) -> None:
        from joblib.externals import loky

        self.size = size
        self.folder = Path(tempfile.mkdtemp(prefix="cyprus-workers-"))
        self._remove_folder = weakref.finalize(self, _remove, self.folder, os.getpid())
        self._paths = _paths()
        self._variables = dict(os.environ)
        self._last_job: Future[Any] | None = None
        self._executor = loky.ProcessPoolExecutor(
            size,
            timeout=_IDLE_SECONDS,
            initializer=worker.start,
            initargs=(os.getpid(), self.folder),
            env={name: os.environ.get(name, "1") for name in _ONE_THREAD},
        )

    @classmethod
    def is_waiting(cls, size: int) -> bool:
        kept = cls._kept
        return kept is not None and kept.size == size and kept._paths == _paths()

    @classmethod
    def hire(cls, size: int) -> "Crew":
        """The crew that was kept, if a new one would be the same; or else a new one."""
        with cls._lock:
            fits = cls.is_waiting(size)
            kept, cls._kept = cls._kept, None
        if kept and fits:
            return kept
        if kept:
            kept.dismiss()
        return cls(size)

    @property
    def has_the_callers_variables(self) -> bool:
        return self._variables == dict(os.environ)

    def keep(self) -> None:
        """A process of someone's pool keeps no crew, as it would wait for the workers before it ended."""
        if multiprocessing.parent_process() is not None:
            self.dismiss()
            return
        with self._lock:
            other, Crew._kept = Crew._kept, self
        if other:
            other.dismiss()

    def dismiss(self) -> None:
        self._let_jobs_be_handed_out()
        self._executor.shutdown(kill_workers=True)
        self._remove_folder()

    def _let_jobs_be_handed_out(self) -> None:
        """Killing workers, loky prints a traceback for a job that it has room for but has not yet queued."""
        job, deadline = self._last_job, time.monotonic() + _HANDING_OUT_SECONDS
        while job and not (job.running() or job.done()) and time.monotonic() < deadline:
            time.sleep(0.001)

    def call(self, function: Callable[..., Any], *arguments: object) -> Future[Any]:
        with _ctrl_c_held_back():
            future: Future[Any] = self._executor.submit(function, *arguments)
        self._last_job = future
        return future

    def boards(self) -> list[Board]:
        """The workers' boards as they are now, or as a dead worker left its own."""
        contents = [path.read_bytes() for path in self.folder.glob(f"*{worker.BOARD}")]
        return [Board(content) for content in contents if len(content) == BOARD_BYTES]


def _paths() -> list[str]:
    """Where a worker that starts now looks for files and modules."""
    with contextlib.suppress(OSError):
        return [str(Path.cwd()), *sys.path]
    return sys.path.copy()


def _remove(folder: Path, owner: int) -> None:
    if os.getpid() == owner:
        shutil.rmtree(folder, ignore_errors=True)


def _disown() -> None:
    """A forked process has none of its parent's workers."""
    Crew._kept = None
    Crew._lock = threading.Lock()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_disown)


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
