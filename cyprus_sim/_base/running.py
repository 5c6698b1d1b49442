"""Which bot is running, kept where another process can read it once this one is stuck or dead."""

import functools
import signal
import struct
import threading
import time
from collections.abc import Iterable
from typing import Any

from cyprus_sim._base.words import quoted

BOARD_BYTES = 2**16
_HEAD = struct.Struct("=qdq")  # the running bot's number from 1, or 0; since when; the bytes of the names
_STUCK_SECONDS = 1.0


class Board:
    """`memory` starts as zeros. It is `BOARD_BYTES` long, unless nothing is ever posted."""

    def __init__(self, memory: Any) -> None:
        self._memory, self._names = memory, b""
        self.slot = memoryview(memory)[:8].cast("q")

    @functools.cached_property
    def slot_as_array(self) -> Any:
        """For compiled code to write."""
        import numpy as np

        return np.asarray(self.slot)

    def post(self, names: bytes, number: int) -> None:
        if names != self._names:
            self._memory[_HEAD.size : _HEAD.size + len(names)] = self._names = names
        _HEAD.pack_into(self._memory, 0, number, time.monotonic(), len(names))

    def bot(self) -> str | None:
        """The name of the one that is running, in quotes."""
        number, _, length = _HEAD.unpack_from(self._memory)
        names = bytes(self._memory[_HEAD.size : _HEAD.size + length]).decode(errors="replace").split("\n")
        return names[number - 1] if 0 < number <= len(names) else None

    def stuck(self) -> str | None:
        """Words for a bot that has been running for long."""
        seconds = time.monotonic() - _HEAD.unpack_from(self._memory)[1]
        if (name := self.bot()) and seconds > _STUCK_SECONDS:
            return f"bot {name} had given no answer for {seconds:.0f} s"
        return None


class _Boards(threading.local):
    def __init__(self) -> None:
        self.posted = Board(bytearray(BOARD_BYTES))
        self.unread = Board(bytearray(_HEAD.size))  # for the bots inside a bot


_boards = _Boards()


def use_board(memory: Any) -> None:
    """From now on this thread posts its bots there."""
    _boards.posted = Board(memory)


def names_for_board(names: Iterable[str]) -> bytes:
    return "\n".join(map(quoted, names)).encode(errors="replace")[: BOARD_BYTES - _HEAD.size]


class Among:
    """Posts these bots, and gives the board on which to number whichever of them runs.

    It is entered at every step of an environment, where a generator would cost a twentieth of the speed.
    """

    def __init__(self, names: bytes, number: int = 0) -> None:
        self._names, self._number = names, number

    def __enter__(self) -> Board:
        self._board = board = _boards.posted
        self._is_inside_a_bot = bool(board.slot[0])
        if self._is_inside_a_bot:
            return _boards.unread
        board.post(self._names, self._number)
        return board

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        if self._is_inside_a_bot:
            return
        if isinstance(error, KeyboardInterrupt) and (stuck := self._board.stuck()):
            error.add_note(stuck)
        self._board.slot[0] = 0


def running(name: str) -> Among:
    return Among(names_for_board([name]), 1)


def death_text(name: str, status: int | None = None) -> str:
    """`status` is the process's exit status, or minus the signal that ended it."""
    how = ""
    if status is not None:
        how = f" ({signal.strsignal(-status)})" if status < 0 else f" (exit status {status})"
    return (
        f"bot {name} ended its process{how}: look for a crash in a library that it calls, "
        "a call of exit, or more memory than there is"
    )
