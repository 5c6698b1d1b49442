"""From one deal that fits a view to random ones: a Markov chain whose every step keeps the deal fitting.

A step sends a random tile to a random one of its allowed places. The tile that lay there takes the place left
free if it may, or is sent on in the same way, so a step is a cycle of two to four tiles. A cycle is as likely
as its reverse, which makes the chain's long-run distribution uniform over the information set.
"""

from typing import Any

from cyprus_sim._engine import chance
from cyprus_sim._engine.masks import DOUBLES, has_bit
from cyprus_sim._engine.table import Table, Tables
from cyprus_sim._native.jit import inline, kernel, separate
from cyprus_sim._native.machine import at, count_bits, ix, low_bit, pick, top_bit, wide
from cyprus_sim._search import places_kernels as rows
from cyprus_sim._search.places_kernels import (
    all_dealt_places,
    dealt_double_opens,
    dealt_places,
    find_a_deal,
    highest_opens,
)

# In steps for each tile that can move: before the first deal, and between deals.
_FIRST_SWEEPS, _SWEEPS = 40, 4
_MOST_TRIES = 10_000
_STEPS_AHEAD = 64  # as many as a row of `work` holds, and a multiple of eight


@kernel
def start_chain(tables: Tables, number: int, viewer: int, seed: int, work: Any) -> bool:
    """Says whether any deal fits. `work` comes filled with zeros."""
    work[rows.KEY, 0] = chance.stream_key(seed, chance.SAMPLING, wide(0), wide(0))
    return find_a_deal(tables[number], viewer, work)


@inline
def next_key(work: Any) -> int:
    key = work[rows.KEY, 0] = chance.random_word(work[rows.KEY, 0], wide(0))
    return key


@kernel
def draw_decks(tables: Tables, number: int, viewer: int, work: Any, options: Any, decks: Any) -> bool:
    """Fills `decks` (deals, 64), going on from the deal in `work`. `options` is (64, 64) working space."""
    table, key = tables[number], next_key(work)
    movable = _list_options(table, viewer, work, options)
    _walk(table, movable, _FIRST_SWEEPS * movable, chance.random_word(key, 0), work, options)
    walks = 0
    for deck in decks:
        tries = 0
        while tries == 0 or not _turn_can_play(table, viewer, work):
            walks, tries = walks + 1, tries + 1
            if tries > _MOST_TRIES:
                return False
            _walk(table, movable, _SWEEPS * movable, chance.random_word(key, walks), work, options)
        for place in range(count_bits(table.whole_set)):
            deck[place] = work[rows.TILE_AT, place]
    return True


@separate
def _list_options(table: Table, viewer: int, work: Any, options: Any) -> int:
    """Lists in `QUEUE` the tiles that can move, and in `options` each one's count of places, then the places.

    The places of a seat that never drew are all alike, so the tiles known to be its own may as well stay put.
    """
    known = table.played | at(table.held, viewer)
    never_drew = pinned = movable = 0
    for seat in range(table.players):
        never_drew |= 0 if table.draws[seat] else work[rows.SEAT_PLACES, seat]
    for tile in range(rows.TILE_COUNT):
        if has_bit(known, tile):
            pinned |= never_drew & (1 << work[rows.PLACE_OF, tile])
    for tile in range(rows.TILE_COUNT):
        if has_bit(table.whole_set, tile) and not has_bit(pinned, work[rows.PLACE_OF, tile]):
            work[rows.QUEUE, movable], movable = tile, movable + 1
            places = work[rows.ALLOWED, tile] & ~pinned
            options[tile, 0] = count_bits(places)
            for option in range(count_bits(places)):
                options[tile, option + 1] = low_bit(places)
                places &= places - 1
    return movable


@inline
def _any_place(options: Any, tile: int, fraction: int) -> tuple[int, int]:
    row = options[ix(tile)]
    option, fraction = chance.digit(fraction, at(row, 0))
    return at(row, 1 + option), fraction


@separate
def _walk(table: Table, movable: int, steps: int, key: int, work: Any, options: Any) -> None:
    for start in range(0, steps, _STEPS_AHEAD):
        count = min(steps - start, _STEPS_AHEAD)
        _propose(movable, start, count, key, work, options)
        _take_steps(table, count, work, options)


