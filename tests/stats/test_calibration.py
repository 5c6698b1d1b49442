"""A quick version of experiments/calibration.py, with bounds that suit its fewer seeds."""

import pytest

from experiments import calibration
from tests.pages import run_page


@pytest.mark.slow
@pytest.mark.parametrize("name", calibration.FORMATS)
def test_intervals_cover_the_long_run_value(name):
    shares = calibration.coverage(name, seeds=120, long_run=150)
    assert min(shares.values()) >= 0.88
    assert 0.92 <= sum(shares.values()) / len(shares) <= 0.98


@pytest.mark.slow
@pytest.mark.parametrize("name", calibration.PRECISE)
def test_the_interval_at_a_precision_covers_the_long_run_difference(name):
    assert calibration.coverage_at_precision(name, seeds=100, long_run_hands=500_000) >= 0.95


def test_equal_bots_seldom_have_a_winner():
    assert calibration.false_winners(seeds=100, hands=5000) <= 0.05


@pytest.mark.slow
def test_a_gap_of_one_point_is_found_soon():
    power = calibration.power(seeds=40, long_run_hands=1_000_000)
    assert power.gap == pytest.approx(0.01, abs=3 * power.gap_error)
    assert power.found >= 0.95
    assert power.median_hands <= 4 * power.fixed_hands


def test_the_page_on_statistics_runs(tmp_path, monkeypatch):
    assert run_page("guides/comparing.md", tmp_path, monkeypatch)["duel"].verdict == "a"
