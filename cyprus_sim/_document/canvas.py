"""What all plots share: the axes, their size, the legend, par and intervals.

Matplotlib is slow to import, so this and every drawing module import it only when they draw.
"""

import math
import warnings
import weakref
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from cyprus_sim._document.colors import GREY
from cyprus_sim._document.figures import Summary
from cyprus_sim._document.labels import labels, wrapped
from cyprus_sim._game.rules import Rules

if TYPE_CHECKING:
    from matplotlib.artist import Artist as Artist
    from matplotlib.axes import Axes as Axes
    from matplotlib.figure import Figure

Values = NDArray[np.float64]
Entries = list[tuple["Artist | tuple[Artist, ...]", str]]  # of a legend

WIDTH, HEIGHT = 5.2, 2.9  # of the area inside the axes, in inches
PAR: dict[str, Any] = {"color": GREY, "linestyle": (0, (4, 3)), "linewidth": 1.1, "zorder": 2.5}
MOST_SOLID = 5  # lines, before they get patterns too
_MARKERS = "osD^vPX<>*hp"
_DASHES = ("-", (0, (5, 1.5)), (0, (1, 1.2)), (0, (5, 1.5, 1, 1.5)), (0, (9, 2)), (0, (3, 1, 1, 1, 1, 1)))
_ROW = 0.27  # inches
_LEGEND_ROWS = 14
_MARGIN = 0.16

_unsized: "weakref.WeakSet[Axes]" = weakref.WeakSet()
_tightened: "weakref.WeakSet[Figure]" = weakref.WeakSet()


def new_axes(pyplot: bool = True) -> "Axes":
    """Axes whose figure takes its size from the first plot. Without `pyplot`, nothing shows or keeps it."""
    from matplotlib.backends.backend_agg import FigureCanvasAgg
    from matplotlib.figure import Figure

    if pyplot:
        from matplotlib import pyplot as plt

        figure = plt.figure(layout="constrained")
    else:
        figure = Figure(layout="constrained")
        FigureCanvasAgg(figure)
    ax = figure.add_subplot()
    _unsized.add(ax)
    return ax


def loose_axes() -> "Axes":
    """Axes whose labels may leave their figure, which spares laying it out. Save it by its tight box."""
    from matplotlib.backends.backend_agg import FigureCanvasAgg
    from matplotlib.figure import Figure

    figure = Figure()
    FigureCanvasAgg(figure)
    ax = figure.add_axes((0, 0, 1, 1))
    _unsized.add(ax)
    return ax


def finish(
    ax: "Axes", title: str, grid: str | None, width: float = WIDTH, height: float = HEIGHT, pad: float = 8
) -> "Axes":
    """Titles the plot. A figure of our own grows until the axes have that size and every label fits."""
    from matplotlib import rcParams
    from matplotlib.text import Text

    ax.set_title(title, loc="left", fontsize="medium", pad=pad, y=1)
    ax.spines[["top", "right"]].set_visible(False)
    if grid:
        ax.grid(axis="x" if grid == "x" else "y", color=GREY, alpha=0.2, linewidth=0.7)
        ax.set_axisbelow(True)
    if rcParams["text.usetex"] or ax not in _unsized:  # the search makes every tick, which is slow
        for text in ax.findobj(Text):
            text.set_usetex(False)
    if ax in _unsized:
        _unsized.discard(ax)
        _fit(ax, width, height)
    else:
        _make_room(ax.figure.figure)
    return ax


def _make_room(figure: "Figure") -> None:
    """Widens the margins of a user's figure, unless the user has arranged it."""
    from matplotlib.figure import SubplotParams

    is_untouched = figure.get_layout_engine() is None and vars(figure.subplotpars) == vars(SubplotParams())
    if (is_untouched or figure in _tightened) and all(ax.get_subplotspec() for ax in figure.axes):
        _tightened.add(figure)
        with warnings.catch_warnings(action="ignore"):  # of a figure too small, in which nothing moves
            figure.tight_layout()


