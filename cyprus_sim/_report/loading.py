"""`load`: whatever a folder holds, without running any bot's code."""

from typing import Any

from cyprus_sim._base.files import FilePath
from cyprus_sim._store.run import find_run, load_run


def load(folder: FilePath) -> Any:
    """What the call with `out=folder` returned: a `Result`, a `Comparison`, a `Tuning` or a sweep's result.

    It needs none of the bots' code, and runs none. A run that is unfinished, or still going, gives the
    figures of its deals so far, with a warning.
    """
    path, kind = find_run(folder)
    if kind == "tuning":
        from cyprus_sim._tuning.tuning import load_tuning

        return load_tuning(path)
    if kind == "sweep":
        from cyprus_sim._study.sweep import load_sweep

        return load_sweep(path)
    return load_run(path)
