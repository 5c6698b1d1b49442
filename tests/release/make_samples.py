"""Makes `tests/samples/release-0.1.0` with release 0.1.0, which is commit 3106421.

The samples are never made again; this shows where they came from. From the root of a checkout:

    git worktree add ../release 3106421
    .venv/bin/pip install --no-deps --target ../installed ../release
    PYTHONPATH=../installed:. .venv/bin/python -P -m tests.release.make_samples ../samples
"""

import json
import sys
from pathlib import Path

import cyprus_sim as cy
from tests.release.cases import CASES


def write_figures(path, figures):
    """A line for each case."""
    lines = [f"{json.dumps(name)}: {json.dumps(each, allow_nan=False)}" for name, each in figures.items()]
    path.write_text("{\n" + ",\n".join(lines) + "\n}\n", "utf-8")


def make_tables(folder):
    write_figures(folder / "tables.json", {name: case() for name, case in CASES.items()})


def main(folder):
    if cy.__version__ != "0.1.0" or Path(cy.__file__).is_relative_to(Path(__file__).parents[2]):
        sys.exit("error: this is not the release; put it first on PYTHONPATH")
    folder.mkdir()
    make_tables(folder)


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())
