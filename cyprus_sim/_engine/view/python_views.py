"""Views for plain Python. Each has a copy of its table's public bytes, so it stays true as play goes on."""

import functools
from typing import Any, cast

import numpy as np
from numpy.typing import NDArray

from cyprus_sim._engine.table import HEAD_FIELDS, LAYOUT, Public, Tables
from cyprus_sim._engine.view.rule_options import Options
from cyprus_sim._engine.view.view import View
from cyprus_sim._game.presets import OPTIONS
from cyprus_sim._game.rules import Rules

# A snapshot's bytes: the public fields but for the history, one after another.
_HEAD = np.dtype([(name, LAYOUT.fields[name].dtype, LAYOUT.fields[name].shape) for name in HEAD_FIELDS])
_RULES_BYTES = sum(LAYOUT.fields[name].size for name in HEAD_FIELDS[: HEAD_FIELDS.index("extras")])


class _Snapshot:
    """The public fields as plain integers and lists, each read when it is first wanted."""

    def __init__(self, head: bytes, history: bytes) -> None:
        self._head, self._history = head, history
        self.random_place = 0

    def __getattr__(self, name: str) -> Any:
        if name == "history":
            value = np.frombuffer(self._history, np.int16).tolist()
        elif name in (_HEAD.names or ()):
            value = np.frombuffer(self._head, _HEAD)[name].tolist()[0]
        else:
            raise AttributeError(name)
        setattr(self, name, value)
        return value


@functools.lru_cache(maxsize=64)
def _head_bytes(stride: int) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """Where in a batch each byte of the first table's head lies, and how far on the next table's."""
    places, steps = [], []
    for name in HEAD_FIELDS:
        field = LAYOUT.fields[name]
        to_next_table, to_next_item = field.strides(stride)
        items = LAYOUT.start(name, stride) + to_next_item * np.arange(max(field.items, 1))
        places += np.add.outer(items, np.arange(field.item_size)).ravel().tolist()
        steps += [to_next_table] * field.size
    return np.array(places), np.array(steps)


def view_of(tables: Tables, number: int, seat: int | None = None) -> View:
    """What a seat knows at one table of a batch; by default, the seat to play."""
    seat = int(tables["turn"][number] if seat is None else seat)
    places, steps = _head_bytes(tables.stride)
    head = tables.memory.take(places + int(number) * steps if number else places)
    history = tables["history"][number, : tables["events"][number]]
    snapshot = _Snapshot(head.tobytes(), history.tobytes())
    return View(cast(Public, snapshot), int(tables["held"][number, seat]), seat)


def rules_key(view: View) -> bytes:
    """Equal for views under the same rules, which are the fields before `extras`."""
    return cast(_Snapshot, view._table)._head[:_RULES_BYTES]


def rules_of(options: Options) -> Rules:
    values = {name: getattr(options, name) for name in OPTIONS}
    values["rounds" if options.target else "target"] = None
    return Rules("block" if options.players < 4 else "standard", **values)


def table_of(view: View) -> Tables:
    """A batch of one table, at which the other hands and the boneyard are blank."""
    snapshot, tables = cast(_Snapshot, view._table), Tables(1)
    tables.memory[_head_bytes(tables.stride)[0]] = np.frombuffer(snapshot._head, np.uint8)
    history = np.frombuffer(snapshot._history, np.int16)
    tables["history"][0, : len(history)] = history
    tables["held"][0, view.seat] = view._held
    return tables
