"""Opening a series: in memory, in a new folder, or in a folder that has it already."""

import contextlib
import dataclasses
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from cyprus_sim._base.errors import InputError
from cyprus_sim._base.files import FilePath, anchored
from cyprus_sim._base.words import truth
from cyprus_sim._base.writing import locked
from cyprus_sim._bots.contract import Bot
from cyprus_sim._stats.design import Design
from cyprus_sim._tournament import frames
from cyprus_sim._tournament.planning import make_plan
from cyprus_sim._tournament.runner import Runner
from cyprus_sim._tournament.series import Planner, Series


@contextlib.contextmanager
def open_series(
    design: Design,
    bots: Sequence[Bot],
    runner: Runner,
    *,
    out: FilePath | None = None,
    seed_is_given: bool = True,
    keep_hands: bool = False,
    planner: Planner = make_plan,
    kind: str = "tournament",
    settings: Any = None,
    more_tables: Iterable[str] = (),
    precision: float | None = None,
) -> Iterator[Series]:
    """`bots` are a snapshot. A seed that is not given is the stored one.

    Another `kind` of run may have `settings`, a dataclass that must match on resuming, and `more_tables`,
    whose files must be free before any deal is played. A comparison's `precision` need not match.
    """
    keep_hands = truth("keep_hands", keep_hands)
    if out is None:
        if keep_hands:
            raise InputError("kept hands need a folder: also give --out DIR (in Python, out=)")
        yield Series(design, bots, runner, planner)
        return
    # Here, as a run without a folder starts sooner without Arrow.
    from cyprus_sim._store.folders import as_folder
    from cyprus_sim._store.manifest import new_manifest
    from cyprus_sim._store.run_writer import Writer, manifest_to_follow
    from cyprus_sim._store.stored_run import StoredRun
    from cyprus_sim._tournament.stored_series import StoredSeries

    folder = anchored(as_folder(out))
    given = new_manifest(kind, design, bots, dataclasses.asdict(settings) if settings else {}, keep_hands)
    files = [f"{name}.csv" for name in [*frames.TABLES, *more_tables]]
    with locked(folder):
        manifest = manifest_to_follow(folder, given, files, _defaults(settings), seed_is_given)
        manifest.precision = precision
        writer = Writer(StoredRun(folder, manifest), given.bot_files)
        with StoredSeries(writer, bots, runner, planner) as series:
            yield series


def _defaults(settings: Any) -> dict[str, Any]:
    """They stand for the settings that are newer than a stored run."""
    fields = dataclasses.fields(settings) if settings else ()
    return {field.name: field.default for field in fields if field.default is not dataclasses.MISSING}
