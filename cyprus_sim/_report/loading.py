"""`load`: whatever a folder holds, without running any bot's code."""

import warnings
from pathlib import Path
from typing import Any

from cyprus_sim._base.files import FilePath
from cyprus_sim._store.manifest import read_manifest
from cyprus_sim._store.stored_run import find_run, load_run
from cyprus_sim._store.strays import stray_lines


def load(folder: FilePath) -> Any:
    """What the call with `out=folder` returned: a `Result`, a `Comparison`, a `Tuning` or a sweep's result.

    It needs none of the bots' code, and runs none. A run that is unfinished, or still going, gives the
    figures of its deals so far, with a warning.
    """
    path, kind = find_run(folder)
    if kind == "tuning":
        from cyprus_sim._tuning.result import load_tuning

        return load_tuning(path)
    if kind == "sweep":
        from cyprus_sim._sweep.sweep import load_sweep, point_folders

        _warn_of_strays(point_folders(path))
        return load_sweep(path)
    _warn_of_strays([path])
    return load_run(path)


def _warn_of_strays(runs: list[Path]) -> None:
    for folder in runs:
        for line in stray_lines(folder, read_manifest(folder)):
            warnings.warn(line, stacklevel=3)
