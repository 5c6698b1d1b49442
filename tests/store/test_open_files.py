"""On Windows, no file can be renamed or replaced while another program has it open."""

import contextlib
import errno
import itertools
from pathlib import Path

import pytest

import cyprus_sim as cy
from cyprus_sim._base import writing
from tests.store.helpers import stored, tables


@contextlib.contextmanager
def held_open(path, tries=None):
    """For that many tries at renaming it; by default, throughout."""
    replace, refusals = Path.replace, itertools.islice(itertools.repeat(True), tries)

    def as_on_windows(source, target):
        if path in (source, target) and next(refusals, False):
            error = PermissionError(errno.EACCES, "Access is denied")
            error.winerror = 32 if source == path else 5
            raise error
        return replace(source, target)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Path, "replace", as_on_windows)
        patch.setattr(writing, "_PAUSES", (0.0, 0.0))
        yield


def refused(path):
    return pytest.raises(cy.InputError, match=f"{path.name} is open in another program.*close it")


def test_a_file_that_is_soon_closed_is_replaced(tmp_path):
    with held_open(tmp_path / "manifest.json", tries=2):
        stored(tmp_path)
    assert cy.verify(tmp_path).passed


@pytest.mark.parametrize("name", ["win_rates.csv", "manifest.json"])
def test_a_run_says_which_file_to_close_and_then_resumes(tmp_path, name):
    run, alone = tmp_path / "run", tmp_path / "alone"
    stored(run)
    with held_open(run / name), refused(run / name):
        stored(run, 8000)
    stored(run, 8000)
    stored(alone, 8000)
    assert tables(run) == tables(alone)


@pytest.mark.filterwarnings("ignore:.*is damaged")
def test_a_damaged_file_that_is_open_stays(tmp_path):
    stored(tmp_path)
    part = tmp_path / "parts" / "000001.parquet"
    part.write_text("cut")
    with held_open(part), refused(part):
        stored(tmp_path)
    assert part.read_text() == "cut"


def test_a_tunings_curve_is_whole_once_it_is_closed(tmp_path):
    def tune():
        return cy.tune("rules-of-thumb", hands=1500, seed=1, workers=1, out=tmp_path, progress=False)

    with held_open(tmp_path / "curve.csv"):
        for _ in range(6):  # one more than its generations
            with refused(tmp_path / "curve.csv"):
                tune()
    assert len(tune().curve) == len((tmp_path / "curve.csv").read_text().splitlines()) - 1


@pytest.mark.slow
def test_a_report_that_was_open_can_be_written_again(tmp_path):
    run, page = tmp_path / "run", tmp_path / "report.md"
    stored(run)
    cy.report(run, page)
    stored(run, 8000)
    with held_open(page), refused(page):
        cy.report(run, page)
    cy.report(run, page)
    assert "8,000" in page.read_text()
