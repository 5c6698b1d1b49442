"""The one encoder of observations. It is given a table's public fields and the viewer's tiles, no more."""

from typing import Any

from cyprus_sim._engine.dealing import first_seat
from cyprus_sim._engine.masks import covers_of, end_of, ends_showing, exposes_of, has_bit
from cyprus_sim._engine.record import DRAW, PLAY, detail_of, kind_of, seat_of
from cyprus_sim._engine.table import SUM_OF_ENDS, Public, Tables, public_part
from cyprus_sim._engine.turns import is_blocked
from cyprus_sim._native.jit import inline, kernel
from cyprus_sim._native.machine import at, ix, low_bit, pick, wide

BASE, LONG_DIGITS, SHORT_DIGITS = 100, 5, 2  # five digits hold any 32-bit number

# The fields in their order. `starts` has the first column of each.
HELD, PLAYED, ENDS, OPEN, LACKS, SIZE, DRAWS, PASSES, BONEYARD_SIZE, TURN, OPENER, FIRST_SEAT = range(12)
HAND, SCORE, POINTS, PLAYED_ORDER, PLAYED_BY, PLAYED_ON, DRAWS_AFTER, PASSES_AFTER, PLAYED_END = range(12, 21)

# `columns` has each tile's place within a field twice: by a move code's low byte, then by its bit in a mask.
BY_BIT = 256


@kernel
def observe_afresh(tables: Tables, seats: Any, starts: Any, columns: Any, rows: Any) -> None:
    """`rows` come filled with zeros."""
    for number in range(len(tables)):
        table, seat, row = tables[number], at(seats, number), rows[number]
        _encode_position(public_part(table), at(table.held, seat), seat, starts, columns, row)
        _encode_history(public_part(table), table.history, seat, starts, columns, row, wide(0), wide(0))


@kernel
def observe_tables(
    tables: Tables,
    new_hand: Any,  # whether the seat to play has not yet been observed in this hand
    starts: Any,
    columns: Any,
    rows: Any,  # each seat's latest observation: (tables * seats of a side, columns)
    seen: Any,  # by row: how many events and plays it holds
    observations: Any,  # (tables, columns)
) -> None:
    """Brings the rows of the seats to play up to date. Of a hand's history, only what is new is read."""
    partners = len(rows) // len(tables)
    for number in range(len(tables)):
        table = tables[number]
        public, seat = public_part(table), wide(table.turn)
        place = partners * number + (seat >= table.sides)
        row, so_far = rows[ix(place)], seen[ix(place)]
        if new_hand[number]:
            _clear(row, wide(0), len(row))
            so_far[0] = so_far[1] = 0
        else:  # every other field is written over, or only gains marks
            _clear(row, at(starts, HELD), at(starts, HELD + 1))
            _clear(row, at(starts, LACKS), at(starts, LACKS + 1))
        _encode_position(public, at(table.held, seat), seat, starts, columns, row)
        _encode_history(public, table.history, seat, starts, columns, row, at(so_far, 0), at(so_far, 1))
        so_far[0], so_far[1] = table.events, table.tiles_played
        copy = observations[number]
        for column in range(len(row)):
            copy[ix(column)] = row[ix(column)]


@inline
def _clear(row: Any, start: int, stop: int) -> None:
    for column in range(stop - start):
        row[ix(start + column)] = 0


@inline
def _encode_position(table: Public, held: int, viewer: int, starts: Any, columns: Any, row: Any) -> None:
    start = at(starts, HELD)
    while held:
        row[ix(start + at(columns, BY_BIT + low_bit(held)))] = 1
        held &= held - 1
    ends, open_suits = table.ends, wide(table.open & table.shown)
    ends_start, open_start = at(starts, ENDS), at(starts, OPEN)
    for suit in range(table.top_pip + 1):
        row[ix(ends_start + suit)] = ends_showing(ends, suit)
        row[ix(open_start + suit)] = has_bit(open_suits, suit)
    row[ix(at(starts, BONEYARD_SIZE))] = table.boneyard
    _write_digits(row, at(starts, HAND), wide(table.hand))
    _encode_seats(table, viewer, starts, row)


@inline
def _encode_seats(table: Public, viewer: int, starts: Any, row: Any) -> None:
    players, suits, is_over = wide(table.players), table.top_pip + 1, is_blocked(table)
    sizes, draws, passes = at(starts, SIZE), at(starts, DRAWS), at(starts, PASSES)
    for seat in range(players):
        place = _counted_from(viewer, seat, players)
        row[ix(sizes + place)] = table.size[seat]
        row[ix(draws + place)] = table.draws[seat]
        row[ix(passes + place)] = table.passes[seat]
        is_over |= table.size[seat] == 0
        lacks = at(table.lacks, seat) & (1 << suits) - 1  # an empty hand also lacks suits past the set
        while lacks:
            row[ix(at(starts, LACKS) + suits * place + low_bit(lacks))] = 1
            lacks &= lacks - 1
        if table.score[seat]:
            _write_digits(row, at(starts, SCORE) + LONG_DIGITS * place, at(table.score, seat))
            _write_digits(row, at(starts, POINTS) + SHORT_DIGITS * place, at(table.points, seat))
    row[ix(at(starts, TURN) + _counted_from(viewer, wide(table.turn), players))] = not is_over
    row[ix(at(starts, OPENER) + _counted_from(viewer, wide(table.opener), players))] = 1
    row[ix(at(starts, FIRST_SEAT) + _counted_from(viewer, first_seat(table), players))] = 1


@inline
def _encode_history(
    table: Public, history: Any, viewer: int, starts: Any, columns: Any, row: Any, first: int, order: int
) -> None:
    """From the event `first`, which is a play with `order` plays before it.

    Draws and passes are counted at the tile played before them. The rules say whose they were.
    """
    played, orders, seats = at(starts, PLAYED), at(starts, PLAYED_ORDER), at(starts, PLAYED_BY)
    suits, draws, passes = at(starts, PLAYED_ON), at(starts, DRAWS_AFTER), at(starts, PASSES_AFTER)
    players, ends_differ, column = wide(table.players), table.fives == SUM_OF_ENDS, 0
    for place in range(first, table.events):
        event = at(history, place)
        if kind_of(event) == PLAY:
            move = detail_of(event)
            order, column = order + 1, at(columns, move & 255)
            row[ix(played + column)] = 1
            row[ix(orders + column)] = order
            row[ix(seats + column)] = 1 + _counted_from(viewer, seat_of(event), players)
            # A lead covers nothing, whichever way round its bot gave it.
            suit = pick(order == 1, max(covers_of(move), exposes_of(move)), covers_of(move))
            row[ix(suits + column)] = 1 + suit
            if ends_differ:
                row[ix(at(starts, PLAYED_END) + column)] = end_of(move)
        else:
            row[ix(pick(kind_of(event) == DRAW, draws, passes) + column)] += 1


@inline
def _counted_from(viewer: int, seat: int, players: int) -> int:
    return pick(seat < viewer, seat + players, seat) - viewer


@inline
def _write_digits(row: Any, start: int, number: int) -> None:
    """The lowest first."""
    while number:
        row[ix(start)] = number % BASE
        start, number = start + 1, number // BASE
