"""A sweep's results, as one tidy table, as plain data, as text and as HTML."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any, ClassVar, TypeAlias, cast

import pandas as pd
from pydantic import BaseModel, StrictBool

from cyprus_sim._base import markup
from cyprus_sim._base.terminal import printable
from cyprus_sim._base.words import plural
from cyprus_sim._document import as_text as tables
from cyprus_sim._document.colors import colors
from cyprus_sim._document.figures import number
from cyprus_sim._document.sparklines import html_table, interval_pictures
from cyprus_sim._tournament.result import Result

Cell: TypeAlias = StrictBool | int | float | str | None

_WIN_RATE = ("mean", "se", "low", "high")
_BOT_FIGURES = ("points_per_hand", "points_per_win", "pips_left_when_losing", "draws_per_hand")
_GAME_FIGURES = ("tiles_played", "blocked", "opener_goes_out")
_FIGURES = (
    *_WIN_RATE,
    "par",
    *(f"{name}{ending}" for name in (*_BOT_FIGURES, *_GAME_FIGURES) for ending in ("", "_se")),
)
# Those of release 0.1.0. Labels name the points' folders, so a newer option changes none unless it is used.
FIRST_OPTIONS = {
    *("players", "top_pip", "hand_size", "target", "rounds", "arms", "reserve", "arms_first", "teams"),
    *("opening", "draw", "spinner_pips", "block_points", "block_tie", "partner_pips", "team_block", "fives"),
}
_TAKEN = {"rules", "field", "bot", *FIRST_OPTIONS, *_FIGURES, "hands", "matches", "point"}


class Labels(BaseModel):
    """The cells that name one point's rows."""

    settings: dict[str, Cell]  # those that are swept
    bots: list[dict[str, Cell]]  # by bot: "bot", and its parameters


def column_for(parameter: str, swept_options: Collection[str]) -> str:
    return f"bot.{parameter}" if parameter in _TAKEN or parameter in swept_options else parameter


def settings_text(settings: Mapping[str, Cell]) -> str:
    return ", ".join(f"{name}={_shown(value)}" for name, value in settings.items())


class Sweep(pd.DataFrame):
    """A row for each point and bot. Any table that is made from it is a plain DataFrame."""

    _metadata: ClassVar[list[str]] = ["_labels", "_results"]
    _labels: tuple[Labels, ...]  # by `point`
    _results: tuple[Result, ...]  # by `point`

    def _summary(self) -> dict[str, Any]:
        """The object that `--json` prints."""
        hands = sum(each.hands for each in self._results)
        seconds = sum(each.seconds for each in self._results)
        points = [
            {"settings": dict(labels.settings), **result.to_dict()}
            for labels, result in zip(self._labels, self._results, strict=True)
        ]
        return {
            "seed": self._results[0].seed,
            "swept": list(self._labels[0].settings),
            "hands": hands,
            "seconds": seconds,
            "hands_per_second": hands / seconds if seconds else 0.0,
            "workers": max(each["workers"] for each in points),
            "points": points,
        }

    def _repr_html_(self) -> str | None:
        """A table that is long, or was changed in place, shows as any DataFrame does."""
        is_short = len(self) <= (pd.get_option("display.max_rows") or len(self))
        if not (
            is_short and hasattr(self, "_results") and self.equals(tabulate(self._labels, self._results))
        ):
            plain: str | None = cast(Any, pd.DataFrame(self))._repr_html_()
            return plain
        summary, color = self._summary(), colors(self["bot"])
        table, note = table_and_note(summary)
        rates = [bot["win_rate"] for point in summary["points"] for bot in point["bots"]]
        pictures = interval_pictures(rates, [color[bot] for bot in self["bot"]], list(self["par"]))
        columns = f"This is a DataFrame, with the columns {', '.join(self.columns)}."
        return markup.cell_output(
            html_table(table, pictures, "the line is par"), markup.note(f"{note} {columns}")
        )


def tabulate(labels: Sequence[Labels], results: Sequence[Result]) -> Sweep:
    rows = []
    for point, (names, result) in enumerate(zip(labels, results, strict=True)):
        summary = result.to_dict()
        for cells, figures in zip(names.bots, summary["bots"], strict=True):
            # A swept parameter names the point, also in the row of a bot that does not have it.
            row = {**names.settings, **cells} | names.settings
            rows.append(row | _figures(summary, figures) | {"point": point})
    naming = dict.fromkeys(key for each in labels for cells in each.bots for key in (*each.settings, *cells))
    frame = pd.DataFrame(rows, columns=list({**naming, **rows[0]})).astype(dict.fromkeys(_FIGURES, float))
    table = Sweep(frame)
    table._labels, table._results = tuple(labels), tuple(results)
    return table


def _figures(summary: Mapping[str, Any], bot: Mapping[str, Any]) -> dict[str, Any]:
    row = {name: bot["win_rate"][name] for name in _WIN_RATE} | {"par": summary["par"]}
    for names, figures in ((_BOT_FIGURES, bot), (_GAME_FIGURES, summary["game"])):
        for name in names:
            row |= {name: figures[name]["mean"], f"{name}_se": figures[name]["se"]}
    return row | {unit: summary[unit] for unit in ("hands", "matches") if summary[unit] is not None}


def sweep_text(summary: Mapping[str, Any]) -> str:
    table, note = table_and_note(summary)
    return f"{table}\n\n{tables.paragraph(note)}"


def table_and_note(summary: Mapping[str, Any]) -> tuple[tables.Table, str]:
    points = summary["points"]
    rows = [(point, bot) for point in points for bot in point["bots"]]
    columns: list[tables.Column] = [
        ([name], [printable(_shown(point["settings"][name])) for point, _ in rows])
        for name in summary["swept"]
    ]
    columns += [
        (["win rate, %"], tables.figure_cells([bot["win_rate"] for _, bot in rows], 100)),
        (["par, %"], [number(point["par"], 2, 100) for point, _ in rows]),
        (["points", "per hand"], tables.figure_cells([bot["points_per_hand"] for _, bot in rows])),
    ]
    unit = "hands" if points[0]["matches"] is None else "matches"
    title = f"Wins of {unit} at {plural(len(points), 'point')}, with seed {summary['seed']}"
    note = f"Played {plural(summary['hands'], 'hand')}. Each ± gives a 95% interval."
    if any(bot["win_rate"]["se"] is None for _, bot in rows):
        note += " A ? marks a point with too few deals for one."
    return tables.Table(title, "bot", [bot["name"] for _, bot in rows], columns), note


def _shown(value: Cell) -> str:
    if isinstance(value, bool):
        return str(value).lower()
    return repr(value).removesuffix(".0") if isinstance(value, float) else str(value)
