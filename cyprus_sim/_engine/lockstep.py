"""Many tables, a turn at a time.

Each step is a few passes over lists of table numbers. The lists grow without branches, and no table
in a pass waits for another, which is how this outruns a loop that plays one hand to its end.
"""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from cyprus_sim._engine import dealing, moves, scoring, turns
from cyprus_sim._engine.masks import end_of
from cyprus_sim._engine.table import USUAL_BYTES, Numbers, Tables, public_part
from cyprus_sim._game.tiles import USUAL_END
from cyprus_sim._native.jit import inline, kernel, separate
from cyprus_sim._native.machine import at, ix, prefetch, wide
from cyprus_sim._native.pointers import call_raises

# By entrant: the address of a compiled `decide(tables, numbers, count, work, parameters)`, which
# sets `move` at each of those tables; or `IN_PYTHON`.
Deciders: TypeAlias = NDArray[np.int64]
IN_PYTHON = 0

# The rows of `work`: tables whose next seat can play, those where it cannot, a decider's own, and notes.
LIVE, STUCK, SCRATCH, NOTES, WORK_ROWS = range(5)
# The notes: the lengths of the first two rows, and the table at which a bot or its move failed.
LIVE_COUNT, STUCK_COUNT, AT_TABLE, NOTE_COUNT = range(4)

# Tables that go through their hands together, for each entrant: few enough for the nearest cache.
_GROUP, _LARGEST_GROUP = 96, 384

# How `advance` ends.
AT_REST, ILLEGAL_MOVE, BOT_RAISED = range(3)


def new_queues(entrants: int, tables: int) -> Numbers:
    """A row of table numbers for each entrant, then the rows of `work`."""
    return np.zeros((entrants + WORK_ROWS, tables + NOTE_COUNT), np.uint32)


@kernel
def deal_hands(tables: Tables, numbers: Numbers, shuffle: bool) -> None:
    """Starts a hand at each table; without `shuffle`, from the tiles already in place.

    Neighbours that play the same deal share one shuffle.
    """
    for place in range(len(numbers)):
        table, before = tables[numbers[place]], tables[numbers[max(place - 1, 0)]]
        if shuffle:
            if (
                place > 0
                and before.deal == table.deal
                and before.hand == table.hand
                and before.seed == table.seed
            ):
                dealing.copy_deal(before, table)
            else:
                dealing.deal_tiles(table)
        dealing.begin_hand(table)


@kernel
def score_hands(tables: Tables, numbers: Numbers, in_matches: bool) -> None:
    """Scores finished hands. Outside matches, every hand is the last."""
    for place in range(len(numbers)):
        table = tables[numbers[place]]
        scoring.score_hand(table)
        table.match_over = not in_matches or scoring.ends_match(table)


@kernel
def deciding_raises(
    decider: int, tables: Tables, numbers: Numbers, work: Numbers, parameters: NDArray[np.float64]
) -> bool:
    """Only has a decider choose. `work` is `new_queues(0, tables)`."""
    return call_raises(decider, (tables, numbers, len(numbers), work, parameters))


