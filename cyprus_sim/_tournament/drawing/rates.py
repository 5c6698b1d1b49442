"""A tournament's win rates: overall, and by distance from the opener."""

import numpy as np
from matplotlib.axes import Axes

from cyprus_sim._document import canvas
from cyprus_sim._document.canvas import PAR
from cyprus_sim._document.colors import GREY, colors
from cyprus_sim._document.figures import Summary, decimals, with_margin
from cyprus_sim._document.labels import labels
from cyprus_sim._stats.objective import PERCENT
from cyprus_sim._tournament.summary import best_first

_MOST_SOLID = 5  # lines, before they get patterns too


def win_rates(ax: Axes, summary: Summary) -> Axes:
    bots, par = best_first(summary), PERCENT * summary["par"]
    names, rates = [bot["name"] for bot in bots], [bot["win_rate"] for bot in bots]
    mean, low, high = canvas.figure_arrays(rates, PERCENT)
    color, places = colors(names), decimals(rates, PERCENT)
    for row, name in enumerate(names):
        ax.plot([low[row], high[row]], [row, row], "|-", color=color[name], markersize=9, linewidth=1.8)
        ax.plot(mean[row], row, "o", color=color[name], markersize=6, label=name)
        ax.annotate(
            with_margin(rates[row], PERCENT, places),
            (1, row),
            (6, 0),
            ax.get_yaxis_transform(),
            "offset points",
            va="center",
            fontsize="small",
        )
    ax.axvline(par, label="par", **PAR)
    ax.annotate(
        "par",
        (par, 1),
        (0, 1),
        ax.get_xaxis_transform(),
        "offset points",
        ha="center",
        va="bottom",
        color=GREY,
    )
    ax.margins(x=0.08)
    ax.ticklabel_format(axis="x", useOffset=False)
    ax.set_xlabel(f"{canvas.won(summary)}, % per {canvas.side(summary)}")
    height = canvas.name_rows(ax, names)
    title = f"Win rates, {canvas.interval_note(mean, low)}\n{canvas.setting(summary)}"
    return canvas.finish(ax, title, "x", 4.4, height, pad=18)


def seats(ax: Axes, summary: Summary) -> Axes:
    bots, distances = best_first(summary), np.arange(summary["rules"]["players"])
    names = [bot["name"] for bot in bots]
    color, entries = colors(names), []
    shifts = (np.arange(len(bots)) - (len(bots) - 1) / 2) * min(0.05, 0.25 / len(bots))
    for number, (bot, text) in enumerate(zip(bots, labels(names), strict=True)):
        mean, low, high = canvas.figure_arrays(bot["win_rate_by_distance"], PERCENT)
        x, own = distances + shifts[number], color[bot["name"]]
        style = canvas.stroke(number, dashed=len(bots) > _MOST_SOLID)
        (line,) = ax.plot(x, mean, color=own, markersize=4.5, linewidth=1.3, label=bot["name"], **style)
        canvas.whiskers(ax, x, low, high, own)
        entries.append((line, text))
    entries.append((ax.axhline(PERCENT * summary["par"], label="par", **PAR), "par"))
    ax.set_xticks(distances, ["opener", *map(str, distances[1:])])
    ax.set_xlabel("seats after the opener")
    ax.set_ylabel(f"hands won, % per {canvas.side(summary)}")
    canvas.legend(ax, entries)
    mean, low, _ = canvas.figure_arrays([each for bot in bots for each in bot["win_rate_by_distance"]], 1)
    title = f"Advantage by seat, {canvas.interval_note(mean, low)}\n{canvas.setting(summary)}"
    return canvas.finish(ax, title, "y", height=canvas.legend_height(len(entries)))
