"""The one encoder of observations. It is given a table's public fields and the viewer's tiles, no more."""

from typing import Any

from cyprus_sim._engine.history import DRAW, PLAY, detail_of, is_opening_draw, kind_of, seat_of
from cyprus_sim._engine.masks import covers_of, end_of, ends_showing, exposes_of
from cyprus_sim._engine.opening import first_seat
from cyprus_sim._engine.table import SUM_OF_ENDS, Public, Tables, public_part, seat_after, turns_from
from cyprus_sim._engine.turns import is_blocked
from cyprus_sim._native.jit import inline, kernel
from cyprus_sim._native.machine import at, ix, low_bit, pick, wide
from cyprus_sim._native.vectors import spread_bits

BASE, LONG_DIGITS, SHORT_DIGITS = 100, 5, 2  # five digits hold any 32-bit number

# The fields in their order. `starts` has the first column of each.
HELD, PLAYED, ENDS, OPEN, LACKS, SIZE, DRAWS, PASSES, BONEYARD_SIZE, TURN, OPENER, FIRST_SEAT = range(12)
HAND, SCORE, POINTS, PLAYED_ORDER, PLAYED_BY, PLAYED_ON, DRAWS_AFTER, PASSES_AFTER = range(12, 20)
PLAYED_END, OPENING_DRAWS = range(20, 22)  # these have no columns unless the rules need them

# `columns` has each tile's place within a field twice: by a move code's low byte, then by its bit in a mask.
BY_BIT = 256


@kernel
def observe_afresh(tables: Tables, seats: Any, starts: Any, columns: Any, rows: Any) -> None:
    """`rows` come filled with zeros."""
    for number in range(len(tables)):
        table, seat, row = tables[number], at(seats, number), rows[number]
        _flip_held(at(table.held, seat), starts, columns, row)
        _encode_position(public_part(table), seat, starts, row)
        _encode_history(public_part(table), table.history, seat, starts, columns, row, wide(0), wide(0))


@kernel
def observe_tables(
    tables: Tables,
    new_hand: Any,  # whether the seat to play has not yet been observed in this hand
    starts: Any,
    columns: Any,
    rows: Any,  # each seat's latest observation: (tables * seats followed, columns)
    seen: Any,  # by row: how many events and plays it holds, and the tiles held
    observations: Any,  # (tables, columns)
) -> None:
    """Brings the rows of the seats to play up to date. Of a hand's history, only what is new is read."""
    followed = len(rows) // len(tables)
    for number in range(len(tables)):
        table = tables[number]
        public, seat = public_part(table), wide(table.turn)
        place = followed * number + pick(followed == table.players, seat, wide(seat >= table.sides))
        row, so_far = rows[ix(place)], seen[ix(place)]
        if new_hand[number]:
            _clear(row, wide(0), len(row))
            so_far[0] = so_far[1] = so_far[2] = 0
        held = at(table.held, seat)
        _flip_held(held ^ so_far[2], starts, columns, row)
        _encode_position(public, seat, starts, row)
        _encode_history(public, table.history, seat, starts, columns, row, at(so_far, 0), at(so_far, 1))
        so_far[0], so_far[1], so_far[2] = table.events, table.tiles_played, held
        copy = observations[number]
        for column in range(len(row)):
            copy[ix(column)] = row[ix(column)]


@inline
def _clear(row: Any, start: int, stop: int) -> None:
    for column in range(stop - start):
        row[ix(start + column)] = 0


@inline
def _flip_held(tiles: int, starts: Any, columns: Any, row: Any) -> None:
    start = at(starts, HELD)
    while tiles:
        row[ix(start + at(columns, BY_BIT + low_bit(tiles)))] ^= 1
        tiles &= tiles - 1


@inline
def _encode_position(table: Public, viewer: int, starts: Any, row: Any) -> None:
    """Spreading a mask also clears some bytes after it, so the fields are written in their order."""
    players, suits, ends = table.players, table.top_pip + 1, table.ends
    ends_start, lacks_start = at(starts, ENDS), at(starts, LACKS)
    for suit in range(suits):
        row[ix(ends_start + suit)] = ends_showing(ends, suit)
    spread_bits(row, at(starts, OPEN), table.open & table.shown)
    seat = viewer
    for place in range(players):
        # An empty hand also lacks suits past the set.
        spread_bits(row, lacks_start + suits * place, at(table.lacks, seat) & (1 << suits) - 1)
        seat = seat_after(table, seat)
    _encode_seats(table, viewer, starts, row)
    row[ix(at(starts, BONEYARD_SIZE))] = table.boneyard
    _write_digits(row, at(starts, HAND), table.hand)


@inline
def _encode_seats(table: Public, viewer: int, starts: Any, row: Any) -> None:
    sizes, draws, passes = at(starts, SIZE), at(starts, DRAWS), at(starts, PASSES)
    seat, is_over = viewer, is_blocked(table)
    for place in range(table.players):
        size, score = at(table.size, seat), at(table.score, seat)
        row[ix(sizes + place)] = size
        row[ix(draws + place)] = at(table.draws, seat)
        row[ix(passes + place)] = at(table.passes, seat)
        is_over |= size == 0
        if score:
            _write_digits(row, at(starts, SCORE) + LONG_DIGITS * place, score)
            _write_digits(row, at(starts, POINTS) + SHORT_DIGITS * place, at(table.points, seat))
        seat = seat_after(table, seat)
    row[ix(at(starts, TURN) + turns_from(table, viewer, table.turn))] = not is_over
    row[ix(at(starts, OPENER) + turns_from(table, viewer, table.opener))] = 1
    row[ix(at(starts, FIRST_SEAT) + turns_from(table, viewer, first_seat(table)))] = 1


@inline
def _encode_history(
    table: Public, history: Any, viewer: int, starts: Any, columns: Any, row: Any, first: int, order: int
) -> None:
    """From the event `first`, which is the hand's first, or a play with `order` plays before it.

    Draws and passes are counted at the tile played before them. The rules say whose they were.
    """
    played, orders, seats = at(starts, PLAYED), at(starts, PLAYED_ORDER), at(starts, PLAYED_BY)
    suits, draws, passes = at(starts, PLAYED_ON), at(starts, DRAWS_AFTER), at(starts, PASSES_AFTER)
    ends_differ, column = table.fives == SUM_OF_ENDS, 0
    for place in range(first, table.events):
        event = at(history, place)
        if kind_of(event) == PLAY:
            move = detail_of(event)
            order, column = order + 1, at(columns, move & 255)
            row[ix(played + column)] = 1
            row[ix(orders + column)] = order
            row[ix(seats + column)] = 1 + turns_from(table, viewer, seat_of(event))
            # A lead covers nothing, whichever way round its bot gave it.
            suit = pick(order == 1, max(covers_of(move), exposes_of(move)), covers_of(move))
            row[ix(suits + column)] = 1 + suit
            if ends_differ:
                row[ix(at(starts, PLAYED_END) + column)] = end_of(move)
        elif is_opening_draw(event):
            row[ix(at(starts, OPENING_DRAWS))] += 1
        else:
            row[ix(pick(kind_of(event) == DRAW, draws, passes) + column)] += 1


@inline
def _write_digits(row: Any, start: int, number: int) -> None:
    """The lowest first."""
    while number:
        row[ix(start)] = number % BASE
        start, number = start + 1, number // BASE
