"""The tiles on the table as a graph: each suit is a vertex, each tile an edge, each arm a trail."""

import math
from typing import Any

import numpy as np

from cyprus_sim._advice.standing.particles import UNKNOWN, Setup, random_fraction
from cyprus_sim._engine.masks import DOUBLES, SUIT, SUITS, ends_showing
from cyprus_sim._native.jit import inline, kernel, separate
from cyprus_sim._native.machine import at, count_bits, low_bit


def _joinings(halves: int, ends: int, has_double: bool) -> int:
    """In how many ways so many halves of one suit are its ends or else meet in pairs, with any double."""
    if ends > halves or (halves - ends) % 2:
        return 0
    pairings = math.prod(range(halves - ends - 1, 0, -2))
    return math.comb(halves, ends) * pairings * ((halves + ends) // 2 if has_double else 1)


_COUNTS = range(SUITS)
_JOININGS = np.array(
    [[[_joinings(n, k, double) for double in (False, True)] for k in _COUNTS] for n in _COUNTS]
)
_CHOICES = np.array([[math.comb(n, k) for k in _COUNTS] for n in _COUNTS])


@inline
def halves_of(table: int, suit: int) -> int:
    """How many tiles have the suit, its double apart."""
    return count_bits(table & at(SUIT, suit) & ~DOUBLES)


@separate
def spinner_joinings(setup: Setup, halves: int, ends: int, plays: int) -> float:
    """Like `_joinings`, at the spinner's suit. Some halves start arms, and some ends are unstarted arms."""
    fewest, most = setup.idle_arms, ends
    if setup.first_tiles:
        fewest = most = max(setup.arms + 1 - plays, 0)
    ways = 0.0
    for unstarted in range(max(fewest, setup.idle_arms), min(most, ends) + 1):
        started = setup.arms - unstarted
        if started <= halves:
            ways += _CHOICES[halves, started] * _JOININGS[halves - started, ends - unstarted, 0]
    return ways


@separate
def joinings(setup: Setup, spinner: int, table: int, ends: int, suit: int) -> float:
    """In how many ways the table's tiles can meet at one suit."""
    halves, showing, plays = halves_of(table, suit), ends_showing(ends, suit), count_bits(table)
    if suit == spinner:
        return spinner_joinings(setup, halves, showing, plays)
    has_double = count_bits(table & at(SUIT, suit) & DOUBLES)
    if spinner == UNKNOWN and plays == 1 and has_double:
        return 1.0 if showing == 2 else 0.0
    return float(_JOININGS[halves, showing, has_double])


@separate
def layout_odds(setup: Setup, spinner: int, table: int, ends: int) -> float:
    """About how many layouts have these tiles and ends. It is zero only if none has."""
    ways = 1.0
    for suit in range(setup.top_pip + 1):
        ways *= joinings(setup, spinner, table, ends, suit)
    return ways if ways > 0 and connected_part(table, table & -table) == table else 0.0


@inline
def connected_part(table: int, tiles: int) -> int:
    """The tiles of the table to which a chain of them leads from `tiles`."""
    before = 0
    while tiles != before:
        before = tiles
        for suit in range(SUITS):
            if tiles & at(SUIT, suit):
                tiles |= table & at(SUIT, suit)
    return tiles


@kernel
def spinner_odds(setups: Any, halves: Any, ends: int, plays: Any, odds: Any) -> None:
    """Fills `odds`, which is (halves, plays)."""
    for row in range(len(halves)):
        for column in range(len(plays)):
            odds[row, column] = spinner_joinings(setups[0], halves[row], ends, plays[column])


@kernel
def complete_tables(
    setups: Any, free: int, odd_suits: Any, ways: Any, parities: Any, counts: Any, tables: Any
) -> None:
    """Adds to each table so many of the tiles `free` that change the parity of those suits, all sets alike.

    `ways[n, parity, count]` counts the sets among the free tiles from the nth on. `odd_suits` is by tile.
    """
    for number in range(len(tables)):
        parity, count, tiles, place = parities[number], counts[number], free, 0
        while count:
            tile = low_bit(tiles)
            with_it = ways[place + 1, parity ^ odd_suits[tile], count - 1]
            if random_fraction(setups[0]) * (with_it + ways[place + 1, parity, count]) < with_it:
                tables[number] |= 1 << tile
                parity, count = parity ^ odd_suits[tile], count - 1
            tiles, place = tiles & tiles - 1, place + 1
