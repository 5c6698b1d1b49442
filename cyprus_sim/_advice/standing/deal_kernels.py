"""The last step back: from the lead to a deal in which every tile has a name and a place."""

from typing import Any

from cyprus_sim._advice.standing.particles import (
    UNKNOWN,
    Particle,
    Setup,
    draws_left,
    nth_tile,
    random_below,
    seat_before,
    with_suits,
)
from cyprus_sim._advice.standing.prospects_kernels import never_dealt
from cyprus_sim._advice.standing.steps_kernels import put_back, take_back_draws
from cyprus_sim._engine.masks import ALL_SUITS, DOUBLES, top_move
from cyprus_sim._engine.table import ANY_DOUBLE, ANY_TILE, DRAW_FOR_DOUBLE, FIRST_DOUBLE
from cyprus_sim._native.jit import inline, separate
from cyprus_sim._native.machine import count_bits, low_bit, top_bit, wide


@separate
def take_back_lead(guess: Particle, setup: Setup, allowed: Any) -> None:
    """Fills the deck, or else leaves the particle no weight. `allowed` is working space."""
    opener, lead = seat_before(setup, guess.turn), guess.table
    guess.moves[0] = top_move(lead, wide(ALL_SUITS))
    guess.named[opener] |= lead
    guess.size[opener] += 1
    guess.table, guess.turn = 0, opener
    if setup.opening == DRAW_FOR_DOUBLE and draws_left(guess, setup):
        _take_back_opening_draws(guess, setup, lead)
    else:
        guess.weight *= setup.hand_size
    if setup.opening == ANY_TILE:
        guess.first_seat = opener
    if not _is_at_deal(guess, setup):
        guess.weight = 0.0
    if guess.weight > 0:
        _place_hands(guess, setup, allowed)
        _name_hidden_tiles(guess, setup, allowed)
    if guess.weight > 0:
        guess.weight *= _chance_of_opening(guess, setup)


@inline
def _take_back_opening_draws(guess: Particle, setup: Setup, lead: int) -> None:
    seat = guess.turn
    if (guess.first_seat + draws_left(guess, setup) - 1) % setup.players != seat:
        guess.weight = 0.0
        return
    put_back(guess, seat, low_bit(lead))
    while draws_left(guess, setup) and guess.size[seat_before(setup, seat)]:
        seat = seat_before(setup, seat)
        take_back_draws(guess, setup, seat, wide(1))


@inline
def _is_at_deal(guess: Particle, setup: Setup) -> bool:
    is_sound = setup.opener == UNKNOWN or setup.opener == guess.turn
    for seat in range(setup.players):
        is_due = guess.suits_due[seat] or guess.knocks_due[seat] or guess.draws_due[seat] > 0
        is_barred = guess.named[seat] & never_dealt(guess, setup, seat, guess.turn)
        if guess.size[seat] != setup.hand_size or is_due or is_barred:
            is_sound = False
    return bool(is_sound)


@inline
def _first_place(setup: Setup, seat: int) -> int:
    """The hands are dealt from the deck's end."""
    return int(count_bits(setup.whole_set) - (seat + 1) * setup.hand_size)


@inline
def _place_hands(guess: Particle, setup: Setup, allowed: Any) -> None:
    """Puts the named tiles into the deck, and notes what the other places may have."""
    for place in range(setup.undealt):
        allowed[place] = ~with_suits(guess.deck_barred[place])
    for seat in range(setup.players):
        tiles, first = guess.named[seat], _first_place(setup, seat)
        for place in range(first, first + setup.hand_size):
            guess.deck[place] = low_bit(tiles) if tiles else UNKNOWN
            allowed[place] = ~(with_suits(guess.barred[seat]) | never_dealt(guess, setup, seat, guess.turn))
            tiles &= tiles - 1


@separate
def _name_hidden_tiles(guess: Particle, setup: Setup, allowed: Any) -> None:
    """The place with the least choice goes first. The weight gains the chance that a shuffle does as well."""
    tiles = guess.hidden
    while tiles and guess.weight > 0:
        tightest, fewest = 0, 64
        for place in range(count_bits(setup.whole_set)):
            if guess.deck[place] == UNKNOWN and count_bits(tiles & allowed[place]) < fewest:
                tightest, fewest = place, count_bits(tiles & allowed[place])
        guess.weight *= fewest / count_bits(tiles)
        if fewest:
            tile = nth_tile(tiles & allowed[tightest], random_below(setup, fewest))
            guess.deck[tightest] = tile
            tiles ^= 1 << tile


@inline
def _chance_of_opening(guess: Particle, setup: Setup) -> float:
    """That the opener opens this deal, and picks this lead among its doubles."""
    own = others = 0
    for place in range(setup.undealt, count_bits(setup.whole_set)):
        if 0 <= place - _first_place(setup, guess.turn) < setup.hand_size:
            own |= DOUBLES & 1 << wide(guess.deck[place])
        else:
            others |= DOUBLES & 1 << wide(guess.deck[place])
    if setup.opening == ANY_DOUBLE and top_bit(others) > top_bit(own):
        return 0.0
    return 1 / count_bits(own) if setup.opening in (ANY_DOUBLE, FIRST_DOUBLE) else 1.0
