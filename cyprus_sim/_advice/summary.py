"""From sums over samples to the rows of an advice."""

import itertools
import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cyprus_sim._advice.samples import Totals
from cyprus_sim._engine.view.view import View
from cyprus_sim._game.record import move_text
from cyprus_sim._game.tiles import Move
from cyprus_sim._stats import estimates
from cyprus_sim._stats.estimates import ALPHA, Estimate, Moments
from cyprus_sim._stats.objective import POINTS, WINS, Objective

Row = dict[str, Any]
Floats = NDArray[np.float64]

_ROUNDING = 1e-12  # a variance below this share of the squares is only rounding


def move_rows(view: View, totals: dict[Objective, Totals], objective: Objective) -> dict[Move, Row]:
    """Each move's row, best first. Level moves go by the other figure, and then as in `view.moves`."""
    moves = list(view.moves)
    wins, points = totals[WINS], totals[POINTS]
    ranked, other = (wins, points) if objective == WINS else (points, wins)
    sign = objective.under(view.rules).sign
    other_sign = POINTS.under(view.rules).sign if objective == WINS else 1
    order = np.lexsort((-other_sign * other.sums, -sign * ranked.sums.round(6))).tolist()
    usual_haul = float(points.products.trace() / max(points.sums.sum(), 1))
    stake = max(usual_haul, _pips_at_stake(view), 1)
    only = np.eye(len(moves))  # weights that pick one move out
    # The best is picked from these same samples, so the intervals must hold for all pairs of moves at once.
    pairs = max(math.comb(len(moves), 2), 1)
    rows = {}
    for place in order:
        gap = estimates.around(0.0, 0.0, 0.0)
        if place != order[0]:
            behind = sign * (only[order[0]] - only[place])
            gap = _mean(ranked, behind, 1 if objective == WINS else stake, ALPHA / pairs)
        scored = _mean(points, only[place], stake, ALPHA)
        rows[moves[place]] = {
            "move": move_text(moves[place], is_lead=not view.played),
            "wins": _share(_moments(wins, only[place]), wins.rollouts, wins.samples),
            "points": {**scored, "low": max(scored["low"] or 0.0, 0.0)},
            "gap": gap,
            "is_worse": (gap["low"] or 0) > 0,
        }
    return rows


def lack_rows(view: View, counts: NDArray[np.int64], deals: int) -> list[Row]:
    """A row for every other seat and each suit, from independent deals."""
    shares = counts / deals
    proven = {
        (seat.number, suit)
        for seat in view.seats
        for suit in range(counts.shape[1])
        if not any(tile.has(suit) for tile in seat.may_hold)
    }
    return _lack_rows(view.seat, shares, shares * (1 - shares) / (deals - 1), proven, deals, deals)


def grouped_lack_rows(viewer: int, shares: Floats, proven: set[tuple[int, int]], deals: int) -> list[Row]:
    """Likewise, from the `shares` in each of some independent groups of deals."""
    variances = shares.var(axis=0, ddof=1) / len(shares)
    return _lack_rows(viewer, shares.mean(axis=0), variances, proven, deals, len(shares))


def _lack_rows(
    viewer: int, shares: Floats, variances: Floats, proven: set[tuple[int, int]], deals: int, groups: int
) -> list[Row]:
    rows = []
    for seat, suit in itertools.product(*map(range, shares.shape)):
        if seat != viewer:
            is_proven = (seat, suit) in proven
            found = Moments(float(shares[seat, suit]), float(variances[seat, suit]))
            figure = estimates.around(1.0, 0.0, 0.0) if is_proven else _share(found, deals, groups)
            rows.append({"seat": seat, "suit": suit, **figure, "is_proven": is_proven})
    return rows


def _share(found: Moments, trials: int, groups: int) -> Estimate:
    """Where every trial went one way, the groups show no more than single trials do."""
    return estimates.share_estimate(found, trials, groups if found.variance else trials)


def _pips_at_stake(view: View) -> float:
    """About what the other hands hold, which is what a win brings."""
    unseen = list(view.unseen)
    return sum(tile.pips for tile in unseen) * (1 - view.boneyard_size / len(unseen))


def _moments(totals: Totals, weights: NDArray[np.float64]) -> Moments:
    """The moments of a weighted sum of moves, sample by sample."""
    mean = float(weights @ totals.sums) / totals.samples
    spread = float(weights @ totals.products @ weights) / totals.samples - mean**2
    is_real = spread > _ROUNDING * totals.products.trace() / totals.samples
    return Moments(mean, spread / (totals.samples - 1) if is_real else 0.0)


def _mean(totals: Totals, weights: NDArray[np.float64], stake: float, alpha: float) -> Estimate:
    """`stake` is what one sample that went the other way would be worth."""
    found = _moments(totals, weights)
    se = estimates.padded_error(found, stake / totals.rollouts)
    return estimates.around(found.mean, se, estimates.t_quantile(totals.samples - 1, alpha) * se)
