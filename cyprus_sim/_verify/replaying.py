"""Playing a stored run's deals again, and comparing what they give with what is stored."""

import itertools
import random
import time
from collections.abc import Iterator, Sequence
from typing import Any

from cyprus_sim._base.files import file_name
from cyprus_sim._base.words import quoted
from cyprus_sim._bots.contract import Bot
from cyprus_sim._breakdown.folder import stored_plan
from cyprus_sim._breakdown.question import KIND as BREAKDOWN
from cyprus_sim._stats.objective import OBJECTIVES
from cyprus_sim._store.hands import Hands, rows
from cyprus_sim._store.parquet import DamagedError
from cyprus_sim._store.spans import Span, deals_text
from cyprus_sim._store.stored_run import StoredRun
from cyprus_sim._store.sum_names import named
from cyprus_sim._tournament.job import Plan, SumsWithHands, play_deals
from cyprus_sim._tournament.planning import make_plan
from cyprus_sim._tournament.runner import Runner
from cyprus_sim._verify.result import Verification
from cyprus_sim._verify.stored_files import first_difference
from cyprus_sim._why.explain import explain
from cyprus_sim._why.folder import WhyFile, stored_why

_SAMPLE_FILES = 2  # of kept hands, with one job of each
_MOST_NAMED = 3  # of the spans of one run that differ


class Replayer:
    """It adds what it finds to `found`. It spends `seconds` on each run, or with `None` replays it all."""

    def __init__(self, found: Verification, runner: Runner, seconds: float | None) -> None:
        self._found, self._runner, self._seconds = found, runner, seconds
        self._chance = random.SystemRandom()  # so that nobody can foresee the sample

    def replay(self, run: StoredRun, hands: Hands | None, bots: Sequence[Bot]) -> None:
        plan = stored_plan(run, bots) if run.manifest.kind == BREAKDOWN else make_plan(run.design, bots)
        self._found.differences += itertools.islice(self._sum_differences(run, plan), _MOST_NAMED)
        if hands:
            self._found.differences += self._hand_differences(plan, hands)
        self._found.differences += self._why_differences(run, plan, bots)

    def _sum_differences(self, run: StoredRun, plan: Plan) -> Iterator[str]:
        for span in self._sample(plan, run.parts.spans):
            stored = named(span.sums)
            again = named(self._runner.total(plan, span.deals))
            self._found.hands_replayed += span.sums.hands
            if keys := [key for key in stored | again if stored.get(key) != again.get(key)]:
                yield (
                    f"{file_name(run.folder)}, {deals_text(span.deals)}: the sum {keys[0]} is stored as "
                    f"{stored.get(keys[0], 0):,} and replays as {again.get(keys[0], 0):,}"
                )

    def _sample(self, plan: Plan, spans: list[Span]) -> Iterator[Span]:
        """Single jobs while there is time, and then the longer spans that fit into it."""
        if self._seconds is None:
            yield from spans
            return
        play_deals(plan, range(0))  # loads the code, before the clock starts
        self._chance.shuffle(spans)
        began = time.perf_counter()
        deals = 0
        for span in sorted(spans, key=lambda span: not span.is_job):
            spent = time.perf_counter() - began
            expected = spent / deals * len(span.deals) if deals and not span.is_job else 0.0
            if not deals or spent + expected < self._seconds:
                yield span
                deals += len(span.deals)

    def _hand_differences(self, plan: Plan, hands: Hands) -> Iterator[str]:
        keeping = plan.keeping_hands(hands.have_tiles)
        jobs_by_file = hands.files
        if self._seconds is not None:
            paths = self._chance.sample(list(hands.files), min(_SAMPLE_FILES, len(hands.files)))
            jobs_by_file = {path: [self._chance.choice(hands.files[path])] for path in paths}
        for path, jobs in jobs_by_file.items():
            for deals in jobs:
                played = play_deals(keeping, deals)
                assert isinstance(played, SumsWithHands)
                again = rows(plan.design, plan.games_per_deal, played.scored)
                try:
                    stored = hands.read(path, deals)
                except DamagedError as error:
                    yield f"{file_name(path)} {error}"
                    break
                if column := _first_different_column(stored, again):
                    yield f"{file_name(path)}, {deals_text(deals)}: {quoted(column)} replays otherwise"
                    break

    def _why_differences(self, run: StoredRun, plan: Plan, bots: Sequence[Bot]) -> Iterator[str]:
        stored = stored_why(run)
        name = file_name(run.folder / WhyFile.FILE)
        if stored and self._seconds is not None:
            self._found.notes.append(f"{name} fits its checksum, and only --full replays it")
        elif stored:
            objective = OBJECTIVES[run.manifest.settings["objective"]]
            again = explain(plan, bots, objective, stored["deals"], self._runner, progress=False)
            if difference := first_difference(stored, again):
                key, value, due = difference
                yield f"{name} has {quoted(value)} for {key}, which replays as {quoted(due)}"


def _first_different_column(stored: Any, again: Any) -> str | None:
    for name in stored.column_names:
        if name not in again.column_names or stored[name].to_pylist() != again[name].to_pylist():
            return str(name)
    return None
