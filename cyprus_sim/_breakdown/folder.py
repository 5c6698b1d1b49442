"""Reading a breakdown from its folder, which is a tournament's with more sums."""

from collections.abc import Sequence
from pathlib import Path

from cyprus_sim._bots.contract import Bot
from cyprus_sim._breakdown.job import BreakdownPlan, breakdown_plan
from cyprus_sim._breakdown.question import Question
from cyprus_sim._breakdown.result import Breakdown
from cyprus_sim._store.manifest import Finish
from cyprus_sim._store.stored_run import StoredRun
from cyprus_sim._tournament.folder import load_run, result_of


def load_breakdown(folder: Path) -> Breakdown:
    return load_run(folder, breakdown_of)


def breakdown_of(run: StoredRun, at: Finish) -> Breakdown:
    return Breakdown(Question(**run.manifest.settings), result_of(run, at))


def stored_plan(run: StoredRun, code: Sequence[Bot]) -> BreakdownPlan:
    """`code` is the run's `rebuilt_bots`."""
    return breakdown_plan(Question(**run.manifest.settings), run.design, code)
