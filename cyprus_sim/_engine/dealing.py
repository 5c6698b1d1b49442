"""The start of a hand whose tiles are dealt: who opens it, and with what."""

from cyprus_sim._engine import chance, history, turns
from cyprus_sim._engine.masks import ALL_SUITS
from cyprus_sim._engine.opening import first_seat, opening_of, opening_tiles, undealt
from cyprus_sim._engine.table import (
    ANY_DOUBLE,
    ANY_TILE,
    DRAW_FOR_DOUBLE,
    FIRST_DOUBLE,
    LAST_WINNER,
    Table,
    seat_after,
)
from cyprus_sim._native.jit import inline, lane_by_lane
from cyprus_sim._native.machine import pick, top_bit, wide


@inline
def begin_hand(table: Table) -> None:
    """Clears the table round a fresh deal, and gives the opener the turn."""
    for seat in range(table.players):
        table.size[seat] = table.hand_size
        table.draws[seat] = table.passes[seat] = table.points[seat] = table.fives_scored[seat] = 0
    table.ends = table.played = table.shown = table.tiles_played = table.unstarted = 0
    table.passes_in_row = table.crosswise = table.end_sum = table.hand_over = 0
    table.spinner = -1
    table.boneyard = undealt(table)
    if table.opening == LAST_WINNER:
        table.last_winner = pick(table.hand > 0, table.winner, 0)
    # A word mixed with its own key cannot be run backwards to the seed, so the key gives no tile away.
    key = chance.stream_key(table.seed, chance.BOTS, table.deal, wide(table.hand))
    table.random_key = key ^ chance.random_word(key, 0)
    table.random_place = 0
    if table.opening == DRAW_FOR_DOUBLE:
        history.begin(table)
        _draw_for_double(table)
    else:
        _find_opener(table)
        history.begin(table)
    table.open = ALL_SUITS
    table.drawable = max(table.boneyard - table.reserve, 0) if table.most_draws else 0


@inline
def _find_opener(table: Table) -> None:
    """Sets who opens, and what they may lead."""
    leads, opening = opening_tiles(table), opening_of(table)
    if (opening == FIRST_DOUBLE) | (opening == ANY_TILE):
        opener = first_seat(table)
        while table.held[opener] & leads == 0:
            opener = seat_after(table, opener)
    else:
        opener, highest = 0, 0
        for seat in range(table.players):
            doubles = table.held[seat] & leads
            opener, highest = pick(doubles > highest, seat, opener), max(doubles, highest)
        leads = pick(opening == ANY_DOUBLE, leads, 1 << top_bit(highest))
    table.opener = table.turn = opener
    table.fitting = leads


@lane_by_lane
def _draw_for_double(table: Table) -> None:
    """Unless the top double was dealt, the seats draw for it in turn. No suit is open meanwhile."""
    table.fitting, table.open = opening_tiles(table), 0
    opener, drawer = -1, first_seat(table)
    for seat in range(table.players):
        opener = pick(turns.can_play(table, seat), seat, opener)
    while opener < 0:
        table.drawable = 1
        turns.draw(table, drawer, 1)
        opener = pick(turns.can_play(table, drawer), drawer, -1)
        drawer = seat_after(table, drawer)
    table.opener = table.turn = opener
