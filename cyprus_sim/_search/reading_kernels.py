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


class Deals(NamedTuple):
    """The determinizations of several parts."""

    decks: NDArray[np.int8]
    models: NDArray[np.int64]  # of each deck
    edges: NDArray[np.int64]  # the part `n` has the decks from `edges[n]` to `edges[n + 1]`
    seat_places: NDArray[np.int64]  # (parts, seats)


class Holdings(NamedTuple):
    """Room for the two lists of `list_holdings`."""

    turns: Numbers  # a holding is a turn, and the tiles `held` at it
    held: NDArray[np.int64]
    decks: NDArray[np.int64]  # a use is a deck, and the place of the holding that it gives
    places: NDArray[np.int64]
    slots: NDArray[np.int64]  # a hash table of one turn's places, whose size is a power of two

    @staticmethod
    def with_room(turns: int, decks: int) -> "Holdings":
        held, used_decks, places = (np.empty(turns * decks, np.int64) for _ in range(3))
        slots = np.empty(2 << decks.bit_length(), np.int64)
        return Holdings(np.empty(turns * decks, np.uint32), held, used_decks, places, slots)


@kernel
def deal_again(positions: Tables, rows: Any, decks: Any, tables: Tables, plays: Any) -> None:
    """The table `i` starts the hand of the position `rows[i]`, with `decks[i]`. `plays[i]` gets its plays."""
    for number in range(len(rows)):
        position, table = positions[rows[number]], tables[number]
        copy_line(decks[number], 0, table.deck, 0)
        table.hand, table.winner = position.hand, position.last_winner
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
    tables: Tables, turns: Numbers, owners: Numbers, deals: Deals, model: int, listed: Holdings
) -> tuple[int, int]:
    """Lists, once each, the tiles that the model's decks give the seat to play, if they leave it a choice.

    The table `n` is a turn in the hand of the part `owners[n]`. Gives the counts of holdings and of uses.
    """
    listed.slots[:] = -1
    holdings = uses = 0
    for turn in turns:
        table, part, first_place = tables[turn], owners[turn], holdings
        received = deals.seat_places[part, table.turn] & (-1 << table.boneyard)
        for deck in range(deals.edges[part], deals.edges[part + 1]):
            if deals.models[deck] != model:
                continue
            held = tiles_at(deals.decks[deck], received) & ~table.played
            if count_moves(public_part(table), held) < 2:
                continue
            slot = _slot_for(held, listed, first_place)
            if listed.slots[slot] < first_place:
                listed.slots[slot], listed.turns[holdings], listed.held[holdings] = holdings, turn, held
                holdings += 1
            listed.decks[uses], listed.places[uses] = deck, listed.slots[slot]
            uses += 1
    return holdings, uses


@inline
def _slot_for(held: int, listed: Holdings, first_place: int) -> int:
    """Its own, or a free one. A slot with a place before the turn's first is free."""
    slot = chance.random_word(held, 0) & (len(listed.slots) - 1)
    while listed.slots[slot] >= first_place and listed.held[listed.slots[slot]] != held:
        slot = (slot + 1) & (len(listed.slots) - 1)
    return slot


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
