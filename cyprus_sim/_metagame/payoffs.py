"""From a tally to payoffs and their errors, with the deal as the unit."""

import dataclasses
from collections.abc import Sequence

import numpy as np

from cyprus_sim._metagame.columns import Columns
from cyprus_sim._metagame.symmetric_game import Floats
from cyprus_sim._metagame.tally import Tally
from cyprus_sim._stats.certainties import fixed_by_seating
from cyprus_sim._stats.design import Design
from cyprus_sim._stats.estimates import Estimate, estimate


def payoffs(design: Design, columns: Columns, tally: Tally) -> list[Estimate]:
    """By cell."""
    alone = dataclasses.replace(design, names=design.names[:1])
    is_par_alone = columns.objective.figure in fixed_by_seating(alone, 0)
    return [
        estimate(tally, ratio, exact=is_par_alone and mix[bot] == columns.sides)
        for (bot, mix), ratio in columns.ratios.items()
    ]


def covariance(columns: Columns, tally: Tally, estimates: Sequence[Estimate]) -> Floats:
    """That of the payoffs, by the delta method. Where an estimate's error was padded, so is its variance."""
    ratios = list(columns.ratios.values())
    weights = np.zeros((len(ratios), columns.count))  # from a deal's row to its residual in each payoff
    for cell, ratio in enumerate(ratios):
        top, bottom = tally.values[ratio.top], tally.values[ratio.bottom]
        weights[cell, ratio.top] = 1 / (ratio.unit * bottom)
        weights[cell, ratio.bottom] = -top / (ratio.unit * bottom**2)
    found: Floats = weights @ tally.all_products() @ weights.T * tally.deals / (tally.deals - 1)
    errors = np.array([payoff["se"] for payoff in estimates], float)
    found[errors == 0] = found[:, errors == 0] = 0  # where there is only rounding
    np.fill_diagonal(found, errors**2)
    return found
