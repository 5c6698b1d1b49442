"""What runs in a worker, on this machine or on a cluster."""

import contextlib
import gc
import io
import mmap
import os
import pickle
import platform
import shutil
import signal
import sys
import threading
import time
from collections.abc import Callable
from pathlib import Path
from typing import IO, Any, TypeAlias

from cyprus_sim._base import running
from cyprus_sim._base.errors import InputError, one_line
from cyprus_sim._base.version import VERSION
from cyprus_sim._bots.packing import pack_into
from cyprus_sim._engine import chance
from cyprus_sim._native.jit import compile_notice
from cyprus_sim._tournament.job import JobFunction, Plan, play_deals

Outcome: TypeAlias = tuple[Any, float]  # a job's answer, and the seconds that it took

BOARD = ".board"
_MARK_BYTES = 16

# A batch bot's entrant holds its player and that player's memory, so each thread has its own copy of a plan.
_of_thread = threading.local()
_loading = threading.Lock()  # the compiler's caches are the whole process's


def start(parent: int, folder: Path) -> None:
    """A local worker leaves Ctrl-C to its parent, and does not outlive it."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_exit_with, args=(parent, folder), daemon=True).start()
    with (folder / f"{os.getpid()}{BOARD}").open("w+b") as file:
        file.write(bytes(running.BOARD_BYTES))
        file.flush()
        running.use_board(mmap.mmap(file.fileno(), running.BOARD_BYTES))


def _exit_with(parent: int, folder: Path) -> None:
    if sys.platform == "win32":  # where `getppid` goes on naming a parent that has died
        import _winapi

        with contextlib.suppress(OSError):
            handle = _winapi.OpenProcess(_winapi.SYNCHRONIZE, False, parent)
            _winapi.WaitForSingleObject(handle, _winapi.INFINITE)
    else:
        while os.getppid() == parent:
            time.sleep(0.2)
    shutil.rmtree(folder, ignore_errors=True)
    os._exit(1)


def warm_up(plan_file: Path) -> int:
    """Loads the plan's code in a local worker, and says which process did."""
    _plan_in(plan_file)
    if not gc.get_freeze_count():
        gc.freeze()  # joblib collects garbage between jobs, and would walk all the compiler's objects
    time.sleep(0.002)  # so that the next of these goes to another worker
    return os.getpid()


def on_this_machine(function: JobFunction, plan_file: Path, deals: range) -> Outcome:
    return timed(function, _plan_in(plan_file), deals)


def timed(function: JobFunction, plan: Plan, deals: range) -> Outcome:
    began = time.perf_counter()
    answer = function(plan, deals)
    return answer, time.perf_counter() - began


def versions() -> dict[str, str]:
    """What a cluster's workers must share with the submitter. Bots travel as one Python's bytecode."""
    return {
        "cyprus-sim": VERSION,
        "dealing version": str(chance.DEALING_VERSION),
        "Python": f"{sys.version_info.major}.{sys.version_info.minor}",
    }


def on_cluster(request: dict[str, Any], packed: bytes, start: int, stop: int) -> Outcome:
    """Other releases call this too, and are refused by it: keep its name and its arguments.

    `request` has the submitter's `versions` and the job's pickled "function", which a refusal never reads.
    """
    for what, own in versions().items():
        if request.get(what) != own:
            raise InputError(
                f"the worker on {platform.node()} has {what} {own}, and this machine {request.get(what)}: "
                "install the same on every machine, and restart the workers"
            )
    plan = _loaded(packed[-_MARK_BYTES:], lambda: io.BytesIO(packed))
    return timed(pickle.loads(request["function"]), plan, range(start, stop))


def packed_for_cluster(plan: Plan) -> bytes:
    """The bytes end in a random mark, so that no worker plays on with what an earlier run has left."""
    stream = io.BytesIO()
    pack_into(stream, plan)
    stream.write(os.urandom(_MARK_BYTES))
    return stream.getvalue()


def _plan_in(file: Path) -> Plan:
    return _loaded(file, lambda: file.open("rb"))


def _loaded(mark: object, opened: Callable[[], IO[bytes]]) -> Plan:
    """This thread's copy of a plan, read only if the last one had another mark. No two plans share one."""
    if getattr(_of_thread, "mark", None) != mark:
        _of_thread.plan = _of_thread.mark = None
        with _loading, opened() as stream:
            compile_notice.wanted = False
            plan = _unpack(stream)
            play_deals(plan, range(0))
        _of_thread.plan, _of_thread.mark = plan, mark
    loaded: Plan = _of_thread.plan
    return loaded


def _unpack(stream: IO[bytes]) -> Plan:
    try:
        plan: Plan = pickle.load(stream)
    except Exception as error:
        raise InputError(
            f"the worker on {platform.node()} cannot load the bots ({one_line(error)}): "
            "install the packages that they import on every worker"
        ) from error
    return plan
