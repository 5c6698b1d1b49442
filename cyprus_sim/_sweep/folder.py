"""A sweep on disk: a manifest, the table, and an ordinary run folder for each point."""

import hashlib
import json
import re
import warnings
from pathlib import Path
from typing import Annotated, Literal

from pydantic import BaseModel, Field

from cyprus_sim._base.errors import InputError
from cyprus_sim._base.files import file_name
from cyprus_sim._base.version import VERSION
from cyprus_sim._base.words import listed, plural
from cyprus_sim._base.writing import write_atomically
from cyprus_sim._document.as_csv import csv_text
from cyprus_sim._store import manifest as runs
from cyprus_sim._store.manifest import MANIFEST
from cyprus_sim._store.stored_run import StoredRun
from cyprus_sim._sweep.result import Labels, Sweep, settings_text, tabulate
from cyprus_sim._tournament.result import Result

FORMAT = 1
TABLE, POINTS = "sweep.csv", "points"


class StoredPoint(Labels):
    folder: Annotated[str, Field(pattern=r"^points/[\w+-]+$")]  # never outside the sweep's


class Manifest(BaseModel):
    kind: Literal["sweep"] = "sweep"
    format: int = FORMAT
    version: str = VERSION
    seed: int
    points: Annotated[list[StoredPoint], Field(min_length=1)]


def stored_point(labels: Labels) -> StoredPoint:
    """Its folder is named by its settings alone, so a sweep can gain points or reorder them."""
    text = settings_text(dict(sorted(labels.settings.items())))
    readable = re.sub(r"[^a-z0-9_+]+", "-", text.lower())[:48].strip("-") or "point"
    digest = hashlib.sha256(text.encode(errors="backslashreplace")).hexdigest()[:8]
    return StoredPoint(settings=labels.settings, bots=labels.bots, folder=f"{POINTS}/{readable}-{digest}")


def has_begun(folder: Path, point: StoredPoint) -> bool:
    return (folder / point.folder / MANIFEST).exists()


def read_manifest(folder: Path) -> Manifest:
    """Of a folder that is known to hold a sweep."""
    path = folder / MANIFEST
    try:
        content = json.loads(path.read_bytes())
        if content["format"] <= FORMAT:
            return Manifest.model_validate(content)
    except (OSError, ValueError, KeyError, TypeError):
        raise InputError(f"{file_name(path)} is damaged; restore it, or choose another folder") from None
    raise InputError(
        f"{file_name(path)} is a sweep of format {content['format']}, from a newer cyprus-sim; upgrade"
    )


def earlier_manifest(folder: Path) -> Manifest | None:
    """`None` for a folder that is free for a new sweep."""
    if (kind := runs.kind_of(folder)) == "sweep":
        return read_manifest(folder)
    if kind is not None:
        raise InputError(f"{file_name(folder)} holds a {kind}, not a sweep; choose another folder")
    if taken := [name for name in (TABLE, POINTS) if (folder / name).exists()]:
        raise InputError(
            f"{file_name(folder)} has {listed(taken, 'and')}, but no sweep: choose another folder"
        )
    return None


def check_extends(folder: Path, earlier: Manifest, later: Manifest) -> None:
    """A sweep may gain points, but loses none that was played. Each point's folder checks the rest."""
    begun = [each for each in earlier.points if has_begun(folder, each)]
    kept = {each.folder for each in later.points}
    if lost := next((each for each in begun if each.folder not in kept), None):
        raise InputError(
            f"{file_name(folder)} holds the point {settings_text(lost.settings) or 'of no settings'}, "
            "which this sweep lacks: keep it in the sweep, or choose another folder"
        )
    if begun and earlier.seed != later.seed:
        raise InputError(
            f"{file_name(folder)} holds a sweep with seed {earlier.seed}, not {later.seed}: "
            "leave the seed out, or choose another folder"
        )


def write_manifest(folder: Path, manifest: Manifest) -> None:
    write_atomically(folder / MANIFEST, json.dumps(manifest.model_dump(), indent=2) + "\n")


def write_table(folder: Path, table: Sweep) -> None:
    write_atomically(folder / TABLE, csv_text(table))


def point_folders(folder: Path) -> list[Path]:
    """The run folders of the points that have begun, in the table's order."""
    return [folder / each.folder for each in read_manifest(folder).points if has_begun(folder, each)]


def load_sweep(folder: Path) -> Sweep:
    """The table of a stored sweep; of an unfinished one, its figures so far. No bot is loaded."""
    points, labels, results, finished = read_manifest(folder).points, [], [], 0
    for point in filter(lambda each: has_begun(folder, each), points):
        run = StoredRun(folder / point.folder, runs.read_manifest(folder / point.folder))
        finish = run.manifest.finish if run.manifest.is_finished else None
        for damage in run.damaged_copies():
            warnings.warn(damage, stacklevel=3)
        finished += finish is not None
        if (at := finish or run.so_far()).deals:
            labels.append(point)
            results.append(Result(run.design, run.sums_to(at.deals), at.seconds, at.workers))
            results[-1]._manifest = run.manifest
    state = f"the sweep in {file_name(folder)} has finished {finished:,} of {plural(len(points), 'point')}"
    if not results:
        raise InputError(f"{state}, and has no figures yet: run the same command again")
    if finished < len(points):
        warnings.warn(f"{state}; these are its figures so far", stacklevel=3)
    return tabulate(labels, results)
