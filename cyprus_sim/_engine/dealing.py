"""The start of a hand whose tiles are dealt: who opens it, and with what."""

from cyprus_sim._engine import chance, history
from cyprus_sim._engine.masks import ALL_SUITS, DOUBLES, tile_of
from cyprus_sim._engine.table import (
    ANY_DOUBLE,
    ANY_TILE,
    FIRST_DOUBLE,
    NEVER_DRAW,
    TOP_DOUBLE,
    Table,
    seat_after,
)
from cyprus_sim._native.jit import inline
from cyprus_sim._native.machine import count_bits, pick, top_bit, wide


@inline
def opening_tiles(table: Table) -> int:
    """The tiles of which one must be dealt."""
    if table.opening == ANY_TILE:
        return table.whole_set
    return tile_of(table.top_pip * 0x11) if table.opening == TOP_DOUBLE else DOUBLES


@inline
def first_seat(table: Table) -> int:
    return wide(table.hand) % table.players


@inline
def begin_hand(table: Table) -> None:
    """Clears the table round a fresh deal, and gives the opener the turn."""
    for seat in range(table.players):
        table.size[seat] = table.hand_size
        table.draws[seat] = table.passes[seat] = table.points[seat] = table.fives_scored[seat] = 0
    table.ends = table.played = table.shown = table.tiles_played = table.unstarted = 0
    table.passes_in_row = table.crosswise = table.end_sum = table.hand_over = 0
    table.spinner = -1
    table.open = ALL_SUITS
    table.boneyard = count_bits(table.whole_set) - table.players * table.hand_size
    table.drawable = 0 if table.draw == NEVER_DRAW else max(table.boneyard - table.reserve, 0)
    # A word mixed with its own key cannot be run backwards to the seed, so the key gives no tile away.
    key = chance.stream_key(table.seed, chance.BOTS, table.deal, wide(table.hand))
    table.random_key = key ^ chance.random_word(key, 0)
    table.random_place = 0
    _find_opener(table)
    history.begin(table, first_seat(table))


@inline
def _find_opener(table: Table) -> None:
    """Sets who opens, and what they may lead."""
    leads = opening_tiles(table)
    if table.opening == FIRST_DOUBLE or table.opening == ANY_TILE:
        opener = first_seat(table)
        while table.held[opener] & leads == 0:
            opener = seat_after(table, opener)
    else:
        opener, highest = 0, 0
        for seat in range(table.players):
            doubles = table.held[seat] & leads
            opener, highest = pick(doubles > highest, seat, opener), max(doubles, highest)
        if table.opening != ANY_DOUBLE:
            leads = 1 << top_bit(highest)
    table.opener = table.turn = opener
    table.fitting = leads
