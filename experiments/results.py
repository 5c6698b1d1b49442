"""Plays the studies of results/ from fixed seeds, and writes their pages."""

import argparse
import importlib
import shutil
import sys
from pathlib import Path

import matplotlib.pyplot as plt

import cyprus_sim as cy
from experiments import publishing
from experiments.studies.findings import Page
from experiments.studies.lab import Lab

ROOT = Path(__file__).parents[1]
STUDIES = ("league", "search", "tips", "reasons", "variants", "luck", "rulings", "rules-of-thumb")


def page_of(name: str, lab: Lab) -> Page:
    page: Page = importlib.import_module(f"experiments.studies.{name.replace('-', '_')}").study(lab)
    return page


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
    # A run that is cut short resumes from here. The published one stays until the new one is whole.
    work = out / ".playing"
    for name in () if options.pages else options.studies or STUDIES:
        page_of(name, Lab(work / name, plays=True, quick=options.quick, workers=options.workers))
        publishing.copy_runs(work / name, out / name / "runs")
        plt.close("all")
    pages = {
        name: page_of(name, Lab(out / name / "runs", plays=False, quick=options.quick))
        for name in STUDIES
        if (out / name / "runs").is_dir()
    }
    publishing.write_pages(pages, out)
    plt.close("all")
    shutil.rmtree(work, ignore_errors=True)
    print(out / "README.md")


if __name__ == "__main__":
    try:
        main()
    except cy.CyprusError as error:
        sys.exit(f"error: {error}")
