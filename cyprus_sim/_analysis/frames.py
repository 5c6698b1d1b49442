"""Tidy tables from a tournament's summary."""

from collections.abc import Iterable, Mapping
from typing import Any

import pandas as pd

from cyprus_sim._analysis.layout import SCORING_FIGURES

_NUMERIC = ("mean", "se", "low", "high")


def tidy(rows: Iterable[Mapping[str, Any]]) -> pd.DataFrame:
    """A table in which a missing figure is NaN."""
    table = pd.DataFrame(list(rows))
    return table.astype({column: float for column in _NUMERIC if column in table})


def win_rates(summary: Mapping[str, Any]) -> pd.DataFrame:
    return tidy({"bot": bot["name"], **bot["win_rate"]} for bot in summary["bots"])


def win_rates_by_distance(summary: Mapping[str, Any]) -> pd.DataFrame:
    return tidy(
        {"bot": bot["name"], "distance": distance, **figure}
        for bot in summary["bots"]
        for distance, figure in enumerate(bot["win_rate_by_distance"])
    )


def scoring(summary: Mapping[str, Any]) -> pd.DataFrame:
    return tidy(
        {"bot": bot["name"], "figure": name, **bot[name]}
        for bot in summary["bots"]
        for name in SCORING_FIGURES
    )


def game(summary: Mapping[str, Any]) -> pd.DataFrame:
    return tidy({"figure": name, **figure} for name, figure in summary["game"].items())
