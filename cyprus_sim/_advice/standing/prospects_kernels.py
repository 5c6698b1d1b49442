"""A particle's prospects: roughly, the chance that a hand comes to the state that the particle is in.

They decide which particles are kept and which steps are tried, and no final weight depends on them.
They are zero only where there is no way back to a deal.
"""

from cyprus_sim._advice.standing.layout_kernels import layout_odds
from cyprus_sim._advice.standing.particles import (
    DRAWS_AND_PASSES,
    LEAST_EXCESS,
    MOST_EXCESS,
    MOST_TURNS,
    ONLY_DRAWS,
    ONLY_PASSES,
    UNKNOWN,
    Particle,
    Setup,
    drawable,
    draws_left,
    extra_turns,
    with_suits,
)
from cyprus_sim._engine.beliefs import chance_to_miss
from cyprus_sim._engine.masks import DOUBLES, SUIT, SUITS, ends_showing, has_bit, tile_of
from cyprus_sim._engine.table import ANY_DOUBLE, DRAW_FOR_DOUBLE, FIRST_DOUBLE, HIGHEST_DOUBLE
from cyprus_sim._native.jit import inline, separate
from cyprus_sim._native.machine import at, count_bits, wide

WAS_DRAWN = 0.15  # about the chance that a given tile of a hand was drawn late enough
_WAS_OPEN = 0.25  # about the chance that a given suit was open at a seat's earlier knock
IF_SHOWN = 2.2  # how much likelier that is if an end shows the suit now
_DRAWN_FOR = 0.15  # the odds that the top double lies at one place of the boneyard, against in one hand
_MOST_ROUNDS = 8  # that are searched for a number of turns which explains the hands' sizes


@separate
def prospects(guess: Particle, setup: Setup) -> float:
    odds = guess.drawn_odds * layout_odds(setup, guess.spinner, guess.table, guess.ends)
    reach = guess.drawn_reach
    for seat in range(setup.players):
        odds *= seat_odds(guess, setup, seat, wide(0))
        reach |= ~with_suits(guess.barred[seat]) if guess.nameless[seat] else 0
    if odds == 0 or count_bits(guess.hidden & ~reach) > guess.last_boneyard:
        return 0.0
    plays = count_bits(guess.table)
    return float(odds * size_odds(guess, setup, guess.turn, plays, extra_turns(guess, setup), wide(True)))


@inline
def _nameless_odds(guess: Particle, seat: int, suits: int) -> float:
    """The chance that none of the seat's nameless tiles has a barred suit, or one of these."""
    unwanted = count_bits(guess.hidden & with_suits(guess.barred[seat] | suits))
    return chance_to_miss(count_bits(guess.hidden), unwanted, wide(guess.nameless[seat]))


@separate
def seat_odds(guess: Particle, setup: Setup, seat: int, knocked: int) -> float:
    """The chance that the seat's tiles allow its knocks, with one more on the suits `knocked`."""
    odds, due = _nameless_odds(guess, seat, knocked), guess.suits_due[seat] & ~knocked
    if not due:
        return odds
    was_drawn = WAS_DRAWN if draws_left(guess, setup) else 0.0
    odds = max(_nameless_odds(guess, seat, knocked | due), odds * was_drawn**2)
    for suit in range(SUITS):
        if has_bit(due, suit):
            is_near = ends_showing(guess.ends, suit) or suit == guess.spinner
            odds *= _WAS_OPEN * (IF_SHOWN if is_near else 1.0) if guess.table & at(SUIT, suit) else 0.0
    return float(odds * was_drawn ** count_bits(guess.named[seat] & with_suits(due)))


