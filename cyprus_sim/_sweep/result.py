"""`Sweep`: the tournaments of a sweep, as one tidy table."""

from collections.abc import Iterable, Sequence
from typing import Any, ClassVar, cast

import pandas as pd

from cyprus_sim._chapters.bot_arguments import BotArguments
from cyprus_sim._chapters.reportable import Chapter, Reportable
from cyprus_sim._document.as_cell import as_cell
from cyprus_sim._document.blocks import Block, Note
from cyprus_sim._document.figures import Summary
from cyprus_sim._sweep import chapter, display
from cyprus_sim._sweep.point_labels import BOT_COLUMNS, FIGURE_COLUMNS, GAME_COLUMNS, Labels
from cyprus_sim._tournament.result import Result


class Sweep(pd.DataFrame, Reportable):
    """A row for each point and bot. Any table that is made from it is a plain DataFrame."""

    _metadata: ClassVar[list[str]] = ["_labels", "_results", "_is_finished", "_cautions"]
    _labels: tuple[Labels, ...] = ()  # by `point`
    _results: tuple[Result, ...] = ()  # by `point`
    _is_finished: bool = True

    @property
    def _summary(self) -> dict[str, Any]:
        """The object that `--json` prints."""
        hands = sum(result.hands for result in self._results)
        seconds = sum(result.seconds for result in self._results)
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
            "workers": max(point["workers"] for point in points),
            "points": points,
        }

    def _blocks(self) -> Iterable[Block]:
        """They come from the results, since the user may have changed the table in place."""
        return display.blocks(self._summary, tabulate(self._labels, self._results))

    def _chapter(self, bots: BotArguments) -> Chapter:
        blocks = list(self._blocks())
        return chapter.chapter(self._summary, blocks, self._labels, self._results, self._is_finished, bots)

    def _repr_html_(self) -> str | None:
        """A table that is long, or was changed in place, shows as any DataFrame does."""
        is_short = len(self) <= (pd.get_option("display.max_rows") or len(self))
        if is_short and self._results and self.equals(tabulate(self._labels, self._results)):
            columns = Note(f"This is a DataFrame, with the columns {', '.join(self.columns)}.")
            return as_cell([*self._blocks(), columns])
        plain: str | None = cast(Any, pd.DataFrame(self))._repr_html_()
        return plain


def tabulate(labels: Sequence[Labels], results: Sequence[Result]) -> Sweep:
    rows = []
    naming_columns: dict[str, object] = {}
    for point, (names, result) in enumerate(zip(labels, results, strict=True)):
        for cells, bot in zip(names.bots, result._summary["bots"], strict=True):
            # A swept parameter names the point, also in the row of a bot that does not have it.
            naming = names.settings | cells | names.settings
            naming_columns |= naming
            rows.append(naming | _figures(result._summary, bot) | {"point": point})
    frame = pd.DataFrame(rows, columns=list(naming_columns | rows[0]))
    table = Sweep(frame.astype(dict.fromkeys(FIGURE_COLUMNS, float)))
    table._labels, table._results = tuple(labels), tuple(results)
    return table


def _figures(summary: Summary, bot: Summary) -> dict[str, Any]:
    row = {**bot["win_rate"], "par": summary["par"]}
    for names, figures in ((BOT_COLUMNS, bot), (GAME_COLUMNS, summary["game"])):
        for name in names:
            row |= {name: figures[name]["mean"], f"{name}_se": figures[name]["se"]}
    return row | {unit: summary[unit] for unit in ("hands", "matches") if summary[unit] is not None}
