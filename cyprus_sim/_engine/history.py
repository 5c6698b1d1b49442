"""The public record of a hand, kept only where someone will read it.

An event code is `detail << 6 | seat << 2 | kind`. The detail is a play's move code, or the suits
that were open at a draw or pass, and none at a draw for the opening double. A play or a pass is recorded
before the table changes.
"""

from cyprus_sim._engine import beliefs
from cyprus_sim._engine.masks import covers_of, exposes_of
from cyprus_sim._engine.table import BELIEFS, HISTORY, PLAYS, Table
from cyprus_sim._native.jit import inline, lane_by_lane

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
def is_opening_draw(event: int) -> bool:
    return (kind_of(event) == DRAW) & (detail_of(event) == 0)


@inline
def _event(kind: int, seat: int, detail: int) -> int:
    return detail << 6 | seat << 2 | kind


@inline
def _append(table: Table, event: int) -> None:
    table.history[table.events] = event
    table.events += 1


@inline
def begin(table: Table) -> None:
    table.events = 0
    if table.extras & PLAYS:
        for seat in range(table.players):
            table.last_play[seat] = table.suits_played[seat] = NO_EVENT
            table.declined[seat] = 0
    if table.extras & BELIEFS:
        beliefs.begin(table)


@inline
def play(table: Table, seat: int, move: int) -> None:
    if table.extras & HISTORY:
        _append(table, _event(PLAY, seat, move))
    if table.extras & PLAYS:
        table.last_play[seat] = _event(PLAY, seat, move)
        table.suits_played[seat] |= 1 << covers_of(move) | 1 << exposes_of(move)
        table.declined[seat] |= table.fitting
    if table.extras & BELIEFS:
        beliefs.played(table, seat, move)


@inline
def draw(table: Table, seat: int) -> None:
    if table.extras & HISTORY:
        _append(table, _event(DRAW, seat, table.open))


@inline
def after_draws(table: Table, seat: int, count: int) -> None:
    if table.extras & BELIEFS:
        beliefs.drew(table, seat, count)


@inline
def pass_turn(table: Table, seat: int) -> None:
    if table.extras & HISTORY:
        _append_pass(table, seat)
    if table.extras & BELIEFS:
        beliefs.had_no_fit(table, seat)


@lane_by_lane
def _append_pass(table: Table, seat: int) -> None:
    _append(table, _event(PASS, seat, table.open))
