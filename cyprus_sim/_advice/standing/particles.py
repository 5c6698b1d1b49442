"""A particle is one guess at the hand, part of the way from the table as it stands back to the deal."""

from typing import Any, TypeAlias

import numpy as np

from cyprus_sim._engine import chance
from cyprus_sim._engine.masks import DOUBLES, FITTING, SUITS, ends_showing
from cyprus_sim._engine.table import SEATS
from cyprus_sim._native.jit import inline
from cyprus_sim._native.machine import at, count_bits, low_bit, wide

UNKNOWN = -1  # as a seat, a suit or a place's tile
MOST_TURNS, MOST_EXCESS, LEAST_EXCESS = 64, 118, -10  # of one seat, in `SETUP["excess_odds"]`
ONLY_PASSES, ONLY_DRAWS, DRAWS_AND_PASSES = range(3)  # how a seat can have been left with extra tiles

PARTICLE = np.dtype(
    [
        ("weight", "f8"),  # the chance of the steps taken back, over that of proposing them
        ("table", "i8"),  # the tiles still on it
        ("hidden", "i8"),  # those that end in the others' hands or in the boneyard
        ("ends", "i8"),
        ("crosswise", "i8"),  # the suits whose double must be taken back before its end goes
        ("spinner", "i8"),
        ("first_seat", "i8"),
        ("turn", "i8"),
        ("boneyard", "i8"),  # its size
        ("plays", "i8"),  # how many tiles the table has as it stands
        ("last_boneyard", "i8"),  # the size as it stands
        ("drawn_odds", "f8"),  # that the nameless tiles which went back to the boneyard can be found
        ("drawn_reach", "i8"),  # what they may be
        # A seat holds named tiles, which are the viewer's or were played later, and nameless hidden ones.
        ("named", "i8", SEATS),
        ("nameless", "i1", SEATS),
        ("size", "i1", SEATS),
        ("barred", "i2", SEATS),  # the suits that its nameless tiles cannot have
        ("suits_due", "i2", SEATS),  # those on which it is said to have knocked, and has not yet
        ("draws_due", "i1", SEATS),  # likewise
        ("knocks_due", "i1", SEATS),  # 1 until it has had no fit, if it is said to have had none
        ("deck", "i1", 64),  # as `Table.deck`
        ("deck_barred", "i2", 56),  # by place, for a nameless tile
        ("moves", "u1", 56),  # the code of each play
    ],
    align=True,
)

# What all particles share.
SETUP = np.dtype(
    [
        *((name, "i8") for name in ("players", "hand_size", "top_pip", "arms", "first_tiles", "whole_set")),
        *((name, "i8") for name in ("opening", "most_draws", "reserve", "undealt", "double_again")),
        ("opener", "i8"),
        ("first_seat", "i8"),
        ("lead", "i8"),  # as a mask; empty if it is not known
        ("idle_arms", "i8"),  # those that are said to be unstarted
        ("key", "i8"),  # of the random numbers
        ("taken", "i8"),  # how many of those are used
        # By manner, turns, and `excess - LEAST_EXCESS`. See `excess.py`.
        ("excess_odds", "f8", (3, MOST_TURNS, MOST_EXCESS - LEAST_EXCESS)),
    ],
    align=True,
)

Particle: TypeAlias = Any
Setup: TypeAlias = Any


@inline
def random_fraction(setup: Setup) -> float:
    setup.taken += 1
    return chance.random_fraction(setup.key, setup.taken)


@inline
def random_below(setup: Setup, count: int) -> int:
    return int(random_fraction(setup) * count)


@inline
def nth_tile(tiles: int, place: int) -> int:
    """The number of a mask's tile at that place, from the lightest."""
    for _ in range(place):
        tiles &= tiles - 1
    return low_bit(tiles)


@inline
def weighted_pick(setup: Setup, odds: Any, count: int) -> tuple[int, float]:
    """One of the first `count` places, by its odds, and its chance. That is zero if none has any odds."""
    total = 0.0
    for place in range(count):
        total += odds[place]
    left, chosen = total * random_fraction(setup), 0
    for place in range(count):
        if odds[place] > 0 and left >= 0:
            left, chosen = left - odds[place], place
    return chosen, odds[chosen] / total if total > 0 else 0.0


@inline
def seat_before(setup: Setup, seat: int) -> int:
    return int(seat - 1 if seat else setup.players - 1)


@inline
def suits_of(ends: int) -> int:
    suits = 0
    for suit in range(SUITS):
        suits |= wide(ends_showing(ends, suit) > 0) << suit
    return suits


@inline
def open_suits(guess: Particle, setup: Setup) -> int:
    return int(1 << guess.spinner) if count_bits(guess.table) <= setup.first_tiles else suits_of(guess.ends)


@inline
def with_suits(suits: int) -> int:
    """The tiles that have one of these suits."""
    return at(FITTING, wide(suits))


@inline
def drawable(guess: Particle, setup: Setup) -> int:
    return int(max(guess.boneyard - setup.reserve, 0) if setup.most_draws else 0)


@inline
def draws_left(guess: Particle, setup: Setup) -> int:
    """How many are still to be taken back."""
    return int(setup.undealt - guess.boneyard)


@inline
def extra_turns(guess: Particle, setup: Setup) -> int:
    """How many the doubles on the table earned; one too many if a double was led and is not known."""
    return count_bits(guess.table & DOUBLES) - (guess.spinner != UNKNOWN) if setup.double_again else 0
