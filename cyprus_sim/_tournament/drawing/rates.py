"""A tournament's win rates: overall, and by distance from the opener."""

import numpy as np

from cyprus_sim._document import canvas
from cyprus_sim._document.colors import GREY, colors
from cyprus_sim._document.figures import Summary, decimals, with_margin
from cyprus_sim._document.labels import labels
from cyprus_sim._stats.objective import PERCENT
from cyprus_sim._tournament.summary import best_first


def win_rates(ax: "canvas.Axes", summary: Summary) -> "canvas.Axes":
    rates = {bot["name"]: bot["win_rate"] for bot in best_first(summary)}
    mean, low, high = canvas.figure_arrays(rates.values(), PERCENT)
    color = colors(rates)
    places = decimals(rates.values(), PERCENT)
    for row, name in enumerate(rates):
        ax.plot([low[row], high[row]], [row, row], "|-", color=color[name], markersize=9, linewidth=1.8)
        ax.plot(mean[row], row, "o", color=color[name], markersize=6, label=name)
        canvas.note_row(ax, row, with_margin(rates[name], PERCENT, places))
    par = PERCENT * summary["par"]
    ax.axvline(par, label="par", **canvas.PAR)
    along_x = ax.get_xaxis_transform()
    ax.annotate("par", (par, 1), (0, 1), along_x, "offset points", ha="center", va="bottom", color=GREY)
    ax.margins(x=0.08)
    ax.ticklabel_format(axis="x", useOffset=False)
    ax.set_xlabel(f"{canvas.won(summary)}, % per {canvas.side(summary)}")
    height = canvas.name_rows(ax, list(rates))
    title = f"Win rates, {canvas.interval_note(mean, low)}\n{canvas.setting(summary)}"
    return canvas.finish(ax, title, "x", 4.4, height, pad=18)


def seats(ax: "canvas.Axes", summary: Summary) -> "canvas.Axes":
    rates = {bot["name"]: bot["win_rate_by_distance"] for bot in best_first(summary)}
    distances = np.arange(summary["rules"]["players"])
    shifts = (np.arange(len(rates)) - (len(rates) - 1) / 2) * min(0.05, 0.25 / len(rates))
    color = colors(rates)
    entries: canvas.Entries = []
    for number, (name, text) in enumerate(zip(rates, labels(list(rates)), strict=True)):
        mean, low, high = canvas.figure_arrays(rates[name], PERCENT)
        x = distances + shifts[number]
        style = canvas.stroke(number, dashed=len(rates) > canvas.MOST_SOLID)
        (line,) = ax.plot(x, mean, color=color[name], markersize=4.5, linewidth=1.3, label=name, **style)
        canvas.whiskers(ax, x, low, high, color[name])
        entries.append((line, text))
    entries.append((ax.axhline(PERCENT * summary["par"], label="par", **canvas.PAR), "par"))
    ax.set_xticks(distances, ["opener", *map(str, distances[1:])])
    ax.set_xlabel("seats after the opener")
    ax.set_ylabel(f"hands won, % per {canvas.side(summary)}")
    canvas.legend(ax, entries)
    mean, low, _ = canvas.figure_arrays([rate for by_distance in rates.values() for rate in by_distance], 1)
    title = f"Advantage by seat, {canvas.interval_note(mean, low)}\n{canvas.setting(summary)}"
    return canvas.finish(ax, title, "y", height=canvas.legend_height(len(entries)))
