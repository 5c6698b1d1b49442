"""Sequential Monte Carlo: many particles go back a play at a time, and the promising ones are copied."""

from typing import Any

from cyprus_sim._advice.standing.deal_kernels import take_back_lead
from cyprus_sim._advice.standing.particles import (
    UNKNOWN,
    Particle,
    Setup,
    open_suits,
    random_below,
    random_fraction,
    with_suits,
)
from cyprus_sim._advice.standing.prospects_kernels import prospects
from cyprus_sim._advice.standing.steps_kernels import take_back_finding, take_back_passes, take_back_play
from cyprus_sim._native.jit import inline, kernel, separate
from cyprus_sim._native.machine import count_bits


@kernel
def go_back(setups: Any, guesses: Any, spare: Any, promise: Any, odds: Any, allowed: Any) -> None:
    """Takes the particles, which come with the most plays first, back to deals. The rest is working space.

    A particle waits until the others have no more tiles on the table than it has.
    """
    setup, active = setups[0], 0
    for plays in range(guesses[0].plays, 0, -1):
        while active < len(guesses) and guesses[active].plays == plays:
            _start(guesses[active], setup, odds)
            active += 1
        _resample(setup, guesses[:active], spare, promise)
        for number in range(active):
            guess = guesses[number]
            take_back_passes(guess, setup, odds)
            if guess.weight > 0 and plays > 1:
                take_back_play(guess, setup, odds)
            elif guess.weight > 0:
                take_back_lead(guess, setup, allowed)


@inline
def _start(guess: Particle, setup: Setup, odds: Any) -> None:
    """The viewer may just have drawn its only fit."""
    guess.first_seat = random_below(setup, setup.players) if setup.first_seat == UNKNOWN else setup.first_seat
    fits = guess.named[guess.turn] & with_suits(open_suits(guess, setup))
    if count_bits(fits) == 1:
        take_back_finding(guess, setup, fits, 1.0, 1 / guess.size[guess.turn], odds)


@separate
def _resample(setup: Setup, guesses: Any, spare: Any, promise: Any) -> None:
    """Systematic resampling by weight times prospects. The weights' expected sum stays as it is."""
    total, last = 0.0, 0
    for number in range(len(guesses)):
        guess = guesses[number]
        promise[number] = guess.weight * prospects(guess, setup) if guess.weight > 0 else 0.0
        if promise[number] > 0:
            total, last, spare[number] = total + promise[number], number, guess
        guess.weight = 0.0
    if total == 0:
        return
    step = total / len(guesses)
    left, source = step * random_fraction(setup), 0
    for number in range(len(guesses)):
        while left >= promise[source] and source < last:
            left, source = left - promise[source], source + 1
        guesses[number] = spare[source]
        guesses[number].weight *= step / promise[source]
        left += step
