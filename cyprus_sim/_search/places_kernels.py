"""Where in the shuffled deck each tile can have lain, given a view: its information set.

A deal is a place in the deck for each tile: the hands are dealt from its end, and the boneyard is drawn from
the back. A set of places is a bit mask. Only the public fields and the viewer's tiles are read.
"""

from typing import Any

from cyprus_sim._engine import history
from cyprus_sim._engine.masks import DOUBLES, SUITS, TILES, covers_of, exposes_of, has_bit, tile_of, top_move
from cyprus_sim._engine.opening import first_seat, opening_of, top_double, undealt
from cyprus_sim._engine.table import (
    ANY_DOUBLE,
    ANY_TILE,
    DRAW_FOR_DOUBLE,
    FIRST_DOUBLE,
    HIGHEST_DOUBLE,
    TOP_DOUBLE,
    Table,
    seat_after,
)
from cyprus_sim._native.jit import inline, separate
from cyprus_sim._native.machine import at, count_bits, ix, low_bit, top_bit, wide

TILE_COUNT = len(TILES)
# The rows of `work`, each of 64 integers. From `BARRED` on, one a seat: by suit, its places without it.
ALLOWED, TRIAL, PLACE_OF, TILE_AT, CAME_FROM, QUEUE, SEAT_PLACES, KEY = range(8)
SENT, SENT_TO, FRACTION, BARRED = range(8, 12)
WORK_ROWS = BARRED + 10


@inline
def dealt_places(table: Table, seat: int) -> int:
    return ((1 << table.hand_size) - 1) << (count_bits(table.whole_set) - (seat + 1) * table.hand_size)


@inline
def all_dealt_places(table: Table) -> int:
    dealt = table.players * table.hand_size
    return ((1 << dealt) - 1) << (count_bits(table.whole_set) - dealt)


@inline
def highest_opens(table: Table) -> bool:
    return (opening_of(table) == ANY_DOUBLE) | (table.opening == HIGHEST_DOUBLE)


@inline
def dealt_double_opens(table: Table) -> bool:
    """Whether the opener must have been dealt a double."""
    return (table.opening != ANY_TILE) & (table.opening != DRAW_FOR_DOUBLE)


@separate
def find_a_deal(table: Table, viewer: int, work: Any) -> bool:
    """Fills `ALLOWED` and `SEAT_PLACES`; and `PLACE_OF` and `TILE_AT` with a deal that fits, if any does."""
    _follow_history(table, viewer, work)
    _follow_opening(table, work[ALLOWED])
    allowed, trial = work[ALLOWED], work[TRIAL]
    # The double that gave the opener the lead is tried as each in turn.
    doubles = table.whole_set & DOUBLES
    while doubles:
        double = top_bit(doubles)
        doubles ^= 1 << double
        for tile in range(TILE_COUNT):
            is_higher = tile > double and has_bit(DOUBLES, tile) and highest_opens(table)
            trial[tile] = allowed[tile] & ~all_dealt_places(table) if is_higher else allowed[tile]
        if dealt_double_opens(table):
            trial[double] &= dealt_places(table, wide(table.opener))
        if _match(table.whole_set, work):
            return True
    return False


@inline
def _open_places(work: Any, seat: int, move: int) -> int:
    barred = work[BARRED + seat]
    return at(work[SEAT_PLACES], seat) & ~(at(barred, covers_of(move)) | at(barred, exposes_of(move)))


@separate
def _follow_history(table: Table, viewer: int, work: Any) -> None:
    """Whoever draws or passes has no open suit at any place that has come to them and is not yet played."""
    allowed, places = work[ALLOWED], work[SEAT_PLACES]
    for seat in range(table.players):
        places[seat] = dealt_places(table, seat)
    boneyard = undealt(table)
    for step in range(table.events):
        event = at(table.history, step)
        seat, detail = history.seat_of(event), history.detail_of(event)
        if history.kind_of(event) == history.PLAY:
            allowed[ix(low_bit(tile_of(detail)))] = _open_places(work, seat, detail)
            continue
        for suit in range(SUITS):
            if has_bit(detail, suit):
                work[BARRED + seat, suit] = places[seat]
        if history.kind_of(event) == history.DRAW:
            boneyard -= 1
            places[seat] |= 1 << boneyard
    for tile in range(TILE_COUNT):
        if has_bit(table.whole_set & ~table.played, tile):
            is_own = has_bit(at(table.held, viewer), tile)
            allowed[tile] = 0 if is_own else (1 << boneyard) - 1
            for seat in range(table.players):
                if (seat == viewer) == is_own:
                    allowed[tile] |= _open_places(work, seat, top_move(1 << tile, wide(0)))


@separate
def _follow_opening(table: Table, allowed: Any) -> None:
    """Applies all but that the opener had the highest double, which no one tile's places can say."""
    doubles, places = 0, 0
    if opening_of(table) == FIRST_DOUBLE:
        doubles, seat = DOUBLES, first_seat(table)
        while seat != table.opener:
            places, seat = places | dealt_places(table, seat), seat_after(table, seat)
    elif table.opening == TOP_DOUBLE or table.opening == DRAW_FOR_DOUBLE:
        doubles, places = top_double(table), ~_places_of_top_double(table)
    elif table.opening == HIGHEST_DOUBLE and table.tiles_played:
        doubles, places = DOUBLES & (-2 * tile_of(table.spinner * 0x11)), all_dealt_places(table)
    for tile in range(TILE_COUNT):
        if has_bit(doubles, tile):
            allowed[tile] &= ~places


@inline
def _places_of_top_double(table: Table) -> int:
    """That of the last tile drawn for it, or else those dealt to the opener."""
    draws = 0
    while draws < table.events and history.is_opening_draw(at(table.history, draws)):
        draws += 1
    return 1 << (undealt(table) - draws) if draws else dealt_places(table, wide(table.opener))


@separate
def _match(tiles: int, work: Any) -> bool:
    """Gives each tile a place of its own among its `TRIAL` ones, by shortest augmenting paths."""
    trial, place_of, tile_at = work[TRIAL], work[PLACE_OF], work[TILE_AT]
    came_from, queue = work[CAME_FROM], work[QUEUE]
    for spot in range(TILE_COUNT):
        place_of[spot] = tile_at[spot] = -1
    while tiles:
        queue[0], head, tail, seen, free = low_bit(tiles), 0, 1, 0, -1
        tiles &= tiles - 1
        while head < tail and free < 0:
            tile, head = queue[head], head + 1
            reached = trial[tile] & ~seen
            seen |= reached
            while reached:
                place = low_bit(reached)
                reached &= reached - 1
                came_from[place] = tile
                if tile_at[place] < 0:
                    free = place
                else:
                    queue[tail], tail = tile_at[place], tail + 1
        if free < 0:
            return False
        while free >= 0:
            tile = tile_at[free] = came_from[free]
            place_of[tile], free = free, place_of[tile]
    return True
