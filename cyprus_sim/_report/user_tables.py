"""The user's own DataFrames as tables."""

import math
from typing import Any

import numpy as np
import pandas as pd

from cyprus_sim._base.errors import InputError
from cyprus_sim._document.blocks import Table
from cyprus_sim._document.figures import decimals
from cyprus_sim._document.plain_text import one_line
from cyprus_sim._document.tidy import ESTIMATE

MOST_ROWS = 1000

_DIGITS, _MOST_PLACES, _HUGE = 4, 8, 1e15


def of_frame(frame: pd.DataFrame, name: str) -> Table:
    """An index that only counts the rows is left out."""
    data = _flat(frame)
    if data.columns.empty:
        raise InputError("a DataFrame among the items has no columns; leave it out")
    shown = data.head(MOST_ROWS)
    places = _estimate_places(shown)
    ([corner], labels), *columns = [
        ([str(heading)], _cells(list(values), places if heading in ESTIMATE else None))
        for heading, values in shown.items()
    ]
    caption = f"The first {MOST_ROWS:,} of {len(data):,} rows" if len(data) > MOST_ROWS else ""
    return Table(name, caption, corner, labels, columns, lambda: data)


def _flat(frame: pd.DataFrame) -> pd.DataFrame:
    data = pd.DataFrame(frame).reset_index(drop=True)
    data.columns = pd.Index([_label(label) for label in frame.columns])
    if frame.index.names != [None] or not pd.api.types.is_integer_dtype(frame.index):
        for level, name in enumerate(frame.index.names):
            data.insert(level, _label(name), frame.index.get_level_values(level), allow_duplicates=True)
    return data


def _label(label: object) -> str:
    parts = label if isinstance(label, tuple) else (label,)
    return ", ".join(one_line(part) for part in parts if part is not None and str(part))


def _estimate_places(data: pd.DataFrame) -> int | None:
    """The decimal places that the intervals support, in a table that has them."""
    if not (data.columns.is_unique and all(key in data and data[key].dtype == float for key in ESTIMATE)):
        return None
    figures: Any = data.loc[data["low"] < data["high"], list(ESTIMATE)].dropna().to_dict("records")
    return decimals(figures) + 1 if figures else None


def _cells(values: list[Any], places: int | None) -> list[str]:
    if places is None:
        floats = [float(value) for value in values if isinstance(value, float | np.floating)]
        places = _places([value for value in floats if math.isfinite(value)])
    return [_cell(value, places) for value in values]


def _places(values: list[float]) -> int:
    """The fewest places that show all values exactly, or four digits of the largest and two of the least."""
    sizes = [math.floor(math.log10(abs(value))) for value in values if value] or [0]
    most = min(max(_DIGITS - 1 - max(sizes), 1 - min(sizes), 1), _MOST_PLACES)
    for places in range(most):
        if all(round(value, places) == value for value in values):
            return places
    return most


def _cell(value: Any, places: int) -> str:
    if pd.api.types.is_scalar(value) and pd.isna(value):
        return ""
    if not isinstance(value, float | np.floating):
        return one_line(value)
    size = abs(float(value))
    is_lost = places == _MOST_PLACES and 0 < size < 10.0**-places
    return f"{value:.3g}" if is_lost or size >= _HUGE else f"{value:z.{places}f}"
