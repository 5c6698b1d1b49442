"""A breakdown's figures as plain data: the object that `--json` prints."""

import json
from collections.abc import Sequence
from typing import Any

from cyprus_sim._breakdown.question import Column, Question
from cyprus_sim._document.figures import Summary
from cyprus_sim._stats.estimates import estimate
from cyprus_sim._stats.split_sums import COUNT, FIGURES, CellSums
from cyprus_sim._stats.sums import Sums

_OF_THE_RUN = (
    *("rules", "seed", "format", "field", "mixed_field", "lineup", "par"),
    *("deals", "hands", "matches", "seconds", "hands_per_second", "workers"),
)


def summarize(question: Question, tournament: Summary, sums: Sums) -> dict[str, Any]:
    """`tournament` is the summary of the same hands, unsplit. Rows come by bot, then by the keys' values."""
    bots = [bot["name"] for bot in tournament["bots"]]
    columns = question.columns
    cells = sorted((json.loads(label), values) for label, values in sums.split.cells.items())
    shown = [_shown(column, [label[1 + place] for label, _ in cells]) for place, column in enumerate(columns)]
    rows = []
    for (label, values), *of_keys in zip(cells, *shown, strict=True):
        cell = CellSums(sums.deals, sums.hands, values)
        figures = {name: estimate(cell, ratio) for name, ratio in FIGURES.items()}
        rows.append({"bot": bots[label[0]], "values": of_keys, "count": values[COUNT], **figures})
    return {
        **{name: tournament[name] for name in _OF_THE_RUN if name in tournament},
        "bots": bots,
        "at": question.at,
        "keys": [
            _key(column, [label[1 + place] for label, _ in cells]) for place, column in enumerate(columns)
        ],
        "rows": rows,
    }


def _key(column: Column, answers: Sequence[Any]) -> dict[str, Any]:
    bins = None if column.bins is None else str(column.bins)
    values = _shown(column, sorted(set(answers)))
    return {"name": column.name, "ready_made": column.ready_made, "bins": bins, "values": values}


def _shown(column: Column, answers: Sequence[Any]) -> list[Any]:
    """A bin's number becomes its label, and a truth value among other numbers a number."""
    if column.bins:
        return list(map(column.bins.label, answers))
    if all(isinstance(answer, bool) for answer in answers):
        return list(answers)
    return [int(answer) if isinstance(answer, bool) else answer for answer in answers]


def value_text(value: object) -> str:
    return f"{value:.12g}" if isinstance(value, float) else str(value)
