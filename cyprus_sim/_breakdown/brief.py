"""A breakdown in a brief report."""

import re

from cyprus_sim._base.words import listed
from cyprus_sim._breakdown import display, drawing
from cyprus_sim._breakdown.summary import value_text
from cyprus_sim._chapters import brief as words
from cyprus_sim._chapters.brief import Brief
from cyprus_sim._document.bars import MOST_BARS, Bars
from cyprus_sim._document.colors import colors
from cyprus_sim._document.figures import Summary, games, percent
from cyprus_sim._tournament.chapter import bots_in_title

_BIN = re.compile(r"\[(\S+), (\S+)\)")
_NO_CAUSE = "This shows what goes with winning, which need not be what causes it."


def brief(summary: Summary) -> Brief:
    keys = listed([_key_text(key) for key in summary["keys"]], "and")
    findings = [_finding(summary, bot) for bot in summary["bots"][: display.MOST_BOTS_IN_A_FINDING]]
    finding = " ".join([*filter(None, findings), _NO_CAUSE]) if any(findings) else words.too_few(summary)
    return Brief(f"Winning and {keys}, for {bots_in_title(summary['bots'])}", finding, _bars(summary, keys))


def _finding(summary: Summary, bot: str) -> str:
    rows = display.by_win_rate([row for row in summary["rows"] if row["bot"] == bot])
    if len(rows) < 2:
        return f"{bot} wins {percent(rows[0]['win_rate'])} with {_case(summary, rows[0])}." if rows else ""
    least, most = (f"{percent(row['win_rate'])} with {_case(summary, row)}" for row in (rows[0], rows[-1]))
    doubt = ", though that gap may be luck" if display.may_be_alike(rows[0], rows[-1]) else ""
    return f"At best {bot} wins {most}, and at worst {least}{doubt}."


def _bars(summary: Summary, keys: str) -> Bars:
    commonest = sorted(summary["rows"], key=lambda row: -row["count"])[:MOST_BARS]
    rows = [row for row in summary["rows"] if any(row is other for other in commonest)]
    color = colors(summary["bots"])
    names = [f"{row['bot']}: " if len(color) > 1 else "" for row in rows]
    which = ", in the commonest cases" if len(rows) < len(summary["rows"]) else ""
    return Bars(
        f"Winning and {keys}{which}",
        f"{games(summary)} won, %",
        [name + _case(summary, row) for name, row in zip(names, rows, strict=True)],
        [row["win_rate"] for row in rows],
        [color[row["bot"]] for row in rows],
        [summary["par"]] * len(rows) if drawing.has_par(summary) else (),
    )


def _case(summary: Summary, row: Summary) -> str:
    pairs = zip(summary["keys"], row["values"], strict=True)
    return listed([f"{_key_text(key)} {_value_text(value)}" for key, value in pairs], "and")


def _key_text(key: Summary) -> str:
    return str(key["name"]).replace("_", " ")


def _value_text(value: object) -> str:
    if isinstance(value, bool):
        return "(yes)" if value else "(no)"
    if not (edges := _BIN.fullmatch(value_text(value))):
        return f"at {value_text(value)}"
    low, high = edges.groups()
    if "inf" in low + high:
        return f"under {high}" if "inf" in low else f"from {low} up"
    return f"from {low} to under {high}"
