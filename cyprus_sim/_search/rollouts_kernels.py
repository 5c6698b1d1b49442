"""Giving copies of a position their sampled tiles."""

from typing import Any

from cyprus_sim._engine import chance
from cyprus_sim._engine.table import Tables, partner_of
from cyprus_sim._native.jit import kernel
from cyprus_sim._native.machine import at, ix, low_bit, pick


@kernel
def fill_tables(
    tables: Tables,
    first: int,
    viewer: int,
    opponents: int,  # their number as an entrant; the viewer's side is 0
    seat_places: Any,
    decks: Any,
    moves: Any,
    key: int,
) -> None:
    """The table `first + sample * moves + move` gets that sample's tiles, and has that move chosen."""
    for sample in range(len(decks)):
        deck, start = decks[sample], first + sample * len(moves)
        position = tables[start]
        for seat in range(position.players):
            held, places = 0, seat_places[seat]
            while places:
                held |= 1 << at(deck, low_bit(places))
                places &= places - 1
            entrant = pick((seat == viewer) | (seat == partner_of(position, viewer)), 0, opponents)
            for choice in range(len(moves)):
                table = tables[start + choice]
                table.held[ix(seat)], table.entrant[ix(seat)] = held & ~position.played, entrant
        for choice in range(len(moves)):
            table = tables[start + choice]
            for place in range(table.boneyard):
                table.deck[ix(place)] = deck[ix(place)]
            table.move, table.random_key, table.random_place = moves[choice], chance.random_word(key, sample), 0
