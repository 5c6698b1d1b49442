"""A metagame's job: a range of deals, each played in every mix, and added up."""

import functools
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cyprus_sim._engine.table import WHOLE_WIN
from cyprus_sim._game.rules import sides
from cyprus_sim._metagame.columns import Columns
from cyprus_sim._metagame.mixes import mixes
from cyprus_sim._metagame.tally import Tally
from cyprus_sim._stats.columns_kernels import FIRST_BOT
from cyprus_sim._stats.objective import POINTS, WINS, Objective
from cyprus_sim._tournament.job import Plan, SumsWithHands, play_deals
from cyprus_sim._tournament.seatings import Seatings

_HANDS_AT_ONCE = 2**15  # kept until they are counted
_USUAL_MATCH = 16  # hands


@dataclass(frozen=True)
class MixPlan(Plan):
    keeps_hands: bool = True
    objective: Objective = WINS

    @functools.cached_property
    def columns(self) -> Columns:
        return Columns.of(self.design, self.objective)

    @functools.cached_property
    def seatings(self) -> Seatings:
        """Every rotation of every mix, so that each bot holds each hand equally often.

        Each deal shuffles the sides, which makes all orders round the table equally likely. It also relabels
        the bots, which turns each mix into another, and leaves the set of them as it is.
        """
        rules = self.design.rules
        bots = np.arange(len(self.design.names))
        side_of_seat = np.arange(rules.players) % sides(rules)
        labels = []
        for mix in mixes(len(bots), sides(rules)):
            turns = sides(rules) if np.count_nonzero(mix) > 1 else 1
            labels += [np.roll(np.repeat(bots, mix), turn)[side_of_seat] for turn in range(turns)]
        return Seatings(np.array(labels, np.int64), bots.astype(np.int64), shuffled=True)


def play_mixes(plan: Plan, deals: range) -> Tally:
    assert isinstance(plan, MixPlan)
    hands_per_game = (plan.design.rules.rounds or _USUAL_MATCH) if plan.design.in_matches else 1
    step = max(_HANDS_AT_ONCE // (hands_per_game * plan.games_per_deal), 1)
    game_totals = np.zeros(FIRST_BOT, np.int64)
    rows = []
    for start in range(0, len(deals), step):
        part = deals[start : start + step]
        sums = play_deals(plan, part)
        assert isinstance(sums, SumsWithHands)
        game_totals += sums.values[:FIRST_BOT]
        rows.append(_rows(plan, part, sums.scored))
    return Tally.of_rows(game_totals.tolist(), np.vstack(rows))


def _rows(plan: MixPlan, deals: range, scored: Mapping[str, NDArray[Any]]) -> NDArray[np.int64]:
    """Counts scored hands, into (deals, columns from `FIRST_BOT` on)."""
    columns = plan.columns
    cell_count = len(columns.ratios)
    counted, scores = _scores(plan, scored)
    deal = scored["game"][counted] // plan.games_per_deal - deals.start
    cells = _cells(columns, scored["entrant"][counted, : columns.sides])
    places = (cell_count * deal[:, None].astype(np.int64) + cells).ravel()
    size = len(deals) * cell_count
    rows = np.zeros((len(deals), columns.count - FIRST_BOT), np.int64)
    rows[:, :cell_count] = np.bincount(places, scores.ravel(), size).reshape(-1, cell_count)
    trials = [ratio.bottom - FIRST_BOT for ratio in columns.ratios.values()]
    rows[:, trials] = np.bincount(places, minlength=size).reshape(-1, cell_count)
    return rows


def _scores(plan: MixPlan, scored: Mapping[str, NDArray[Any]]) -> tuple[Any, NDArray[Any]]:
    """Which hands count, and each side's score in them."""
    columns = plan.columns
    if columns.objective == WINS and columns.in_matches:
        is_last = scored["match_over"] != 0
        final = POINTS.under(plan.design.rules).sign * scored["score"][is_last, : columns.sides]
        return is_last, WHOLE_WIN * (final == final.max(axis=1, keepdims=True))
    return slice(None), scored["wins" if columns.objective == WINS else "points"][:, : columns.sides]


def _cells(columns: Columns, bots: NDArray[Any]) -> NDArray[np.int64]:
    """Each side's cell, from its bot; both are (hands, sides)."""
    digits = (columns.sides + 1) ** np.arange(columns.bots)  # a mix is a number, with a digit for each bot
    cell_of = np.zeros((digits[-1] * columns.sides + 1, columns.bots), np.int64)
    for place, (bot, mix) in enumerate(columns.ratios):
        cell_of[digits @ mix, bot] = place
    mix_numbers = digits[bots].sum(axis=1, keepdims=True)
    return np.asarray(cell_of[mix_numbers, bots])
