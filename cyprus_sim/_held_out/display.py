"""The curve and the held-out figures of a summary, as blocks."""

from cyprus_sim._base.words import plural
from cyprus_sim._document.blocks import Curve, Table
from cyprus_sim._document.colors import own_color
from cyprus_sim._document.figures import (
    Summary,
    decimals,
    figure_cells,
    games,
    gap_interval,
    hides_its_side,
    side_of,
    with_margin,
)
from cyprus_sim._document.tidy import tidy
from cyprus_sim._stats.objective import WINS, Objective, objective_of

_HELD_OUT = ("start", "result", "difference")


def table(summary: Summary) -> Table:
    objective = objective_of(summary)
    rows = list(summary["held_out"]["by_field"])
    if len(rows) > 1:
        rows.append({**summary["held_out"], "field": "mean"})
    places = _places(summary, objective)
    columns = [([key], [with_margin(row[key], objective.scale, places) for row in rows]) for key in _HELD_OUT]
    score = f"{games(summary).capitalize()} won, %," if objective == WINS else objective.unit.capitalize()
    labels = [row["field"] for row in rows]
    data = [{"field": row["field"], "figure": key, **row[key]} for row in rows for key in _HELD_OUT]
    title = f"{score} on deals never trained on"
    return Table("held_out", title, "field", labels, columns, lambda: tidy(data))


def _places(summary: Summary, objective: Objective) -> int:
    rows = [summary["held_out"], *summary["held_out"]["by_field"]]
    return decimals([row[key] for row in rows for key in _HELD_OUT], objective.scale)


def verdict(summary: Summary) -> str:
    objective = objective_of(summary)
    gain = summary["held_out"]["difference"]
    side = objective.sign * side_of(gain, 0)
    if side > 0:
        text = "The result is better than the start."
    elif side < 0:
        text = "The result is worse than the start: keep the start, or give a larger budget."
    else:
        text = "The result cannot be told from the start; a larger budget may find more."
    places = _places(summary, objective)
    if hides_its_side(gain, places, objective.scale):
        interval = gap_interval(gain, places, objective.scale)
        text += f" It is close: the difference's 95% interval is {interval}."
    return text


def curve_table(summary: Summary, title: str) -> Table:
    objective = objective_of(summary)
    rows = summary["curve"]
    columns = [
        (["hands so far"], [f"{row['hands']:,}" for row in rows]),
        (["won, %" if objective == WINS else objective.unit], figure_cells(rows, objective.scale)),
    ]
    labels = [str(row["generation"]) for row in rows]
    return Table("curve", title, "generation", labels, columns, lambda: tidy(rows))


def sketch(summary: Summary, caption: str) -> Curve:
    start = summary["held_out"]["start"]["mean"]
    return Curve(
        summary["curve"],
        own_color(summary["bot"]),
        start,
        f"{caption} The dashed line is the start's, held out.",
    )


def played(summary: Summary) -> str:
    hands = plural(summary["hands"], "hand")
    return hands if summary["matches"] is None else f"{plural(summary['matches'], 'match')} ({hands})"
