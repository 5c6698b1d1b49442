"""Which bot is running, kept where another process can read it once this one is stuck or dead."""

import contextlib
import signal
import struct
import threading
import time
from collections.abc import Iterable, Iterator
from typing import Any

from cyprus_sim._base.words import quoted

BOARD_BYTES = 2**16
_HEAD = struct.Struct("=qdq")  # the running bot's number from 1, or 0; since when; the bytes of the names
_STUCK_SECONDS = 1.0

_of_thread = threading.local()


class Board:
    """`memory` is `BOARD_BYTES` long, and starts as zeros. Compiled code writes `slot`."""

    def __init__(self, memory: Any) -> None:
        self._memory = memory
        self.slot = memoryview(memory)[:8].cast("q")

    def post(self, names: bytes, number: int) -> None:
        self._memory[_HEAD.size : _HEAD.size + len(names)] = names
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


def use_board(memory: Any) -> None:
    """From now on this thread posts its bots there."""
    _of_thread.board = Board(memory)


def names_for_board(names: Iterable[str]) -> bytes:
    return "\n".join(map(quoted, names)).encode(errors="replace")[: BOARD_BYTES - _HEAD.size]


@contextlib.contextmanager
def among(names: bytes, number: int = 0) -> Iterator[memoryview]:
    """Gives the slot for the number of whichever of these bots runs. Bots inside a bot are not posted."""
    if not hasattr(_of_thread, "board"):
        use_board(bytearray(BOARD_BYTES))
    board: Board = _of_thread.board
    if board.slot[0]:
        yield memoryview(bytearray(8)).cast("q")
        return
    try:
        board.post(names, number)
        yield board.slot
    except KeyboardInterrupt as interrupt:
        if stuck := board.stuck():
            interrupt.add_note(stuck)
        raise
    finally:
        board.slot[0] = 0


def running(name: str) -> contextlib.AbstractContextManager[object]:
    return among(names_for_board([name]), 1)


def death_text(name: str, status: int | None = None) -> str:
    """`status` is the process's exit status, or minus the signal that ended it."""
    how = ""
    if status is not None:
        how = f" ({signal.strsignal(-status)})" if status < 0 else f" (exit status {status})"
    return (
        f"bot {name} ended its process{how}: look for a crash in a library that it calls, "
        "a call of exit, or more memory than there is"
    )
