"""Effects with their standard errors. The deal is the unit of each error, and runs are independent."""

import functools
import math
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from scipy.stats import norm

import cyprus_sim as cy

PERCENT = 100
_FEWEST_DEALS = 30


@dataclass(frozen=True)
class Effect:
    """Rates are in percent. Without enough deals, the error is NaN."""

    mean: float
    se: float = 0.0

    def __sub__(self, other: "Effect") -> "Effect":
        """Of independent runs. Within one run, use `gap`."""
        return Effect(self.mean - other.mean, math.hypot(self.se, other.se))

    def __neg__(self) -> "Effect":
        return Effect(-self.mean, self.se)

    def reach(self, comparisons: int = 1) -> float:
        """Of a 95% interval that holds together with those of so many effects (Bonferroni)."""
        return float(norm.isf(0.025 / comparisons)) * self.se

    def text(self, signed: bool = True) -> str:
        """To the second digit of the interval's reach, or the first where that is over 3."""
        reach, sign = self.reach(), "+" * signed
        if not reach > 0:
            return f"{self.mean:{sign}.2f}" + ("" if reach == 0 else " ± ?")
        places = max(0, math.ceil(-math.log10(reach / 3)))
        return f"{round(self.mean, places) + 0.0:{sign}.{places}f} ± {reach:.{places}f}"


def _effect(figure: Any, scale: float = 1) -> Effect:
    mean, se = (math.nan if figure[key] is None else scale * figure[key] for key in ("mean", "se"))
    return Effect(mean, se)


def _scale(figure: str) -> float:
    return PERCENT if figure.endswith(("rate", "blocked", "goes_out")) else 1


@functools.cache
def _figures(result: cy.Result) -> dict[str, Any]:
    return result.to_dict()


def of_game(result: cy.Result, figure: str) -> Effect:
    return _effect(_figures(result)["game"][figure], _scale(figure))


def of_bot(result: cy.Result, bot: str, figure: str = "win_rate") -> Effect:
    return _effect(_figures(result)["bots"][result.bots.index(bot)][figure], _scale(figure))


def edge(result: cy.Result, bot: str, figure: str = "win_rate") -> Effect:
    """Over par."""
    return of_bot(result, bot, figure) - Effect(PERCENT * result.par)


def gap(result: cy.Result, a: str, b: str, figure: str = "win_rate") -> Effect:
    """A less B, on the same deals."""
    pair = next(each for each in _figures(result)["differences"] if {each["a"], each["b"]} == {a, b})
    effect = _effect(pair[figure], _scale(figure))
    return effect if pair["a"] == a else -effect


def meeting(league: cy.Result, bot: str, field: str) -> Effect:
    """A bot's win rate against a table of another."""
    meetings = league.league
    is_it = (meetings["bot"] == bot) & (meetings["field"] == field) & (meetings["figure"] == "win_rate")
    return of_row(meetings[is_it].iloc[0])


def of_row(row: Any) -> Effect:
    """Of a rate with `mean` and `se`, in a result's table or its plain data."""
    return _effect(row, PERCENT)


def apart(a: Effect, b: Effect) -> Effect:
    """A less B, where they share deals. Adding the errors is safe whatever their correlation."""
    return Effect(a.mean - b.mean, a.se + b.se)


def share_of_gap(result: cy.Result, bot: str, top: str, bottom: str) -> Effect:
    """How far a bot is along the way from `bottom` to `top`, in percent; by the delta method."""
    part, whole, rest = gap(result, bot, bottom), gap(result, top, bottom), gap(result, top, bot)
    if not whole.mean:
        return Effect(math.nan, math.nan)
    share, covariance = part.mean / whole.mean, (part.se**2 + whole.se**2 - rest.se**2) / 2
    variance = part.se**2 - 2 * share * covariance + (share * whole.se) ** 2
    return Effect(PERCENT * share, PERCENT * math.sqrt(abs(variance)) / abs(whole.mean))


def ratio(deals: pd.DataFrame, top: str, bottom: str, less: tuple[str, str] | None = None) -> Effect:
    """One column's sum over another's, less any second such ratio. Each row is a deal.

    A count that never came up shows no variance, so that of four more events is added.
    """
    mean, floor, residuals = 0.0, 0.0, pd.Series(0.0, deals.index)
    for sign, (above, below) in [(1, (top, bottom)), *([(-1, less)] if less else [])]:
        if not (total := float(deals[below].sum())):
            return Effect(math.nan, math.nan)
        value = float(deals[above].sum()) / total
        mean, floor = mean + sign * value, floor + 4 / total**2
        residuals += sign * (deals[above] - value * deals[below]) / total
    variance = floor + float(np.var(residuals.to_numpy())) * len(deals)
    return Effect(mean, math.sqrt(variance) if len(deals) >= _FEWEST_DEALS else math.nan)


def percent(effect: Effect) -> Effect:
    return Effect(PERCENT * effect.mean, PERCENT * effect.se)
