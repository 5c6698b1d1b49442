"""The sets of tiles that can be on the table, counted exactly and sampled.

A suit's tiles meet in pairs, but at an end. So it has an odd number of halves on the table, its double
apart, just where an odd number of ends show it. Dynamic programming counts the sets with those parities.
"""

import itertools
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from cyprus_sim._advice.standing.layout_kernels import complete_tables, halves_of, spinner_odds
from cyprus_sim._advice.standing.particles import UNKNOWN
from cyprus_sim._engine import masks
from cyprus_sim._game.standing_table import StandingTable
from cyprus_sim._game.tiles import Tile

Ints = NDArray[np.int64]
Floats = NDArray[np.float64]

# By tile: the suit mask of the parities that it changes.
_ODD_SUITS = np.array([(1 << tile.low) ^ (1 << tile.high) for tile in masks.TILES])


class Layouts(NamedTuple):
    """Those round one spinner. Its suit's tiles are listed as `crosses`; the rest are counted in `ways`."""

    spinner: int
    ends: int
    plays: Ints  # the numbers of tiles that the table may have
    crosses: Ints  # masks, with all the tiles that are known
    parities: Ints  # by cross: what the rest must change
    odds: Floats  # (crosses, plays): the sets that complete it, times the ways to start the arms
    sets: Floats  # likewise, the sets alone
    free: int  # the tiles of which the rest are
    ways: NDArray[np.float32]

    def sample(self, setups: Any, column: int, fractions: Floats) -> tuple[Ints, Floats]:
        """A set of `plays[column]` tiles for each fraction, and one over the chance of each."""
        totals = np.cumsum(self.odds[:, column])
        rows = np.searchsorted(totals, fractions * totals[-1], side="right")
        tables = self.crosses[rows]
        counts = self.plays[column] - _sizes(tables)
        complete_tables(setups, self.free, _ODD_SUITS, self.ways, self.parities[rows], counts, tables)
        return tables, totals[-1] * self.sets[rows, column] / self.odds[rows, column]


def layouts_round(table: StandingTable, setups: Any, spinner: int, plays: range) -> Layouts:
    """`spinner` is `UNKNOWN` where any tile may have been led."""
    rules, has_spinner = table.rules, spinner != UNKNOWN
    known = masks.mask_of([*table.played, *([Tile(spinner, spinner)] if has_spinner else [])])
    free = int(masks.SET_OF[rules.top_pip]) & ~known & ~masks.mask_of(table.held)
    all_ends = [*table.ends, *[spinner] * table.idle_arms]
    ends = sum(masks.one_end(suit) for suit in all_ends)
    parity = sum((halves_of(known, suit) + all_ends.count(suit)) % 2 << suit for suit in range(masks.SUITS))
    crosses, parities = np.array([known]), np.array([parity])
    at_spinner = free & int(masks.SUIT[spinner]) if has_spinner else 0
    for tile in _numbers(at_spinner):
        crosses = np.concatenate([crosses, crosses | 1 << tile])
        parities = np.concatenate([parities, parities ^ _ODD_SUITS[tile]])
    ways = _count_sets(free & ~at_spinner, rules.top_pip, max(plays[-1] - known.bit_count(), 0))
    totals = np.array(plays)
    lacking = totals - _sizes(crosses)[:, None]
    sets = np.where(lacking >= 0, ways[0, parities[:, None], np.maximum(lacking, 0)], 0).astype(float)
    starts = np.ones_like(sets)
    if has_spinner:
        halves = _sizes(crosses & masks.SUIT[spinner] & ~masks.DOUBLES)
        spinner_odds(setups, halves, all_ends.count(spinner), totals, starts)
    return Layouts(spinner, ends, totals, crosses, parities, sets * starts, sets, free & ~at_spinner, ways)


def _count_sets(free: int, top_pip: int, most: int) -> NDArray[np.float32]:
    """(tiles + 1, parities, most + 1), as `complete_tables` takes it."""
    tiles, parities = _numbers(free), np.arange(2 << top_pip)
    ways = np.zeros((len(tiles) + 1, len(parities), most + 1), np.float32)
    ways[-1, 0, 0] = 1
    for tile, (later, here) in zip(tiles[::-1], itertools.pairwise(ways[::-1]), strict=True):
        here[:] = later
        here[:, 1:] += later[parities ^ _ODD_SUITS[tile], :-1]
    return ways


def _numbers(tiles: int) -> list[int]:
    return [number for number in range(len(masks.TILES)) if masks.has_bit(tiles, number)]


def _sizes(tables: Ints) -> Ints:
    bits = np.unpackbits(tables.view(np.uint8).reshape(-1, 8), axis=1)
    return np.asarray(bits.sum(axis=1), np.int64)
