"""How a hand began, read at any later moment of it."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from cyprus_sim._engine import history
from cyprus_sim._engine.masks import tile_of
from cyprus_sim._engine.table import Numbers, Tables
from cyprus_sim._native.jit import kernel
from cyprus_sim._native.machine import at, count_bits, top_bit


def dealt_tiles(tables: Tables, numbers: Numbers) -> NDArray[np.int64]:
    """(tables, players): tile masks from before any draw, even one for the opening double."""
    masks = np.zeros((len(numbers), tables["players"][0]), np.int64)
    _read_dealt(tables, numbers, masks)
    return masks


def leads(tables: Tables, numbers: Numbers) -> NDArray[np.int8]:
    """The place in `masks.TILES` of each table's first tile. The tables must keep their history."""
    places = np.zeros(len(numbers), np.int8)
    _read_leads(tables, numbers, places)
    return places


@kernel
def _read_dealt(tables: Tables, numbers: Numbers, masks: Any) -> None:
    """Tiles are dealt from the back of the deck, which no play or draw changes."""
    for row in range(len(numbers)):
        table = tables[numbers[row]]
        left = count_bits(table.whole_set)
        for seat in range(table.players):
            for _ in range(table.hand_size):
                left -= 1
                masks[row, seat] |= 1 << at(table.deck, left)


@kernel
def _read_leads(tables: Tables, numbers: Numbers, places: Any) -> None:
    for row in range(len(numbers)):
        table, first = tables[numbers[row]], 0
        while history.kind_of(at(table.history, first)) != history.PLAY:
            first += 1
        places[row] = top_bit(tile_of(history.detail_of(at(table.history, first))))
