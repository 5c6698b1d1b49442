"""Reading a tidy table as lines: what goes along the x axis, and what tells one line from another."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from pandas.api.types import is_bool_dtype, is_numeric_dtype

from cyprus_sim._base.errors import InputError
from cyprus_sim._base.words import listed, quoted, unknown
from cyprus_sim._stats.sums_layout import BOT_FIGURES, GAME_FIGURES

_FIGURE = ("mean", "low", "high")
_MEASURED = {
    *_FIGURE,
    *("se", "par", "hands", "matches", "point"),
    *(f"{name}{end}" for name in (*BOT_FIGURES, *GAME_FIGURES) for end in ("", "_se")),
}
_MOST_LINES = 72


@dataclass(frozen=True)
class Line:
    bot: str
    variant: str  # the other settings, such as "draw=one, weight=2"
    rows: pd.DataFrame  # `x`, `mean`, `low`, `high` and `par`, in the order of `x`

    @property
    def name(self) -> str:
        return f"{self.bot}, {self.variant}" if self.variant else self.bot


@dataclass(frozen=True)
class Lines:
    x: str
    categories: list[str] | None  # unless the x column has numbers: the names at 0, 1, ...
    lines: list[Line]


def _settings(table: pd.DataFrame) -> list[Any]:
    """The columns that name a row, apart from its bot."""
    return [key for key in table.columns if key != "bot" and key not in _MEASURED]


def cell_text(value: Any) -> str:
    if isinstance(value, bool | np.bool_):
        return str(value).lower()
    return repr(float(value)).removesuffix(".0") if isinstance(value, float) else str(value)


def read_lines(table: pd.DataFrame, x: Any = None) -> Lines:
    table = table.reset_index(drop=not any(name and name not in table for name in table.index.names))
    figures = _figures(table)
    texts = pd.DataFrame({key: _texts(table[key]) for key in ["bot", *_settings(table)]})
    x = _choose_x(table, texts) if x is None else x
    if not pd.api.types.is_hashable(x) or x not in table.columns:
        raise unknown("column", x, map(str, [*_settings(table), "bot"]))
    along = _texts(table[x])
    categories = None
    if _has_numbers(table[x]):
        figures["x"] = table[x].astype(float)
    else:
        categories = [name for name in dict.fromkeys(along) if name]
        figures["x"] = along.map({name: float(place) for place, name in enumerate(categories)})
    keys = _distinguishing(texts, along, x)
    lines = []
    for _, rows in texts.groupby("bot", sort=False):
        lines += _lines_of_bot(rows, keys, figures)
    if len(lines) > _MOST_LINES:
        raise InputError(
            f"the table makes {len(lines):,} lines, and a plot holds {_MOST_LINES}: pick some rows"
        )
    return Lines(str(x), categories, lines)


def _lines_of_bot(texts: pd.DataFrame, keys: list[Any], figures: pd.DataFrame) -> list[Line]:
    """A setting that changes none of its figures, such as another bot's parameter, makes no more lines."""
    rows = pd.concat([texts[keys], figures.loc[texts.index]], axis=1, ignore_index=True)
    places = list(range(len(keys)))
    for place in list(places):
        merged = rows.drop(columns=place).drop_duplicates()
        if len(merged) < len(rows) == len(merged) * rows[place].nunique():
            rows = merged
            places.remove(place)

    def variant_of(row: "pd.Series[Any]") -> str:
        return ", ".join(f"{keys[place]}={row[place]}" for place in places if row[place])

    return [
        Line(texts["bot"].iloc[0], str(variant), figures.loc[own.index].sort_values("x"))
        for variant, own in rows.groupby(rows.apply(variant_of, axis=1), sort=False)
    ]


def _figures(table: pd.DataFrame) -> pd.DataFrame:
    if missing := [key for key in ("bot", *_FIGURE) if key not in table.columns]:
        raise InputError(f"the table has no column {listed(missing)}; it needs bot, mean, low and high")
    if not table.columns.is_unique:
        repeated = table.columns[table.columns.duplicated()][0]
        raise InputError(f"the table has two columns {quoted(repeated)}; drop one")
    if table.empty:
        raise InputError("the table has no rows to plot; check how it was filtered")
    try:
        figures = table.reindex(columns=[*_FIGURE, "par"]).apply(pd.to_numeric).astype(float)
    except (TypeError, ValueError):
        raise InputError("the table's mean, low, high and par must be numbers") from None
    return pd.DataFrame(figures).replace([np.inf, -np.inf], np.nan)


def _texts(column: "pd.Series[Any]") -> "pd.Series[str]":
    """A missing cell is empty."""
    cells = ["" if gone else cell_text(cell) for cell, gone in zip(column, column.isna(), strict=True)]
    return pd.Series(cells, column.index, dtype=str)


def _has_numbers(column: Any) -> bool:
    column = column.dropna().infer_objects()
    return is_numeric_dtype(column) and not is_bool_dtype(column)


def _choose_x(table: pd.DataFrame, texts: pd.DataFrame) -> Any:
    """A setting that changes for some bot: if possible left of `mean`, numeric, and with the most values."""
    leading = set(table.columns[: list(table.columns).index("mean")])
    counts = {key: texts.groupby("bot")[key].nunique().max() for key in _settings(table)}
    varied = [key for key, count in counts.items() if count > 1]
    return max(varied, key=lambda key: (key in leading, _has_numbers(table[key]), counts[key]), default="bot")


def _distinguishing(texts: pd.DataFrame, along: "pd.Series[str]", x: Any) -> list[Any]:
    """The settings that it takes to give each line one row at each x."""

    def repeats(keys: list[Any]) -> int:
        return len(texts) - len(set(zip(along, *(texts[key] for key in ["bot", *keys]), strict=True)))

    keys: list[Any] = []
    others = [key for key in texts.columns if key not in ("bot", x)]
    for key in sorted(others, key=lambda key: texts[key].nunique()):
        if repeats([*keys, key]) < repeats(keys):
            keys.append(key)
    if repeats(keys):
        raise InputError(
            f"the table has several rows for one bot and {x}; keep one, or add a column that tells them apart"
        )
    return [key for key in texts.columns if key in keys]
