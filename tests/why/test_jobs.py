"""Workers and jobs change nothing in an explanation."""

import os
import signal
import tracemalloc

import numpy as np
import pytest

import cyprus_sim as cy
from cyprus_sim._compare import compare as compare_module
from cyprus_sim._tournament import pacing, runner
from tests.compare.bots import Alternates
from tests.why.helpers import compare


@pytest.mark.slow
def test_the_workers_change_nothing():
    assert compare(why_hands=2000).to_dict()["why"] == compare(why_hands=2000, workers=2).to_dict()["why"]


class Dice:
    """Its moves depend on which tables share its batch."""

    def __init__(self):
        self.generator = np.random.default_rng(1)

    def choose(self, views):
        return views.best(self.generator.random(views.legal.shape))


def seldom_lighter(view, move):
    return -move.pips if len(view.played) == 9 and len(view.moves) > 4 else move.pips


@pytest.mark.mostly_slow
@pytest.mark.parametrize("bot", [Dice, Alternates, seldom_lighter])
def test_the_size_and_the_order_of_jobs_change_nothing(bot, monkeypatch):
    def explained(deals_in_a_job):
        monkeypatch.setattr(pacing.Pace, "deals_for", lambda *_: deals_in_a_job)
        return compare(bot, "heavy-first", hands=8, why_hands=2000).to_dict()["why"]

    usual, run_jobs = explained(1), runner.Runner.run
    assert usual["disagreements"]
    assert explained(10**6) == usual
    monkeypatch.setattr(runner.Runner, "run", lambda *arguments: reversed(list(run_jobs(*arguments))))
    assert explained(50) == usual


@pytest.mark.slow
def test_a_long_job_needs_no_more_memory(monkeypatch):
    def peak(deals_in_a_job):
        monkeypatch.setattr(pacing.Pace, "deals_for", lambda *_: deals_in_a_job)
        tracemalloc.start()
        try:
            compare(hands=8, why_hands=20_000)
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    compare(hands=8, why_hands=400)
    assert peak(10**6) < 1.2 * peak(1)


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore::cyprus_sim.SlowBotWarning")
def test_an_explanation_survives_a_workers_death(tmp_path):
    armed, killed = tmp_path / "armed", tmp_path / "killed"
    parent = os.getpid()

    def dies_once(view):
        if os.getpid() != parent and armed.exists() and not killed.exists():
            killed.touch()
            os.kill(os.getpid(), getattr(signal, "SIGKILL", signal.SIGTERM))
        return view.heaviest_move

    def arm_and_explain(*arguments, explain=compare_module.explain):
        armed.touch()
        return explain(*arguments)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(compare_module, "explain", arm_and_explain)
        duel = compare(dies_once, hands=100, why_hands=400, workers=2)
    assert killed.exists()
    assert duel.to_dict()["why"] == compare(hands=100, why_hands=400).to_dict()["why"]


@pytest.mark.slow
def test_a_comparisons_seconds_and_workers_leave_out_its_explanation(tmp_path, monkeypatch):
    monkeypatch.setattr(runner.Crew, "is_waiting", lambda size: False)
    before = compare(hands=1, workers=2, out=tmp_path / "twice").to_dict()
    after = compare(hands=1, workers=2, out=tmp_path / "twice", why_hands=400).to_dict()
    assert after["seconds"] == before["seconds"]
    duel = compare(hands=1, workers=2, out=tmp_path / "once", why_hands=400).to_dict()
    stored = cy.load(tmp_path / "once").to_dict()
    assert (stored["seconds"], stored["workers"]) == (duel["seconds"], duel["workers"])
    assert duel["workers"] == 1  # for its one deal
