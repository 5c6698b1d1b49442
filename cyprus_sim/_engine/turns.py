"""A turn: playing a tile, drawing, passing. `seat` is always the seat to play."""

from cyprus_sim._engine import moves, record
from cyprus_sim._engine.masks import FITTING, covers_of, exposes_of, tile_of
from cyprus_sim._engine.scoring import credit
from cyprus_sim._engine.table import DRAW_ONE, FIVES, SUM_OF_ENDS, Table, public_part, seat_after
from cyprus_sim._native.jit import inline
from cyprus_sim._native.machine import at, pick


@inline
def can_play(table: Table, seat: int) -> bool:
    return table.held[seat] & table.fitting != 0


@inline
def is_blocked(table: Table) -> bool:
    return (table.passes_in_row >= table.players) & (table.drawable == 0)


@inline
def play(table: Table, seat: int, move: int) -> None:
    """Lays a legal move, and hands on the turn."""
    if table.extras & FIVES:
        _score_fives(table, seat, move)
    record.play(table, seat, move)
    public, tile = public_part(table), tile_of(move)
    is_spinner = (table.tiles_played == 0) & (covers_of(move) == exposes_of(move))
    ends = moves.ends_before(public, move)
    shown = moves.shown_after(table.shown, ends, move)
    open_suits = moves.open_after(public, shown, move)
    table.spinner = pick(is_spinner, covers_of(move), table.spinner)
    table.ends, table.shown = moves.ends_after(ends, move), shown
    table.open, table.fitting = open_suits, at(FITTING, open_suits)
    table.held[seat] ^= tile
    table.size[seat] -= 1
    table.played |= tile
    table.tiles_played += 1
    table.passes_in_row = 0
    table.turn = seat_after(table, seat)


@inline
def _score_fives(table: Table, seat: int, move: int) -> None:
    points = moves.fives_for(public_part(table), move)
    table.fives_scored[seat] += points
    credit(table, seat, points)
    if table.fives == SUM_OF_ENDS:
        _keep_end_sum(table, move)


@inline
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
def draw(table: Table, seat: int) -> None:
    """The boneyard is drawn from the back."""
    record.draw(table, seat)
    table.boneyard -= 1
    table.drawable -= 1
    table.draws[seat] += 1
    table.size[seat] += 1
    table.held[seat] |= 1 << table.deck[table.boneyard]


@inline
def pass_turn(table: Table, seat: int) -> None:
    record.pass_turn(table, seat)
    table.passes[seat] += 1
    table.passes_in_row += 1
    table.turn = seat_after(table, seat)


@inline
def draw_or_pass(table: Table, seat: int) -> None:
    """One step for a player with no fit. They keep the turn if they drew a fit, or must draw again."""
    must_pass = table.drawable == 0
    if not must_pass:
        draw(table, seat)
        must_pass = (table.draw == DRAW_ONE) & (not can_play(table, seat))
    if must_pass:
        pass_turn(table, seat)
