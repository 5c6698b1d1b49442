"""Rows of figures as a DataFrame."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from cyprus_sim._document.figures import Summary

if TYPE_CHECKING:
    import pandas as pd

ESTIMATE = ("mean", "se", "low", "high")


def tidy(rows: Iterable[Summary], columns: Sequence[str] | None = None) -> "pd.DataFrame":
    """A table in which a missing figure is NaN."""
    import pandas as pd  # here, as a command that only prints starts sooner without it

    table = pd.DataFrame(list(rows), columns=None if columns is None else list(columns))
    return table.astype({column: float for column in ESTIMATE if column in table})
