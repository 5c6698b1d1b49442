"""How far an equilibrium of estimated payoffs can be trusted."""

import functools
from typing import NamedTuple

import numpy as np

from cyprus_sim._metagame import equilibria, replicator
from cyprus_sim._metagame.symmetric_game import Floats, SymmetricGame, chances
from cyprus_sim._stats.estimates import ALPHA, Estimate, t_quantile

RESAMPLES = 1000
_ROUNDING = 1e-10  # a variance that counts as none, as a part of the largest


class Survival(NamedTuple):
    """Shares of the resampled games."""

    remains: float  # that have an equilibrium of the same bots, reached from this one by Newton's method
    is_stable: float  # in which that is also stable


class SamplingError:
    """`covariance` is that of the game's payoffs, taken flat."""

    def __init__(self, game: SymmetricGame, covariance: Floats, deals: int, seed: int) -> None:
        self._game = game
        self._covariance = covariance
        self._deals = deals
        self._seed = seed

    def shares(self, equilibrium: Floats) -> list[Estimate]:
        """By the delta method, given which bots have a share."""
        support = np.flatnonzero(equilibrium).tolist()
        errors = np.zeros(self._game.bots)
        if len(support) > 1:
            game = self._game.restricted(support)
            own = np.eye(self._game.bots)[support]
            leads = (own - own[0]) / game.spread
            inverse = np.linalg.pinv(equilibria.jacobian(game, equilibrium[support]))
            errors[support] = self._errors(inverse @ leads, equilibrium)
        reaches = t_quantile(self._deals - 1, ALPHA) * errors
        return [
            Estimate(mean=share, se=se, low=max(share - reach, 0.0), high=min(share + reach, 1.0))
            for share, se, reach in zip(equilibrium.tolist(), errors.tolist(), reaches.tolist(), strict=True)
        ]

    def regret_bound(self, equilibrium: Floats) -> float:
        """The most that one side can gain by changing its bot, with 95% confidence (Bonferroni)."""
        bots = self._game.bots
        errors = self._errors(np.eye(bots) - equilibrium, equilibrium)
        reaches = t_quantile(self._deals - 1, 2 * ALPHA / bots) * errors  # on one side only
        return max(float((self._game.gains(equilibrium) + reaches).max()), 0.0)

    def survival(self, equilibrium: Floats) -> Survival:
        games = self._resampled
        support = np.flatnonzero(equilibrium).tolist()
        roots = equilibria.equal_payoffs(
            games.restricted(support), np.tile(equilibrium[support], (RESAMPLES, 1))
        )
        shares = equilibria.widened(np.nan_to_num(roots), support, games.bots)
        remains = equilibria.is_equilibrium(games, shares, support)
        is_stable = remains & (replicator.growth(games, shares) < 0)
        return Survival(float(remains.mean()), float(is_stable.mean()))

    def _errors(self, weights: Floats, shares: Floats) -> Floats:
        """The standard error of each row of `weights` times the bots' fitness."""
        by_cell = np.kron(weights, chances(shares, self._game.sides - 1))
        variances = ((by_cell @ self._covariance) * by_cell).sum(axis=1)
        return np.asarray(np.sqrt(np.maximum(variances, 0)))

    @functools.cached_property
    def _resampled(self) -> SymmetricGame:
        """A parametric bootstrap. It uses the symmetric root, which alone is the same on every machine."""
        variances, axes = np.linalg.eigh(self._covariance)
        variances[variances < _ROUNDING * variances.max()] = 0
        root = (axes * np.sqrt(variances)) @ axes.T
        noise = np.random.default_rng(self._seed).standard_normal((RESAMPLES, len(root))) @ root
        payoffs = self._game.payoffs
        return SymmetricGame(payoffs + noise.reshape(RESAMPLES, *payoffs.shape), self._game.sides)
