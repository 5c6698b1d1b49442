"""Starting a hand again from a determinization, and weighing the plays that were made in it."""

from typing import Any

from cyprus_sim._engine import chance, history
from cyprus_sim._engine.masks import covers_of, exposes_of, turned_round
from cyprus_sim._engine.table import Tables
from cyprus_sim._native.jit import inline, kernel
from cyprus_sim._native.machine import at, ix
from cyprus_sim._native.vectors import copy_line
from cyprus_sim._search.places_kernels import dealt_places
from cyprus_sim._search.rollouts_kernels import tiles_at


@kernel
def list_plays(positions: Tables, rows: Any, plays: Any) -> None:  # plays: (positions, tiles)
    """The codes of the plays so far. A lead covers with its higher half, as the legal moves do."""
    for row in rows:
        position, count = positions[row], 0
        for step in range(position.events):
            event = at(position.history, step)
            if history.kind_of(event) == history.PLAY:
                move = history.detail_of(event)
                is_turned_lead = count == 0 and covers_of(move) < exposes_of(move)
                plays[row, count] = turned_round(move) if is_turned_lead else move
                count += 1


@kernel
def deal_again(positions: Tables, rows: Any, decks: Any, tables: Tables) -> None:
    """The table `i` gets the tiles of `decks[i]`, and the scores with which the hand of `rows[i]` began."""
    for number in range(len(rows)):
        position, table = positions[rows[number]], tables[number]
        copy_line(decks[number], 0, table.deck, 0)
        table.hand = position.hand
        for seat in range(table.players):
            table.held[ix(seat)] = tiles_at(decks[number], dealt_places(table, seat))
            table.score[ix(seat)] = position.score[ix(seat)] - position.points[ix(seat)]


@kernel
def find_first_alike(numbers: Any, rows: Any, held: Any, slots: Any, firsts: Any) -> None:
    """For each table, the first with the same row and tiles. `slots` is an empty hash table, of -1s."""
    for place in range(len(numbers)):
        slot = chance.random_word(held[place], rows[place]) % len(slots)
        while slots[slot] >= 0 and not _are_alike(rows, held, slots[slot], place):
            slot = (slot + 1) % len(slots)
        if slots[slot] < 0:
            slots[slot] = place
        firsts[place] = numbers[slots[slot]]


@inline
def _are_alike(rows: Any, held: Any, one: int, other: int) -> bool:
    return bool((rows[one] == rows[other]) & (held[one] == held[other]))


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
