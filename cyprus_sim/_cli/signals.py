"""Ctrl-C and `kill` both arrive as `KeyboardInterrupt`, on which a run stops its workers."""

import _thread
import contextlib
import signal
import sys
import threading
from collections.abc import Iterator
from typing import NoReturn

_STOPS = (signal.SIGINT, signal.SIGTERM)

received: list[int] = []


def exit_status() -> int:
    """As a shell reports a death by signal: 130 for Ctrl-C."""
    return 128 + (received[0] if received else signal.SIGINT)


@contextlib.contextmanager
def as_interrupts() -> Iterator[None]:
    """Inside, a signal to stop raises `KeyboardInterrupt`. Afterwards it ends the process silently."""
    heeded = [stop for stop in _STOPS if signal.getsignal(stop) != signal.SIG_IGN]
    for stop in heeded:
        signal.signal(stop, _interrupt)
    sys.unraisablehook = _raise_again
    try:
        yield
    finally:
        for stop in heeded:
            signal.signal(stop, signal.SIG_DFL)


def _interrupt(number: int, _frame: object) -> NoReturn:
    received.append(number)
    raise KeyboardInterrupt


def _raise_again(lost: "sys.UnraisableHookArgs") -> None:
    """Python drops an exception in a callback from C, and the compiler spends much of its time in those."""
    if isinstance(lost.exc_value, KeyboardInterrupt) and received:
        timer = threading.Timer(0.05, _thread.interrupt_main, [signal.Signals(received[0])])
        timer.daemon = True
        timer.start()
    elif not received:
        sys.__unraisablehook__(lost)
