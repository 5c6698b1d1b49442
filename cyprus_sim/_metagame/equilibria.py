"""The symmetric Nash equilibria of a game, by trying each support: the set of bots that have a share."""

import itertools
from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from cyprus_sim._metagame.mixes import mix_count, mixes
from cyprus_sim._metagame.symmetric_game import Floats, SymmetricGame

TOLERANCE = 1e-9  # of a share; and of a payoff, as a part of the game's spread
_APART = 1e-6  # the least distance between two equilibria
_MOST_STARTS = 250
_NEWTON_STEPS = 40
_LONGEST_STEP = 0.2


def equilibria(game: SymmetricGame) -> list[Floats]:
    """The pure ones come first. Of a continuum, as between two bots that play alike, only the ends count."""
    found: list[Floats] = []
    for size in range(1, game.bots + 1):
        for support in itertools.combinations(range(game.bots), size):
            if _has_dominated_bot(game, support):
                continue
            for root in _rest_points(game.restricted(support)):
                shares = widened(root, support, game.bots)
                is_new = all(np.abs(shares - other).max() > _APART for other in found)
                if is_new and is_equilibrium(game, shares, support):
                    found.append(shares)
    return found


def is_equilibrium(game: SymmetricGame, shares: Floats, support: Sequence[int]) -> NDArray[np.bool_]:
    """Whether all those bots have a share, and no bot earns more than the population."""
    has_all = shares[..., list(support)].min(axis=-1) > TOLERANCE
    return np.asarray(has_all & (game.gains(shares).max(axis=-1) <= TOLERANCE * game.spread))


def widened(shares: Floats, support: Sequence[int], bots: int) -> Floats:
    """From the shares of those bots to the shares of all."""
    whole = np.zeros((*shares.shape[:-1], bots))
    whole[..., list(support)] = shares
    return whole


def equal_payoffs(game: SymmetricGame, starts: Floats) -> Floats:
    """Newton's method from each of `starts`, for shares at which all bots earn the same; NaN if it fails."""
    shares = starts
    for _ in range(_NEWTON_STEPS):
        matrix = jacobian(game, shares)
        is_regular = np.abs(np.linalg.det(matrix)) > TOLERANCE**2
        matrix[~is_regular] = np.eye(game.bots)
        step = np.linalg.solve(matrix, _residuals(game, shares)[..., None])[..., 0] * is_regular[..., None]
        length = np.abs(step).max(axis=-1, keepdims=True)
        shares = shares - step / np.maximum(length / _LONGEST_STEP, 1)
        if length.max() < TOLERANCE:
            break
    return np.where(is_regular[..., None] & (length < TOLERANCE), shares, np.nan)


def jacobian(game: SymmetricGame, shares: Floats) -> Floats:
    """The derivatives of `_residuals`."""
    slopes = game.slopes(shares)
    matrix = (slopes - slopes[..., :1, :]) / game.spread
    matrix[..., 0, :] = 1
    return matrix


def _residuals(game: SymmetricGame, shares: Floats) -> Floats:
    """The shares' total less 1; then each further bot's lead over the first, as a part of the spread."""
    fitness = game.fitness(shares)
    residuals = (fitness - fitness[..., :1]) / game.spread
    residuals[..., 0] = shares.sum(axis=-1) - 1
    return residuals


def _has_dominated_bot(game: SymmetricGame, support: Sequence[int]) -> bool:
    """Whether one of those bots earns less than some other bot against every mix of them."""
    payoffs = game.payoffs[:, game.rivals_among(support)]
    leads = payoffs[:, None] - payoffs[list(support)]
    return bool((leads > TOLERANCE * game.spread).all(axis=-1).any())


def _rest_points(game: SymmetricGame) -> Iterator[Floats]:
    """Isolated shares at which all bots earn the same. Some may come twice, or lie outside the simplex."""
    if game.bots == 1:
        yield np.ones(1)
    elif game.bots == 2:
        yield from _between_two(game)
    else:
        for root in equal_payoffs(game, _lattice(game.bots)):
            if root.min() > 0 and np.linalg.cond(jacobian(game, root)) < 1 / TOLERANCE:
                yield root


def _between_two(game: SymmetricGame) -> Iterator[Floats]:
    """The first bot's lead is a polynomial in the second's share, so all its roots can be had."""
    from scipy.interpolate import BPoly, PPoly

    leads = game.payoffs[0] - game.payoffs[1]
    if leads.any():
        for share in PPoly.from_bernstein_basis(BPoly(leads[:, None], [0, 1])).roots(extrapolate=False):
            yield np.array([1 - share, share])


def _lattice(bots: int) -> Floats:
    """Starts that are spread evenly inside the simplex."""
    steps = next(steps for steps in itertools.count(1) if mix_count(bots, steps + 1) > _MOST_STARTS)
    points: Floats = np.array(list(mixes(bots, steps))) + 0.25
    return points / (steps + 0.25 * bots)
