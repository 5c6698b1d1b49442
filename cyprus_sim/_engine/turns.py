"""A turn: playing a tile, drawing, passing. `seat` is always the seat to play."""

from cyprus_sim._engine import history, moves
from cyprus_sim._engine.masks import FITTING, covers_of, exposes_of, tile_of
from cyprus_sim._engine.scoring import credit
from cyprus_sim._engine.table import FIVES, SUM_OF_ENDS, Table, public_part, seat_after
from cyprus_sim._native.jit import inline, lane_by_lane
from cyprus_sim._native.machine import anywhere, at, pick


@inline
def can_play(table: Table, seat: int) -> bool:
    return table.held[seat] & table.fitting != 0


@inline
def is_blocked(table: Table) -> bool:
    return (table.passes_in_row >= table.players) & (table.drawable == 0)


@inline
def play(table: Table, seat: int, move: int) -> None:
    """Lays a legal move, and hands on the turn, unless a double earns another."""
    if table.extras & FIVES:
        _score_fives(table, seat, move)
    history.play(table, seat, move)
    if anywhere(table.tiles_played == 0):
        _set_out_arms(table, move)
    tile, shown = tile_of(move), moves.shown_after(table.shown, table.ends, move)
    open_suits = moves.open_after(public_part(table), shown, move)
    table.ends, table.shown = moves.ends_after(table.ends, move), shown
    table.open, table.fitting = open_suits, at(FITTING, open_suits)
    table.held[seat] ^= tile
    table.size[seat] -= 1
    table.played |= tile
    table.tiles_played += 1
    table.passes_in_row = 0
    table.turn = seat_after(table, seat)
    if table.double_again:
        plays_again = (covers_of(move) == exposes_of(move)) & (table.tiles_played > 1)
        table.turn = pick(plays_again, seat, table.turn)


@inline
def _set_out_arms(table: Table, move: int) -> None:
    if table.tiles_played == 0:
        table.ends = moves.ends_before(public_part(table), move)
        table.spinner = pick(covers_of(move) == exposes_of(move), covers_of(move), -1)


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
def draw(table: Table, seat: int, most: int) -> None:
    before = table.boneyard
    _take_tiles(table, seat, most)
    count = before - table.boneyard
    history.after_draws(table, seat, count)
    table.drawable -= count
    table.draws[seat] += count
    table.size[seat] += count


@lane_by_lane
def _take_tiles(table: Table, seat: int, most: int) -> None:
    """From the back of the boneyard, until one fits or no more may be drawn."""
    left, least_left = table.boneyard, table.boneyard - min(most, table.drawable)
    tiles, goes_on = table.held[seat], True
    while goes_on:
        history.draw(table, seat)
        left -= 1
        tiles |= 1 << table.deck[left]
        goes_on = (tiles & table.fitting == 0) & (left > least_left)
    table.held[seat], table.boneyard = tiles, left


@inline
def pass_turn(table: Table, seat: int) -> None:
    history.pass_turn(table, seat)
    table.passes[seat] += 1
    table.passes_in_row += 1
    table.turn = seat_after(table, seat)


@inline
def draw_or_pass(table: Table, seat: int, most: int, are_last: bool) -> None:
    """A player with no fit draws up to `most` tiles. If those `are_last` and none fits, the player passes."""
    must_pass = table.drawable == 0
    if not must_pass:
        draw(table, seat, most)
        must_pass = are_last & (not can_play(table, seat))
    if must_pass:
        pass_turn(table, seat)
