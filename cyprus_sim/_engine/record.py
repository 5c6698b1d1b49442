"""The public record of a hand, kept only where someone will read it.

An event code is `detail << 6 | seat << 2 | kind`. The detail is a play's move code, or the suits
that were open at a draw or pass. Each function is called before the table changes.
"""

from cyprus_sim._engine import beliefs
from cyprus_sim._engine.masks import covers_of, exposes_of
from cyprus_sim._engine.table import BELIEFS, HISTORY, SEATS, Table
from cyprus_sim._native.jit import inline
from cyprus_sim._native.machine import ix, wide

NO_EVENT, PLAY, DRAW, PASS = range(4)


@inline
def kind_of(event: int) -> int:
    return event & 3


@inline
def seat_of(event: int) -> int:
    return event >> 2 & 15


@inline
def detail_of(event: int) -> int:
    return event >> 6 & 1023


@inline
def _append(table: Table, kind: int, seat: int, detail: int) -> int:
    event = table.history[ix(table.events)] = detail << 6 | seat << 2 | kind
    table.events += 1
    return event


@inline
def begin(table: Table, first_seat: int) -> None:
    for seat in range(SEATS):
        table.last_play[seat] = table.suits_played[seat] = NO_EVENT
    if table.extras & BELIEFS:
        beliefs.begin(table, first_seat)


@inline
def play(table: Table, seat: int, move: int) -> None:
    if table.extras & HISTORY:
        table.last_play[ix(seat)] = _append(table, PLAY, seat, move)
        table.suits_played[ix(seat)] |= 1 << covers_of(move) | 1 << exposes_of(move)
    if table.extras & BELIEFS:
        beliefs.played(table, seat, move)


@inline
def draw(table: Table, seat: int) -> None:
    if table.extras & HISTORY:
        _append(table, DRAW, seat, wide(table.open))
    if table.extras & BELIEFS:
        beliefs.had_no_fit(table, seat)
        beliefs.drew(table, seat)


@inline
def pass_turn(table: Table, seat: int) -> None:
    if table.extras & HISTORY:
        _append(table, PASS, seat, wide(table.open))
    if table.extras & BELIEFS:
        beliefs.had_no_fit(table, seat)
