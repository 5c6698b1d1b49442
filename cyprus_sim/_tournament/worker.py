"""What runs in a worker, on this machine or on a cluster."""

import gc
import os
import pickle
import platform
import signal
import sys
import threading
import time
from typing import TypeAlias

from cyprus_sim._analysis.sums import Sums
from cyprus_sim._base.errors import InputError, one_line
from cyprus_sim._base.version import VERSION
from cyprus_sim._engine import chance
from cyprus_sim._native.jit import compile_notice
from cyprus_sim._tournament.job import Plan, play_deals

Outcome: TypeAlias = tuple[Sums, float]  # a job's sums, and the seconds that it took

# A batch bot's entrant holds its player and that player's memory, so each thread has its own copy of a plan.
_of_thread = threading.local()
_loading = threading.Lock()  # the compiler's caches are the whole process's


def start(parent: int) -> None:
    """A local worker leaves Ctrl-C to its parent, and does not outlive it."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_exit_with, args=(parent,), daemon=True).start()


def _exit_with(parent: int) -> None:
    while os.getppid() == parent or os.name == "nt":
        time.sleep(0.2)
    os._exit(1)


def warm_up(packed: bytes) -> int:
    """Loads the plan's code in a local worker, and says which process did."""
    _loaded(packed)
    if not gc.get_freeze_count():
        gc.freeze()  # joblib collects garbage between jobs, and would walk all the compiler's objects
    time.sleep(0.002)  # so that the next of these goes to another worker
    return os.getpid()


def timed(plan: Plan | bytes, deals: range) -> Outcome:
    plan = _loaded(plan) if isinstance(plan, bytes) else plan
    began = time.perf_counter()
    return play_deals(plan, deals), time.perf_counter() - began


def versions() -> dict[str, str]:
    """What a cluster's workers must share with the submitter. Bots travel as one Python's bytecode."""
    return {
        "cyprus-sim": VERSION,
        "dealing version": str(chance.DEALING_VERSION),
        "Python": f"{sys.version_info.major}.{sys.version_info.minor}",
    }


def on_cluster(wanted: dict[str, str], packed: bytes, start: int, stop: int) -> Outcome:
    """Other releases call this too, and are refused by it: keep its name and its arguments."""
    for what, own in versions().items():
        if wanted.get(what) != own:
            raise InputError(
                f"the worker on {platform.node()} has {what} {own}, and this machine {wanted.get(what)}: "
                "install the same on every machine, and restart the workers"
            )
    return timed(packed, range(start, stop))


def _loaded(packed: bytes) -> Plan:
    if getattr(_of_thread, "packed", None) != packed:
        with _loading:
            compile_notice.wanted = False
            plan = _unpack(packed)
            play_deals(plan, range(0))
        _of_thread.plan, _of_thread.packed = plan, packed
    loaded: Plan = _of_thread.plan
    return loaded


def _unpack(packed: bytes) -> Plan:
    try:
        plan: Plan = pickle.loads(packed)
    except Exception as error:
        raise InputError(
            f"the worker on {platform.node()} cannot load the bots ({one_line(error)}): "
            "install the packages that they import on every worker"
        ) from error
    return plan
