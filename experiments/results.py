"""Plays the studies of results/ from fixed seeds, and writes their pages and the guide."""

import argparse
import importlib
import shutil
import sys
import time
from collections.abc import Callable
from pathlib import Path

import matplotlib.pyplot as plt

import cyprus_sim as cy
from experiments import publishing
from experiments.guide.writing import GUIDE, positions, write_guide
from experiments.studies.findings import Page
from experiments.studies.lab import PLAYING, Lab

ROOT = Path(__file__).parents[1]
# In the order of the front page. `beatable` reads the runs of `league`.
STUDIES = (
    *("club-player", "occasions", "openings", "tips", "disagreements", "reasons", "rules-of-thumb"),
    *("luck", "league", "search", "beatable", "variants", "rulings"),
)


def page_of(lab: Lab) -> Page:
    page: Page = importlib.import_module(f"experiments.studies.{lab.study.replace('-', '_')}").study(lab)
    return page


def play(lab: Lab, study: Callable[[Lab], object]) -> None:
    started = time.monotonic()
    study(lab)
    publishing.pack_runs(lab.folder, lab.archive)
    plt.close("all")
    print(f"{lab.study} took {time.monotonic() - started:.0f} s", file=sys.stderr, flush=True)


def write(out: Path, quick: bool) -> None:
    """The pages of the studies that have runs and the guide."""
    labs = [Lab(out, name, quick=quick) for name in STUDIES]
    pages = {}
    for lab in labs:
        if lab.archive.exists():
            pages[lab.study] = page_of(lab)
            publishing.write_study(lab.study, pages[lab.study], out)
            plt.close("all")
    publishing.write_front_page(pages, out)
    if (guide := Lab(out, GUIDE, quick=quick)).archive.exists():
        write_guide(guide)


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m experiments.results", description=__doc__)
    parser.add_argument(
        "studies", nargs="*", metavar="STUDY", help=f"to play only these: {', '.join(STUDIES)}"
    )
    parser.add_argument(
        "--pages", action="store_true", help="play nothing: write the pages from the stored runs"
    )
    parser.add_argument("--quick", action="store_true", help="a smoke test, whose figures mean nothing")
    parser.add_argument("--out", type=Path, help="by default results/, or runs/quick/ with --quick")
    parser.add_argument("--workers", help="how many processes play; by default one for each core")
    options = parser.parse_args(arguments)
    if strangers := [name for name in options.studies if name not in STUDIES]:
        parser.error(f"there is no study {strangers[0]}; choose from {', '.join(STUDIES)}")
    out = options.out or ROOT / ("runs/quick" if options.quick else "results")
    for name in () if options.pages else options.studies or STUDIES:
        play(Lab(out, name, plays=True, quick=options.quick, workers=options.workers), page_of)
    if not options.pages and all(Lab(out, name).archive.exists() for name in STUDIES):
        play(Lab(out, GUIDE, plays=True, quick=options.quick), positions)
    write(out, options.quick)
    shutil.rmtree(out / PLAYING, ignore_errors=True)
    print(out / "README.md")


if __name__ == "__main__":
    try:
        main()
    except cy.CyprusError as error:
        sys.exit(f"error: {error}")