def _fit(ax: "Axes", width: float, height: float) -> None:
    figure = ax.figure.figure
    share = ax.get_position()
    figure.set_size_inches(width / share.width, height / share.height)
    if figure.get_layout_engine() is None:
        return
    whole = ax.get_tightbbox()
    assert whole is not None
    figure.set_size_inches(whole.width / figure.dpi + _MARGIN, whole.height / figure.dpi + _MARGIN)


def legend(ax: "Axes", entries: Entries) -> None:
    """The legend stands beside the axes where the figure makes room for that, and otherwise inside."""
    from matplotlib.layout_engine import ConstrainedLayoutEngine

    columns = min(math.ceil(len(entries) / _LEGEND_ROWS), 1 + len(entries) // 24)
    place: dict[str, Any] = {"loc": "best"}
    root = ax.figure.figure
    makes_room = isinstance(root.get_layout_engine(), ConstrainedLayoutEngine) and len(root.axes) == 1
    if makes_room or ax in _unsized:
        place = {"loc": "upper left", "bbox_to_anchor": (1.01, 1), "frameon": False, "borderaxespad": 0}
    handles = [handle for handle, _ in entries]
    box = ax.legend(handles, ["-"] * len(entries), ncols=columns, fontsize="small", handlelength=2.6, **place)
    for text, (_, name) in zip(box.get_texts(), entries, strict=True):
        text.set_text(name)  # only now: some versions leave out a label that starts with "_"


def legend_height(entries: int) -> float:
    """The height of axes that a legend of so many entries does not outgrow."""
    return max(HEIGHT, 0.185 * math.ceil(entries / (1 + entries // 24)))


def name_rows(ax: "Axes", names: Sequence[str]) -> float:
    """Labels the rows 0, 1, ... from the top. Returns the height that they need."""
    ax.set_yticks(range(len(names)), labels(names))
    ax.set_ylim(len(names) - 0.4, -0.6)
    ax.set_ylabel("bot")
    ax.tick_params(axis="y", length=0)
    return max(1.0, len(names) * (_ROW if len(names) <= 24 else 0.19) + 0.2)


def note_row(ax: "Axes", row: int, note: str) -> None:
    """Writes the note to the right of the axes."""
    ax.annotate(note, (1, row), (6, 0), ax.get_yaxis_transform(), "offset points", va="center", size="small")


def stroke(number: int, dashed: bool) -> dict[str, Any]:
    """A marker for the line of that number and, if `dashed`, a pattern. No two of the first 72 are alike."""
    turn, place = divmod(number, len(_MARKERS))
    return {"marker": _MARKERS[place], "linestyle": _DASHES[(place + turn) % len(_DASHES) if dashed else 0]}


def figure_arrays(figures: Iterable[Mapping[str, Any]], scale: float) -> tuple[Values, Values, Values]:
    """`mean`, `low` and `high`, with NaN for what is missing."""
    rows = [[figure["mean"], figure["low"], figure["high"]] for figure in figures]
    mean, low, high = scale * np.array(rows, float).reshape(-1, 3).T
    return mean, low, high


def whiskers(ax: "Axes", x: Any, low: Any, high: Any, color: Any) -> None:
    x, low, high = np.broadcast_arrays(*map(np.atleast_1d, (x, low, high)))
    known = np.isfinite(low + high)
    ax.vlines(x[known], low[known], high[known], color=color, linewidth=1.2)
    ax.plot(np.tile(x[known], 2), np.r_[low[known], high[known]], "_", color=color, markersize=5)


def interval_note(mean: Any, low: Any) -> str:
    """The end of a title: what the bars are, and whether any are missing."""
    if not np.isfinite(low).any():
        return "too few deals for intervals"
    missing = np.isnan(low) & ~np.isnan(mean)
    return "95% intervals where deals suffice" if missing.any() else "95% intervals"


def setting(summary: Summary) -> str:
    """The line under a title: the rules, and any field."""
    field = f"; against {summary['field']}" if summary.get("field") else ""
    return wrapped(f"{Rules(**summary['rules'])}{field}")


def won(summary: Summary) -> str:
    """What a win rate counts."""
    return "hands won" if summary["matches"] is None else "matches won"


def side(summary: Summary) -> str:
    return "pair" if summary["rules"]["teams"] else "seat"
