"""The two loops that a bot's function is compiled into, as `ask`. Each sets `move` at a list of tables."""

import math
from typing import Any

from cyprus_sim._engine.lockstep import AT_TABLE, NOTES, SCRATCH
from cyprus_sim._engine.masks import NO_MOVE, decode, encode
from cyprus_sim._engine.moves import has_choice, heaviest_move, next_move
from cyprus_sim._engine.table import Numbers, Tables, public_part
from cyprus_sim._engine.view.view import view_to_play
from cyprus_sim._native.machine import at, ix, pick, wide

ask: Any = None


def pick_moves(tables: Tables, numbers: Numbers, count: int, work: Numbers, parameters: Any) -> None:
    notes = work[NOTES]
    for place in range(count):
        number = notes[AT_TABLE] = numbers[place]
        table = tables[number]
        table.move = encode(ask(view_to_play(table), parameters))


def score_moves(tables: Tables, numbers: Numbers, count: int, work: Numbers, parameters: Any) -> None:
    """Scores every table's first move, then every second move, and so on: no jump depends on a hand.

    A forced move is not scored. Of equal scores, the first wins.
    """
    left, scratch, notes = 0, work[SCRATCH], work[NOTES]
    for place in range(count):
        table = tables[numbers[place]]
        held = at(table.held, wide(table.turn))
        move = table.move = table.candidate = heaviest_move(public_part(table), held & table.fitting)
        table.best_score = -math.inf
        scratch[ix(left)] = numbers[place]
        left += has_choice(public_part(table), held)
    while left:
        count, left = left, 0
        for place in range(count):
            number = notes[AT_TABLE] = scratch[place]
            table = tables[number]
            move = table.candidate
            score = 1.0 * ask(view_to_play(table), decode(move), parameters)
            if score != score:
                raise ValueError
            is_better = score > table.best_score
            table.move = pick(is_better, move, wide(table.move))
            table.best_score = pick(is_better, score, table.best_score)
            move = table.candidate = next_move(public_part(table), at(table.held, wide(table.turn)), move)
            scratch[ix(left)] = number
            left += move != NO_MOVE
