"""From sums over samples to the rows of an advice."""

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

_ROUNDING = 1e-12  # a variance below this share of the squares is only rounding


def move_rows(view: View, totals: dict[Objective, Totals], objective: Objective) -> dict[Move, Row]:
    """Each move's row, best first. Level moves go by the other figure, and then as in `view.moves`."""
    moves = list(view.moves)
    wins, points = totals[WINS], totals[POINTS]
    ranked, other = (wins, points) if objective == WINS else (points, wins)
    order = np.lexsort((-other.sums, -ranked.sums.round(6))).tolist()
    usual_haul = float(points.products.trace() / max(points.sums.sum(), 1))
    stake = max(usual_haul, _pips_at_stake(view), 1)
    only = np.eye(len(moves))  # weights that pick one move out
    # The best is picked from these same samples, so the intervals must hold for all pairs of moves at once.
    pairs = max(math.comb(len(moves), 2), 1)
    rows = {}
    for place in order:
        gap = estimates.around(0.0, 0.0, 0.0)
        if place != order[0]:
            behind = only[order[0]] - only[place]
            gap = _mean(ranked, behind, 1 if objective == WINS else stake, ALPHA / pairs)
        scored = _mean(points, only[place], stake, ALPHA)
        rows[moves[place]] = {
            "move": move_text(moves[place], is_lead=not view.played),
            "wins": estimates.share_estimate(_moments(wins, only[place]), wins.samples, wins.samples),
            "points": {**scored, "low": max(scored["low"] or 0.0, 0.0)},
            "gap": gap,
            "is_worse": (gap["low"] or 0) > 0,
        }
    return rows


def lack_rows(view: View, counts: NDArray[np.int64], deals: int) -> list[Row]:
    """A row for every other seat and each suit."""
    rows = []
    for seat in (seat for seat in view.seats if seat.number != view.seat):
        possible = list(seat.may_hold)
        for suit, count in enumerate(counts[seat.number].tolist()):
            share = count / deals
            is_proven = not any(tile.has(suit) for tile in possible)
            if is_proven:
                figure = estimates.around(1.0, 0.0, 0.0)
            else:
                found = Moments(share, share * (1 - share) / (deals - 1))
                figure = estimates.share_estimate(found, deals, deals)
            rows.append({"seat": seat.number, "suit": suit, **figure, "is_proven": is_proven})
    return rows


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
    se = estimates.padded_error(found, stake / totals.samples)
    return estimates.around(found.mean, se, estimates.t_quantile(totals.samples - 1, alpha) * se)
