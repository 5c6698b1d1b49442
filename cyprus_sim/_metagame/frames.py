"""A metagame's DataFrames, from its summary."""

from typing import TYPE_CHECKING

from cyprus_sim._document.figures import Summary
from cyprus_sim._document.tidy import ESTIMATE, tidy

if TYPE_CHECKING:
    import pandas as pd

_DOUBTS = ("regret_bound", "survival", "stable_survival")
_OF_EQUILIBRIUM = ("payoff", "stability", *_DOUBTS)


def mix_label(mix: Summary) -> str:
    """Such as "2+0+2"."""
    return "+".join(map(str, mix["seats"]))


def payoffs(summary: Summary) -> "pd.DataFrame":
    return tidy(
        {"mix": mix_label(mix), "bot": bot, "seats": seats, **payoff}
        for mix in summary["mixes"]
        for bot, seats, payoff in zip(summary["bots"], mix["seats"], mix["payoffs"], strict=True)
        if seats
    )


def invasions(summary: Summary) -> "pd.DataFrame":
    rows = [{**row, **row["gain"]} for row in summary["invasions"]]
    return tidy(rows, ["invader", "resident", *ESTIMATE, "verdict"])


def equilibria(summary: Summary) -> "pd.DataFrame":
    rows = [
        {"equilibrium": number, "bot": bot, **share, **equilibrium}
        for number, equilibrium in enumerate(summary["equilibria"], 1)
        for bot, share in zip(summary["bots"], equilibrium["shares"], strict=True)
    ]
    return tidy(rows, ["equilibrium", "bot", *ESTIMATE, *_OF_EQUILIBRIUM]).astype(
        dict.fromkeys(_DOUBTS, float)
    )


def dynamics(summary: Summary) -> "pd.DataFrame":
    return tidy(
        {"time": moment["time"], "bot": bot, "share": share}
        for moment in summary["dynamics"]
        for bot, share in zip(summary["bots"], moment["shares"], strict=True)
    )


TABLES = {"payoffs": payoffs, "invasions": invasions, "equilibria": equilibria, "dynamics": dynamics}
