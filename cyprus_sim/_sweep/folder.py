"""A sweep on disk: a manifest, the table, and an ordinary tournament's folder for each point."""

import hashlib
import re
from pathlib import Path
from typing import Annotated, Literal

from pydantic import Field

from cyprus_sim._base.errors import InputError
from cyprus_sim._base.files import file_name
from cyprus_sim._base.version import VERSION
from cyprus_sim._base.words import plural
from cyprus_sim._store.cautions import Caution, NoFiguresError
from cyprus_sim._store.stored_run import StoredRun
from cyprus_sim._store.versioned import MANIFEST, Versioned
from cyprus_sim._sweep.point_labels import Labels, settings_text
from cyprus_sim._sweep.result import Sweep, tabulate
from cyprus_sim._tournament.folder import result_of

TABLE, POINTS = "sweep.csv", "points"


class StoredPoint(Labels):
    folder: Annotated[str, Field(pattern=r"^points/[\w+-]+$")]  # never outside the sweep's

    def has_begun(self, sweep_folder: Path) -> bool:
        return (sweep_folder / self.folder / MANIFEST).exists()


class SweepManifest(Versioned):
    kind: Literal["sweep"] = "sweep"
    version: str = VERSION
    seed: int
    points: Annotated[list[StoredPoint], Field(min_length=1)]

    def begun(self, folder: Path) -> list[StoredPoint]:
        return [point for point in self.points if point.has_begun(folder)]


def stored_point(labels: Labels) -> StoredPoint:
    """Its folder is named by its settings alone, so a sweep can gain points or reorder them."""
    text = settings_text(dict(sorted(labels.settings.items())))
    readable = re.sub(r"[^a-z0-9_+]+", "-", text.lower())[:48].strip("-") or "point"
    digest = hashlib.sha256(text.encode(errors="backslashreplace")).hexdigest()[:8]
    return StoredPoint(settings=labels.settings, bots=labels.bots, folder=f"{POINTS}/{readable}-{digest}")


def check_extends(folder: Path, earlier: SweepManifest, later: SweepManifest) -> None:
    """A sweep may gain points, but loses none that was played. Each point's folder checks the rest."""
    kept = {point.folder for point in later.points}
    begun = earlier.begun(folder)
    for point in begun:
        if point.folder not in kept:
            raise InputError(
                f"{file_name(folder)} holds the point {settings_text(point.settings) or 'of no settings'}, "
                "which this sweep lacks: keep it in the sweep, or choose another folder"
            )
    if begun and earlier.seed != later.seed:
        raise InputError(
            f"{file_name(folder)} holds a sweep with seed {earlier.seed}, not {later.seed}: "
            "leave the seed out, or choose another folder"
        )


def point_folders(folder: Path) -> list[Path]:
    """The folders of the points that have begun, in the table's order."""
    return [folder / point.folder for point in SweepManifest.read(folder).begun(folder)]


def load_sweep(folder: Path) -> Sweep:
    """An unfinished one gives its figures so far."""
    manifest = SweepManifest.read(folder)
    labels, results = [], []
    cautions: list[Caution] = []
    finished = 0
    for point in manifest.begun(folder):
        run = StoredRun(folder / point.folder)
        at = run.reached()
        cautions += [*run.strays(), *run.damaged_copies()]
        if run.manifest.is_finished:
            finished += 1
        if at.deals:
            labels.append(point)
            results.append(result_of(run, at))
    points = plural(len(manifest.points), "point")
    state: list[str | Path] = ["the sweep in ", folder, f" has finished {finished:,} of {points}"]
    if not results:
        raise NoFiguresError.of(state, "it has no figures yet: run the same command again")
    table = tabulate(labels, results)
    table._is_finished = finished == len(manifest.points)
    if not table._is_finished:
        cautions.append(Caution(state, "these are its figures so far"))
    table._cautions = cautions
    return table
