"""A review's tables, as DataFrames."""

import math
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any

from cyprus_sim._document.figures import Summary
from cyprus_sim._document.tidy import ESTIMATE, tidy
from cyprus_sim._review.summary import TERMS

if TYPE_CHECKING:
    import pandas as pd

_ACCOUNT = ("result", "par", *TERMS, "remainder")
_CHOICE = ("play", "line", "player", "seat", "held", "open", "move", "best", "cost", "is_slip")


def moves(summary: Summary) -> "pd.DataFrame":
    rows = (
        {**move, "held": " ".join(move["held"]), "open": " ".join(map(str, move["open"]))}
        for move in _of_each_hand(summary, "moves")
    )
    return _frame(rows, ("hand", "record", *_CHOICE)).astype({"is_slip": bool})


def slips(summary: Summary) -> "pd.DataFrame":
    table = moves(summary)
    return table[table["is_slip"]].sort_values("cost_mean", ascending=False, kind="stable")


def hands(summary: Summary) -> "pd.DataFrame":
    return _frame(_of_each_hand(summary, "players"), ("hand", "record", "player", "seat", *_ACCOUNT))


def players(summary: Summary) -> "pd.DataFrame":
    rows = (
        {**row["account"], **row, "slips": len(row["slips"]), "hands_in_account": row["account"]["hands"]}
        for row in summary["players"]
    )
    return _frame(rows, ("player", "hands", "choices", "slips", "cost", "hands_in_account", *_ACCOUNT))


def _of_each_hand(summary: Summary, key: str) -> Iterable[Summary]:
    for number, hand in enumerate(summary["hands"]):
        for row in hand[key]:
            yield {"hand": number, "record": hand["record"], **row}


def _frame(rows: Iterable[Summary], keys: Sequence[str]) -> "pd.DataFrame":
    """The columns are there even if no row is."""
    columns = list(_flat(dict.fromkeys(keys), keys))
    return tidy([_flat(row, keys) for row in rows], columns)


def _flat(row: Summary, keys: Sequence[str]) -> dict[str, Any]:
    cells = {}
    for key in keys:
        value = row[key]
        if key in ("cost", *TERMS):
            cells.update({f"{key}_{part}": value[part] if value else math.nan for part in ESTIMATE})
        else:
            cells[key] = math.nan if value is None else value
    return cells
