"""A breakdown's job: a tournament's, in which the keys are asked and their cases counted."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from cyprus_sim._base.errors import InputError
from cyprus_sim._base.words import quoted
from cyprus_sim._bots.contract import Bot
from cyprus_sim._bots.driver import Driver
from cyprus_sim._bots.entrant import Entrant
from cyprus_sim._breakdown.question import DEAL, Question
from cyprus_sim._breakdown.tally import Tally
from cyprus_sim._engine.table import Numbers
from cyprus_sim._keys import compiling
from cyprus_sim._keys.key_entrant import KeyEntrant
from cyprus_sim._keys.reading import key_of
from cyprus_sim._stats.design import Design
from cyprus_sim._stats.sums import Sums
from cyprus_sim._tournament.dealt_kernels import dealt_tiles
from cyprus_sim._tournament.job import Plan, TableBatch
from cyprus_sim._tournament.planning import make_plan


@dataclass(frozen=True)
class BreakdownPlan(Plan):
    keys: tuple[KeyEntrant, ...] = ()
    at: str = DEAL

    @property
    def all_code(self) -> tuple[Entrant, ...]:
        return *self.entrants, *self.keys

    def new_batch(self, deals: int) -> TableBatch:
        return _AtDeal(self, deals) if self.at == DEAL else _AtMove(self, deals)


def breakdown_plan(question: Question, design: Design, code: Sequence[Bot]) -> BreakdownPlan:
    """Compiles the bots and the keys. `code` is the entrants' bots, and then the `own_code` of the keys."""
    plan = make_plan(design, code[: len(design.entrant_names)])
    own_code = iter(code[len(design.entrant_names) :])
    form = compiling.at_move if plan.is_compiled else compiling.in_list
    keys = []
    for name, ready_made, bins in question.columns:
        key = key_of(name, ready_made or next(own_code))._replace(bins=bins)
        keys.append(
            KeyEntrant(key, compiling.at_deal if question.at == DEAL else form).compiled(design.rules)
        )
        if bins and not keys[-1].kind.is_numeric:
            raise InputError(
                f"the key {quoted(name)} gives a {keys[-1].kind.noun}, which has no bins: leave them out"
            )
    return BreakdownPlan(design, plan.entrants, keys=tuple(keys), at=question.at)


class _CountingBatch(TableBatch):
    """The keys write their answers to the tally's logs, which it reads when the hands are scored."""

    def __init__(self, plan: BreakdownPlan, deals: int) -> None:
        self._keys = plan.keys
        self._counted = plan.design.layout.bots  # the labels from here on are fields'
        self._tally = Tally(plan, plan.keys, is_by_move=plan.at != DEAL)
        super().__init__(plan, deals)
        self.most_deals = min(self.most_deals, self._tally.most_deals)
        for key in self._keys:
            key.begin(self._tables)

    def play(self, deals: range) -> None:
        self._tally.begin(deals)
        super().play(deals)
        self._tally.end()

    def finish(self, sums: Sums) -> None:
        super().finish(sums)
        sums.split += self._tally.sums()

    def _see_scores(self, numbers: Numbers) -> None:
        super()._see_scores(numbers)
        self._tally.count(self._tables, numbers)


class _AtDeal(_CountingBatch):
    def _play_hands(self, numbers: Numbers) -> None:
        tables, rules = self._tables, self._plan.design.rules
        if rules.opening == "draw-for-double":
            held = tables["held"].copy()
            tables["held"][numbers, : rules.players] = dealt_tiles(tables, numbers)
            self._ask(numbers)
            tables["held"] = held
        else:
            self._ask(numbers)
        tables["random_place"] = 0
        super()._play_hands(numbers)

    def _ask(self, numbers: Numbers) -> None:
        tables = self._tables
        for key, log in zip(self._keys, self._tally.logs, strict=True):
            if key.is_in_lanes:
                key.log_deals(tables, log, self._counted)
            else:
                labels = tables["label"][numbers, : self._plan.design.rules.players]
                rows, seats = np.nonzero(labels < self._counted)
                values = key.measure(tables, numbers[rows], seats, np.zeros_like(seats))
                log[compiling.log_place(0, seats, numbers[rows])] = values


class _AtMove(_CountingBatch):
    """Where all code is compiled, the keys run on the engine's clock. Otherwise it stops at every turn."""

    @property
    def _is_on_the_clock(self) -> bool:
        return self._plan.is_compiled and all(key.is_in_lanes for key in self._keys)

    def _new_driver(self) -> Driver:
        entrants = self._plan.entrants
        if self._is_on_the_clock:
            logged = zip(self._keys, self._tally.logs, strict=True)
            return Driver(entrants, self._tables, [key.watcher(log, self._counted) for key, log in logged])
        for entrant in entrants:
            entrant.begin(self._tables)
        return Driver([None] * len(entrants), self._tables)

    def _play_hands(self, numbers: Numbers) -> None:
        tables = self._tables
        waiting = self._driver.play(numbers)
        while len(waiting):
            seats = tables["turn"][waiting]
            to_choose = tables["entrant"][waiting, seats]
            for place in np.unique(to_choose):
                self._plan.entrants[place].checked_moves(tables, waiting[to_choose == place])
            self._ask(waiting[tables["label"][waiting, seats] < self._counted])
            waiting = self._driver.play(waiting, have_moved=True)

    def _ask(self, numbers: Numbers) -> None:
        tables = self._tables
        seats = tables["turn"][numbers].astype(np.int64)
        plays = (
            tables["hand_size"][numbers] + tables["draws"][numbers, seats] - tables["size"][numbers, seats]
        )
        places = compiling.log_place(plays.astype(np.int64), seats, numbers)
        for key, log in zip(self._keys, self._tally.logs, strict=True):
            log[places] = key.measure(tables, numbers, seats, tables["move"][numbers])
