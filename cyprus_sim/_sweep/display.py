"""What a sweep shows, from its summary and its table."""

from collections.abc import Iterator
from string import ascii_uppercase

import pandas as pd

from cyprus_sim._base.words import plural
from cyprus_sim._document import canvas
from cyprus_sim._document.blocks import Block, Intervals, Note, Plot, Section, Table
from cyprus_sim._document.colors import colors
from cyprus_sim._document.figures import Summary, figure_cells, games, number
from cyprus_sim._stats.objective import PERCENT
from cyprus_sim._sweep import drawing
from cyprus_sim._sweep.lines import cell_text
from cyprus_sim._tournament.summary import has_penalties


def blocks(summary: Summary, table: pd.DataFrame) -> Iterator[Block]:
    def draw(ax: "canvas.Axes") -> None:
        against_par = table["par"].nunique() > 1
        drawing.sweep(ax, table, drawing.checked(table, None, True, against_par), True, against_par)

    note = f"Played {plural(summary['hands'], 'hand')}. Each ± gives a 95% interval."
    if table["se"].isna().any():
        note += " A ? marks a point with too few deals for one."
    if any(map(has_penalties, summary["points"])):
        note += " Under tally=penalty, fewer points per hand are better."
    yield Section("Win rates", [Plot("sweep", draw), _win_rates(summary, table), Note(note)])


def _win_rates(summary: Summary, table: pd.DataFrame) -> Table:
    points = [summary["points"][point] for point in table["point"]]  # by row
    bots = [bot for point in summary["points"] for bot in point["bots"]]
    won = [bot["win_rate"] for bot in bots]
    names = [bot["name"] for bot in bots]
    settings = [point["settings"] for point in points]
    if letters := _letters(summary):
        names = [f"{letters[name]}  {name}" for name in names]
        lineups = [",".join(letters[name] for name in point["lineup"]) for point in points]
        settings = [row | {"lineup": lineup} for row, lineup in zip(settings, lineups, strict=True)]
    columns = [([name], [cell_text(row[name]) for row in settings]) for name in summary["swept"]]
    columns += [
        (["win rate, %"], figure_cells(won, PERCENT)),
        (["par, %"], [number(point["par"], 2, PERCENT) for point in points]),
        (["points", "per hand"], figure_cells([bot["points_per_hand"] for bot in bots])),
    ]
    count = plural(len(summary["points"]), "point")
    title = f"Wins of {games(points[0])} at {count}, with seed {summary['seed']}"
    color = colors(table["bot"])
    intervals = Intervals("the line is par", won, [color[bot] for bot in table["bot"]], list(table["par"]))
    return Table("sweep", title, "bot", names, columns, lambda: table, intervals)


def _letters(summary: Summary) -> dict[str, str]:
    """A letter for each bot of swept lineups, which are too wide for a table if they are spelt out."""
    if "lineup" not in summary["swept"] or summary["points"][0]["lineup"] is None:
        return {}
    names = dict.fromkeys(name for point in summary["points"] for name in point["lineup"])
    return dict(zip(names, ascii_uppercase, strict=False)) if len(names) <= len(ascii_uppercase) else {}
