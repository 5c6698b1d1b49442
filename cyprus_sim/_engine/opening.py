"""What the rule of opening says, before any tile is looked at. Everything here reads public fields only."""

from cyprus_sim._engine.masks import DOUBLES, tile_of
from cyprus_sim._engine.table import (
    ANY_DOUBLE,
    ANY_TILE,
    DRAW_FOR_DOUBLE,
    FIRST_DOUBLE,
    LAST_WINNER,
    TOP_DOUBLE,
    Public,
)
from cyprus_sim._native.jit import inline
from cyprus_sim._native.machine import count_bits, pick, wide


@inline
def opening_of(table: Public) -> int:
    """How this hand opens, which is never `LAST_WINNER`."""
    in_its_place = pick(table.hand == 0, ANY_DOUBLE, FIRST_DOUBLE)
    return pick(table.opening == LAST_WINNER, in_its_place, wide(table.opening))


@inline
def first_seat(table: Public) -> int:
    """Where the opening starts, if it goes round the table."""
    follows_winner = (table.opening == LAST_WINNER) & (table.hand > 0)
    return pick(follows_winner, wide(table.last_winner), wide(table.hand) % table.players)


@inline
def top_double(table: Public) -> int:
    return tile_of(table.top_pip * 0x11)


@inline
def opening_tiles(table: Public) -> int:
    """The tiles of which one must be in reach, or the tiles are dealt again."""
    if table.opening == ANY_TILE:
        return table.whole_set
    return top_double(table) if table.opening == TOP_DOUBLE or table.opening == DRAW_FOR_DOUBLE else DOUBLES


@inline
def undealt(table: Public) -> int:
    """The boneyard's size before any draw."""
    return count_bits(table.whole_set) - table.players * table.hand_size


@inline
def out_of_reach(table: Public) -> int:
    """How many tiles, those that would be drawn last, nobody can come to hold before the lead."""
    return min(wide(table.reserve), undealt(table)) if table.opening == DRAW_FOR_DOUBLE else undealt(table)
