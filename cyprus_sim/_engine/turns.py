"""A turn: playing a tile, drawing, passing."""

from cyprus_sim._engine import moves, record
from cyprus_sim._engine.masks import FITTING, covers_of, exposes_of, tile_of
from cyprus_sim._engine.scoring import credit
from cyprus_sim._engine.table import (
    DRAW_ONE,
    EVERYTHING,
    FIVES,
    SUM_OF_ENDS,
    Table,
    public_part,
    seat_after,
)
from cyprus_sim._native.jit import inline, seldom
from cyprus_sim._native.machine import at, ix, pick, wide


@inline
def can_play(table: Table) -> bool:
    return at(table.held, wide(table.turn)) & table.fitting != 0


@inline
def is_blocked(table: Table) -> bool:
    return (table.passes_in_row >= table.players) & (table.drawable == 0)


@inline
def prepare(table: Table, move: int) -> None:
    """What only some legal moves need before `play`: a lead's arms, fives, and the record."""
    seat = wide(table.turn)
    if table.extras & FIVES:
        _score_fives(table, seat, move)
    if table.extras & EVERYTHING:
        record.play(table, seat, move)
    if table.tiles_played == 0:
        table.ends = moves.ends_before(public_part(table), move)
        table.spinner = pick(covers_of(move) == exposes_of(move), covers_of(move), -1)


@inline
def play(table: Table, move: int) -> bool:
    """Lays a legal move and hands on the turn. Says whether that was the player's last tile."""
    seat, tile = wide(table.turn), tile_of(move)
    held, next_seat = at(table.held, seat) ^ tile, seat_after(table, seat)
    shown = moves.shown_after(wide(table.shown), table.ends, move)
    open_suits = moves.open_after(public_part(table), shown, move)
    table.ends, table.shown = moves.ends_after(table.ends, move), shown
    table.played |= tile
    table.tiles_played += 1
    table.passes_in_row = 0
    table.size[ix(seat)] -= 1
    table.held[ix(seat)] = held
    table.open, table.fitting, table.turn = open_suits, at(FITTING, open_suits), next_seat
    return held == 0


@inline
def _score_fives(table: Table, seat: int, move: int) -> None:
    points = moves.fives_for(public_part(table), move)
    table.fives_scored[ix(seat)] += points
    credit(table, seat, points)
    if table.fives == SUM_OF_ENDS:
        _keep_end_sum(table, move)


@seldom
def _keep_end_sum(table: Table, move: int) -> None:
    public, covers = public_part(table), covers_of(move)
    starts_arm, covers_crosswise = moves.starts_arm(public, move), moves.covers_crosswise(public, move)
    table.end_sum = moves.end_sum_after(public, move)
    table.unstarted -= starts_arm
    if covers_crosswise:
        table.crosswise &= ~(1 << covers)
    if covers == exposes_of(move):
        if table.tiles_played == 0:
            table.unstarted = table.arms
        else:
            table.crosswise |= 1 << covers


@inline
def draw_or_pass(table: Table) -> None:
    """One step for a player with no fit. They keep the turn if they drew a fit, or must draw again."""
    seat = wide(table.turn)
    if table.drawable > 0:
        if table.extras & EVERYTHING:
            record.draw(table, seat)
        table.boneyard -= 1
        table.drawable -= 1
        table.draws[ix(seat)] += 1
        table.size[ix(seat)] += 1
        table.held[ix(seat)] |= 1 << at(table.deck, wide(table.boneyard))
        if table.draw != DRAW_ONE or can_play(table):
            return
    if table.extras & EVERYTHING:
        record.pass_turn(table, seat)
    table.passes[ix(seat)] += 1
    table.passes_in_row += 1
    table.turn = seat_after(table, seat)
