"""Tournaments inside the user's own threads and pools, which must then be able to end."""

import multiprocessing
import os
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

import cyprus_sim as cy
from cyprus_sim._tournament import pool, worker
from cyprus_sim._tournament.crew import Crew
from tests.snapshot.helpers import heavy, python, rate
from tests.tournament.helpers import play

SCRIPT = """
    import concurrent.futures, multiprocessing, sys
    import joblib
    import cyprus_sim as cy

    @cy.strategy
    def mine(view, move):
        return move.pips

    def go(bot):
        result = cy.tournament([bot], field="heavy-first", hands=400, seed=1, workers=2)
        return result.win_rates["mean"][0]

    if __name__ == "__main__":
        rates = [go(mine)]
        if sys.argv[1] == "joblib":
            for backend in ("loky", "multiprocessing"):
                rates += joblib.Parallel(2, backend)([joblib.delayed(go)(mine)])
        else:
            multiprocessing.set_start_method(sys.argv[1])
            with multiprocessing.Pool(1) as pool:
                rates += pool.map(go, [mine])
            with concurrent.futures.ProcessPoolExecutor(1) as pool:
                rates += pool.map(go, [mine])
        print(*rates, go(mine))
"""
# From Python 3.14 the list also has joblib's "loky", under which a `Pool` cannot find a script's functions.
START_METHODS = [way for way in multiprocessing.get_all_start_methods() if not way.startswith("loky")]


@pytest.mark.slow
@pytest.mark.parametrize("way", [*START_METHODS, "joblib"])
def test_a_tournament_plays_inside_a_pool_between_two_others(tmp_path, way):
    assert python(tmp_path, SCRIPT, way).split() == ["0.25"] * 4


@pytest.mark.slow
def test_threads_with_different_numbers_of_workers_leave_each_other_alone():
    def sums(workers):
        return play(["heavy-first", "random"], hands=400_000, workers=workers)._sums

    with ThreadPoolExecutor(3) as threads:
        first, *others = threads.map(sums, [1, 2, 3])
    assert others == [first, first]


class Marking:
    """Leaves a mark in a library, and plays otherwise in a worker where it finds an earlier run's."""

    def __init__(self, run=0):
        self.weight = 1 if vars(os).setdefault(f"mark_of_{os.getpid()}", run) == run else -1

    def choose(self, views):
        return views.best(self.weight * views.actions.pips)


@pytest.mark.slow
def test_workers_are_kept_unless_a_users_python_has_run_in_them(monkeypatch):
    rate("random", workers=2)
    kept = Crew._kept
    rate(lambda view, move: move.pips, workers=2)
    assert Crew._kept is kept is not None
    monkeypatch.setattr(os, f"mark_of_{os.getpid()}", None, raising=False)
    for run in (1, 2):
        assert rate(cy.bot(Marking, run=run), workers=2) == heavy()
    assert not kept.folder.exists()


def test_workers_that_were_just_given_jobs_are_dismissed_without_a_traceback(monkeypatch):
    errors = []
    monkeypatch.setattr(threading, "excepthook", errors.append)
    for _ in range(10):
        crew = Crew(1)
        crew.call(int)
        crew.call(int)
        crew.dismiss()
    assert errors == []


def test_windows_gets_at_most_sixty_workers(monkeypatch):
    assert pool.usable_workers(64) == 64 or sys.platform == "win32"
    monkeypatch.setattr(pool, "sys", type("Windows", (), {"platform": "win32"}))
    assert pool.usable_workers(64) == 60


def test_on_windows_a_worker_waits_on_its_parents_handle(monkeypatch, tmp_path):
    calls = []

    class Windows:
        platform, SYNCHRONIZE, INFINITE = "win32", "synchronize", "for ever"
        OpenProcess = staticmethod(lambda access, inherits, process: (access, process))
        WaitForSingleObject = staticmethod(lambda *arguments: calls.append(arguments))
        _exit = staticmethod(calls.append)

    monkeypatch.setitem(sys.modules, "_winapi", Windows)
    monkeypatch.setattr(worker, "sys", Windows)
    monkeypatch.setattr(worker, "os", Windows)
    worker._exit_with(7, tmp_path)
    assert calls == [(("synchronize", 7), "for ever"), 1]
