"""Finding the cell of a case: the row of the table for its bot and the keys' answers."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from cyprus_sim._native.jit import inline, seldom
from cyprus_sim._native.machine import at, ix, shift_down, signed, wide, wrapping_product

Floats = NDArray[np.float64]

BY_EDGES = -1.0
NO_CELL = -1
_SLOT_BITS = 15  # of a hash table with over three slots for each cell
_LEAST_SMALL, _SMALL_NUMBERS = -64, 256  # the whole numbers whose cells are also kept in a plain table
_MIX = signed(0x9E3779B97F4A7C15)


class Asked(NamedTuple):
    logs: Floats  # (keys, places)
    is_by_move: bool
    bots: NDArray[np.int64]  # by each label that is counted: its bot
    steps: Floats  # (keys, 2): the width of its bins, as a fraction; or 0 without bins; or `BY_EDGES`
    edges: Floats  # (keys, edges), each row ending in infinity


class Cells(NamedTuple):
    keys: Floats  # (cells, 1 + keys): the bot, then each key's answer or the number of its bin
    slots: NDArray[np.int16]  # by hash: a cell plus one, or 0
    of_small: NDArray[np.int16]  # by bot and small answer, likewise; for a single key, and otherwise empty
    used: NDArray[np.int64]  # one number: how many cells there are
    wanted: Floats  # room for one row of `keys`
    wanted_bits: NDArray[np.int64]  # the same memory


def new_cells(bots: int, keys: int, most: int) -> Cells:
    wanted = np.zeros(1 + keys)
    slots = np.zeros(1 << _SLOT_BITS, np.int16)
    of_small = np.zeros(bots * _SMALL_NUMBERS if keys == 1 else 0, np.int16)
    return Cells(
        np.empty((most, 1 + keys)), slots, of_small, np.zeros(1, np.int64), wanted, wanted.view(np.int64)
    )


@inline
def cell_of(asked: Asked, cells: Cells, bot: int, place: int) -> int:
    """The cell of the answers at one place of the logs; `NO_CELL` if it would be one too many."""
    answer = asked.logs[0, ix(place)]
    small = int(answer) - _LEAST_SMALL
    if not ((int(answer) == answer) & (small >= 0) & (small < _SMALL_NUMBERS) & (len(cells.of_small) > 0)):
        return _hashed_cell(asked, cells, bot, place)
    entry = ix(bot * _SMALL_NUMBERS + small)
    if cells.of_small[entry] == 0:
        cells.of_small[entry] = _hashed_cell(asked, cells, bot, place) + 1
    return wide(cells.of_small[entry]) - 1


@inline
def _hashed_cell(asked: Asked, cells: Cells, bot: int, place: int) -> int:
    cells.wanted[0], mixed = bot, bot
    for key in range(len(asked.logs)):
        answer = asked.logs[ix(key), ix(place)]
        if asked.steps[ix(key), 0] != 0:
            answer = _bin_of(asked.steps[ix(key)], asked.edges[ix(key)], answer)
        cells.wanted[ix(1 + key)] = answer + 0.0  # which turns -0.0 into 0.0
        bits = cells.wanted_bits[ix(1 + key)]
        mixed = wrapping_product(mixed ^ bits ^ shift_down(bits, 32), _MIX)
    slot = shift_down(mixed, 64 - _SLOT_BITS)
    while at(cells.slots, slot):
        cell, is_wanted = at(cells.slots, slot) - 1, True
        for column in range(len(cells.wanted)):
            is_wanted &= cells.keys[ix(cell), ix(column)] == cells.wanted[ix(column)]
        if is_wanted:
            return cell
        slot = (slot + 1) & ((1 << _SLOT_BITS) - 1)
    return _new_cell(cells, slot)


@seldom
def _new_cell(cells: Cells, slot: int) -> int:
    cell = at(cells.used, 0)
    if cell == len(cells.keys):
        return NO_CELL
    for column in range(len(cells.wanted)):
        cells.keys[cell, column] = cells.wanted[column]
    cells.slots[slot] = cells.used[0] = cell + 1
    return cell


@inline
def _bin_of(step: Any, edges: Any, answer: float) -> float:
    """The bin's number. It is settled by the very floats that its label shows."""
    if step[0] == BY_EDGES:
        below = 0
        while edges[ix(below)] <= answer:
            below += 1
        return 1.0 * below
    guess: float = np.floor(answer * step[1] / step[0])
    is_high, is_low = guess * step[0] / step[1] > answer, (guess + 1) * step[0] / step[1] <= answer
    return guess - wide(is_high) + wide(is_low)
