"""Tidy tables from a tournament's summary."""

from collections.abc import Iterable, Mapping
from typing import Any

import pandas as pd

from cyprus_sim._stats.sums_layout import PAIRED_FIGURES, SCORING_FIGURES

_NUMERIC = ("mean", "se", "low", "high")


def tidy(rows: Iterable[Mapping[str, Any]], columns: list[str] | None = None) -> pd.DataFrame:
    """A table in which a missing figure is NaN."""
    table = pd.DataFrame(list(rows), columns=columns)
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


def differences(summary: Mapping[str, Any]) -> pd.DataFrame:
    return _by_pair(summary["differences"], "a", "b")


def league(summary: Mapping[str, Any]) -> pd.DataFrame:
    return _by_pair(summary["league"], "bot", "field")


def _by_pair(pairs: Iterable[Mapping[str, Any]], first: str, second: str) -> pd.DataFrame:
    rows = (
        {first: pair[first], second: pair[second], "figure": name, **pair[name]}
        for pair in pairs
        for name in PAIRED_FIGURES
    )
    return tidy(rows, [first, second, "figure", *_NUMERIC])


def ratings(summary: Mapping[str, Any]) -> pd.DataFrame:
    return tidy(
        {
            "bot": row["bot"],
            **row["elo"],
            **{key: row[key] for key in ("rank", "best_rank", "worst_rank")},
            "tied_with": "; ".join(row["tied_with"]),
        }
        for row in summary["ratings"]
    )


def game(summary: Mapping[str, Any]) -> pd.DataFrame:
    return tidy({"figure": name, **figure} for name, figure in summary["game"].items())
