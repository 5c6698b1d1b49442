"""Reading a tournament from its folder."""

from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from cyprus_sim._chapters.cast import StoredCast
from cyprus_sim._chapters.reportable import Reportable
from cyprus_sim._store.manifest import Finish
from cyprus_sim._store.stored_run import StoredRun
from cyprus_sim._tournament.result import Result

Loaded = TypeVar("Loaded", bound=Reportable)


def load_tournament(folder: Path) -> Result:
    return load_run(folder, result_of)


def load_run(folder: Path, read: Callable[[StoredRun, Finish], Loaded]) -> Loaded:
    """What `read` makes of the deals so far, with any cautions about them."""
    run = StoredRun(folder)
    at = run.reached()
    cautions = run.cautions(at)
    result = read(run, at)
    result._cautions = cautions
    return result


def result_of(run: StoredRun, at: Finish) -> Result:
    return Result(
        run.design, run.sums_to(at.deals), at.seconds, at.workers, StoredCast(run.manifest, run.folder)
    )
