"""Where A and B disagree in A's own hands, and what each disagreement was worth.

At each one the hand is played again as it went, except that B takes over from there. A disagreement's gain is
the outcome if B takes over at the next one, or never, less the outcome if B takes over at this one. So a
hand's gains add up to exactly A's outcome less B's.
"""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from cyprus_sim import features
from cyprus_sim._bots.driver import Driver, extras_for
from cyprus_sim._bots.feature_arrays import measure
from cyprus_sim._decisions.walk import WIDTH, Ints, dealt_tables, plays_at, walk
from cyprus_sim._engine import lockstep
from cyprus_sim._engine.table import EVERYTHING, Tables, all_of
from cyprus_sim._game.rules import sides
from cyprus_sim._stats.design import Design
from cyprus_sim._stats.objective import Objective
from cyprus_sim._tournament.job import Plan
from cyprus_sim._tournament.seatings import draw_field

_SAME_VALUE = 1e-9  # of a feature, whose sums may round differently for two moves
_NO_ROWS = np.zeros(0, np.int64)
_NO_SIGNS = np.zeros((0, len(features.__all__)), np.int8)


class Disagreements(NamedTuple):
    """A row for each disagreement, in the order of games and plays."""

    game: Ints  # `deal * sides + A's side`
    tiles_played: Ints
    phase: Ints
    moves: Ints  # (rows, 2); the codes of A's and B's
    signs: NDArray[np.int8]  # (rows, features); 1 where A's move has more of it, -1 where B's has
    gain: Ints  # in points, or in parts of `WHOLE_WIN`
    plays: NDArray[np.int16]  # (rows, tiles); the move codes of A's whole hand

    @classmethod
    def joined(cls, parts: Sequence[Self]) -> Self:
        return cls(*map(np.concatenate, zip(*parts, strict=True)))

    def rows(self, which: Any) -> Self:
        return type(self)(*(column[which] for column in self))


class ExaminedHands(NamedTuple):
    """What the hands of some deals show, with A in each of its seatings."""

    disagreements: Disagreements
    decisions: int  # at which A had a choice
    points: int  # that anyone scored


def examine(plan: Plan, deals: range, objective: Objective, batch: int) -> Iterator[ExaminedHands]:
    """The plan's entrants are A, B and the field's. The games of `batch` deals must be at most `WIDTH`."""
    for start in range(0, len(deals), batch):
        yield _examine_batch(plan, deals[start : start + batch], objective)


def seated_tables(design: Design, games: Ints, extras: int = EVERYTHING) -> Tables:
    """A dealt table for each game. Entrant 0 has A's side, and the field's bots follow."""
    tables = dealt_tables(design.rules, design.seed, games, True, extras)
    draw_field(tables, design, first=1)
    return tables


def _examine_batch(plan: Plan, deals: range, objective: Objective) -> ExaminedHands:
    a, b, *field = plan.entrants
    seatings = sides(plan.design.rules)
    games = np.arange(deals.start * seatings, deals.stop * seatings)
    tables = seated_tables(plan.design, games)
    decisions = 0
    turns: list[tuple[Any, ...]] = [(_NO_ROWS, _NO_ROWS, _NO_ROWS, _NO_ROWS.reshape(0, 2), _NO_SIGNS)]
    for choices in walk(tables, [a, b], *field):
        decisions += len(choices.numbers)
        differ = choices.moves[0] != choices.moves[1]
        if differ.any():
            numbers, moves = choices.numbers[differ], choices.moves.T[differ]
            values = measure(tables, numbers.repeat(2), moves.ravel())
            gaps = values[::2] - values[1::2]
            signs = (gaps > _SAME_VALUE).astype(np.int8) - (gaps < -_SAME_VALUE)
            turns.append((numbers, tables["tiles_played"][numbers], choices.phases[differ], moves, signs))
    with_a = _outcomes(tables, objective)
    number, played, phase, moves, signs = map(np.concatenate, zip(*turns, strict=True))
    plays = plays_at(tables).astype(np.int16)[number]
    found = Disagreements(games[number], played, phase, moves, signs, np.zeros_like(number), plays)
    found = found.rows(np.lexsort((played, number)))
    with_b = np.zeros_like(found.gain)
    for start in range(0, len(with_b), WIDTH):
        batch = slice(start, start + WIDTH)
        with_b[batch] = _outcomes(_b_takes_over(plan, found.rows(batch)), objective)
    is_last_of_hand = np.diff(found.game, append=-1) != 0
    with_b_later = np.where(is_last_of_hand, with_a[found.game - games[0]], np.roll(with_b, -1))
    points = int(tables["points"][:, :seatings].sum())
    return ExaminedHands(found._replace(gain=with_b_later - with_b), decisions, points)


def _b_takes_over(plan: Plan, at: Disagreements) -> Tables:
    """A table for each disagreement, played to its end.

    It is played from the deal, and not copied, so that a batch bot that has a memory sees the whole hand.
    """
    entrants = plan.entrants[1:]
    tables = seated_tables(plan.design, at.game, extras_for(entrants))
    script = at.plays.copy()
    script[np.arange(len(tables)), at.tiles_played] = at.moves[:, 1]
    by_bots = Driver(entrants, tables)
    by_script = Driver([None] * len(entrants), tables)
    numbers = by_script.play(all_of(tables))
    while len(numbers):
        for place, entrant in enumerate(entrants):
            if entrant.has_memory:
                turns = numbers[tables["entrant"][numbers, tables["turn"][numbers]] == place]
                if len(turns):
                    entrant.decide(tables, turns)
        played = tables["tiles_played"][numbers]
        tables["move"][numbers] = script[numbers, played]
        numbers = by_script.play(numbers[played < at.tiles_played[numbers]], have_moved=True)
    by_bots.play(all_of(tables), have_moved=True)
    return tables


def _outcomes(tables: Tables, objective: Objective) -> Ints:
    """Scores finished hands, and gives the wins or the points of entrant 0."""
    lockstep.score_hands(tables, all_of(tables), False)
    return np.asarray(tables[objective.name][all_of(tables), tables["game"] % tables["sides"]], np.int64)
