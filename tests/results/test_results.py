"""results/ is what its stored runs give, and the script that makes it works."""

import re
import shutil

import pytest

import cyprus_sim as cy
from experiments import results
from experiments.studies.lab import Lab

PUBLISHED = results.ROOT / "results"


def pages(folder):
    """Less their last line, whose checksums of images depend on matplotlib's version."""
    files = [*folder.rglob("*.md"), folder / "guide.html", *folder.glob("guide/*.svg")]
    texts = {page.relative_to(folder).as_posix(): page.read_text("utf-8") for page in files}
    return {name: text.partition("<!-- cyprus report")[0] for name, text in texts.items()}


@pytest.mark.slow
def test_every_page_is_computed_from_the_stored_runs(tmp_path):
    copy = shutil.copytree(
        PUBLISHED, tmp_path / "results", ignore=shutil.ignore_patterns("*.md", "*.html", "*.svg", ".*")
    )
    results.main(["--pages", "--out", str(copy)])
    assert len(list(copy.glob("*/README.md"))) == len(results.STUDIES)
    assert pages(copy) == pages(PUBLISHED)


def test_it_stays_under_fifteen_megabytes():
    assert sum(file.stat().st_size for file in PUBLISHED.glob("[!.]*/**/*") if file.is_file()) < 15 * 10**6


def test_it_opens_with_ten_findings():
    front = (PUBLISHED / "README.md").read_text("utf-8").partition("\n## ")[0]
    assert len(re.findall(r"^\d+\. \*\*", front, re.MULTILINE)) == 10


@pytest.mark.parametrize(
    ("study", "run"), [("club-player", "players-6"), ("rulings", "standard-6-star"), ("variants", "team-8")]
)
def test_todays_bots_still_play_a_stored_run(study, run):
    verification = cy.verify(Lab(PUBLISHED, study).folder / run, workers=1)
    assert verification.passed, verification.differences
    assert verification.hands_replayed > 0


@pytest.mark.slow
def test_a_quick_run_plays_every_study_and_calls_what_it_cannot_settle_unsettled(tmp_path):
    results.main(["--quick", "--workers", "1", "--out", str(tmp_path)])
    assert pages(tmp_path).keys() == pages(PUBLISHED).keys()
    studies = "\n".join(pages(tmp_path).values())
    findings = re.findall(r"^\| [^|]*\?[^|]*\| ([^|]*?) *\|[^|]*\|([^|]*)\|$", studies, re.MULTILINE)
    assert len(findings) > 40
    without_interval = [verdict for verdict, effect in findings if "± ?" in effect and verdict != "Measured"]
    assert without_interval
    assert all("unsettled" in verdict.lower() for verdict in without_interval)
