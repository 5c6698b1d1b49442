"""Starting a hand again from a determinization, and weighing the plays that were made in it."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from cyprus_sim._engine import chance, history
from cyprus_sim._engine.masks import covers_of, exposes_of, turned_round
from cyprus_sim._engine.moves import count_moves
from cyprus_sim._engine.table import Numbers, Table, Tables, public_part
from cyprus_sim._native.jit import inline, kernel
from cyprus_sim._native.machine import at, ix
from cyprus_sim._native.vectors import copy_line
from cyprus_sim._search.places_kernels import dealt_places
from cyprus_sim._search.rollouts_kernels import tiles_at


class Holdings(NamedTuple):
    """Room for `list_holdings`, which fills the start of the first two arrays."""

    tables: Numbers
    held: NDArray[np.int64]
    places: NDArray[np.int64]  # for each deck, that of its holding in the list, or else -1
    slots: NDArray[np.int64]  # a hash table of one table's places, whose size is a power of two

    @staticmethod
    def for_decks(total: int, most_at_a_table: int) -> "Holdings":
        slots = np.empty(2 << most_at_a_table.bit_length(), np.int64)
        return Holdings(
            np.empty(total, np.uint32), np.empty(total, np.int64), np.empty(total, np.int64), slots
        )


@kernel
def deal_again(positions: Tables, rows: Any, decks: Any, tables: Tables, plays: Any) -> None:
    """The table `i` starts the hand of the position `rows[i]`, with `decks[i]`. `plays[i]` gets its plays."""
    for number in range(len(rows)):
        position, table = positions[rows[number]], tables[number]
        copy_line(decks[number], 0, table.deck, 0)
        table.hand = position.hand
        for seat in range(table.players):
            table.held[ix(seat)] = tiles_at(decks[number], dealt_places(table, seat))
            table.score[ix(seat)] = position.score[ix(seat)] - position.points[ix(seat)]
        _list_plays(position, plays[number])


@inline
def _list_plays(position: Table, plays: Any) -> None:
    """A lead covers with its higher half, as the legal moves do."""
    count = 0
    for step in range(position.events):
        event = at(position.history, step)
        if history.kind_of(event) == history.PLAY:
            move = history.detail_of(event)
            is_turned_lead = count == 0 and covers_of(move) < exposes_of(move)
            plays[count] = turned_round(move) if is_turned_lead else move
            count += 1


@kernel
def list_holdings(
    tables: Tables,
    numbers: Numbers,
    seat_places: Any,  # (tables, seats)
    decks: Any,
    edges: Any,  # the decks of the table `n` are those from `edges[n]` to `edges[n + 1]`
    work: Holdings,
) -> int:
    """Lists, once each, the tile masks that the decks give the seats to play, if they leave a choice.

    Gives the length of the list.
    """
    listed_tables, holdings, places, slots = work
    slots[:] = -1
    places[:] = -1
    count = 0
    for number in numbers:
        table, first_place = tables[number], count
        received = seat_places[number, table.turn] & (-1 << table.boneyard)
        for deck in range(edges[number], edges[number + 1]):
            held = tiles_at(decks[deck], received) & ~table.played
            if count_moves(public_part(table), held) < 2:
                continue
            slot = chance.random_word(held, 0) & (len(slots) - 1)
            while slots[slot] >= first_place and holdings[slots[slot]] != held:
                slot = (slot + 1) & (len(slots) - 1)
            if slots[slot] < first_place:
                slots[slot], listed_tables[count], holdings[count] = count, number, held
                count += 1
            places[deck] = slots[slot]
    return count


@kernel
def weigh_plays(numbers: Any, codes: Any, behind: Any, played: Any, chances: Any) -> None:
    """Sets each table's chance of its move `played`, among those listed for it."""
    own = total = 0.0
    for place in range(len(numbers)):
        number, odds = numbers[place], _odds(behind[place])
        total += odds
        own += odds * (codes[place] == played[number])
        if place + 1 == len(numbers) or numbers[place + 1] != number:
            chances[number] = own / total
            own = total = 0.0


@inline
def _odds(behind: float) -> float:
    """Near `exp(-behind)`, but it allows for blunders, and has the same digits on every processor."""
    root = 1 + behind / 4
    return 1 / ((root * root) * (root * root))


@kernel
def draw_priorities(likelihoods: Any, key: int, priorities: Any) -> None:
    for place in range(len(likelihoods)):
        priorities[place] = likelihoods[place] / (1 - chance.random_fraction(key, place))
