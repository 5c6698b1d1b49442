"""What the seats to play can see at many tables, as copies that hold no hidden tile."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from cyprus_sim._bots.views_kernels import copy_seen, spread_bits
from cyprus_sim._engine.table import HEAD, TABLE, Numbers, Tables, as_bytes
from cyprus_sim._engine.view.snapshot import view_from_bytes
from cyprus_sim._engine.view.view import View


@dataclass(frozen=True)
class Sights:
    heads: NDArray[Any]  # (tables,) of `HEAD`
    history: NDArray[np.int16]  # (tables, events); event codes, then zeros
    held: NDArray[np.int64]  # (tables,); tile masks

    @classmethod
    def at_tables(cls, tables: Tables, numbers: Numbers) -> Self:
        heads = np.ascontiguousarray(as_bytes(tables)[numbers, : HEAD.itemsize]).view(HEAD)[:, 0]
        heads["move"] = 0  # before the lead it is an earlier hand's
        history = np.zeros((len(numbers), heads["events"].max(initial=0)), np.int16)
        held = np.empty(len(numbers), np.int64)
        copy_seen(tables, numbers, held, history)
        return cls(heads, history, held)

    @classmethod
    def of_view(cls, view: View) -> Self:
        snapshot: Any = view._table
        heads = np.frombuffer(bytearray(snapshot._head), HEAD)
        history = np.frombuffer(bytearray(snapshot._history), np.int16)
        return cls(heads, history[None], np.array([view._held], np.int64))

    def view(self, row: int) -> View:
        head = self.heads[row]
        history = self.history[row, : head["events"]].tobytes()
        return view_from_bytes(
            as_bytes(self.heads)[row].tobytes(), history, int(self.held[row]), int(head["turn"])
        )

    def as_tables(self) -> Tables:
        """Whole tables, for compiled code that takes them. The other hands and the boneyard are blank."""
        tables = np.zeros(len(self.heads), TABLE)
        as_bytes(tables)[:, : HEAD.itemsize] = as_bytes(self.heads)
        tables["history"][:, : self.history.shape[1]] = self.history
        tables["held"][np.arange(len(tables)), self.heads["turn"]] = self.held
        return tables


def as_bools(masks: NDArray[Any], places: NDArray[np.int64]) -> NDArray[np.bool_]:
    """Masks of any shape, with one more axis for their bits at `places`."""
    bits = np.empty((masks.size, len(places)), np.bool_)
    spread_bits(masks.astype(np.int64).ravel(), places, bits)
    return bits.reshape(*masks.shape, len(places))
