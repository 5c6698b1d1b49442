"""Setting tables to sampled positions."""

from typing import Any

from cyprus_sim._engine import chance
from cyprus_sim._engine.table import HEAD, HISTORY, Tables
from cyprus_sim._native.jit import kernel
from cyprus_sim._native.machine import at, ix, low_bit

_HEAD_WORDS = HEAD.itemsize // 8


@kernel
def set_tables(
    tables: Tables,
    words: Any,  # the same memory, as (tables, 64-bit words)
    position: Tables,
    position_words: Any,
    seat_places: Any,
    decks: Any,
    moves: Any,
    key: int,
    first_game: int,
) -> None:
    """Table `sample * moves + move` is the position with that sample's tiles, and that move chosen."""
    source = position[0]
    for sample in range(len(decks)):
        deck, first = decks[sample], tables[sample * len(moves)]
        for seat in range(source.players):
            held, places = 0, seat_places[seat]
            while places:
                held |= 1 << at(deck, low_bit(places))
                places &= places - 1
            first.held[seat] = held & ~source.played
        for choice in range(len(moves)):
            number = sample * len(moves) + choice
            table, row = tables[number], words[number]
            for word in range(_HEAD_WORDS):
                row[word] = position_words[word]
            for seat in range(source.players):
                table.held[seat] = first.held[seat]
            for place in range(source.boneyard):
                table.deck[ix(place)] = deck[ix(place)]
            if source.extras & HISTORY:
                for event in range(source.events):
                    table.history[ix(event)] = source.history[ix(event)]
            table.move, table.game, table.hand_over = moves[choice], first_game + number, False
            table.random_key = chance.random_word(key, sample)
