"""Reading a tournament from its folder."""

from pathlib import Path

from cyprus_sim._store.manifest import Finish
from cyprus_sim._store.stored_run import StoredRun
from cyprus_sim._tournament.result import Result


def load_tournament(folder: Path) -> Result:
    run = StoredRun(folder)
    at = run.reached()
    cautions = run.cautions(at)
    result = result_of(run, at)
    result._cautions = cautions
    return result


def result_of(run: StoredRun, at: Finish) -> Result:
    return Result(run.design, run.sums_to(at.deals), at.seconds, at.workers, manifest=run.manifest)
