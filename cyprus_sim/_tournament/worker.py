"""What runs in a worker process."""

import functools
import os
import pickle
import signal
import threading
import time

from cyprus_sim._analysis.sums import Sums
from cyprus_sim._native.jit import compile_notice
from cyprus_sim._tournament.job import Plan, play_deals


def start(parent: int) -> None:
    """A local worker leaves Ctrl-C to its parent, and does not outlive it."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_exit_with, args=(parent,), daemon=True).start()


def _exit_with(parent: int) -> None:
    while os.getppid() == parent or os.name == "nt":
        time.sleep(0.2)
    os._exit(1)


@functools.lru_cache(maxsize=2)
def _unpack(packed: bytes) -> Plan:
    compile_notice.wanted = False
    plan: Plan = pickle.loads(packed)
    return plan


def warm_up(packed: bytes) -> int:
    """Loads the plan's code, and says which process did."""
    play_deals(_unpack(packed), range(0))
    time.sleep(0.01)  # so that the next of these goes to another worker
    return os.getpid()


def timed(plan: Plan | bytes, deals: range) -> tuple[Sums, float]:
    """A job's sums, and the seconds that it took."""
    plan = _unpack(plan) if isinstance(plan, bytes) else plan
    began = time.perf_counter()
    return play_deals(plan, deals), time.perf_counter() - began
