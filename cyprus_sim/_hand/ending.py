"""How a hand ended and what it paid, in words. Every figure is the engine's."""

from collections.abc import Sequence

from cyprus_sim._base.words import plural
from cyprus_sim._engine.table import Table
from cyprus_sim._game.rules import Rules
from cyprus_sim._hand.diagram import seats_named

Side = Sequence[int]  # a seat, or a pair


def outcome_line(rules: Rules, table: Table, sides: Sequence[Side]) -> str:
    ending = "Blocked" if table.out < 0 else f"Seat {table.out} went out"
    winners = [side for side in sides if table.wins[side[0]]]
    if rules.teams:
        return f"{ending}. Hand won by {', and '.join(map(seats_named, winners))}."
    return f"{ending}. Hand won by {seats_named([seat for (seat,) in winners])}."


def points_lines(rules: Rules, table: Table, sides: Sequence[Side]) -> list[str]:
    """Where there are pairs or fives, each side that scored has a line, winners first."""
    scorers = [side for side in sides if table.points[side[0]]]
    if scorers and (rules.teams or rules.fives != "off"):
        scorers.sort(key=lambda side: not table.wins[side[0]])
        return [f"{seats_named(side).capitalize()}: {_points_of(rules, table, side)}." for side in scorers]
    points = ", ".join(f"{table.points[seat]} to seat {seat}" for (seat,) in scorers)
    return [f"{'Penalty points' if rules.tally == 'penalty' else 'Points'}: {points or 'none'}."]


def _points_of(rules: Rules, table: Table, side: Side) -> str:
    points = table.points[side[0]]
    if rules.fives == "off":
        return plural(points, "penalty point" if rules.tally == "penalty" else "point")
    fives = sum(table.fives_scored[seat] for seat in side)
    return f"{points} ({plural(points - fives, 'pip')}, {fives} in fives)"
