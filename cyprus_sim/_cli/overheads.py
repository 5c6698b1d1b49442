"""Settings that spare a short command the work that Python and its libraries would do for nothing.

They hold for the whole process, so only the command makes them, never the library.
"""

import atexit
import contextlib
import gc
import io
import os

_PARTIAL_COLLECTIONS_FOR_A_FULL_ONE = 100  # Python's own figure is 10
_BUFFERED_FILES = {io.TextIOWrapper, io.BufferedWriter, io.BufferedRandom}


def reduce() -> None:
    """Call this before NumPy or any bot is imported."""
    _collect_old_objects_seldom()
    _let_idle_threads_sleep()
    atexit.register(_skip_the_last_collections)  # first in, so it runs after a bot's own handlers


def _collect_old_objects_seldom() -> None:
    """Importing Numba and SciPy makes a great many lasting objects, and a full collection walks them all."""
    young, middle, _ = gc.get_threshold()
    gc.set_threshold(young, middle, _PARTIAL_COLLECTIONS_FOR_A_FULL_ONE)


def _let_idle_threads_sleep() -> None:
    """NumPy and SciPy each start a thread for every further core, which spins while it waits for work."""
    os.environ.setdefault("OPENBLAS_THREAD_TIMEOUT", "20")  # 2**20 cycles, under a millisecond


def _skip_the_last_collections() -> None:
    """Python would free its objects one by one, where the system takes all the memory back at once."""
    _flush_open_files()
    gc.freeze()


def _flush_open_files() -> None:
    """A bot may leave its log open, and a file that is never freed is never flushed."""
    files = [thing for thing in gc.get_objects() if type(thing) in _BUFFERED_FILES]
    for file in files:
        with contextlib.suppress(OSError, ValueError):  # it is closed, or nobody reads it
            if file.writable():
                file.flush()
