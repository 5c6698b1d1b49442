"""Ctrl-C and `kill` both arrive as `KeyboardInterrupt`, on which a run stops its workers."""

import _thread
import contextlib
import signal
import sys
import threading
import time
from collections.abc import Iterator

STOPS = (signal.SIGINT, signal.SIGTERM)
_ECHO_SECONDS = 0.3  # a terminal's signal comes a second time, through the supervisor

received: list[int] = []
_echo_ends = 0.0


def heeded() -> list[signal.Signals]:
    return [stop for stop in STOPS if signal.getsignal(stop) != signal.SIG_IGN]


def exit_status() -> int:
    """As a shell reports a death by signal: 130 for Ctrl-C."""
    return 128 + (received[0] if received else signal.SIGINT)


@contextlib.contextmanager
def as_interrupts() -> Iterator[None]:
    """Inside, a signal to stop raises `KeyboardInterrupt`. Afterwards it ends the process silently."""
    stops = heeded()
    for stop in stops:
        signal.signal(stop, _interrupt)
    sys.unraisablehook = _raise_again
    try:
        yield
    finally:
        for stop in stops:
            signal.signal(stop, signal.SIG_DFL)


def _interrupt(number: int, _frame: object) -> None:
    global _echo_ends
    if time.monotonic() > _echo_ends:
        _echo_ends = time.monotonic() + _ECHO_SECONDS
        received.append(number)
        raise KeyboardInterrupt


def _raise_again(lost: "sys.UnraisableHookArgs") -> None:
    """Python drops an exception in a callback from C, and the compiler spends much of its time in those."""
    global _echo_ends
    if isinstance(lost.exc_value, KeyboardInterrupt) and received:
        _echo_ends = 0.0
        timer = threading.Timer(0.05, _thread.interrupt_main, [signal.Signals(received[0])])
        timer.daemon = True
        timer.start()
    elif not received:
        sys.__unraisablehook__(lost)
