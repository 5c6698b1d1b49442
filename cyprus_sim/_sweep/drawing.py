"""A sweep: a line for each bot, along one setting."""

from typing import Any

import numpy as np
import pandas as pd

from cyprus_sim._base.errors import InputError
from cyprus_sim._bots.naming import split_list
from cyprus_sim._document import canvas
from cyprus_sim._document.colors import colors
from cyprus_sim._document.labels import label, labels, wrapped
from cyprus_sim._game.rules import title_parts
from cyprus_sim._stats.objective import PERCENT
from cyprus_sim._sweep.lines import Lines, cell_text, read_lines

_MOST_TICKS = 12
_LOG_SPAN = 50  # the largest x over the smallest, from which values that crowd the left get a log scale
_LEVEL_LETTERS = 55  # that fit under the axes without a slant
_SEAT_LETTERS = 20


def checked(table: pd.DataFrame, x: Any, percent: bool, against_par: bool) -> Lines:
    read = read_lines(table, x)
    rows = pd.concat(line.rows for line in read.lines)
    if percent and (largest := rows["mean"].abs().max()) > 1:
        raise InputError(f"the table's mean reaches {largest:g}, so it is no share; give percent=False")
    if against_par and rows["par"].isna().any():
        raise InputError("against_par needs a par in every row of the table; add that column")
    return read


def sweep(
    ax: "canvas.Axes", table: pd.DataFrame, read: Lines, percent: bool, against_par: bool
) -> "canvas.Axes":
    scale = PERCENT if percent else 1
    lines = read.lines
    rows = pd.concat(line.rows for line in lines)
    entries: canvas.Entries = []
    texts = labels([line.name for line in lines], 48)
    for number, (line, style) in enumerate(zip(lines, _styles(read), strict=True)):
        base = line.rows["par"] if against_par else 0
        figures = scale * line.rows[["mean", "low", "high"]].sub(base, axis=0)
        x = line.rows["x"] + _shift(read, number)
        entries.append((_draw(ax, x, figures, style), texts[number]))
    if read.x == "bot" and not any(line.variant for line in lines):
        entries.clear()
    par = ax.axhline(0, label="par", **canvas.PAR) if against_par else _par(ax, read, scale)
    if par:
        entries.append((par, "par"))
    width = _x_axis(ax, read, np.unique(rows["x"].dropna()))
    ax.set_ylabel(_y_label(table, percent, against_par))
    ax.ticklabel_format(axis="y", useOffset=False)
    if entries:
        canvas.legend(ax, entries)
    title = f"By {label(read.x)}, {canvas.interval_note(rows['mean'], rows['low'])}{_setting(table)}"
    return canvas.finish(ax, title, "y", width, canvas.legend_height(len(entries)))


def _spacing(read: Lines) -> float:
    """How far apart the dots of one category stand."""
    return 0 if read.x == "bot" or read.categories is None else min(0.12, 0.7 / len(read.lines))


def _shift(read: Lines, number: int) -> float:
    return _spacing(read) * (number - (len(read.lines) - 1) / 2)


def _styles(read: Lines) -> list[dict[str, Any]]:
    """The colour is the bot's, in shades if it is alone. Markers and patterns tell its variants apart."""
    from matplotlib.colors import to_rgb

    lines = read.lines
    color = colors(line.bot for line in lines)
    variants = list(dict.fromkeys(line.variant for line in lines))
    styles = []
    for number, line in enumerate(lines):
        style = canvas.stroke(number, dashed=len(lines) > canvas.MOST_SOLID)
        if len(variants) > 1:
            style = canvas.stroke(variants.index(line.variant), dashed=True)
        style |= {"color": color[line.bot], "label": line.name}
        if len(color) == 1 and len(lines) > 1:
            light = 0.25 - 0.8 * number / (len(lines) - 1)
            style["color"] = tuple((1 - abs(light)) * np.array(to_rgb(color[line.bot])) + max(light, 0))
        if read.categories:
            style["linestyle"] = "none"
        styles.append(style)
    return styles


def _draw(
    ax: "canvas.Axes", x: "pd.Series[float]", figures: pd.DataFrame, style: dict[str, Any]
) -> "canvas.Artist":
    """A row without an x, as of a bot that lacks the parameter, is a level line."""
    placed = figures[x.notna()]
    drawn = []
    for mean, low, high in figures[x.isna()].to_numpy():
        drawn.append(ax.axhline(mean, color=style["color"], linewidth=1.3, label=style["label"]))
        if np.isfinite(low + high):
            ax.axhspan(low, high, color=style["color"], alpha=0.15, linewidth=0)
    if len(placed):
        drawn += ax.plot(x.dropna(), placed["mean"], markersize=4.5, linewidth=1.3, **style)
        canvas.whiskers(ax, x.dropna(), placed["low"], placed["high"], style["color"])
    return drawn[-1]


