"""Replicator dynamics: each bot's share grows at the rate by which its payoff exceeds the population's."""

from collections.abc import Sequence

import numpy as np

from cyprus_sim._metagame.symmetric_game import Floats, SymmetricGame

_NEUTRAL = 1e-7  # a rate of growth that counts as none, as a part of the game's spread
_TIMES = 201  # at which a path is given
# A path ends near a stable equilibrium; or once it is this long, as round a cycle; or after this time.
_NEAR = 0.002
_LONGEST_PATH = 6.0
_LONGEST_TIME = 5000.0  # over the game's spread


def velocity(game: SymmetricGame, shares: Floats) -> Floats:
    return shares * game.gains(shares)


def growth(game: SymmetricGame, shares: Floats) -> Floats:
    """The sign of the fastest rate at which a small change from a rest point grows: -1, 0 or 1."""
    slopes = game.slopes(shares)
    slopes_of_mean = game.fitness(shares) + np.einsum("...b,...br->...r", shares, slopes)
    matrix = shares[..., None] * (slopes - slopes_of_mean[..., None, :])
    matrix += game.gains(shares)[..., None] * np.eye(game.bots)
    within_simplex = matrix[..., :-1, :-1] - matrix[..., :-1, -1:]  # the last share is what the others leave
    fastest = np.linalg.eigvals(within_simplex).real.max(axis=-1)
    return np.asarray(np.sign(fastest) * (np.abs(fastest) > _NEUTRAL * game.spread))


def stability(game: SymmetricGame, shares: Floats) -> str:
    return {-1: "stable", 0: "neutral", 1: "unstable"}[int(growth(game, shares))]


def path(game: SymmetricGame, start: Floats, stable: Sequence[Floats]) -> tuple[Floats, Floats]:
    """Times, and the shares at each. `stable` are the equilibria at which it may end."""
    from scipy.integrate import solve_ivp
    from scipy.special import softmax

    # The state is the shares' logarithms, so that none dies out by rounding, and then the length so far.
    def rates(_time: float, state: Floats) -> Floats:
        shares = softmax(state[:-1])
        gains = game.gains(shares)
        return np.append(gains, np.linalg.norm(shares * gains))

    def way_left(_time: float, state: Floats) -> float:
        distances = [np.abs(softmax(state[:-1]) - end).max() - _NEAR for end in stable]
        return float(min([_LONGEST_PATH - state[-1], *distances]))

    way_left.terminal = True  # type: ignore[attr-defined]
    span = (0, _LONGEST_TIME / game.spread)
    first = np.append(np.log(start), 0)
    solved = solve_ivp(rates, span, first, "LSODA", dense_output=True, events=way_left, rtol=1e-9, atol=1e-9)
    assert solved.sol is not None
    times = np.linspace(0, solved.t[-1], _TIMES)
    return times, softmax(solved.sol(times)[:-1].T, axis=1)
