"""What the seats to play can see at many tables, as copies that hold no hidden tile."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from cyprus_sim._bots.actions import Actions
from cyprus_sim._bots.views_kernels import mark_legal, spread_bits
from cyprus_sim._engine.public_copies import copy_public, with_same_rules
from cyprus_sim._engine.table import Numbers, Tables, all_of


def seen_at(tables: Tables, numbers: Numbers, seats: NDArray[np.int64] | None = None) -> Tables:
    """Copies of those tables, with only the tiles of `seats`, which by default are those to play."""
    seen = with_same_rules(tables, len(numbers))
    copy_public(tables, numbers, seen)
    seats = seen["turn"] if seats is None else seats
    seen["held"][all_of(seen), seats] = tables["held"][numbers, seats]
    return seen


def legal_actions(tables: Tables, actions: Actions) -> NDArray[np.bool_]:
    """(tables, actions)."""
    legal = np.zeros((len(tables), len(actions)), np.bool_)
    mark_legal(tables, actions._by_code, legal)
    return legal


def as_bools(masks: NDArray[Any], places: NDArray[np.int64]) -> NDArray[np.bool_]:
    """Masks of any shape, with one more axis for their bits at `places`."""
    bits = np.empty((masks.size, len(places)), np.bool_)
    spread_bits(masks.astype(np.int64).ravel(), places, bits)
    return bits.reshape(*masks.shape, len(places))
