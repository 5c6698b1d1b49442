"""Tables and plots of effects."""

from collections.abc import Mapping
from typing import Any

import pandas as pd
from matplotlib.axes import Axes

import cyprus_sim as cy
from experiments.studies.effects import Effect
from experiments.studies.findings import Effects


def table(columns: Mapping[str, Effects], rows: str = "Players", signed: bool = True) -> pd.DataFrame:
    labels = list(dict.fromkeys(label for effects in columns.values() for label in effects))
    cells = {
        name.replace("`", ""): [effects[label].text(signed) if label in effects else "" for label in labels]
        for name, effects in columns.items()
    }
    return pd.DataFrame({rows: labels, **cells})


def ordered_table(columns: Mapping[str, Effects], rows: str, signed: bool = False) -> pd.DataFrame:
    return table(columns, rows, signed).sort_values(rows, ignore_index=True)


def grid(cells: Mapping[Any, Effect], rows: str, heading: str, signed: bool = False) -> pd.DataFrame:
    """Of effects by row and column. A column's label goes into the `heading` at its braces."""
    columns: dict[str, dict[Any, Effect]] = {}
    for row, column in sorted(cells, key=lambda cell: cell[1]):
        columns.setdefault(heading.format(column), {})[row] = cells[row, column]
    return ordered_table(columns, rows, signed)


def by_size(lines: Mapping[str, Effects], title: str, unit: str, x: str = "players") -> Axes:
    """A line for each name, over the table sizes, with 95% intervals."""
    rows = [
        (name, size, each.mean, each.mean - each.reach(), each.mean + each.reach())
        for name, effects in lines.items()
        for size, each in effects.items()
    ]
    frame = pd.DataFrame(rows, columns=["bot", x, "mean", "low", "high"])
    axes = cy.plots.sweep(frame, x, percent=False)
    axes.axhline(0, color="grey", linewidth=0.8, zorder=0)
    axes.set_title(f"{title}, with 95% intervals", loc="left", fontsize="medium")
    axes.set_ylabel(unit)
    axes.figure.set_label(title)
    return axes