@separate
def size_odds(guess: Particle, setup: Setup, turn: int, plays: int, extra: int, is_strict: int) -> float:
    """The chance of the hands' sizes at that seat's turn, summed over how many turns have gone by.

    `extra` of the `plays` earned another turn. With `is_strict`, what is due and the opening count too.
    """
    players, draws = setup.players, draws_left(guess, setup)
    most_passes = MOST_TURNS * players if plays else 0
    if drawable(guess, setup):
        most_passes = min(most_passes, draws // setup.most_draws)
    most = plays - extra + most_passes + (extra > 0 and guess.spinner == UNKNOWN)
    fewest = plays - extra
    for seat in range(players):
        laid = setup.hand_size - guess.size[seat] - extra
        fewest = max(fewest, (laid - 1) * players + (turn - seat - 1) % players + 1)
    odds, turns, most = 0.0, fewest, min(most, fewest + _MOST_ROUNDS * players)
    while turns <= most:
        opener = (turn - turns) % players
        if setup.opener == UNKNOWN or setup.opener == opener:
            odds += _odds_of_turns(guess, setup, opener, turns, extra, is_strict)
        if odds > 0:
            most = min(most, turns + players)
        turns += 1
    return odds


@inline
def _odds_of_turns(
    guess: Particle, setup: Setup, opener: int, turns: int, extra: int, is_strict: int
) -> float:
    """Summed over how many tiles were drawn for the opening double."""
    draws, odds, for_double = draws_left(guess, setup), 0.0, 0
    while for_double <= draws:
        if for_double == draws or (setup.most_draws and turns):
            found = _odds_of_excesses(guess, setup, opener, turns, extra, for_double, is_strict)
            odds += found * (_DRAWN_FOR if for_double else 1.0)
        if setup.opening != DRAW_FOR_DOUBLE:
            break
        for_double += setup.players if for_double else (opener - guess.first_seat) % setup.players + 1
    return odds


@separate
def _odds_of_excesses(
    guess: Particle, setup: Setup, opener: int, turns: int, extra: int, for_double: int, is_strict: int
) -> float:
    players, draws = setup.players, draws_left(guess, setup)
    manner = ONLY_DRAWS if drawable(guess, setup) else DRAWS_AND_PASSES
    by_turns = setup.excess_odds[ONLY_PASSES if draws == for_double else manner]
    rounds, odds, seat = turns // players, 1.0, opener
    for after in range(players):
        own_turns = rounds + (after < turns - rounds * players)
        excess = guess.size[seat] - setup.hand_size + own_turns
        if for_double:
            excess -= (for_double + players - 1 - (seat - guess.first_seat) % players) // players
        if excess >= MOST_EXCESS or (excess + extra) * setup.arms < count_bits(guess.suits_due[seat]):
            return 0.0
        choices = min(own_turns - (after == 0 and turns > 0), MOST_TURNS - 1)  # the lead is certain
        odds *= by_turns[choices, excess - LEAST_EXCESS]
        if is_strict:
            odds *= _odds_of_dues(guess, setup, seat, opener, excess + extra, for_double)
        seat = seat + 1 if seat + 1 < players else 0
    return odds


@inline
def _odds_of_dues(
    guess: Particle, setup: Setup, seat: int, opener: int, excess: int, for_double: int
) -> float:
    """The seat's excess must cover its knocks, its draws, and the tiles that it cannot have been dealt."""
    drawn = count_bits(guess.named[seat] & never_dealt(guess, setup, seat, opener))
    knocks = guess.knocks_due[seat]
    if guess.suits_due[seat]:  # a tile of such a suit was drawn in a later turn
        knocks = 1 + count_bits(guess.named[seat] & with_suits(guess.suits_due[seat]))
    if excess < knocks or drawn > min(excess + for_double, draws_left(guess, setup)):
        return 0.0
    return WAS_DRAWN**drawn if excess + for_double >= guess.draws_due[seat] else 0.0


@inline
def never_dealt(guess: Particle, setup: Setup, seat: int, opener: int) -> int:
    """The tiles with which this seat would have opened, or led another double."""
    if setup.opening == HIGHEST_DOUBLE:
        return DOUBLES & -2 * tile_of(guess.spinner * 0x11)
    if setup.opening == ANY_DOUBLE and seat != opener:
        return tile_of(setup.top_pip * 0x11)
    if setup.opening == FIRST_DOUBLE:
        first = guess.first_seat
        return DOUBLES if (seat - first) % setup.players < (opener - first) % setup.players else 0
    return 0
