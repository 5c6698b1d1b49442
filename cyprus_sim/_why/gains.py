"""Where A and B disagree in A's own hands, and what each disagreement was worth.

At each one the hand is played again as it went, except that B takes over from there. A disagreement's gain is
the outcome if B takes over at the next one, or never, less the outcome if B takes over at this one. So a
hand's gains add up to exactly A's outcome less B's.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from cyprus_sim import features
from cyprus_sim._bots.batch_entrant import BatchEntrant
from cyprus_sim._bots.driver import Driver, extras_for
from cyprus_sim._bots.feature_arrays import measure
from cyprus_sim._decisions.walk import WIDTH, Ints, dealt_tables, plays_at, walk
from cyprus_sim._engine import lockstep
from cyprus_sim._engine.table import Tables, all_of
from cyprus_sim._game.rules import sides
from cyprus_sim._tournament.job import Plan

_SAME_VALUE = 1e-9  # of a feature, whose sums may round differently for two moves


class Disagreements(NamedTuple):
    """A row for each, in the order of games and plays."""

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
        return type(self)(*(each[which] for each in self))


class Findings(NamedTuple):
    """Of some deals, in each of A's seatings."""

    disagreements: Disagreements
    decisions: int  # at which A had a choice
    points: int  # that anyone scored


def examine(plan: Plan, objective: str, deals: range) -> Findings:
    """The plan's entrants are A, B and the field. The deals' games must fit one batch."""
    design, (a, b, field) = plan.design, plan.entrants
    seatings = sides(design.rules)
    games = np.arange(deals.start * seatings, deals.stop * seatings)
    tables, decisions = dealt_tables(design.rules, design.seed, games, True), 0
    none, no_signs = np.zeros(0, np.int64), np.zeros((0, len(features.__all__)), np.int8)
    found: list[tuple[Any, ...]] = [(none, none, none, none.reshape(0, 2), no_signs)]
    for choices in walk(tables, [a, b], field):
        decisions += len(choices.numbers)
        if (differ := choices.moves[0] != choices.moves[1]).any():
            numbers, moves = choices.numbers[differ], choices.moves.T[differ]
            values = measure(tables, numbers.repeat(2), moves.ravel())
            gaps = values[::2] - values[1::2]
            signs = (gaps > _SAME_VALUE).astype(np.int8) - (gaps < -_SAME_VALUE)
            found.append((numbers, tables["tiles_played"][numbers], choices.phases[differ], moves, signs))
    own, columns = _outcomes(tables, objective), [np.concatenate(each) for each in zip(*found, strict=True)]
    order = np.lexsort((columns[1], columns[0]))
    number, played, phase, moves, signs = (each[order] for each in columns)
    plays = plays_at(tables).astype(np.int16)[number]
    unvalued = Disagreements(games[number], played, phase, moves, signs, np.zeros_like(number), plays)
    parts = (unvalued.rows(slice(start, start + WIDTH)) for start in range(0, len(number), WIDTH))
    with_b = np.concatenate([none, *(_outcomes(_b_takes_over(plan, part), objective) for part in parts)])
    is_last = np.diff(number, append=-1) != 0
    gain = np.where(is_last, own[number], np.roll(with_b, -1)) - with_b
    return Findings(unvalued._replace(gain=gain), decisions, int(tables["points"][:, :seatings].sum()))


def _b_takes_over(plan: Plan, at: Disagreements) -> Tables:
    """A table for each, played to its end.

    It is played from the deal, and not copied, so that a batch bot that has a memory sees the whole hand.
    """
    design, entrants = plan.design, plan.entrants[1:]
    tables = dealt_tables(design.rules, design.seed, at.game, True, extras_for(entrants))
    script = at.plays.copy()
    script[np.arange(len(tables)), at.tiles_played] = at.moves[:, 1]
    bots, by_script = Driver(entrants, tables), Driver([None, None], tables)
    numbers = by_script.play(all_of(tables))
    while len(numbers):
        for place, entrant in enumerate(entrants):
            if isinstance(entrant, BatchEntrant):
                turns = numbers[tables["entrant"][numbers, tables["turn"][numbers]] == place]
                if len(turns):
                    entrant.decide(tables, turns)
        played = tables["tiles_played"][numbers]
        tables["move"][numbers] = script[numbers, played]
        numbers = by_script.play(numbers[played < at.tiles_played[numbers]], have_moved=True)
    bots.play(all_of(tables), have_moved=True)
    return tables


def _outcomes(tables: Tables, objective: str) -> Ints:
    """Scores finished hands, and gives the wins or the points of entrant 0."""
    lockstep.score_hands(tables, all_of(tables), False)
    return np.asarray(tables[objective][all_of(tables), tables["game"] % tables["sides"]], np.int64)
