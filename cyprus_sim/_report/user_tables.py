"""The user's own DataFrames as tables."""

import math
from typing import Any

import numpy as np
import pandas as pd

from cyprus_sim._base.errors import InputError
from cyprus_sim._document.blocks import Table, one_line
from cyprus_sim._document.figures import decimals

MOST_ROWS = 1000

_ESTIMATE = ("mean", "se", "low", "high")
_DIGITS, _MOST_PLACES, _HUGE = 4, 8, 1e15


def of_frame(frame: pd.DataFrame, name: str) -> Table:
    """An index that only counts the rows is left out."""
    data = _flat(frame)
    if data.columns.empty:
        raise InputError("a DataFrame among the items has no columns; leave it out")
    shown, header = data.head(MOST_ROWS), list(data.columns)
    places = _estimate_places(shown)
    columns = [
        _cells(list(shown.iloc[:, place]), places if label in _ESTIMATE else None)
        for place, label in enumerate(header)
    ]
    caption = f"The first {MOST_ROWS:,} of {len(data):,} rows" if len(data) > MOST_ROWS else ""
    return Table(name, caption, header, list(zip(*columns, strict=True)), data)


def _flat(frame: pd.DataFrame) -> pd.DataFrame:
    data = pd.DataFrame(frame).reset_index(drop=True)
    data.columns = pd.Index([_label(each) for each in frame.columns])
    if frame.index.names != [None] or not pd.api.types.is_integer_dtype(frame.index):
        for level, name in enumerate(frame.index.names):
            data.insert(level, _label(name), frame.index.get_level_values(level), allow_duplicates=True)
    return data


def _label(label: object) -> str:
    parts = label if isinstance(label, tuple) else (label,)
    return ", ".join(one_line(each) for each in parts if each is not None and str(each))


def _estimate_places(data: pd.DataFrame) -> int | None:
    """Those that the intervals support, in a table that has them."""
    if not (data.columns.is_unique and all(key in data and data[key].dtype == float for key in _ESTIMATE)):
        return None
    figures: Any = data.loc[data["low"] < data["high"], list(_ESTIMATE)].dropna().to_dict("records")
    return decimals(figures) + 1 if figures else None


def _cells(values: list[Any], places: int | None) -> list[str]:
    floats = [float(each) for each in values if isinstance(each, float | np.floating) and math.isfinite(each)]
    places = _places(floats) if places is None else places
    return [_cell(each, places) for each in values]


def _places(values: list[float]) -> int:
    """The fewest that show every value exactly, or four digits of the largest and two of the smallest."""
    sizes = [math.floor(math.log10(abs(each))) for each in values if each] or [0]
    most = min(max(_DIGITS - 1 - max(sizes), 1 - min(sizes), 1), _MOST_PLACES)
    return next((n for n in range(most) if all(round(each, n) == each for each in values)), most)


def _cell(value: Any, places: int) -> str:
    if pd.api.types.is_scalar(value) and pd.isna(value):
        return ""
    if not isinstance(value, float | np.floating):
        return one_line(value)
    size = abs(float(value))
    is_lost = places == _MOST_PLACES and 0 < size < 10.0**-places
    return f"{value:.3g}" if is_lost or size >= _HUGE else f"{value:z.{places}f}"
