"""A tournament's summary as the rows of tidy tables."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from cyprus_sim._document.figures import Summary
from cyprus_sim._document.tidy import ESTIMATE, tidy
from cyprus_sim._stats.sums_layout import PAIRED_FIGURES, SCORING_FIGURES

if TYPE_CHECKING:
    import pandas as pd


def win_rates(summary: Summary) -> "pd.DataFrame":
    return tidy({"bot": bot["name"], **bot["win_rate"]} for bot in summary["bots"])


def win_rates_by_distance(summary: Summary) -> "pd.DataFrame":
    return tidy(
        {"bot": bot["name"], "distance": distance, **figure}
        for bot in summary["bots"]
        for distance, figure in enumerate(bot["win_rate_by_distance"])
    )


def scoring(summary: Summary) -> "pd.DataFrame":
    bots = summary["bots"]
    return tidy({"bot": bot["name"], "figure": name, **bot[name]} for bot in bots for name in SCORING_FIGURES)


def differences(summary: Summary) -> "pd.DataFrame":
    return _by_pair(summary["differences"], "a", "b")


def league(summary: Summary) -> "pd.DataFrame":
    return _by_pair(summary["league"], "bot", "field")


def _by_pair(pairs: Iterable[Summary], first: str, second: str) -> "pd.DataFrame":
    rows = (
        {first: pair[first], second: pair[second], "figure": name, **pair[name]}
        for pair in pairs
        for name in PAIRED_FIGURES
    )
    return tidy(rows, [first, second, "figure", *ESTIMATE])


def ratings(summary: Summary) -> "pd.DataFrame":
    return tidy(
        {
            "bot": row["bot"],
            **row["elo"],
            **{key: row[key] for key in ("rank", "best_rank", "worst_rank")},
            "tied_with": "; ".join(row["tied_with"]),
        }
        for row in summary["ratings"]
    )


def game(summary: Summary) -> "pd.DataFrame":
    return tidy({"figure": name, **figure} for name, figure in summary["game"].items())


TABLES = {
    table.__name__: table
    for table in (win_rates, win_rates_by_distance, scoring, game, differences, ratings, league)
}
