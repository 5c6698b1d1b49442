"""`load`: whatever a folder holds, without running any bot's code."""

import pkgutil
import warnings
from pathlib import Path
from typing import Any

from cyprus_sim._base.errors import InputError
from cyprus_sim._base.files import FilePath, file_name
from cyprus_sim._base.words import quoted
from cyprus_sim._chapters.reportable import Reportable
from cyprus_sim._store.folders import find_run

# By the `kind` in a folder's manifest: a function from the folder to a `Reportable`. Only one is imported.
LOADERS = {
    "tournament": "cyprus_sim._tournament.folder:load_tournament",
    "comparison": "cyprus_sim._compare.folder:load_comparison",
    "breakdown": "cyprus_sim._breakdown.folder:load_breakdown",
    "decisions": "cyprus_sim._decisions.folder:load_decisions",
    "sweep": "cyprus_sim._sweep.folder:load_sweep",
    "tuning": "cyprus_sim._tuning.folder:load_tuning",
    "training": "cyprus_sim._training.folder:load_training",
    "exploit": "cyprus_sim._exploit.folder:load_exploit",
    "metagame": "cyprus_sim._metagame.folder:load_metagame",
}


def load(folder: FilePath) -> Any:
    """What the call with `out=folder` returned: such as a `Result`, a `Tuning` or a `Metagame`.

    It needs none of the bots' code, and runs none. A run that is unfinished, or still going, gives the
    figures of its deals so far, with a warning.
    """
    result = load_kind(*find_run(folder))
    for caution in result._cautions:
        warnings.warn(caution.text(), stacklevel=2)
    return result


def load_kind(folder: Path, kind: str) -> Reportable:
    if kind not in LOADERS:
        raise InputError(
            f"{file_name(folder)} holds a {quoted(kind)}, from a newer cyprus-sim; upgrade to read it"
        )
    result: Reportable = pkgutil.resolve_name(LOADERS[kind])(folder)
    return result