@kernel
def advance(
    tables: Tables,
    numbers: Numbers,
    have_moved: bool,
    deciders: Deciders,
    parameters: NDArray[np.float64],  # (entrants, parameters)
    queues: Numbers,  # from `new_queues`
    lengths: NDArray[np.int64],  # (entrants,)
) -> tuple[int, int]:
    """Plays on at the tables `numbers`, until each has ended its hand or awaits a bot in Python.

    Those that wait are left in their entrants' queues. With `have_moved`, each table's `move` is
    already chosen. Returns how it ended and, for a fault, at which table.
    """
    for entrant in range(len(deciders)):
        lengths[entrant] = 0
    work = queues[len(deciders) :]
    live, notes = work[LIVE], work[NOTES]
    width = min(_GROUP * len(deciders), _LARGEST_GROUP)
    for start in range(0, len(numbers), width):
        count = min(width, len(numbers) - start)
        for place in range(count):
            live[place] = numbers[ix(start + place)]
        is_plain = False  # until the leads are made
        if have_moved:
            for place in range(count):
                prefetch(tables, at(live, place), USUAL_BYTES)
            notes[LIVE_COUNT] = notes[STUCK_COUNT] = 0
            if not _play_moves(tables, live, count, work, is_plain):
                return ILLEGAL_MOVE, at(notes, AT_TABLE)
            count = _draw_and_pass(tables, work)
            is_plain = tables[numbers[start]].extras == 0
        while count:
            _queue_up(tables, live, count, queues, lengths)
            notes[LIVE_COUNT] = notes[STUCK_COUNT] = 0
            for entrant in range(len(deciders)):
                if lengths[entrant] and deciders[entrant] != IN_PYTHON:
                    queue, count, lengths[entrant] = queues[entrant], lengths[entrant], 0
                    if call_raises(deciders[entrant], (tables, queue, count, work, parameters[entrant])):
                        return BOT_RAISED, at(notes, AT_TABLE)
                    if not _play_moves(tables, queue, count, work, is_plain):
                        return ILLEGAL_MOVE, at(notes, AT_TABLE)
            count = _draw_and_pass(tables, work)
            is_plain = tables[numbers[start]].extras == 0
    return AT_REST, 0


@separate
def _play_moves(tables: Tables, numbers: Numbers, count: int, work: Numbers, is_plain: bool) -> bool:
    """Checks and plays each table's move, and adds the hands that go on to the live or the stuck.

    Says whether all moves were legal. Plain tables have had their leads and keep no extras; their loop is
    compiled apart, so that it makes no calls and keeps its values in registers.
    """
    if is_plain:
        return _play_each(tables, numbers, count, work, wide(1))
    return _play_each(tables, numbers, count, work, wide(0))


@inline
def _play_each(tables: Tables, numbers: Numbers, count: int, work: Numbers, is_plain: int) -> bool:
    live, stuck, notes = work[LIVE], work[STUCK], work[NOTES]
    ready, waiting = at(notes, LIVE_COUNT), at(notes, STUCK_COUNT)
    for place in range(count):
        number = numbers[place]
        table = tables[number]
        public, held, move = public_part(table), at(table.held, wide(table.turn)), wide(table.move)
        if is_plain:
            is_legal = end_of(move) == USUAL_END and moves.fits(public, held, move)
        else:
            is_legal = moves.is_legal(public, held, move)
        if not is_legal:
            notes[AT_TABLE] = number
            return False
        if not is_plain:
            turns.prepare(table, move)
        goes_on, can_play = not turns.play(table, move), turns.can_play(table)
        live[ix(ready)] = stuck[ix(waiting)] = number
        ready += goes_on & can_play
        waiting += goes_on & (not can_play)
    notes[LIVE_COUNT], notes[STUCK_COUNT] = ready, waiting
    return True


@separate
def _draw_and_pass(tables: Tables, work: Numbers) -> int:
    """Takes each stuck table to a block, or to a seat that can play. Returns how many are then live."""
    live, stuck = work[LIVE], work[STUCK]
    ready, waiting = at(work[NOTES], LIVE_COUNT), at(work[NOTES], STUCK_COUNT)
    while waiting:
        count, waiting = waiting, 0
        for place in range(count):
            number = stuck[place]
            table = tables[number]
            turns.draw_or_pass(table)
            can_play = turns.can_play(table)
            live[ix(ready)] = stuck[ix(waiting)] = number
            ready += can_play
            waiting += not (can_play | turns.is_blocked(table))
    return ready


@separate
def _queue_up(tables: Tables, live: Numbers, count: int, queues: Any, lengths: Any) -> None:
    """Adds each live table to the queue of the entrant to move."""
    if len(lengths) == 1:
        queue = queues[0][ix(lengths[0]) :]
        for place in range(count):
            queue[place] = live[place]
        lengths[0] += count
        return
    for place in range(count):
        number = live[place]
        table = tables[number]
        entrant = ix(table.entrant[ix(table.turn)])
        length = lengths[entrant]
        queues[entrant, ix(length)], lengths[entrant] = number, length + 1
