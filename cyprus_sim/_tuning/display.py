"""What a tuning shows, from its summary."""

from collections.abc import Iterator, Sequence

from cyprus_sim._base.words import listed, plural
from cyprus_sim._document.blocks import Appendix, Block, Curve, Facts, Finding, Note, Plot, Section, Table
from cyprus_sim._document.colors import own_color
from cyprus_sim._document.figures import (
    Summary,
    decimals,
    figure_cells,
    games,
    gap_interval,
    hides_its_side,
    with_margin,
)
from cyprus_sim._document.tidy import tidy
from cyprus_sim._game.rules import Rules
from cyprus_sim._stats.objective import OBJECTIVES, WINS, Objective
from cyprus_sim._tuning import drawing

_HELD_OUT = ("start", "result", "difference")


def blocks(summary: Summary, bot_file: Sequence[Block] = ()) -> Iterator[Block]:
    objective = OBJECTIVES[summary["objective"]]
    caption = "The score of each generation, in its interval. The dashed line is the start's, held out."
    sketch = Curve(summary["curve"], own_color(summary["bot"]), summary["held_out"]["start"]["mean"], caption)
    gain: list[Block] = [
        Plot("tuning", lambda ax: drawing.tuning(ax, summary), sketch),
        _held_out(summary, objective),
        Finding(_verdict(summary, objective)),
        Note("± gives a 95% interval."),
        _curve(summary, objective),
    ]
    yield _facts(summary)
    yield Section("The tuned bot", [_parameters(summary), *bot_file])
    yield Section("The gain", gain)


def _facts(summary: Summary) -> Facts:
    played = plural(summary["hands"], "hand")
    if summary["matches"] is not None:
        played = f"{plural(summary['matches'], 'match')} ({played})"
    search = f"{summary['generations']} generations of {summary['population']} candidates"
    by_label = {
        "Rules": str(Rules(**summary["rules"])),
        "Tuned": f"{summary['bot']} for {summary['objective']}, against {listed(summary['fields'], 'and')}",
        "Played": f"{played}: {search}, then {plural(summary['held_out']['deals'], 'held-out deal')}",
        "Seed": str(summary["seed"]),
    }
    return Facts(by_label)


def _parameters(summary: Summary) -> Table:
    rows = summary["parameters"]
    columns = [([key], [f"{row[key]:z.10g}" for row in rows]) for key in ("start", "result")]
    labels = [row["parameter"] for row in rows]
    return Table("parameters", "Parameters", "parameter", labels, columns, lambda: tidy(rows))


def _held_out(summary: Summary, objective: Objective) -> Table:
    rows = list(summary["held_out"]["by_field"])
    if len(rows) > 1:
        rows.append({**summary["held_out"], "field": "mean"})
    places = _places(summary, objective)
    columns = [([key], [with_margin(row[key], objective.scale, places) for row in rows]) for key in _HELD_OUT]
    score = f"{games(summary).capitalize()} won, %," if objective == WINS else "Points per hand"
    labels = [row["field"] for row in rows]
    data = [{"field": row["field"], "figure": key, **row[key]} for row in rows for key in _HELD_OUT]
    title = f"{score} on deals never trained on"
    return Table("held_out", title, "field", labels, columns, lambda: tidy(data))


def _places(summary: Summary, objective: Objective) -> int:
    rows = [summary["held_out"], *summary["held_out"]["by_field"]]
    return decimals([row[key] for row in rows for key in _HELD_OUT], objective.scale)


def _verdict(summary: Summary, objective: Objective) -> str:
    gain = summary["held_out"]["difference"]
    if gain["low"] is not None and gain["low"] > 0:
        verdict = "The result is better than the start."
    elif gain["high"] is not None and gain["high"] < 0:
        verdict = "The result is worse than the start: keep the start, or give a larger budget."
    else:
        verdict = "The result cannot be told from the start; a larger budget may find more."
    places = _places(summary, objective)
    if hides_its_side(gain, places, objective.scale):
        interval = gap_interval(gain, places, objective.scale)
        verdict += f" It is close: the difference's 95% interval is {interval}."
    return verdict


def _curve(summary: Summary, objective: Objective) -> Appendix:
    rows = summary["curve"]
    columns = [
        (["hands so far"], [f"{row['hands']:,}" for row in rows]),
        (["won, %" if objective == WINS else objective.unit], figure_cells(rows, objective.scale)),
    ]
    title = "The centre of each generation, on training deals"
    labels = [str(row["generation"]) for row in rows]
    table = Table("curve", title, "generation", labels, columns, lambda: tidy(rows))
    return Appendix("Every generation", [table])