@separate
def _propose(movable: int, start: int, count: int, key: int, work: Any, options: Any) -> None:
    """Picks each step's first tile and its new place, which do not depend on the steps before."""
    tiles, places, fractions = work[rows.SENT], work[rows.SENT_TO], work[rows.FRACTION]
    for step in range(count):
        fractions[ix(step)] = chance.random_digits(key, start + step)
    for step in range(count):
        which, fraction = chance.digit(at(fractions, step), movable)
        tile = tiles[ix(step)] = at(work[rows.QUEUE], which)
        places[ix(step)], fractions[ix(step)] = _any_place(options, tile, fraction)


@separate
def _take_steps(table: Table, count: int, work: Any, options: Any) -> None:
    """Of every eight steps, one is a cycle of three and one of four. Whether a swap is made takes no jump."""
    allowed, place_of, tile_at = work[rows.ALLOWED], work[rows.PLACE_OF], work[rows.TILE_AT]
    deciding = _deciding_doubles(table, place_of)
    for step in range(count):
        first, second_place = at(work[rows.SENT], step), at(work[rows.SENT_TO], step)
        home, second = at(place_of, first), at(tile_at, second_place)
        third = fourth = second
        moved = (1 << first) | (1 << second)
        if (step & 3) != 3:
            is_taken = has_bit(at(allowed, second), home)
            _send(place_of, tile_at, is_taken, first, home, second, second_place)
            _send(place_of, tile_at, is_taken, second, second_place, first, home)
        else:
            third_place, fraction = _any_place(options, second, at(work[rows.FRACTION], step))
            third = at(tile_at, third_place)
            fourth_place = _any_place(options, third, fraction)[0] if step & 4 else third_place
            fourth = at(tile_at, fourth_place)
            moved |= (1 << third) | (1 << fourth)
            is_taken = has_bit(at(allowed, fourth), home) & (count_bits(moved) == 3 + ((step & 4) != 0))
            # In a cycle of three the fourth is the third, so what is done to that comes first.
            _send(place_of, tile_at, is_taken, third, third_place, fourth, fourth_place)
            _send(place_of, tile_at, is_taken, first, home, second, second_place)
            _send(place_of, tile_at, is_taken, second, second_place, third, third_place)
            _send(place_of, tile_at, is_taken, fourth, fourth_place, first, home)
        if (moved & deciding) != 0 and is_taken:
            now_deciding = _deciding_doubles(table, place_of)
            if now_deciding:
                deciding = now_deciding
            else:
                _turn_round(place_of, tile_at, fourth, third, second, first)


@inline
def _send(place_of: Any, tile_at: Any, is_taken: bool, tile: int, here: int, other: int, there: int) -> None:
    """`tile` takes the place of `other`, or both stay. Either way writes the same cells, which is quicker."""
    place_of[ix(tile)] = pick(is_taken, there, here)
    tile_at[ix(there)] = pick(is_taken, tile, other)


@inline
def _turn_round(place_of: Any, tile_at: Any, first: int, second: int, third: int, fourth: int) -> None:
    """Each tile takes the next one's place, and the last the first's. Neighbours may be the same tile."""
    _swap(place_of, tile_at, first, second)
    _swap(place_of, tile_at, second, third)
    _swap(place_of, tile_at, third, fourth)


@inline
def _swap(place_of: Any, tile_at: Any, one: int, other: int) -> None:
    here, there = at(place_of, one), at(place_of, other)
    place_of[ix(one)], tile_at[ix(there)] = there, one
    place_of[ix(other)], tile_at[ix(here)] = here, other


@separate
def _deciding_doubles(table: Table, place_of: Any) -> int:
    """The double that gave the opener the lead, and all higher: only moving these can change who opens.

    None if the opener needs no double dealt, or if this deal would have another opener.
    """
    own = dealt_places(table, table.opener)
    searched, doubles = all_dealt_places(table) if highest_opens(table) else own, table.whole_set & DOUBLES
    while doubles and dealt_double_opens(table):
        double = top_bit(doubles)
        doubles ^= 1 << double
        if has_bit(searched, at(place_of, double)):
            return DOUBLES & (-1 << double) if has_bit(own, at(place_of, double)) else 0
    return 0


@inline
def _turn_can_play(table: Table, viewer: int, work: Any) -> bool:
    """Draws and passes happen by themselves, so the seat to play is known to hold a fit."""
    if viewer == table.turn or table.tiles_played == 0 or table.fitting == 0:
        return True
    tiles = table.fitting & table.whole_set & ~table.played
    places = at(work[rows.SEAT_PLACES], wide(table.turn))
    while tiles and not has_bit(places, work[rows.PLACE_OF, low_bit(tiles)]):
        tiles &= tiles - 1
    return tiles != 0
