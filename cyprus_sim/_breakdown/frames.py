"""A breakdown's DataFrames, from its summary."""

from typing import TYPE_CHECKING

from cyprus_sim._document.figures import Summary
from cyprus_sim._document.tidy import ESTIMATE, tidy

if TYPE_CHECKING:
    import pandas as pd

# The figure of each, by the name of its attribute and of its CSV file.
TABLES = {"table": "win_rate", "points": "points_per_hand", "hand_win_rates": "hand_win_rate"}


def frame(summary: Summary, figure: str) -> "pd.DataFrame":
    import pandas as pd

    names = [key["name"] for key in summary["keys"]]
    rows = (
        {
            "bot": row["bot"],
            **dict(zip(names, row["values"], strict=True)),
            "count": row["count"],
            **row[figure],
        }
        for row in summary["rows"]
    )
    bins = {key["name"]: pd.CategoricalDtype(key["values"], True) for key in summary["keys"] if key["bins"]}
    return tidy(rows, ["bot", *names, "count", *ESTIMATE]).astype(bins)
