"""A comparison in its folder: a tournament's files, the checkpoints, and any explanation."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from cyprus_sim._chapters.cast import StoredCast
from cyprus_sim._compare.result import Comparison
from cyprus_sim._stats import sequential
from cyprus_sim._stats.sequential import Question
from cyprus_sim._store.manifest import Finish
from cyprus_sim._store.stored_run import StoredRun
from cyprus_sim._tournament.result import Result
from cyprus_sim._tournament.series import Series
from cyprus_sim._tournament.stored_series import StoredSeries
from cyprus_sim._why.folder import WhyFile, check_room_for_why, stored_why, why_cautions


def finish(
    series: Series, comparison: Comparison, why_deals: int | None, explain: Callable[[int], dict[str, Any]]
) -> Comparison:
    """Saves the comparison. With `why_deals` it then has it explained, unless the folder has that."""
    assert isinstance(series, StoredSeries)
    why = stored_why(series.run)
    _save(series, comparison._with_why(why))
    if why_deals is None:
        return comparison
    if why is None or why["deals"] != why_deals:
        check_room_for_why(series.run)
        why = explain(why_deals)
        _save(series, comparison._with_why(why))
    return comparison._with_why(why)


def _save(series: StoredSeries, comparison: Comparison) -> None:
    why = comparison._why
    series.finish(comparison, {WhyFile.FILE: WhyFile.of(series.run, why).text()} if why else {})


def load_comparison(folder: Path) -> Comparison:
    """An unfinished one is read up to its last checkpoint."""
    run = StoredRun(folder)
    at = run.reached(in_whole_steps=True)
    cautions = [*why_cautions(run), *run.cautions(at)]
    comparison = comparison_of(run, at)
    comparison._cautions = cautions
    return comparison


def comparison_of(run: StoredRun, at: Finish) -> Comparison:
    """The checkpoints are worked out again from the stored sums."""
    run.sums_to(at.deals)  # raises if any are missing
    question = Question(run.manifest.settings["objective"], run.manifest.settings["margin"])
    looks, sums = zip(
        *sequential.looks(run.design, question, run.sums_to, at.deals, at.precision), strict=True
    )
    played = Result(run.design, sums[-1], at.seconds, at.workers, StoredCast(run.manifest, run.folder))
    return Comparison(question, looks, played, at.precision, stored_why(run))
