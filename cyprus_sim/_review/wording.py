"""A review's sentences."""

from collections.abc import Iterator

from cyprus_sim._base.words import listed, plural
from cyprus_sim._document.figures import Figure, Summary, side_of, with_margin
from cyprus_sim._stats.objective import OBJECTIVES, PENALTIES, WINS, Objective

PLACES = 1


def objective_of(summary: Summary) -> Objective:
    return PENALTIES if summary["fewer_is_better"] else OBJECTIVES[summary["objective"]]


def unit(objective: Objective) -> str:
    return "percentage points of a win" if objective == WINS else objective.unit.removesuffix(" per hand")


def unit_a_hand(summary: Summary, objective: Objective) -> str:
    return unit(objective) if len(summary["hands"]) == 1 else f"{unit(objective)} per hand"


def place(summary: Summary, number: int) -> str:
    """Which of several hands."""
    if len(summary["hands"]) == 1:
        return ""
    return summary["hands"][number]["record"] or f"record {number + 1}"


def slip(summary: Summary, move: Summary) -> str:
    where = place(summary, move["hand"])
    when = f"play {move['play']} of {where}" if where else f"play {move['play']}"
    ends = f", with {listed(move['open'], 'and')} open" if move["open"] else ""
    return (
        f"At {when}, {move['player']} {'played' if move['open'] else 'led'} {_unbroken(move['move'])}, "
        f"holding {' '.join(move['held'])}{ends}. Better was {_unbroken(move['best'])}."
    )


def finding(summary: Summary, objective: Objective) -> str:
    players, measure = summary["players"], unit_a_hand(summary, objective)
    if len(players) == 1:
        (row,) = players
        slips = plural(len(row["slips"]), "slip") if row["slips"] else "no clear slip"
        return (
            f"Against the best moves, {row['player']} gave up {_figure(row['cost'], objective)} {measure}, "
            f"with {slips} in {plural(row['choices'], 'choice')}. "
            f"{_luck_in_words(row['account']['luck'], objective)}"
        )
    by_luck = sorted(players, key=lambda row: objective.sign * row["account"]["luck"]["mean"])
    most, least = (
        f"{row['player']} ({_figure(row['account']['luck'], objective, sign='+')})"
        for row in (by_luck[-1], by_luck[0])
    )
    dearest = max(players, key=lambda row: row["cost"]["mean"])
    if side_of(dearest["cost"], 0) <= 0:
        return (
            f"Nobody's moves had a clear cost. Luck did most for {most} and least for {least}, in {measure}."
        )
    return (
        f"Against the best moves, {dearest['player']} gave up most: {_figure(dearest['cost'], objective)} "
        f"{measure}. Luck did most for {most} and least for {least}."
    )


def _luck_in_words(luck: Figure, objective: Objective) -> str:
    verdict = {1: "good", 0: "about even", -1: "bad"}[objective.sign * side_of(luck, 0)]
    return f"Luck was {verdict}: {_figure(luck, objective, sign='+')}."


def notes(summary: Summary, objective: Objective) -> Iterator[str]:
    yield "± gives a 95% interval for the error of sampling, and a slip is a cost that is clear of zero."
    if any(move["cost"]["mean"] < 0 for hand in summary["hands"] for move in hand["moves"]):
        yield "A cost below zero is a move that did better in fresh samples than the one picked as best."
    if objective.fewer_is_better:
        yield "Points are a penalty, so luck below zero is good."
    yield (
        f"Costs assume that the player goes on as {summary['rollout']}, and that the others play as "
        f"{summary['opponents']}."
    )
    rows = [row for hand in summary["hands"] for row in hand["players"]]
    unknown = sum(any(row["result"] is None for row in hand["players"]) for hand in summary["hands"])
    if any(row["result"] is not None for row in rows):
        yield "The remainder is mostly how choices made without seeing the hidden tiles happened to turn out."
        if any(row["others_moves"] is None and row["result"] is not None for row in rows):
            yield "It also has the moves of those who were not reviewed."
        if unknown:
            yield f"Luck and the result leave out {plural(unknown, 'hand')} with no known result."
    elif any(hand["is_over"] for hand in summary["hands"]):
        yield "The result depends on tiles that are not given."
    if not all(hand["is_whole"] for hand in summary["hands"]):
        yield "A seat's record tells only the luck of that seat's own tiles, as dealt."


def _figure(figure: Figure, objective: Objective, sign: str = "") -> str:
    return _unbroken(with_margin(figure, objective.scale, PLACES, sign))


def _unbroken(text: str) -> str:
    return text.replace(" ", "\N{NO-BREAK SPACE}")
