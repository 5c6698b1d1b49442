"""Dealing the tiles from (seed, deal, hand). A shuffle is swaps in memory, so Numba compiles it."""

from typing import Any

import numpy as np

from cyprus_sim._engine import chance
from cyprus_sim._engine.chance import ROW
from cyprus_sim._engine.masks import SET_OF
from cyprus_sim._engine.opening import opening_tiles, out_of_reach, undealt
from cyprus_sim._engine.table import Numbers, Table, Tables
from cyprus_sim._native.jit import inline, kernel
from cyprus_sim._native.machine import count_bits, ix
from cyprus_sim._native.vectors import copy_line, mask_of_places

_TOGETHER = 64  # decks that are shuffled at once
# By top pip, one after another: the places of the set's tiles, padded to a row.
_FRESH_DECKS = np.concatenate(
    [np.resize(np.flatnonzero(whole >> np.arange(ROW) & 1), ROW) for whole in SET_OF]
).astype(np.int8)


def deal_tiles(tables: Tables, numbers: Numbers) -> None:
    """Fills the hands and the boneyards. Neighbours that play the same deal share one shuffle."""
    decks, words = np.empty(_TOGETHER * ROW, np.int8), np.empty((2, _TOGETHER), np.int64)
    _deal_tiles(tables, numbers, np.empty_like(numbers), decks, words, np.empty(_TOGETHER, np.uint32))


@kernel
def _deal_tiles(
    tables: Tables, numbers: Numbers, to_deal: Numbers, decks: Any, words: Any, chosen: Any
) -> None:
    count = 0
    for place in range(len(numbers)):
        to_deal[ix(count)] = numbers[place]
        count += not _repeats_deal(tables, numbers, place)
    has_repeats, attempt = count < len(numbers), 0
    while count:  # a deal that nobody can open is dealt again
        waiting, count = count, 0
        for start in range(0, waiting, _TOGETHER):
            group = to_deal[start : min(start + _TOGETHER, waiting)]
            _shuffle(tables, group, attempt, decks, words, chosen)
            for row in range(len(group)):
                number = to_deal[ix(count)] = group[row]
                count += not _hand_out(decks, ROW * row, tables[number])
        attempt += 1
    for place in range(len(numbers) if has_repeats else 0):
        if _repeats_deal(tables, numbers, place):
            _copy_deal(tables[numbers[place - 1]], tables[numbers[place]])


@inline
def _repeats_deal(tables: Tables, numbers: Numbers, place: int) -> bool:
    table, before = tables[numbers[ix(place)]], tables[numbers[ix(max(place - 1, 0))]]
    return bool((place > 0) & (before.deal == table.deal) & (before.hand == table.hand))


@inline
def _shuffle(tables: Tables, numbers: Numbers, attempt: int, decks: Any, words: Any, chosen: Any) -> None:
    rules, keys = tables[0], words[0][: len(numbers)]
    for row in range(len(numbers)):
        table = tables[numbers[row]]
        key = chance.stream_key(rules.seed, chance.DEALING, table.deal, table.hand)
        keys[row] = chance.random_word(key, attempt)
        copy_line(_FRESH_DECKS, ROW * rules.top_pip, decks, ROW * row)
    chance.shuffle_rows(decks, count_bits(rules.whole_set), keys, words[1], chosen)


@inline
def _hand_out(decks: Any, start: int, table: Table) -> bool:
    """Deals from the back of the deck at `start`. Says whether someone can open."""
    copy_line(decks, start, table.deck, 0)
    left, in_reach = start + count_bits(table.whole_set), 0
    for seat in range(table.players):
        left -= table.hand_size
        held = mask_of_places(decks, left, table.hand_size)
        for taken in range(8, table.hand_size, 8):
            held |= mask_of_places(decks, left + taken, table.hand_size - taken)
        table.held[ix(seat)] = held
        in_reach |= held
    for place in range(out_of_reach(table), undealt(table)):
        in_reach |= 1 << decks[ix(start + place)]
    return in_reach & opening_tiles(table) != 0


@inline
def _copy_deal(source: Table, table: Table) -> None:
    copy_line(source.deck, 0, table.deck, 0)
    for seat in range(table.players):
        table.held[ix(seat)] = source.held[ix(seat)]
