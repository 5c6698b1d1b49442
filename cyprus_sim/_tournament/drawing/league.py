"""A league as a matrix: each bot against a table of each other."""

import numpy as np

from cyprus_sim._document import canvas
from cyprus_sim._document.colors import GREY
from cyprus_sim._document.figures import Summary, decimals, number, with_margin
from cyprus_sim._document.labels import labels
from cyprus_sim._stats.objective import PERCENT
from cyprus_sim._tournament.summary import best_first

_MOST_NUMBERED = 14  # bots, beyond which a cell has only its colour
_MOST_NUMBERED_ON_A_PHONE = 7
_DARK = 0.6  # of the colour scale's reach: beyond it a cell needs white text


def league(ax: "canvas.Axes", summary: Summary, is_narrow: bool = False) -> "canvas.Axes":
    """For a phone, its cells have no margins, and its colour bar lies above them."""
    names = [bot["name"] for bot in best_first(summary)]
    size = len(names)
    is_numbered = size <= (_MOST_NUMBERED_ON_A_PHONE if is_narrow else _MOST_NUMBERED)
    par = PERCENT * summary["par"]
    rates = [meeting["win_rate"] for meeting in summary["league"]]
    rows = np.array([names.index(meeting["bot"]) for meeting in summary["league"]])
    columns = np.array([names.index(meeting["field"]) for meeting in summary["league"]])
    mean, low, high = canvas.figure_arrays(rates, PERCENT)
    matrix = np.full((size, size), np.nan)
    matrix[rows, columns] = mean
    reach = float(np.nanmax(np.abs(mean - par))) or 1.0
    edges = np.arange(size + 1) - 0.5
    mesh = ax.pcolormesh(
        edges, edges, matrix, cmap="RdBu", vmin=par - reach, vmax=par + reach, rasterized=not is_numbered
    )
    is_clear = (low > par) | (high < par)
    if is_numbered:
        places = min(decimals(rates, PERCENT), 2)
        for row, column, rate, value, clear in zip(rows, columns, rates, mean, is_clear, strict=True):
            text = with_margin(rate, PERCENT, places, joint="\n±")
            if is_narrow:
                text = number(value, min(places, 1 if size < _MOST_NUMBERED_ON_A_PHONE else 0))
            ink = "white" if abs(value - par) > _DARK * reach else "black"
            weight = "bold" if clear else "normal"
            ax.text(column, row, text, ha="center", va="center", fontsize=8, color=ink, fontweight=weight)
        for row in range(size):
            ax.text(row, row, "par", ha="center", va="center", fontsize=8, color=GREY)
        key = "bold where clear of par"
    else:
        ax.plot(columns[~is_clear], rows[~is_clear], ".", color="black", markersize=2)
        key = "a dot where not clear of par"
    canvas.name_rows(ax, names)
    slant = 40 if is_numbered else 90
    ax.set_xticks(range(size), labels(names), rotation=slant, ha="right", va="center", rotation_mode="anchor")
    ax.set(xlim=(-0.5, size - 0.5), ylim=(size - 0.5, -0.5), xlabel="against a table of")
    ax.tick_params(length=0, pad=6)
    ax.spines[:].set_visible(False)
    length = max(2.4, size * (0.52 if is_numbered else 0.19))
    place = (0, 1.04, 1, 0.05) if is_narrow else (1 + 0.12 / length, 0, 0.14 / length, 1)
    bar = ax.figure.colorbar(mesh, cax=ax.inset_axes(place), location="top" if is_narrow else "right")
    unit = f"{canvas.won(summary)}, % per {canvas.side(summary)}"
    bar.set_label(f"{unit}\n(the line is par, {number(par, 1)})", usetex=False)
    (bar.ax.axvline if is_narrow else bar.ax.axhline)(par, color="black", linewidth=1)
    (bar.ax.set_xlim if is_narrow else bar.ax.set_ylim)(max(par - reach, 0), min(par + reach, PERCENT))
    note = canvas.interval_note(mean, low)
    if np.isfinite(low).any():
        note += f"; {key}"
    title = f"League, {note}\n{canvas.setting(summary)}"
    return canvas.finish(ax, title, None, max(length, 3.4), length, pad=12)
