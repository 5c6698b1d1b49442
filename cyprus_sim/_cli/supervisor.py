"""A second process that speaks for the command when a user's bot has ended it, or will not let it end.

A bot can crash in a library, or hang in one where no signal's handler runs. So the command goes on in a fork.
"""

import contextlib
import mmap
import os
import re
import signal
import threading
from collections.abc import Sequence
from typing import NoReturn

from cyprus_sim._base import running
from cyprus_sim._cli import signals, streams

_NAMES_CODE = re.compile(r"\.py\b|\.toml\b|\w:\w|--trust", re.IGNORECASE)  # a study file may name some
_SECONDS_TO_STOP, _SECONDS_BETWEEN_LOOKS = 1.5, 0.05


def supervise(arguments: Sequence[str]) -> None:
    """Returns in the process that is to run the command. Call it before any thread is started."""
    if not (hasattr(os, "fork") and any(map(_NAMES_CODE.search, arguments))):
        return
    memory, (alive, keeps_alive) = mmap.mmap(-1, running.BOARD_BYTES), os.pipe()
    mask = signal.pthread_sigmask(signal.SIG_BLOCK, signals.STOPS)  # until each process is ready for them
    if child := os.fork():
        _Supervisor(child, running.Board(memory)).watch(mask)
    os.close(keeps_alive)
    running.use_board(memory)
    threading.Thread(target=_exit_at_end_of, args=(alive,), daemon=True).start()
    signal.pthread_sigmask(signal.SIG_SETMASK, mask)


def _exit_at_end_of(pipe: int) -> None:
    os.read(pipe, 1)
    os._exit(1)


class _Supervisor:
    def __init__(self, child: int, board: running.Board) -> None:
        self._child, self._board = child, board
        self._stop: int | None = None  # the first signal
        self._last_line: str | None = None  # once it has had to kill the child

    def watch(self, mask: set[int | signal.Signals]) -> NoReturn:
        for stop in signals.heeded():
            signal.signal(stop, self._pass_on)
        signal.signal(signal.SIGALRM, self._insist)
        signal.pthread_sigmask(signal.SIG_SETMASK, mask)
        status = os.waitstatus_to_exitcode(os.waitpid(self._child, 0)[1])
        signal.setitimer(signal.ITIMER_REAL, 0)
        if self._stop and status < 0:
            if self._last_line:
                streams.tell(self._last_line)
            status = 128 + self._stop
        elif name := self._board.bot():
            streams.tell(f"error: {running.death_text(name, status)}")
            status = 1
        os._exit(status if status >= 0 else 128 - status)

    def _pass_on(self, stop: int, _frame: object) -> None:
        if self._stop is None:
            self._stop = stop
            signal.setitimer(signal.ITIMER_REAL, _SECONDS_TO_STOP, _SECONDS_BETWEEN_LOOKS)
        self._send(stop)

    def _insist(self, _signal: int, _frame: object) -> None:
        """Only while a bot runs, and so never in the middle of saving."""
        if name := self._board.bot():
            self._last_line = f"interrupted; {self._board.stuck() or f'bot {name} would not stop'}"
            self._send(signal.SIGKILL)

    def _send(self, number: int) -> None:
        with contextlib.suppress(ProcessLookupError):
            os.kill(self._child, number)
