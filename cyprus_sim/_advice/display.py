"""An advice's summary, the object that `--json` prints, in plain words."""

import itertools
from collections.abc import Mapping
from typing import Any

from cyprus_sim._base.words import listed, plural
from cyprus_sim._document.as_text import Table, aligned, paragraph
from cyprus_sim._document.figures import margin, number, with_margin

Summary = Mapping[str, Any]

_MOST_NAMED = 4


def advice_text(summary: Summary) -> str:
    """The finding first, then the figures, then what they assume."""
    first = paragraph(finding(summary, space="~")).replace("~", " ")
    parts = [first, move_table(summary), lack_table(summary), paragraph(assumptions(summary))]
    return "\n\n".join(map(str, parts))


def finding(summary: Summary, space: str) -> str:
    """`space` stands between the words of a move."""
    best, *others = summary["moves"]
    name, *close = (row["move"].replace(" ", space) for row in summary["moves"] if not row["is_worse"])
    who = "Your pair wins" if summary["rules"]["teams"] else "You win"
    text = (
        f"Seat {summary['seat']}: play {name}{'' if others else ', your only legal move'}. "
        f"{who} the hand {number(best['wins']['mean'], 1, 100)}% of the time, "
        f"with {number(best['points']['mean'], 1)} points on average."
    )
    if len(close) > _MOST_NAMED:
        text += f" These samples cannot tell it apart from {len(close)} other moves."
    elif close:
        text += f" These samples cannot tell it apart from {listed(close)}."
    elif others:
        verb = "wins more often" if summary["objective"] == "wins" else "scores more"
        text += f" It {verb} than {'the' if len(others) == 1 else 'any'} other move."
    return text


def move_table(summary: Summary) -> Table:
    rows, is_wins = summary["moves"], summary["objective"] == "wins"

    def cells(figure: str, scale: int) -> list[str]:
        reach = margin(rows[0][summary["objective"] if figure == "gap" else figure]) or 0
        places = 1 if reach * scale >= 0.2 else 2
        return aligned([with_margin(row[figure], scale, places) for row in rows])

    columns = [(["wins, %"], cells("wins", 100)), (["points"], cells("points", 1))]
    if len(rows) > 1:
        gaps = cells("gap", 100 if is_wins else 1)[1:]
        verdicts = ["worse" if row["is_worse"] else "too close" for row in rows[1:]]
        columns += [
            (["behind in", "wins, %" if is_wins else "points"], ["", *gaps]),
            ([""], ["best", *verdicts]),
        ]
    return Table("Each move, with 95% intervals", "move", [row["move"] for row in rows], columns)


def lack_table(summary: Summary) -> Table:
    seats = {seat: list(rows) for seat, rows in itertools.groupby(summary["lacks"], lambda row: row["seat"])}
    columns = [
        ([str(rows[0]["suit"])], [_lack_cell(row) for row in rows])
        for rows in zip(*seats.values(), strict=True)
    ]
    labels = [f"seat {seat}{' (partner)' if seat == summary['partner'] else ''}" for seat in seats]
    return Table("Chance that a seat holds none of a suit, %", "suit", labels, columns)


def _lack_cell(row: Summary) -> str:
    return "sure" if row["is_proven"] else f"{min(row['mean'], 0.99):.0%}"[:-1].rjust(4)


def assumptions(summary: Summary) -> str:
    own = "you and your partner go" if summary["rules"]["teams"] else "you go"
    return (
        f"The figures assume that the others play as {summary['opponents']}, and that {own} on as "
        f"{summary['rollout']}. They come from {plural(summary['samples'], 'sample')} of the hidden tiles, "
        f"seed {summary['seed']}."
    )
