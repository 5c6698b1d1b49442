"""Means over samples, for every seat at once."""

import math
from collections.abc import Iterable
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from cyprus_sim._engine.table import WHOLE_WIN, Tables
from cyprus_sim._stats import estimates
from cyprus_sim._stats.estimates import ALPHA, NORMAL_REACH, Estimate, Moments
from cyprus_sim._stats.objective import WINS, Objective

Floats: TypeAlias = NDArray[np.float64]

NOTHING = estimates.around(0.0, 0.0, 0.0)


def results_at(tables: Tables, count: int, objective: Objective) -> Floats:
    """(tables, seats): the wins or points at the first `count` tables, whose hands are scored."""
    players = int(tables["players"][0])
    if objective == WINS:
        return np.asarray(tables["wins"][:count, :players] / WHOLE_WIN)
    return np.asarray(tables["points"][:count, :players], np.float64)


class Tally:
    """Running sums of one figure, by seat."""

    def __init__(self, players: int) -> None:
        self._samples = 0
        self._sums = np.zeros(players)
        self._squares = np.zeros(players)

    def add(self, values: Floats) -> None:
        """`values` is (samples, seats)."""
        self._samples += len(values)
        self._sums += values.sum(axis=0)
        self._squares += (values**2).sum(axis=0)

    def estimate(self, seat: int, stake: float = 0.0) -> Estimate:
        """`stake` is what one sample that went the other way would be worth, where few may have."""
        mean = float(self._sums[seat]) / self._samples
        spread = max(float(self._squares[seat]) / self._samples - mean**2, 0.0)
        se = estimates.padded_error(Moments(mean, spread / (self._samples - 1)), stake / self._samples)
        return estimates.around(mean, se, estimates.t_quantile(self._samples - 1, ALPHA) * se)


def total(parts: Iterable[Estimate], times: float = 1.0) -> Estimate:
    """The sum of figures that come from separate samples, multiplied by `times`."""
    mean = variance = 0.0
    for part in parts:
        mean += times * (part["mean"] or 0.0)
        variance += (times * (part["se"] or 0.0)) ** 2
    se = math.sqrt(variance)
    return estimates.around(mean, se, NORMAL_REACH * se)
