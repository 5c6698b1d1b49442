"""Finding each case's cell, and adding up the cases deal by deal."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from cyprus_sim._engine.masks import has_bit
from cyprus_sim._engine.scoring import best_score
from cyprus_sim._engine.table import WHOLE_WIN, Numbers, Table, Tables
from cyprus_sim._keys.compiling import log_place, plays_by
from cyprus_sim._native.jit import inline, kernel, seldom
from cyprus_sim._native.machine import at, ix, pick, shift_down, signed, wide, wrapping_product
from cyprus_sim._stats.split_sums import COUNT, GAME_WINS, HAND_WINS, POINTS, PRODUCTS, SQUARES

Floats = NDArray[np.float64]

BY_EDGES = -1.0
# A waiting case. `_SEAT` is `game << 4 | seat`, and `_OUTCOME` is `the hand's wins << 16 | its points`.
_CELL, _EARLIER, _SEAT, _OUTCOME, CASE_FIELDS = range(5)
_NONE = -1
# A cell's columns within one deal are followed by the deals in which it last had a case, and a gain.
_COUNTED_IN, _GAINED_IN, DEAL_FIELDS = range(SQUARES, SQUARES + 3)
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


class Waiting(NamedTuple):
    """The cases of some deals. Each leads to an earlier one of its deal."""

    in_matches: bool
    first_deal: int
    first_game: int
    cases: NDArray[np.int32]  # (cases, fields)
    used: NDArray[np.int64]  # one number: how many cases there are
    latest: NDArray[np.int32]  # by deal: its last case
    winners: NDArray[np.int16]  # by match: a mask of the seats that have won it


def new_cells(bots: int, keys: int, most: int) -> Cells:
    wanted = np.zeros(1 + keys)
    slots = np.zeros(1 << _SLOT_BITS, np.int16)
    of_small = np.zeros(bots * _SMALL_NUMBERS if keys == 1 else 0, np.int16)
    return Cells(
        np.empty((most, 1 + keys)), slots, of_small, np.zeros(1, np.int64), wanted, wanted.view(np.int64)
    )


def new_waiting(in_matches: bool, deals: range, games_per_deal: int, room: NDArray[np.int32]) -> Waiting:
    latest, winners = np.full(len(deals), _NONE, np.int32), np.zeros(len(deals) * games_per_deal, np.int16)
    first_game = deals.start * games_per_deal
    return Waiting(in_matches, deals.start, first_game, room, np.zeros(1, np.int64), latest, winners)


@kernel
def note_cases(tables: Tables, numbers: Numbers, asked: Asked, cells: Cells, waiting: Waiting) -> bool:
    """Says whether there were cells enough."""
    used = waiting.used[0]
    for row in range(len(numbers)):
        number = wide(numbers[row])
        table = tables[number]
        deal, game = table.deal - waiting.first_deal, table.game - waiting.first_game
        latest = at(waiting.latest, deal)
        for seat in range(table.players):
            label = at(table.label, seat)
            if label >= len(asked.bots):
                continue
            outcome = at(table.wins, seat) << 16 | at(table.points, seat)
            for play in range(plays_by(table, seat) if asked.is_by_move else 1):
                cell = _cell_of(asked, cells, at(asked.bots, label), log_place(play, seat, number))
                if cell == _NONE:
                    return False
                case = waiting.cases[ix(used)]
                case[_CELL], case[_EARLIER], case[_SEAT], case[_OUTCOME] = (
                    cell,
                    latest,
                    game << 4 | seat,
                    outcome,
                )
                latest, used = used, used + 1
        waiting.latest[ix(deal)] = latest
        if waiting.in_matches and table.match_over:
            waiting.winners[ix(game)] = _leaders(table)
    waiting.used[0] = used
    return True


@inline
def _leaders(table: Table) -> int:
    best, seats = best_score(table), 0
    for seat in range(table.players):
        seats |= wide(at(table.score, seat) == best) << seat
    return seats


@inline
def _cell_of(asked: Asked, cells: Cells, bot: int, place: int) -> int:
    """The cell of the answers at one place of the logs; `_NONE` if it would be one too many."""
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
        return _NONE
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


@kernel
def add_deals(waiting: Waiting, of_deal: Any, sums: Any) -> int:
    """Gives a bound on what one deal has added to a column. Outside matches, it leaves out `GAME_WINS`.

    Each case adds what it makes its deal's squares and products grow by. Most gain nothing, and are only
    counted.
    """
    bound = 0
    for place in range(len(waiting.latest)):
        deal = waiting.first_deal + place
        gainer = _count_cases(waiting, at(waiting.latest, place), deal, of_deal, sums)
        while gainer != _NONE:
            case = waiting.cases[ix(gainer)]
            gainer, cell, outcome = at(case, _EARLIER), ix(at(case, _CELL)), at(case, _OUTCOME)
            so_far, totals = of_deal[cell], sums[cell]
            keeps = -wide(so_far[_GAINED_IN] == deal)  # all bits, or none in a new deal
            so_far[_GAINED_IN] = deal
            bound |= _add(HAND_WINS, outcome >> 16, keeps, so_far, totals)
            bound |= _add(POINTS, outcome & 0xFFFF, keeps, so_far, totals)
            if waiting.in_matches:
                bound |= _add(GAME_WINS, WHOLE_WIN * _has_won_match(waiting, case), keeps, so_far, totals)
    return bound | at(waiting.used, 0)


@inline
def _count_cases(waiting: Waiting, place: int, deal: int, of_deal: Any, sums: Any) -> int:
    """Counts a deal's cases, from its last. Links only those that won or scored, and gives the last."""
    gainer = _NONE
    while place != _NONE:
        case = waiting.cases[ix(place)]
        so_far, totals = of_deal[ix(at(case, _CELL))], sums[ix(at(case, _CELL))]
        cases = so_far[COUNT] & -wide(so_far[_COUNTED_IN] == deal)
        so_far[_COUNTED_IN], so_far[COUNT] = deal, cases + 1
        totals[COUNT] += 1
        totals[SQUARES + COUNT] += 2 * cases + 1
        gains = case[_OUTCOME] != 0
        if waiting.in_matches:
            gains |= _has_won_match(waiting, case)
        earlier, case[_EARLIER] = at(case, _EARLIER), gainer
        gainer, place = pick(gains, place, gainer), earlier
    return gainer


@inline
def _has_won_match(waiting: Waiting, case: Any) -> bool:
    return has_bit(at(waiting.winners, at(case, _SEAT) >> 4), at(case, _SEAT) & 15)


@inline
def _add(column: int, gain: int, keeps: int, so_far: Any, totals: Any) -> int:
    before = at(so_far, column) & keeps
    after = so_far[ix(column)] = before + gain
    totals[ix(column)] += gain
    totals[ix(SQUARES + column)] += gain * (before + after)
    totals[ix(PRODUCTS + column)] += gain * so_far[COUNT]
    return after
