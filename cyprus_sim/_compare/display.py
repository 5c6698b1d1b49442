"""What a comparison shows, from its summary."""

from collections.abc import Iterator

from cyprus_sim._compare import drawing, precision
from cyprus_sim._document.blocks import Appendix, Block, Curve, Finding, Lines, Plot, Section, Table
from cyprus_sim._document.colors import own_color
from cyprus_sim._document.figures import Figure, Summary, decimals, figure_cells, games, gap_interval, number
from cyprus_sim._document.tidy import tidy
from cyprus_sim._stats.objective import WINS, Objective, objective_of
from cyprus_sim._stats.sequential import leader
from cyprus_sim._tournament.display import facts
from cyprus_sim._why import display as why_display
from cyprus_sim._why.display import LETTERS, Called


def blocks(summary: Summary, called: Called = LETTERS) -> Iterator[Block]:
    objective = objective_of(summary)
    caption = "A minus B at each checkpoint, in its interval. The dashed line is zero."
    sketch = Curve(summary["checkpoints"], own_color(summary["bots"][0]["name"]), 0, caption)
    plot = Plot("comparison", lambda ax: drawing.comparison(ax, summary), sketch)
    gap = _gap(summary, objective, called)
    yield facts(summary)
    checkpoints = _checkpoints(summary, objective, called)
    yield Section("The difference", [plot, _scores(summary, objective, called), gap, checkpoints])
    yield Finding(verdict(summary))
    if "why" in summary:
        yield from why_display.blocks(summary, called)


def verdict(summary: Summary) -> str:
    a, b = (bot["name"] for bot in summary["bots"])
    objective = objective_of(summary)
    margin = f"{summary['margin']:g} {objective.unit_of('win rate')}"
    if summary["verdict"] == "unsettled":
        way_on = f"Allow more {games(summary)}"
        if precision.is_reached(summary, objective):
            way_on = "Ask for a finer precision"
        return (
            f"Unsettled: neither bot is shown to be better, nor the two to be within {margin}. "
            f"{way_on}, or a wider margin."
        )
    if summary["verdict"] != "equal":
        return f"{a} is better than {b}." if summary["verdict"] == "a" else f"{b} is better than {a}."
    text = f"{a} and {b} are equal, within {margin}."
    if ahead := leader(summary["difference"], objective.fewer_is_better):
        text += f" {a if ahead == 'a' else b} is ahead, but by less than that."
    return text


def gap_size(gap: Figure, objective: Objective) -> str:
    """Such as "+1.20 percentage points of win rate"."""
    size = number(gap["mean"], _places(gap, objective), objective.scale, sign="+")
    return f"{size} {objective.unit_of('win rate')}"


def gap_text(gap: Figure, objective: Objective) -> str:
    """The interval alone."""
    return gap_interval(gap, _places(gap, objective), objective.scale)


def _places(gap: Figure, objective: Objective) -> int:
    return max(decimals([gap], objective.scale), 2)


def _scores(summary: Summary, objective: Objective, called: Called) -> Table:
    named = {} if objective == WINS else {"figure": objective.figure}
    rows = [{"bot": bot["name"], **named, **bot[objective.figure]} for bot in summary["bots"]]
    places = _places(summary["difference"], objective)
    title = objective.unit.capitalize() + (": fewer are better" if objective.fewer_is_better else "")
    if objective == WINS:
        title = f"{games(summary).capitalize()} won, % (par {number(summary['par'], places, WINS.scale)})"
    lettered = [f"{letter}  {row['bot']}" for letter, row in zip(LETTERS, rows, strict=True)]
    labels = lettered if called == LETTERS else list(called)
    columns = [(["mean"], [number(row["mean"], places, objective.scale) for row in rows])]
    return Table("scores", title, "bot", labels, columns, lambda: tidy(rows))


def _gap(summary: Summary, objective: Objective, called: Called) -> Lines:
    gap = summary["difference"]
    interval = f"95% interval, allowing for stopping early: {gap_text(gap, objective)}."
    if gap["low"] is None:
        interval = "There are too few deals for an interval."
    size = f"{called.a} minus {called.b}: {gap_size(gap, objective)}."
    return Lines([size, interval, *precision.advice(summary, objective)])


def _checkpoints(summary: Summary, objective: Objective, called: Called) -> Appendix:
    rows = summary["checkpoints"]
    labels = [f"{row['deals']:,}" for row in rows]
    columns = [
        (["hands"], [f"{row['hands']:,}" for row in rows]),
        ([f"{called.a} minus {called.b}"], figure_cells(rows, objective.scale)),
    ]
    title = f"Checkpoints, in {objective.unit}"
    table = Table("checkpoints", title, "deals", labels, columns, lambda: tidy(rows))
    return Appendix("Every checkpoint", [table])
