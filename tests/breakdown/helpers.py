import numpy as np
import pandas as pd

import cyprus_sim as cy

QUIET = {"seed": 1, "workers": 1, "progress": False}
TIMING = ("seconds", "hands_per_second", "workers")


def split(bots="heavy-first", by="doubles", **settings):
    length = {} if "matches" in settings else {"hands": 600}
    return cy.breakdown(bots, by, **{**QUIET, **length, **settings})


def figures(result):
    return {key: value for key, value in result.to_dict().items() if key not in TIMING}


def with_pandas(rows, by, outcome):
    """The split of rows that each have a `bot` and a `deal`, with the textbook cluster-robust error."""
    deals = rows["deal"].nunique()
    by_deal = rows.groupby(["bot", *by, "deal"], observed=True)[outcome].agg(["size", "sum"])
    cells = by_deal.groupby(["bot", *by], observed=True)
    mean = cells["sum"].transform("sum") / cells["size"].transform("sum")
    squares = ((by_deal["sum"] - mean * by_deal["size"]) ** 2).groupby(["bot", *by], observed=True).sum()
    count = cells["size"].sum()
    se = np.sqrt(squares * deals / (deals - 1)) / count
    return pd.DataFrame({"count": count, "sum": cells["sum"].sum(), "se": se})


def assert_same_split(table, rows, by, outcome):
    """Wins are whole in parts of 2,520, so the means must agree in every bit."""
    unit = 1 if outcome == "points" else 2520
    expected = with_pandas(rows.assign(whole=(rows[outcome] * unit).round()), by, "whole")
    found = table.set_index(["bot", *by])
    assert sorted(found.index) == sorted(expected.index)
    expected = expected.loc[found.index]
    assert list(found["count"]) == list(expected["count"])
    assert list(found["mean"]) == list(expected["sum"] / (unit * expected["count"]))
    # The error of a figure that hardly varies is padded, as in a tournament.
    varies = found["se"].notna() & (expected["se"] * expected["count"] / unit > 20**0.5)
    assert varies.any()
    np.testing.assert_allclose(found["se"][varies], expected["se"][varies] / unit, rtol=1e-9)
