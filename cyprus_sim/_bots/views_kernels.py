"""Filling the arrays of `Views`, from `heads`, the tables' public fields, and `held`, the viewers' tiles."""

from typing import Any

from cyprus_sim._engine import beliefs, chance
from cyprus_sim._engine.masks import NO_MOVE, covers_of, decode, exposes_of, has_bit
from cyprus_sim._engine.moves import first_move, is_legal, next_move
from cyprus_sim._engine.table import Numbers, Tables, public_part
from cyprus_sim._engine.view.seats import unseen_tiles
from cyprus_sim._engine.view.view import view_to_play
from cyprus_sim._native.jit import kernel
from cyprus_sim._native.machine import at, ix, pick, wide
from cyprus_sim._native.pointers import call_raises

ask: Any = None


@kernel
def copy_seen(tables: Tables, numbers: Numbers, held: Any, history: Any) -> None:
    """Past a hand's events lie those of earlier hands, which must stay behind."""
    for row in range(len(numbers)):
        table = tables[numbers[row]]
        held[row] = at(table.held, wide(table.turn))
        for place in range(table.events):
            history[row, place] = table.history[place]


@kernel
def spread_bits(masks: Any, places: Any, bits: Any) -> None:  # bits: (masks, places)
    for row in range(len(masks)):
        for column in range(len(places)):
            bits[row, column] = has_bit(masks[row], places[column])


@kernel
def mark_legal(heads: Any, held: Any, action_by_code: Any, legal: Any) -> None:  # legal: (tables, actions)
    for row in range(len(heads)):
        move = first_move(heads[row], held[row])
        while move != NO_MOVE:
            legal[row, ix(at(action_by_code, move))] = True
            move = next_move(heads[row], held[row], move)


@kernel
def fill_may_hold(heads: Any, held: Any, masks: Any) -> None:  # masks: (tables, seats)
    for row in range(len(heads)):
        head = heads[row]
        for seat in range(head.players):
            possible = beliefs.may_hold(head, seat, unseen_tiles(head, held[row]))
            masks[row, seat] = pick(seat == head.turn, held[row], possible)


@kernel
def fill_random(heads: Any, taken: int, fractions: Any) -> None:  # fractions: (tables, count)
    """The stream of `View.random`, from its place `taken` in this turn."""
    for row in range(len(heads)):
        head = heads[row]
        start = (wide(head.tiles_played) << 32 | wide(head.turn) << 40) + taken
        for column in range(fractions.shape[1]):
            fractions[row, column] = chance.random_fraction(head.random_key, start + column)


@kernel
def first_illegal(heads: Any, held: Any, codes: Any) -> int:
    """The first row whose move `mark_legal` would not mark, or -1. A lead covers with its higher half."""
    for row in range(len(heads)):
        head, move = heads[row], codes[row]
        is_turned_lead = head.tiles_played == 0 and covers_of(move) < exposes_of(move)
        if is_turned_lead or not is_legal(head, held[row], move):
            return row
    return -1


def measure_moves(tables: Tables, action_by_code: Any, values: Any) -> None:
    """The loop that features are compiled into, as `ask`. `values` is (tables, actions, features)."""
    for row in range(len(tables)):
        table = tables[row]
        held = at(table.held, wide(table.turn))
        move = first_move(public_part(table), held)
        while move != NO_MOVE:
            ask(view_to_play(table), decode(move), values[row, ix(at(action_by_code, move))])
            move = next_move(public_part(table), held, move)


@kernel
def measuring_raises(address: int, tables: Tables, action_by_code: Any, values: Any) -> bool:
    return call_raises(address, (tables, action_by_code, values))
