"""What an advice shows, from its summary."""

import itertools
from collections.abc import Iterator

from cyprus_sim._base.words import listed, plural
from cyprus_sim._document.blocks import Block, Finding, Intervals, Note, Section, Table
from cyprus_sim._document.colors import GREY
from cyprus_sim._document.figures import Summary, margin, number, with_margin
from cyprus_sim._game.record import with_names
from cyprus_sim._stats.objective import PENALTIES, PERCENT, POINTS, WINS, Objective, objective_of

_MOST_NAMED = 4
_GOOD_MOVE = "#009e73"
_HEADINGS = {WINS: "wins, %", POINTS: "points", PENALTIES: "penalty"}
_BETTER = {WINS: "wins more often", POINTS: "scores more", PENALTIES: "costs fewer points"}


def blocks(summary: Summary) -> Iterator[Block]:
    objective = objective_of(summary)
    yield Finding(finding(summary))
    yield _moves(summary, objective)
    yield Section("What the others lack", [_lacks(summary)], is_folded=True)
    if summary["sampled"]:
        yield _sampled(summary)
    yield _assumptions(summary)


def _points(summary: Summary) -> Objective:
    return PENALTIES if summary["rules"]["tally"] == "penalty" else POINTS


def player(summary: Summary, seat: int) -> str:
    return with_names(f"seat {seat}", summary["names"])


def finding(summary: Summary, tries: str = "samples") -> str:
    objective = objective_of(summary)
    best, *others = summary["moves"]
    good = [row["move"] for row in summary["moves"] if not row["is_worse"]]
    name, *close = (move.replace(" ", "\N{NO-BREAK SPACE}") for move in good)
    who = "Your pair wins" if summary["rules"]["teams"] else "You win"
    seat = player(summary, summary["seat"])
    points = "penalty points" if _points(summary) == PENALTIES else "points"
    text = (
        f"{seat[0].upper()}{seat[1:]}: play {name}{'' if others else ', your only legal move'}. "
        f"{who} the hand {number(best['wins']['mean'], 1, PERCENT)}% of the time, "
        f"with {number(best['points']['mean'], 1)} {points} on average."
    )
    if len(close) > _MOST_NAMED:
        text += f" These {tries} cannot tell it apart from {len(close)} other moves."
    elif close:
        text += f" These {tries} cannot tell it apart from {listed(close)}."
    elif others:
        text += f" It {_BETTER[objective]} than {'the' if len(others) == 1 else 'any'} other move."
    return text


def _moves(summary: Summary, objective: Objective) -> Table:
    rows = summary["moves"]

    def cells(key: str, of: Objective) -> list[str]:
        reach = margin(rows[0][of.name]) or 0
        places = 1 if reach * of.scale >= 0.2 else 2
        return [with_margin(row[key], of.scale, places) for row in rows]

    columns = [([_HEADINGS[of]], cells(of.name, of)) for of in (WINS, _points(summary))]
    if len(rows) > 1:
        verdicts = ["worse" if row["is_worse"] else "too close" for row in rows[1:]]
        columns.append((["behind in", _HEADINGS[objective]], ["", *cells("gap", objective)[1:]]))
        columns.append(([""], ["best", *verdicts]))
    intervals = Intervals(objective.name, [row[objective.name] for row in rows], move_colors(summary))
    labels = [row["move"] for row in rows]
    return Table("moves", "Each move, with 95% intervals", "move", labels, columns, intervals=intervals)


def move_colors(summary: Summary) -> list[str]:
    return [GREY if row["is_worse"] else _GOOD_MOVE for row in summary["moves"]]


def _lacks(summary: Summary) -> Table:
    groups = itertools.groupby(summary["lacks"], lambda row: row["seat"])
    by_seat = {seat: list(rows) for seat, rows in groups}
    by_suit = zip(*by_seat.values(), strict=True)
    columns = [([str(rows[0]["suit"])], [_lack(row) for row in rows]) for rows in by_suit]
    labels = [
        f"{player(summary, seat)}{' (partner)' if seat == summary['partner'] else ''}" for seat in by_seat
    ]
    return Table("lacks", "Chance that a seat holds none of a suit, %", "suit", labels, columns)


def _lack(row: Summary) -> str:
    return "sure" if row["is_proven"] else number(min(row["mean"], 0.99), 0, PERCENT).rjust(len("sure"))


def _sampled(summary: Summary) -> Note:
    """What a table as it stands left open."""
    arms = summary["sampled"]["unstarted_arms"]
    unstarted = f" The advice takes {plural(arms, 'arm')} to be unstarted." if arms else ""
    return Note(f"Sampled, since not given: {'; '.join(_sampled_facts(summary))}.{unstarted}")


def _sampled_facts(summary: Summary) -> Iterator[str]:
    sampled = summary["sampled"]
    yield f"the order of play, with any draws and knocks, in {sampled['histories']:,} histories of the hand"
    fewest, most = sampled["unknown_tiles"]
    if most:
        count = plural(most, "tile") if fewest == most else f"{fewest} to {most} tiles"
        beside = f" beside the {sampled['known_tiles']} given" if sampled["known_tiles"] else ""
        yield f"{count} on the table{beside}"
    sizes, spinners, openers = sampled["boneyard"], sampled["spinner"], sampled["opener"]
    if sizes and len(sizes) > 1:
        yield f"the boneyard's size ({sizes[0]['value']} in {_how_often(sizes[0])})"
    if spinners:
        suit = spinners[0]["value"]
        spinner = "none" if suit is None else f"{suit}-{suit}"
        yield f"the spinner ({spinner} in {_how_often(spinners[0])})"
    if openers:
        yield f"the opener ({player(summary, openers[0]['value'])} in {_how_often(openers[0])})"


def _how_often(commonest: Summary) -> str:
    share = commonest["share"]
    return "every history" if share == 1 else f"{number(min(share, 0.99), 0, PERCENT)}%"


def _assumptions(summary: Summary) -> Note:
    own = "you and your partner go" if summary["rules"]["teams"] else "you go"
    read = " Deals that explain the others' plays count for more." if summary["reading"] > 1 else ""
    return Note(
        f"The figures assume that the others play as {summary['opponents']}, and that {own} on as "
        f"{summary['rollout']}. They come from {plural(summary['samples'], 'sample')} of the hidden tiles, "
        f"seed {summary['seed']}.{read}"
    )
