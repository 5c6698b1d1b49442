"""Filling the arrays of `Views`, and checking the chosen moves, for the seat to play at each table."""

from typing import Any

from cyprus_sim._engine import beliefs, chance
from cyprus_sim._engine.masks import NO_MOVE, covers_of, exposes_of, has_bit, turned_round
from cyprus_sim._engine.moves import first_move, is_legal, next_move
from cyprus_sim._engine.table import Numbers, Tables, public_part
from cyprus_sim._engine.view.seats import unseen_tiles
from cyprus_sim._native.jit import kernel
from cyprus_sim._native.machine import at, ix, pick, wide


@kernel
def spread_bits(masks: Any, places: Any, bits: Any) -> None:  # bits: (masks, places)
    for row in range(len(masks)):
        for column in range(len(places)):
            bits[row, column] = has_bit(masks[row], places[column])


@kernel
def mark_legal(tables: Tables, action_by_code: Any, legal: Any) -> None:  # legal: (tables, actions)
    for row in range(len(tables)):
        table = tables[row]
        public, held = public_part(table), at(table.held, table.turn)
        move = first_move(public, held)
        while move != NO_MOVE:
            legal[row, ix(at(action_by_code, move))] = True
            move = next_move(public, held, move)


@kernel
def fill_may_hold(tables: Tables, masks: Any) -> None:  # masks: (tables, seats)
    for row in range(len(tables)):
        table = tables[row]
        public, held = public_part(table), at(table.held, table.turn)
        for seat in range(table.players):
            possible = beliefs.may_hold(public, seat, unseen_tiles(public, held))
            masks[row, seat] = pick(seat == table.turn, held, possible)


@kernel
def fill_random(tables: Tables, taken: int, fractions: Any) -> None:  # fractions: (tables, count)
    """The stream of `View.random`, from its place `taken` in this turn."""
    for row in range(len(tables)):
        table = tables[row]
        start = ((table.tiles_played << 32) | (table.turn << 40)) + taken
        for column in range(fractions.shape[1]):
            fractions[row, column] = chance.random_fraction(table.random_key, start + column)


@kernel
def first_illegal(tables: Tables, codes: Any) -> int:
    """The first row whose move `mark_legal` would not mark, or -1. A lead covers with its higher half."""
    for row in range(len(tables)):
        table, move = tables[row], at(codes, row)
        is_turned_lead = table.tiles_played == 0 and covers_of(move) < exposes_of(move)
        if is_turned_lead or not is_legal(public_part(table), at(table.held, table.turn), move):
            return row
    return -1


@kernel
def read_moves(tables: Tables, numbers: Numbers, codes: Any) -> int:
    """Copies the chosen moves, a lead with its higher half first. Gives an illegal one's row, or -1."""
    for row in range(len(numbers)):
        table = tables[numbers[row]]
        move = wide(table.move)
        if not is_legal(public_part(table), at(table.held, wide(table.turn)), move):
            return row
        is_turned_lead = table.tiles_played == 0 and covers_of(move) < exposes_of(move)
        codes[row] = turned_round(move) if is_turned_lead else move
    return -1
