"""A rough model of a seat's *excess*: how many more tiles it holds than if it had laid one at every turn.

It only steers the particles, whose weights undo it. So it may be wrong, but never zero for what can happen.
"""

import numpy as np
from numpy.typing import NDArray

from cyprus_sim._advice.standing.particles import LEAST_EXCESS, MOST_EXCESS, MOST_TURNS
from cyprus_sim._game.rules import Rules, most_draws, set_size

_EXCESSES = np.arange(LEAST_EXCESS, MOST_EXCESS)
_DEPLETION = 0.75  # an open suit has this share of its tiles left, against other suits
_DOUBLES = 0.15  # the share of plays that are doubles


def excess_odds(rules: Rules) -> NDArray[np.float64]:
    """By manner, as numbered in `particles.py`; then by the seat's turns and its excess."""
    return np.array([_by_turns(rules, passing) for passing in (1.0, 0.0, 0.5)])


def _by_turns(rules: Rules, passing: float) -> NDArray[np.float64]:
    """`passing` is the share of turns without a fit at which nothing can be drawn."""
    odds = np.zeros((MOST_TURNS, len(_EXCESSES)))
    odds[0, -LEAST_EXCESS] = 1
    if rules.double_again:  # the seat to play may be in its first turn still
        odds[0, :-LEAST_EXCESS] = _DOUBLES ** -_EXCESSES[:-LEAST_EXCESS].astype(float)
    for turn in range(MOST_TURNS - 1):
        is_starting_arms = rules.arms_first and turn * rules.players < rules.arms
        fit = _share_that_fits(rules, 1 if is_starting_arms else min(rules.arms, 4) * 0.8)
        sizes = np.maximum(rules.hand_size - turn + _EXCESSES, 1)
        stuck = odds[turn] * np.clip((1 - fit) ** sizes, 0.1, 0.7)
        odds[turn + 1] = odds[turn] - stuck + np.convolve(stuck, _gains(rules, fit, passing))[: len(stuck)]
        if rules.double_again:
            odds[turn + 1, :-1] += _DOUBLES * odds[turn + 1, 1:]
    return odds


def _share_that_fits(rules: Rules, suits: float) -> float:
    closed = rules.top_pip + 1 - suits
    return _DEPLETION * (1 - closed * (closed + 1) / 2 / set_size(rules.top_pip))


def _gains(rules: Rules, fit: float, passing: float) -> NDArray[np.float64]:
    """By what it adds to the excess: the chance of each end to a turn without a fit."""
    most = most_draws(rules)
    gains = np.zeros(most + 2)
    gains[1 : most + 1] = fit * (1 - fit) ** np.arange(most)
    gains[most + 1] = (1 - fit) ** most
    gains *= 1 - passing
    gains[1] += passing
    return gains
