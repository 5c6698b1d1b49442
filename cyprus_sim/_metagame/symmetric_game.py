"""A symmetric game of any number of players, and what each bot earns in a population."""

import functools
import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from cyprus_sim._metagame.mixes import changed, mixes

Floats: TypeAlias = NDArray[np.float64]


@dataclass(frozen=True)
class SymmetricGame:
    """A population is given by `shares`, as (..., bots), and a table draws each side from it independently.

    Leading axes of `payoffs` make it many games, which broadcast with those of `shares`.
    """

    payoffs: Floats  # (..., bots, mixes of the other sides)
    sides: int

    @property
    def bots(self) -> int:
        return int(self.payoffs.shape[-2])

    @functools.cached_property
    def spread(self) -> float:
        """The most that a change of bot is ever worth, or 1 if nothing. Tolerances are parts of it."""
        return float(np.ptp(self.payoffs, axis=-2).max()) or 1.0

    def fitness(self, shares: Floats) -> Floats:
        """Each bot's expected payoff."""
        fitness: Floats = np.einsum("...bm,...m->...b", self.payoffs, chances(shares, self.sides - 1))
        return fitness

    def gains(self, shares: Floats) -> Floats:
        """Each bot's fitness less the population's."""
        fitness = self.fitness(shares)
        gains: Floats = fitness - (shares * fitness).sum(axis=-1, keepdims=True)
        return gains

    def slopes(self, shares: Floats) -> Floats:
        """The derivative of each bot's fitness by each share, as (..., bots, bots)."""
        weights = (self.sides - 1) * chances(shares, self.sides - 2)
        slopes: Floats = np.einsum("...bmr,...m->...br", self._by_one_rival, weights)
        return slopes

    def rivals_among(self, support: Sequence[int]) -> NDArray[np.bool_]:
        """By mix of the other sides, whether it has only those bots."""
        counts, _ = _multinomial(self.bots, self.sides - 1)
        return np.asarray(counts[:, list(support)].sum(axis=1) == self.sides - 1)

    def restricted(self, support: Sequence[int]) -> "SymmetricGame":
        """The game of only those bots, which are in rising order."""
        return SymmetricGame(self.payoffs[..., list(support), :][..., self.rivals_among(support)], self.sides)

    @functools.cached_property
    def _by_one_rival(self) -> Floats:
        """The payoffs as (..., bots, mixes of all other sides but one, the bot of that one)."""
        place_of = mixes(self.bots, self.sides - 1)
        rests = mixes(self.bots, self.sides - 2)
        places = [[place_of[changed(rest, rival, 1)] for rival in range(self.bots)] for rest in rests]
        return self.payoffs[..., np.array(places)]


def chances(shares: Floats, draws: int) -> Floats:
    """The chance of each mix of that many sides."""
    counts, orders = _multinomial(shares.shape[-1], draws)
    powers = shares[..., None] ** np.arange(draws + 1)  # (..., bots, exponents)
    found: Floats = orders * powers[..., np.arange(shares.shape[-1]), counts].prod(axis=-1)
    return found


@functools.cache
def _multinomial(bots: int, draws: int) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """The mixes, as (mixes, bots), and in how many orders each can be drawn."""
    counts = list(mixes(bots, draws))
    orders = [math.factorial(draws) // math.prod(map(math.factorial, mix)) for mix in counts]
    return np.array(counts), np.array(orders)
