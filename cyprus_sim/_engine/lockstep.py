"""Many tables, a turn at a time.

Each step is a few passes over lists of table numbers. The lists grow without branches, and no table
in a pass waits for another, which is how this outruns a loop that plays one hand to its end.
"""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from cyprus_sim._engine import dealing, scoring, turns
from cyprus_sim._engine.masks import end_of
from cyprus_sim._engine.moves import fits, is_legal
from cyprus_sim._engine.table import Numbers, Tables, public_part
from cyprus_sim._native.jit import kernel, separate
from cyprus_sim._native.machine import at, ix, wide
from cyprus_sim._native.pointers import call_raises

# By entrant: the address of a compiled `decide(tables, numbers, count, scratch, parameters)`, which
# sets `move` at each of those tables; or `IN_PYTHON`.
Deciders: TypeAlias = NDArray[np.int64]
IN_PYTHON = 0

# Tables that go through their hands together, for each entrant: few enough for the nearest cache.
_GROUP, _LARGEST_GROUP = 96, 384

# How `advance` ends.
AT_REST, ILLEGAL_MOVE, BOT_RAISED = range(3)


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
def advance(
    tables: Tables,
    numbers: Numbers,
    have_moved: bool,
    deciders: Deciders,
    parameters: NDArray[np.float64],  # (entrants, parameters)
    queues: Numbers,  # (entrants + 2, tables + 1); the last two rows are working space
    lengths: NDArray[np.int64],  # (entrants,)
) -> tuple[int, int]:
    """Plays on at the tables `numbers`, until each has ended its hand or awaits a bot in Python.

    Those that wait are left in their entrants' queues. With `have_moved`, each table's `move` is
    already chosen. Returns how it ended and, for a fault, the table or else the entrant.
    """
    for entrant in range(len(deciders)):
        lengths[entrant] = 0
    live, scratch = queues[len(deciders)], queues[len(deciders) + 1]
    width = min(_GROUP * len(deciders), _LARGEST_GROUP)
    for start in range(0, len(numbers), width):
        count = min(width, len(numbers) - start)
        for place in range(count):
            live[place] = numbers[ix(start + place)]
        moves_are_chosen, may_be_leads = have_moved, True
        while count:
            if moves_are_chosen:
                if may_be_leads or tables[live[0]].extras:
                    _prepare_moves(tables, live, count)
                may_be_leads = False
                ready, waiting = _play_moves(tables, live, count, scratch)
                if ready < 0:
                    return ILLEGAL_MOVE, waiting
                count = _draw_and_pass(tables, live, ready, scratch, waiting)
            moves_are_chosen = True
            count = _queue_up(tables, live, count, deciders, queues, lengths)
            for entrant in range(len(deciders)):
                if lengths[entrant] and deciders[entrant] != IN_PYTHON:
                    arguments = (tables, queues[entrant], lengths[entrant], scratch, parameters[entrant])
                    if call_raises(deciders[entrant], arguments):
                        return BOT_RAISED, entrant
                    lengths[entrant] = 0
    return AT_REST, 0


@separate
def _prepare_moves(tables: Tables, live: Numbers, count: int) -> None:
    """Settles all that is special about each legal move, its `end` included, leaving only its tile."""
    for place in range(count):
        table = tables[live[place]]
        move = wide(table.move)
        if is_legal(public_part(table), at(table.held, wide(table.turn)), move):
            turns.prepare(table, move)
            table.move = move & 255


@separate
def _play_moves(tables: Tables, live: Numbers, count: int, stuck: Numbers) -> tuple[int, int]:
    """Checks and plays each table's move, and sorts the hands that go on by whether the next seat can play.

    Returns how many are `live` and how many `stuck`; or, for an illegal move, -1 and its table.
    """
    ready, waiting = 0, 0
    for place in range(count):
        number = live[place]
        table = tables[number]
        move = wide(table.move)
        if end_of(move) or not fits(public_part(table), at(table.held, wide(table.turn)), move):
            return -1, wide(number)
        goes_on, can_play = not turns.play(table, move), turns.can_play(table)
        live[ix(ready)] = stuck[ix(waiting)] = number
        ready += goes_on & can_play
        waiting += goes_on & (not can_play)
    return ready, waiting


@separate
def _draw_and_pass(tables: Tables, live: Numbers, ready: int, stuck: Numbers, waiting: int) -> int:
    """Takes each stuck table to a block, or to a seat that can play and so back among the live."""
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
def _queue_up(
    tables: Tables, live: Numbers, count: int, deciders: Deciders, queues: Any, lengths: Any
) -> int:
    """Adds each live table to the queue of the entrant to move. Only compiled entrants' tables stay live."""
    if len(deciders) == 1:
        queue = queues[0][ix(lengths[0]) :]
        for place in range(count):
            queue[place] = live[place]
        lengths[0] += count
        return 0 if deciders[0] == IN_PYTHON else count
    kept = 0
    for place in range(count):
        number = live[place]
        table = tables[number]
        entrant = ix(table.entrant[ix(table.turn)])
        queues[entrant, ix(lengths[entrant])] = live[ix(kept)] = number
        lengths[entrant] += 1
        kept += deciders[entrant] != IN_PYTHON
    return kept