def _par(ax: "canvas.Axes", read: Lines, scale: float) -> "canvas.Artist | None":
    """One line where par is the same throughout; otherwise one for each course that it takes."""
    by_line = [line.rows[["x", "par"]].dropna().to_numpy() for line in read.lines]
    levels = np.unique(np.concatenate(by_line)[:, 1])
    if len(levels) <= 1:
        return ax.axhline(scale * levels[0], label="par", **canvas.PAR) if len(levels) else None
    courses = sorted({tuple(map(tuple, course.tolist())) for course in by_line} - {()})
    if read.categories is None:
        for course in courses:
            x, par = np.transpose(course)
            (drawn,) = ax.plot(x, scale * par, label="par", **canvas.PAR)
        return drawn
    dots = np.array(courses[0])
    reach = 0.45
    if len(courses) > 1:
        dots = np.concatenate([np.add(course, [_shift(read, n), 0]) for n, course in enumerate(by_line)])
        reach = _spacing(read) / 2 or reach
    x, par = dots.T
    dashes = (x[:, None] + [-reach, reach, np.nan]).ravel()  # NaN lifts the pen between two
    return ax.plot(dashes, scale * par.repeat(3), label="par", **canvas.PAR)[0]


def _x_axis(ax: "canvas.Axes", read: Lines, values: canvas.Values) -> float:
    """Labels the x axis. Returns the width that the labels need."""
    ax.set_xlabel(label(read.x, 48))
    if read.categories and read.x == "lineup":
        return _lineup_axis(ax, read.categories)
    if read.categories:
        names = labels(read.categories)
        is_level = len(names) * (max(map(len, names)) + 2) <= _LEVEL_LETTERS
        slant: dict[str, Any] = {} if is_level else {"rotation": 40, "ha": "right", "rotation_mode": "anchor"}
        ax.set_xticks(range(len(names)), names, **slant)
        ax.set_xlim(-0.5, len(names) - 0.5)
        return max(canvas.WIDTH, 0.25 * len(names))
    places = values
    if len(values) > 2 and 0 < _LOG_SPAN * values[0] <= values[-1] and np.median(values) < values[-1] / 4:
        ax.set_xscale("log")
        ax.xaxis.minorticks_off()
        ax.set_xlabel(f"{ax.get_xlabel()} (log scale)")
        places = np.log(values)
    names = [cell_text(float(f"{value:.6g}")) for value in values]
    if 0 < len(values) <= _MOST_TICKS:
        needed = (max(map(len, names)) + 1) / _LEVEL_LETTERS * np.ptp(places)
        if (np.diff(places) >= needed).all():
            ax.set_xticks(values, names)
    return canvas.WIDTH


def _lineup_axis(ax: "canvas.Axes", lineups: list[str]) -> float:
    """Writes each lineup as a column, a seat to a line. Returns the width that they need."""
    seats = [split_list(lineup) for lineup in lineups]
    names = list(dict.fromkeys(name for lineup in seats for name in lineup))
    short = dict(zip(names, labels(names, _SEAT_LETTERS), strict=True))
    columns = ["\n".join(short[name] for name in lineup) for lineup in seats]
    ax.set_xticks(range(len(lineups)), columns, fontsize="small")
    ax.set_xlim(-0.5, len(lineups) - 0.5)
    ax.set_xlabel("lineup, in the order of play")
    letters = len(lineups) * (max(map(len, short.values())) + 2)
    return canvas.WIDTH * max(letters / _LEVEL_LETTERS, 1)


def _setting(table: pd.DataFrame) -> str:
    """The rules and the field, as far as all points share them. Only a sweep's own table knows."""
    designs = [result._design for result in getattr(table, "_results", ())]
    rules = [title_parts(design.rules) for design in designs]
    if not rules:
        return ""
    shared = ", ".join(part for part in rules[0] if all(part in parts for parts in rules))
    fields = {design.field for design in designs} - {None}
    against = f"against {fields.pop()}" if len(fields) == 1 else ""
    text = "; ".join(filter(None, [shared, against]))
    return f"\n{wrapped(text)}" if text else ""


def _y_label(table: pd.DataFrame, percent: bool, against_par: bool) -> str:
    if not percent:
        return "mean less par" if against_par else "mean"
    won = "win rate"
    if "par" in table and "hands" in table:
        won = "matches won" if "matches" in table else "hands won"
    return f"{won} above par,\npercentage points" if against_par else f"{won}, %"
