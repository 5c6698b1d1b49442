"""A breakdown's plot: a figure along one key, with a line for each bot and each value of the other keys."""

from typing import Any, NamedTuple

import numpy as np

from cyprus_sim._base.errors import InputError
from cyprus_sim._base.words import one_of, truth
from cyprus_sim._breakdown.question import DEAL
from cyprus_sim._breakdown.summary import value_text
from cyprus_sim._document import canvas
from cyprus_sim._document.colors import colors
from cyprus_sim._document.figures import Summary, margin
from cyprus_sim._document.labels import label, labels, wrapped
from cyprus_sim._stats.objective import PERCENT
from cyprus_sim._tournament.summary import points_word

_MOST_LINES = 24
_MOST_TICKS = 30
_MOST_LEVEL_LETTERS = 50  # of all the ticks together, before they are turned


class Lines(NamedTuple):
    key: Summary  # along the x axis
    figure: str
    by_name: dict[str, dict[Any, Summary]]  # each line's figures, by the value of that key
    owners: dict[str, tuple[str, str]]  # by a line's name: its bot, and the values of its other keys


def has_par(summary: Summary) -> bool:
    """A seat counts once for each of its plays, which need not average par."""
    return bool(summary["at"] == DEAL)


def lines_of(summary: Summary, x: str | None = None, points: bool = False) -> Lines:
    keys = summary["keys"]
    names = [key["name"] for key in keys]
    along = max(range(len(keys)), key=lambda place: len(keys[place]["values"]))
    along = along if x is None else names.index(one_of("key", x, names))
    figure = "points_per_hand" if truth("points", points) else "win_rate"
    rows = [row for row in summary["rows"] if margin(row[figure]) is not None] or summary["rows"]
    lines: dict[str, dict[Any, Summary]] = {}
    owners = {}
    others = [place for place in range(len(keys)) if place != along]
    ranks = [{value: rank for rank, value in enumerate(key["values"])} for key in keys]
    for row in sorted(rows, key=lambda row: [ranks[place][row["values"][place]] for place in others]):
        words = [f"{names[place]} = {value_text(row['values'][place])}" for place in others]
        name = ", ".join([row["bot"], *words] if len(summary["bots"]) > 1 or not words else words)
        lines.setdefault(name, {})[row["values"][along]] = row[figure]
        owners[name] = row["bot"], ", ".join(words)
    if len(lines) > _MOST_LINES:
        raise InputError(
            f"the plot would have {len(lines):,} lines, and has room for {_MOST_LINES}: "
            "give fewer keys or wider bins, or draw from the table"
        )
    return Lines(keys[along], figure, lines, owners)


def breakdown(ax: "canvas.Axes", summary: Summary, lines: Lines) -> "canvas.Axes":
    is_rate = lines.figure == "win_rate"
    values = [value for value in lines.key["values"] if any(value in line for line in lines.by_name.values())]
    places = _lay_out(ax, values)
    has_order = bool(lines.key["bins"]) or not any(isinstance(value, str) for value in values)
    color = _colors(summary, lines)
    variants = list(dict.fromkeys(variant for _, variant in lines.owners.values()))
    step = min(np.diff(list(places.values())), default=1.0) * min(0.05, 0.25 / max(len(color), 1))
    entries: canvas.Entries = []
    for number, (name, text) in enumerate(zip(lines.by_name, labels(list(lines.by_name)), strict=True)):
        figures = lines.by_name[name]
        mean, low, high = canvas.figure_arrays(figures.values(), PERCENT if is_rate else 1)
        x = np.array([places[value] for value in figures]) + step * (number - (len(color) - 1) / 2)
        style = canvas.stroke(number, dashed=len(color) > canvas.MOST_SOLID)
        if len(summary["bots"]) > 1 and len(variants) > 1:
            style = canvas.stroke(variants.index(lines.owners[name][1]), dashed=True)
        style |= {} if has_order else {"linestyle": "none"}
        (line,) = ax.plot(x, mean, color=color[name], markersize=4.5, linewidth=1.3, label=name, **style)
        canvas.whiskers(ax, x, low, high, color[name])
        entries.append((line, text))
    if is_rate and has_par(summary):
        entries.append((ax.axhline(PERCENT * summary["par"], label="par", **canvas.PAR), "par"))
    ax.set_xlabel(label(lines.key["name"]))
    ax.set_ylabel(f"{canvas.won(summary)}, %" if is_rate else f"{points_word(summary)} per hand")
    canvas.legend(ax, entries)
    mean, low, _ = canvas.figure_arrays([dot for line in lines.by_name.values() for dot in line.values()], 1)
    of_whom = f"of {summary['bots'][0]} " if len(summary["bots"]) == 1 else ""
    what = f"{'Win rate' if is_rate else 'Points'} {of_whom}at the {summary['at']}"
    title = f"{wrapped(f'{what}, {canvas.interval_note(mean, low)}')}\n{canvas.setting(summary)}"
    return canvas.finish(ax, title, "y", height=canvas.legend_height(len(entries)))


def _colors(summary: Summary, lines: Lines) -> dict[str, Any]:
    """Each line has its bot's colour. Those of a bot that is alone go from dark to light."""
    import matplotlib

    names = list(lines.by_name)
    if len(summary["keys"]) == 1 or len(summary["bots"]) > 1:
        of_bot = colors(summary["bots"])
        return {name: of_bot[bot] for name, (bot, _) in lines.owners.items()}
    return dict(zip(names, matplotlib.colormaps["viridis"](np.linspace(0.2, 0.8, len(names))), strict=True))


def _lay_out(ax: "canvas.Axes", values: list[Any]) -> dict[Any, float]:
    """Sets the ticks, and gives each value's place. A number stands at itself, and others in their order."""
    if not any(isinstance(value, str | bool) for value in values):
        ax.locator_params(axis="x", integer=all(isinstance(value, int) for value in values))
        return {value: value for value in values}
    ticks = range(0, len(values), 1 + (len(values) - 1) // _MOST_TICKS)
    texts = labels([value_text(values[tick]) for tick in ticks])
    is_crowded = sum(map(len, texts)) > _MOST_LEVEL_LETTERS
    ax.set_xticks(ticks, texts, rotation=90 if is_crowded else 0)
    ax.set_xlim(-0.5, len(values) - 0.5)
    return {value: place for place, value in enumerate(values)}
