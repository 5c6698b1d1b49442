"""What a breakdown shows, from its summary."""

import functools
from collections.abc import Iterator, Sequence

from cyprus_sim._base.words import listed
from cyprus_sim._breakdown import drawing, frames
from cyprus_sim._breakdown.question import DEAL
from cyprus_sim._breakdown.summary import value_text
from cyprus_sim._document.blocks import Block, Facts, Finding, Intervals, Lines, Plot, Section, Table
from cyprus_sim._document.colors import colors
from cyprus_sim._document.figures import (
    Summary,
    decimals,
    games,
    interval,
    margin,
    number,
    percent,
    with_margin,
)
from cyprus_sim._stats.objective import PERCENT
from cyprus_sim._tournament.display import facts
from cyprus_sim._tournament.summary import points_word

_MOST_ROWS = 60  # of each bot
MOST_BOTS_IN_A_FINDING = 3
_COMMON = 0.01  # the share of a bot's cases from which a row sets the digits, and may be named in the finding
_NO_CAUSE = "A split shows what goes with winning, not what causes it: to test a cause, compare two bots."

Rows = Sequence[Summary]


def blocks(summary: Summary) -> Iterator[Block]:
    by_bot = {bot: [row for row in summary["rows"] if row["bot"] == bot] for bot in summary["bots"]}
    by_bot = {bot: rows for bot, rows in by_bot.items() if rows}
    moment = "each seat, as dealt" if summary["at"] == DEAL else "every play"
    yield Facts({**facts(summary).by_label, "Cases": moment})
    plot = Plot("breakdown", lambda ax: drawing.breakdown(ax, summary, drawing.lines_of(summary)))
    tables = [_table(summary, bot, rows) for bot, rows in by_bot.items()]
    yield Section("The split", [plot, *tables, *_notes(summary, list(by_bot.values()))])
    findings = [_finding(summary, bot, rows) for bot, rows in by_bot.items()][:MOST_BOTS_IN_A_FINDING]
    yield Finding(" ".join([*filter(None, findings), _NO_CAUSE]))


def _commonest(rows: Rows) -> Rows:
    """They keep their order."""
    places = sorted(range(len(rows)), key=lambda place: -rows[place]["count"])[:_MOST_ROWS]
    return [rows[place] for place in sorted(places)]


def _common(rows: Rows) -> Rows:
    cases = sum(row["count"] for row in rows)
    return [row for row in rows if row["count"] >= _COMMON * cases]


def _table(summary: Summary, bot: str, all_rows: Rows) -> Table:
    rows, cases = _commonest(all_rows), sum(row["count"] for row in all_rows)
    usual = _common(all_rows) or rows
    places = max(decimals([row["win_rate"] for row in usual], PERCENT), 1)
    point_places = max(decimals([row["points_per_hand"] for row in usual]), 1)
    won = [row["win_rate"] for row in rows]
    columns = [
        (["count"], [f"{row['count']:,}" for row in rows]),
        (["share,", "%"], [number(row["count"] / cases, 1, PERCENT) for row in rows]),
        ([games(summary), "won, %"], [number(rate["mean"], places, PERCENT) for rate in won]),
        (["95%", "interval"], [interval(rate, places, PERCENT) for rate in won]),
    ]
    if summary["matches"] is not None:
        hands_won = [with_margin(row["hand_win_rate"], PERCENT, places) for row in rows]
        columns.append((["hands", "won, %"], hands_won))
    points = [with_margin(row["points_per_hand"], places=point_places) for row in rows]
    columns.append(([points_word(summary), "per hand"], points))

    names = [key["name"] for key in summary["keys"]]
    title = f"{bot}, by {listed(names, 'and')}"
    intervals = Intervals("win rate", won, [colors(summary["bots"])[bot]] * len(rows))
    if drawing.has_par(summary):
        title += f" (par {PERCENT * summary['par']:.4g}%)"
        intervals = intervals._replace(heading="the line is par", marks=[summary["par"]] * len(rows))
    labels = [", ".join(map(value_text, row["values"])) for row in rows]
    name = "breakdown" if len(summary["bots"]) == 1 else f"breakdown-{summary['bots'].index(bot) + 1}"
    data = functools.partial(frames.frame, {**summary, "rows": all_rows}, "win_rate")
    return Table(name, title, ", ".join(names), labels, columns, data, intervals)


def _notes(summary: Summary, of_bots: Sequence[Rows]) -> Iterator[Lines]:
    shown = [row for rows in of_bots for row in _commonest(rows)]
    notes = []
    if len(shown) < len(summary["rows"]):
        notes.append(
            f"The commonest {len(shown):,} of {len(summary['rows']):,} rows; --json and .table have all."
        )
    if any(margin(row[figure]) is None for row in shown for figure in ("win_rate", "points_per_hand")):
        notes.append(f"- and ? mark a case too rare for an interval: play more {games(summary)}.")
    if not drawing.has_par(summary):
        notes.append("A seat counts once for each of its plays, so par does not apply.")
    if notes:
        yield Lines(notes)


def by_win_rate(rows: Rows) -> Rows:
    """The lowest first. Rare rows are passed over, as the highest of many is likely to be luck."""
    common = [row for row in _common(rows) if margin(row["win_rate"]) is not None]
    return sorted(common, key=lambda row: row["win_rate"]["mean"])


def may_be_alike(lower: Summary, higher: Summary) -> bool:
    return bool(lower["win_rate"]["high"] >= higher["win_rate"]["low"])


def _finding(summary: Summary, bot: str, rows: Rows) -> str:
    if all(margin(row["win_rate"]) is None for row in rows):
        return f"No row of {bot} has an interval yet."
    common = by_win_rate(rows)
    if len(common) < 2:
        return ""
    lowest, *_, highest = common
    ends = [f"{percent(row['win_rate'])} with {_where(summary, row)}" for row in (lowest, highest)]
    text = f"{bot} wins from {ends[0]} to {ends[1]}"
    if len(common) < len(rows):
        text += ", leaving out rare rows"
    if may_be_alike(lowest, highest):
        text += "; those intervals overlap"
    return f"{text}."


def _where(summary: Summary, row: Summary) -> str:
    pairs = zip(summary["keys"], row["values"], strict=True)
    return listed([f"{key['name']} = {value_text(value)}" for key, value in pairs], "and")
