"""Adding up the cases deal by deal, as the deal is the unit of every error.

Single hands end in the order of their deals, and are added at once. A match's hands wait for its winner.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from cyprus_sim._breakdown.cells_kernels import NO_CELL, Asked, Cells, cell_of
from cyprus_sim._engine.masks import has_bit
from cyprus_sim._engine.scoring import best_score
from cyprus_sim._engine.table import WHOLE_WIN, Numbers, Table, Tables
from cyprus_sim._keys.compiling import log_place, plays_by
from cyprus_sim._native.jit import inline, kernel
from cyprus_sim._native.machine import at, ix, wide
from cyprus_sim._stats.split_sums import COUNT, GAME_WINS, HAND_WINS, POINTS, PRODUCTS, SQUARES, SUMS

# A waiting hand is a row with, for each seat, these three numbers and then the cell of each of its cases.
_CASES, _WINS, _POINTS, SEAT_FIELDS = range(4)
DEAL, SEEN, BOUND = range(3)  # of `Ledger.state`


class Ledger(NamedTuple):
    """The sums of the deals that are closed, and the counts of the one that is open."""

    sums: NDArray[np.int64]  # (cells, `SUMS`)
    of_deal: NDArray[np.int64]  # (cells, the columns before `SQUARES`)
    seen: NDArray[np.int32]  # the cells that have a case in the open deal
    state: NDArray[np.int64]  # that deal; how many cells it has seen; a bound on any closed deal's counts


def new_ledger(cells: int) -> Ledger:
    sums, of_deal = np.zeros((cells, SUMS), np.int64), np.zeros((cells, SQUARES), np.int64)
    return Ledger(sums, of_deal, np.zeros(cells + 1, np.int32), np.zeros(3, np.int64))


@kernel
def add_single_hands(tables: Tables, numbers: Numbers, asked: Asked, cells: Cells, ledger: Ledger) -> bool:
    """Says whether there were cells enough. It leaves out `GAME_WINS`."""
    seen = at(ledger.state, SEEN)
    for row in range(len(numbers)):
        number = wide(numbers[row])
        table = tables[number]
        seen = _turn_to(ledger, table.deal, seen, GAME_WINS)
        for seat in range(table.players):
            label, wins, points = at(table.label, seat), at(table.wins, seat), at(table.points, seat)
            for play in range(_cases_of(asked, table, seat)):
                cell = cell_of(asked, cells, at(asked.bots, label), log_place(play, seat, number))
                if cell == NO_CELL:
                    return False
                seen = _add_case(ledger, seen, cell, wins, points)
    ledger.state[SEEN] = seen
    return True


@kernel
def note_hands(tables: Tables, numbers: Numbers, asked: Asked, cells: Cells, waiting: Any) -> bool:
    """Fills a row of `waiting` for each table. Says whether there were cells enough."""
    for row in range(len(numbers)):
        number = wide(numbers[row])
        table, hand, start = tables[number], waiting[row], 0
        for seat in range(table.players):
            label, cases = at(table.label, seat), _cases_of(asked, table, seat)
            hand[ix(start + _CASES)] = cases
            hand[ix(start + _WINS)] = at(table.wins, seat)
            hand[ix(start + _POINTS)] = at(table.points, seat)
            start += SEAT_FIELDS
            for play in range(cases):
                cell = cell_of(asked, cells, at(asked.bots, label), log_place(play, seat, number))
                if cell == NO_CELL:
                    return False
                hand[ix(start + play)] = cell
            start += cases
    return True


@kernel
def note_winners(tables: Tables, numbers: Numbers, first_game: int, winners: Any) -> None:
    """Sets, for each match that is over, a mask of the seats that have won it."""
    for row in range(len(numbers)):
        table = tables[numbers[row]]
        if table.match_over:
            best, seats = best_score(table), 0
            for seat in range(table.players):
                seats |= wide(at(table.score, seat) == best) << seat
            winners[ix(table.game - first_game)] = seats


@kernel
def add_matches(waiting: Any, order: Any, deals: Any, winners: Any, players: int, ledger: Ledger) -> None:
    """`order` lists the waiting hands by deal. `deals` and `winners` have an entry for each hand."""
    seen = at(ledger.state, SEEN)
    for place in range(len(order)):
        row = at(order, place)
        hand, start = waiting[ix(row)], 0
        seen = _turn_to(ledger, at(deals, row), seen, SQUARES)
        for seat in range(players):
            cases = at(hand, start + _CASES)
            wins, points = at(hand, start + _WINS), at(hand, start + _POINTS)
            match_wins = WHOLE_WIN * has_bit(at(winners, row), seat)
            start += SEAT_FIELDS
            for case in range(start, start + cases):
                cell = at(hand, case)
                seen = _add_case(ledger, seen, cell, wins, points)
                ledger.of_deal[ix(cell), GAME_WINS] += match_wins
            start += cases
    ledger.state[SEEN] = seen


@kernel
def close_deal(ledger: Ledger) -> None:
    ledger.state[SEEN] = _turn_to(ledger, wide(-1), at(ledger.state, SEEN), SQUARES)


@inline
def _cases_of(asked: Asked, table: Table, seat: int) -> int:
    """A seat of the field has none."""
    if at(table.label, seat) >= len(asked.bots):
        return 0
    return plays_by(table, seat) if asked.is_by_move else 1


@inline
def _add_case(ledger: Ledger, seen: int, cell: int, wins: int, points: int) -> int:
    """Gives how many cells the deal has now seen. Listing the cell takes no jump."""
    counts = ledger.of_deal[ix(cell)]
    ledger.seen[ix(seen)] = cell
    is_new = counts[COUNT] == 0
    counts[COUNT] += 1
    counts[HAND_WINS] += wins
    counts[POINTS] += points
    return seen + wide(is_new)


@inline
def _turn_to(ledger: Ledger, deal: int, seen: int, columns: int) -> int:
    """If another deal is open, adds its first `columns` counts to the sums. Gives the cells now seen."""
    if deal == ledger.state[DEAL]:
        return seen
    bound = 0
    for place in range(seen):
        cell = ix(at(ledger.seen, place))
        counts, sums = ledger.of_deal[cell], ledger.sums[cell]
        cases = at(counts, COUNT)
        for column in range(columns):
            count = at(counts, column)
            counts[column] = 0
            sums[column] += count
            sums[SQUARES + column] += count * count
            if column != COUNT:
                sums[PRODUCTS + column] += count * cases
            bound |= count
    ledger.state[DEAL] = deal
    ledger.state[BOUND] |= bound
    return 0
