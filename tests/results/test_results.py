"""results/ is what its stored runs give, and the script that makes it works."""

import re
import shutil

import pytest

import cyprus_sim as cy
from experiments import results

PUBLISHED = results.ROOT / "results"


def pages(folder):
    """Less their last line, whose checksums of images depend on matplotlib's version."""
    texts = {page.relative_to(folder).as_posix(): page.read_text("utf-8") for page in folder.rglob("*.md")}
    return {name: text.partition("<!-- cyprus report")[0] for name, text in texts.items()}


@pytest.mark.slow
def test_every_page_is_computed_from_the_stored_runs(tmp_path):
    copy = shutil.copytree(
        PUBLISHED, tmp_path / "results", ignore=shutil.ignore_patterns("*.md", "*.svg", ".*")
    )
    results.main(["--pages", "--out", str(copy)])
    assert len(pages(copy)) == 1 + len(results.STUDIES)
    assert pages(copy) == pages(PUBLISHED)


def test_it_stays_under_ten_megabytes():
    assert sum(file.stat().st_size for file in PUBLISHED.glob("[!.]*/**/*") if file.is_file()) < 10**7


@pytest.mark.parametrize(
    "run", ["tips/runs/players-6", "rulings/runs/standard-6-star", "variants/runs/team-8"]
)
def test_todays_bots_still_play_a_stored_run(run):
    verification = cy.verify(PUBLISHED / run, workers=1)
    assert verification.passed, verification.differences
    assert verification.hands_replayed > 0


@pytest.mark.slow
def test_a_quick_run_plays_every_study_and_calls_what_it_cannot_settle_unsettled(tmp_path):
    results.main(["--quick", "--workers", "1", "--out", str(tmp_path)])
    assert pages(tmp_path).keys() == pages(PUBLISHED).keys()
    findings = re.findall(r"^\| .*\? \| (.*?) \| (.*) \|$", pages(tmp_path)["README.md"], re.MULTILINE)
    assert len(findings) > 40
    without_interval = [verdict for verdict, effect in findings if "± ?" in effect and verdict != "Measured"]
    assert without_interval
    assert all("unsettled" in verdict.lower() for verdict in without_interval)
