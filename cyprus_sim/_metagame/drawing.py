"""The plot of a metagame: the flow on the simplex for three bots, and otherwise shares over time."""

import math
from typing import Any

import numpy as np

from cyprus_sim._document import canvas
from cyprus_sim._document.colors import GREY, colors
from cyprus_sim._document.figures import Summary
from cyprus_sim._document.labels import labels
from cyprus_sim._metagame import replicator
from cyprus_sim._metagame.summary import game_of
from cyprus_sim._stats.estimates import ALPHA
from cyprus_sim._stats.objective import PERCENT, WINS, objective_of

_TOP = math.sqrt(3) / 2
_CORNERS = np.array([[0.5, _TOP], [0, 0], [1, 0]])  # by bot
_LABEL_PLACES = (((0, 10), "center", "bottom"), ((-8, -11), "left", "top"), ((8, -11), "right", "top"))
_GRID = 121  # points along each axis
_SIDE = 4.2  # inches
_FILLS = {"stable": "full", "neutral": "left", "unstable": "none"}


def metagame(ax: "canvas.Axes", summary: Summary) -> "canvas.Axes":
    objective = objective_of(summary)
    payoff = canvas.won(summary) if objective == WINS else objective.unit
    title = f"Replicator dynamics, by {payoff}\n{canvas.setting(summary)}"
    if len(summary["bots"]) == len(_CORNERS):
        _simplex(ax, summary)
        return canvas.finish(ax, title, None, _SIDE, _SIDE)
    _shares_over_time(ax, summary)
    return canvas.finish(ax, title, "y")


def _shares_over_time(ax: "canvas.Axes", summary: Summary) -> None:
    names = summary["bots"]
    color_of = colors(names)
    times = [moment["time"] for moment in summary["dynamics"]]
    entries: canvas.Entries = []
    for bot, (name, label) in enumerate(zip(names, labels(names), strict=True)):
        stroke = canvas.stroke(bot, dashed=len(names) > canvas.MOST_SOLID)
        shares = PERCENT * _path(summary)[:, bot]
        (line,) = ax.plot(
            times, shares, color=color_of[name], markevery=(3 * bot, 25), markersize=4, **stroke
        )
        entries.append((line, label))
    ax.set(xlim=(0, times[-1]), ylim=(-2, 102), xlabel="time", ylabel="share of the population, %")
    canvas.legend(ax, entries)


def _simplex(ax: "canvas.Axes", summary: Summary) -> None:
    import matplotlib

    ink = matplotlib.rcParams["text.color"]
    names = summary["bots"]
    color_of = colors(names)
    ax.fill(*_CORNERS.T, fill=False, edgecolor=GREY, linewidth=1.1)
    _flow(ax, summary)
    for corner, name, label, (offset, ha, va) in zip(
        _CORNERS, names, labels(names, 22), _LABEL_PLACES, strict=True
    ):
        ax.annotate(
            label,
            corner,
            offset,
            textcoords="offset points",
            ha=ha,
            va=va,
            color=color_of[name],
            weight="bold",
        )
    (line,) = ax.plot(*(_path(summary) @ _CORNERS).T, color=ink, linewidth=1.5, zorder=3)
    marks = {}
    for equilibrium in summary["equilibria"]:
        label, style = _mark(equilibrium)
        place = np.array([share["mean"] for share in equilibrium["shares"]]) @ _CORNERS
        (marks[label],) = ax.plot(*place, color=ink, markersize=9, linestyle="", zorder=4, **style)
    ax.use_sticky_edges = False
    ax.margins(0.05, 0.12)
    ax.set_aspect("equal", adjustable="datalim")  # a fixed box would push the legend off the figure
    ax.set_axis_off()
    canvas.legend(ax, [(line, "from equal shares"), *((mark, label) for label, mark in marks.items())])


def _flow(ax: "canvas.Axes", summary: Summary) -> None:
    x, y = np.linspace(0, 1, _GRID), np.linspace(0, _TOP, _GRID)
    points = np.stack([*np.meshgrid(x, y), np.ones((_GRID, _GRID))], axis=-1)
    shares = points @ np.linalg.inv(np.column_stack([_CORNERS, np.ones(len(_CORNERS))]))
    flow = replicator.velocity(game_of(summary), shares) @ _CORNERS
    flow[shares.min(axis=-1) < 0] = np.nan
    across, up = np.ma.masked_invalid(flow).transpose(2, 0, 1)
    ax.streamplot(x, y, across, up, color=GREY, linewidth=0.6, density=1.1, arrowsize=0.8)


def _mark(equilibrium: Summary) -> tuple[str, dict[str, Any]]:
    """An equilibrium's entry in the legend, and its marker."""
    label = f"{equilibrium['stability']} equilibrium"
    style = {"fillstyle": _FILLS[equilibrium["stability"]], "marker": "o"}
    if (equilibrium["survival"] or 0) < 1 - ALPHA:
        return f"{label}, in doubt", style | {"marker": "D"}
    return label, style


def _path(summary: Summary) -> canvas.Values:
    return np.array([moment["shares"] for moment in summary["dynamics"]])
