"""A job of `decisions`: the rows of a range of deals, as an Arrow table."""

import dataclasses
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa

from cyprus_sim import features as all_features
from cyprus_sim._bots.contract import Bot
from cyprus_sim._bots.driver import Driver
from cyprus_sim._bots.entrant import Entrant
from cyprus_sim._decisions.request import Request
from cyprus_sim._decisions.rows import HandRows
from cyprus_sim._decisions.walk import turns
from cyprus_sim._engine.table import EVERYTHING, HISTORY, Numbers
from cyprus_sim._keys.key_entrant import KeyEntrant
from cyprus_sim._keys.reading import key_of
from cyprus_sim._stats.design import Design
from cyprus_sim._stats.objective import POINTS
from cyprus_sim._store.spans import most_hands_in_a_game
from cyprus_sim._tournament.job import Plan, TableBatch
from cyprus_sim._tournament.planning import make_plan
from cyprus_sim._tournament.runner import Runner
from cyprus_sim._tournament.stored_series import in_batches

_HANDS_IN_A_JOB = 2048  # at most, which bounds its memory


@dataclass(frozen=True, kw_only=True)
class DecisionPlan(Plan):
    """Its design and its entrants are those of the first bot, alone or against the field."""

    request: Request
    asked: dict[str, Entrant]  # by their columns; the first one plays
    keys: dict[str, KeyEntrant]  # the features that are not in `features.py`

    @property
    def all_code(self) -> tuple[Entrant, ...]:
        return *self.asked.values(), *self.entrants[1:], *self.keys.values()

    @property
    def extras(self) -> int:
        return super().extras | (EVERYTHING if len(self.keys) < len(self.request.features) else HISTORY)


def decision_plan(request: Request, design: Design, code: Sequence[Bot]) -> DecisionPlan:
    """Compiles the bots and the features. `code` is the entrants' bots, then the features' `own_code`."""
    entrants = make_plan(design, code[: len(design.entrant_names)]).entrants
    own_code = iter(code[len(entrants) :])
    keys = {
        name: KeyEntrant(key_of(name, ready_made or next(own_code))).compiled(design.rules)
        for name, ready_made in zip(request.features, request.ready_made, strict=True)
        if ready_made not in all_features.__all__
    }
    asked = dict(zip(request.headings(design.names, design.in_matches), entrants, strict=False))
    of_first = dataclasses.replace(design, names=design.names[:1], twins=())
    return DecisionPlan(
        of_first, (entrants[0], *entrants[len(asked) :]), request=request, asked=asked, keys=keys
    )


class Rows(NamedTuple):
    table: Any
    decisions: range  # their numbers
    hands: int

    def numbered_from(self, first: int) -> "Rows":
        numbers = pa.array(self.table["decision"].to_numpy() + first - self.decisions.start)
        table = self.table.set_column(0, "decision", numbers)
        return Rows(table, range(first, first + len(self.decisions)), self.hands)


def rows_in_order(
    runner: Runner, plan: DecisionPlan, deals: range, first: int
) -> Iterator[tuple[range, Rows]]:
    """Each job's deals and rows. The decisions are numbered from `first`."""
    most_deals = max(_HANDS_IN_A_JOB // (plan.games_per_deal * most_hands_in_a_game(plan.design)), 1)
    early: dict[int, tuple[range, Rows]] = {}  # jobs that ended before an earlier one, by their first deal
    due = deals.start
    for ranges in in_batches([deals], most_deals):
        for job, rows in runner.play_with(play_decisions, plan, ranges):
            early[job.start] = job, rows
            while due in early:
                job, rows = early.pop(due)
                yield job, rows.numbered_from(first)
                due, first = job.stop, first + len(rows.decisions)


def play_decisions(plan: Plan, deals: range) -> Rows:
    """The rows come by game, hand, play and legal move, and their decisions are numbered from 0."""
    assert isinstance(plan, DecisionPlan)
    batch = _DecisionBatch(plan, deals)
    for start in range(0, len(deals), batch.most_deals):
        batch.play(deals[start : start + batch.most_deals])
    return batch.all_rows()


class _DecisionBatch(TableBatch):
    def __init__(self, plan: DecisionPlan, deals: range) -> None:
        self._request, self._asked = plan.request, list(plan.asked.values())
        super().__init__(plan, len(deals))
        for entrant in (*self._asked, *plan.keys.values()):
            entrant.begin(self._tables)
        self._hand_rows = HandRows(plan.design.rules, plan.request, plan.keys, len(plan.asked))
        self._headings = [*plan.request.features, *plan.asked]
        self._pieces: list[Any] = []
        self._hands = 0
        self._first_game = deals.start * plan.games_per_deal
        self._has_won = np.zeros((len(deals) * plan.games_per_deal, plan.design.rules.players), np.bool_)

    def all_rows(self) -> Rows:
        in_matches = self._plan.design.in_matches
        own, others = (pa.concat_tables(pieces) for pieces in zip(*self._pieces, strict=True))
        if in_matches:  # single hands are played in their order
            order = np.argsort(own["game"].to_numpy(), kind="stable")
            own, others = own.take(order), others.take(order)
            has_won = self._has_won[own["game"].to_numpy() - self._first_game, own["seat"].to_numpy()]
            own = own.append_column("match_win", pa.array(has_won.astype(float)))
        is_first = own["is_first"].to_numpy()
        own = own.append_column("decision", pa.array(np.cumsum(is_first, dtype=np.int64) - 1))
        own = own.select(self._request.own_columns(in_matches))
        table = pa.table([*own.columns, *others.columns], [*own.column_names, *others.column_names])
        return Rows(table, range(int(is_first.sum())), self._hands)

    def _new_driver(self) -> Driver:
        return Driver([None, *self._plan.entrants[1:]], self._tables)

    def _play_hands(self, numbers: Numbers) -> None:
        for choices in turns(self._driver, self._tables, numbers, self._asked, self._request.forced):
            self._hand_rows.note(self._tables, choices)

    def _see_scores(self, numbers: Numbers) -> None:
        tables, rules = self._tables, self._plan.design.rules
        own, others = self._hand_rows.take(tables)
        self._pieces.append((pa.table(own), pa.table(others, self._headings)))
        self._hands += len(numbers)
        ended = numbers[tables["match_over"][numbers] != 0]
        standing = POINTS.under(rules).sign * tables["score"][ended, : rules.players]
        self._has_won[tables["game"][ended] - self._first_game] = standing == standing.max(
            axis=1, keepdims=True
        )
