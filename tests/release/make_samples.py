"""Makes `tests/samples/release-0.1.0` with release 0.1.0, which is commit 3106421.

The samples are never made again; this shows where they came from. From the root of a checkout:

    git worktree add ../release 3106421
    .venv/bin/pip install --no-deps --target ../installed ../release
    PYTHONPATH=../installed:. .venv/bin/python -P -m tests.release.make_samples ../samples
"""

import contextlib
import json
import os
import sys
import tempfile
from pathlib import Path

import cyprus_sim as cy
from tests.release import folders
from tests.release.cases import CASES


def write_figures(path, figures):
    """A line for each case."""
    lines = [f"{json.dumps(name)}: {json.dumps(each, allow_nan=False)}" for name, each in figures.items()]
    path.write_text("{\n" + ",\n".join(lines) + "\n}\n", "utf-8")


def make_tables(folder):
    write_figures(folder / "tables.json", {name: case() for name, case in CASES.items()})


def make_folders(folder):
    for name, call in folders.CALLS.items():
        if call.moves_left is not None:
            os.environ["MOVES_LEFT"] = str(call.moves_left)
        with contextlib.suppress(cy.BotError) if call.moves_left else contextlib.nullcontext():
            call.run(folder / name)
        os.environ.pop("MOVES_LEFT", None)
    for lock in folder.rglob(".cyprus.lock"):
        lock.unlink()
    write_figures(folder / "folders.json", {name: facts_of(name, folder / name) for name in folders.CALLS})


def facts_of(name, folder):
    """What the folder holds, and what unbroken runs give."""
    call, facts = folders.CALLS[name], {}
    if name not in folders.UNFINISHED_TUNINGS:
        facts["stored"] = folders.figures_of(cy.load(folder))
    with tempfile.TemporaryDirectory() as fresh:
        facts["whole"] = folders.figures_of(call.run(fresh))
    if name in folders.RUNS | folders.UNFINISHED_RUNS:
        facts["replayed"] = folders.replayed(name, folder)
        with tempfile.TemporaryDirectory() as fresh:
            facts["twice as long"] = folders.figures_of(call.run(fresh, times=2))
            facts["kept hands, twice as long"] = folders.kept_hands(Path(fresh))
    return facts


def main(folder):
    if cy.__version__ != "0.1.0" or Path(cy.__file__).is_relative_to(Path(__file__).parents[2]):
        sys.exit("error: this is not the release; put it first on PYTHONPATH")
    folder.mkdir()
    make_tables(folder)
    make_folders(folder)


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())
