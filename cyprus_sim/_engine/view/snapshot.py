"""Views for plain Python. Each has a copy of its table's public bytes, so it stays true as play goes on."""

from typing import Any, cast

import numpy as np

from cyprus_sim._engine.table import HEAD, HISTORY_OFFSET, Public, Tables, as_bytes
from cyprus_sim._engine.view.view import View


class _Snapshot:
    """The public fields as plain integers and lists, each read when it is first wanted."""

    def __init__(self, head: bytes, history: bytes) -> None:
        self._head, self._history = head, history
        self.random_place = 0

    def __getattr__(self, name: str) -> Any:
        if name == "history":
            value = np.frombuffer(self._history, np.int16).tolist()
        elif name in (HEAD.names or ()):
            value = np.frombuffer(self._head, HEAD)[name].tolist()[0]
        else:
            raise AttributeError(name)
        setattr(self, name, value)
        return value


def view_from_bytes(head: bytes, history: bytes, held: int, seat: int) -> View:
    return View(cast(Public, _Snapshot(head, history)), held, seat)


def view_of(tables: Tables, number: int, seat: int | None = None) -> View:
    """What a seat knows at one table of a batch; by default, the seat to play."""
    table, memory = tables[number], as_bytes(tables)[number]
    seat = int(table["turn"] if seat is None else seat)
    history = memory[HISTORY_OFFSET : HISTORY_OFFSET + 2 * int(table["events"])]
    return view_from_bytes(
        memory[: HEAD.itemsize].tobytes(), history.tobytes(), int(table["held"][seat]), seat
    )
