"""Dealing determinizations to the tables at which a position is played out."""

from typing import Any

import numpy as np

from cyprus_sim._engine import chance
from cyprus_sim._engine.table import WHOLE_WIN, Tables, partner_of
from cyprus_sim._native.jit import inline, kernel
from cyprus_sim._native.machine import at, ix, low_bit, pick
from cyprus_sim._native.vectors import copy_line
from cyprus_sim._search.places_kernels import SEAT_PLACES
from cyprus_sim._search.shuffling_kernels import next_key

# What is noted beside each table.
ROLLOUT = np.dtype(
    [
        ("position", "u4"),  # its number among the positions
        ("seat", "i4"),  # the viewer's
        ("outcome", "i8"),  # its place among the outcomes
        ("random_key", "i8"),
    ]
)


@kernel
def deal_samples(
    positions: Tables,
    number: int,
    work: Any,  # the sampler's
    decks: Any,
    moves: Any,
    opponents: Any,  # in each sample, their number as an entrant; the viewer's side is 0
    tables: Tables,
    notes: Any,
    first: int,
    first_outcome: int,
    outcomes_in_a_sample: int,
) -> None:
    """The table `first + sample * moves + move` gets that sample's hidden tiles, and has that move chosen."""
    position, key = positions[number], next_key(work)
    viewer = position.turn
    for sample in range(len(decks)):
        start, random_key = first + sample * len(moves), chance.random_word(key, sample)
        for seat in range(position.players):
            held = tiles_at(decks[sample], at(work[SEAT_PLACES], seat)) & ~position.played
            is_own_side = (seat == viewer) | (seat == partner_of(position, viewer))
            entrant = pick(is_own_side, 0, opponents[sample])
            for choice in range(len(moves)):
                table = tables[start + choice]
                table.held[ix(seat)], table.entrant[ix(seat)] = held, entrant
        for choice in range(len(moves)):
            table, note = tables[start + choice], notes[ix(start + choice)]
            copy_line(decks[sample], 0, table.deck, 0)
            table.move = moves[choice]
            note.position, note.seat, note.random_key = number, viewer, random_key
            note.outcome = first_outcome + sample * outcomes_in_a_sample + choice


@inline
def tiles_at(deck: Any, places: int) -> int:
    """From a mask of places in a deck to a tile mask."""
    tiles = 0
    while places:
        tiles |= 1 << at(deck, low_bit(places))
        places &= places - 1
    return tiles


@kernel
def read_outcomes(tables: Tables, notes: Any, outcomes: Any) -> None:
    for number in range(len(notes)):
        table, seat, place = tables[number], ix(notes[number].seat), ix(notes[number].outcome)
        outcomes[0, place] = table.wins[seat] / WHOLE_WIN
        outcomes[1, place], outcomes[2, place] = table.points[seat], table.size[seat]
