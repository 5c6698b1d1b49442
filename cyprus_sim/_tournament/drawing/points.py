"""The distribution of each bot's points in a hand."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

import numpy as np

from cyprus_sim._base.words import plural
from cyprus_sim._document import canvas
from cyprus_sim._document.colors import colors
from cyprus_sim._document.figures import Summary, decimals, with_margin
from cyprus_sim._document.labels import labels
from cyprus_sim._stats.objective import PERCENT
from cyprus_sim._tournament.summary import best_first, points_word

if TYPE_CHECKING:
    import pandas as pd

_MOST_CURVES = 6  # beyond which each bot gets a row
_BIN_WIDTHS = (1, 2, 5, 10, 20, 50, 100, 200)
_QUANTILES = (0.05, 0.25, 0.5, 0.75, 0.95)


def points(ax: "canvas.Axes", summary: Summary, table: "pd.DataFrame") -> "canvas.Axes":
    """`table` is `Result.points`."""
    scored = table[table["points"] > 0]
    by_bot = {bot["name"]: scored[scored["bot"] == bot["name"]] for bot in best_first(summary)}
    draw = _curves if len(by_bot) <= _MOST_CURVES else _boxes
    return draw(ax, summary, by_bot)


def _mean_text(summary: Summary, name: str) -> str:
    means = {bot["name"]: bot["points_per_hand"] for bot in summary["bots"]}
    return f"{with_margin(means[name], places=decimals(means.values()))} a hand"


def _curves(ax: "canvas.Axes", summary: Summary, by_bot: Mapping[str, "pd.DataFrame"]) -> "canvas.Axes":
    top = max(max(rows["points"], default=1) for rows in by_bot.values())
    fewest = min(rows["hands"].sum() for rows in by_bot.values())
    bins = np.clip(2 * fewest ** (1 / 3), 10, 60)
    width = next(width for width in _BIN_WIDTHS if top / width <= bins)
    edges = np.arange(0, top + width, width) + 0.5
    color = colors(by_bot)
    entries: canvas.Entries = []
    for number, ((name, rows), text) in enumerate(zip(by_bot.items(), labels(list(by_bot)), strict=True)):
        shares, _ = np.histogram(rows["points"], edges, weights=PERCENT * rows["share"])
        dashes = canvas.stroke(number, dashed=len(by_bot) > 3)["linestyle"]
        steps = ax.stairs(shares, edges, color=color[name], linewidth=1.5, linestyle=dashes, label=name)
        entries.append((steps, f"{text}\n{_mean_text(summary, name)}"))
    ax.set_xlim(0, edges[-1] + width)
    ax.set_ylim(bottom=0)
    ax.locator_params(axis="x", integer=True, steps=[1, 2, 5, 10])
    scored = points_word(summary)
    ax.set_xlabel(f"{scored} of a {canvas.side(summary)} in one hand, in steps of {plural(width, 'point')}")
    ax.set_ylabel("% of the bot's hands")
    canvas.legend(ax, entries)
    return canvas.finish(
        ax, f"{scored.capitalize()}, leaving out hands without any\n{canvas.setting(summary)}", "y"
    )


def _boxes(ax: "canvas.Axes", summary: Summary, by_bot: Mapping[str, "pd.DataFrame"]) -> "canvas.Axes":
    color = colors(by_bot)
    for row, (name, rows) in enumerate(by_bot.items()):
        canvas.note_row(ax, row, f"scores in {rows['share'].sum():.1%}; {_mean_text(summary, name)}")
        if rows.empty:
            continue
        first, lower, median, upper, last = np.quantile(
            rows["points"], _QUANTILES, weights=rows["hands"], method="inverted_cdf"
        )
        ax.plot([first, last], [row, row], color=color[name], linewidth=1.2)
        ax.plot([lower, upper], [row, row], color=color[name], linewidth=7, solid_capstyle="butt")
        ax.plot(median, row, "o", color=color[name], markerfacecolor="white", markersize=5, label=name)
    ax.set_xlim(left=0)
    scored = points_word(summary)
    ax.set_xlabel(f"{scored} of a {canvas.side(summary)} in a hand in which it scores")
    height = canvas.name_rows(ax, list(by_bot))
    title = f"{scored.capitalize()}: the median, middle half and middle 90%\n{canvas.setting(summary)}"
    return canvas.finish(ax, title, "x", 4.4, height)
