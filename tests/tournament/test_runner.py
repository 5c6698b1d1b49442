import itertools
import os
import signal

import pytest

from cyprus_sim._tournament import runner as module
from cyprus_sim._tournament.job import play_deals
from cyprus_sim._tournament.pool import LocalPool
from cyprus_sim._tournament.runner import Runner
from tests.tournament.helpers import plan_for, play


@pytest.fixture(scope="module")
def plan():
    return plan_for(["heavy-first", "random"])


@pytest.mark.parametrize("workers", [1, 2])
def test_jobs_cover_each_range_once_and_an_abandoned_play_leaves_nothing_behind(plan, workers):
    ranges = [range(7, 900), range(0), range(1000, 1001), range(10**12 - 5000, 10**12)]
    with Runner(workers) as runner:
        abandoned = runner.play(plan, [range(10**12)])
        next(abandoned)
        jobs = runner.play(plan, ranges)
        played = [next(jobs)]
        abandoned.close()
        played += jobs
    assert sorted(deal for deals, _ in played for deal in deals) == list(itertools.chain(*ranges))
    assert all(sums == play_deals(plan, deals) for deals, sums in played)


def test_the_clock_is_right_at_each_job_and_stands_once_a_play_is_abandoned(plan, monkeypatch):
    monkeypatch.setattr(module, "time", type("Ticks", (), {"perf_counter": itertools.count().__next__}))
    with Runner(1) as runner:
        jobs = runner.play(plan, [range(1), range(1, 2), range(2, 3)])
        assert [runner.seconds for _ in itertools.islice(jobs, 2)] == [1, 2]
        jobs.close()
        assert runner.seconds == 2


def test_no_more_workers_start_than_there_are_deals():
    assert play("random", hands=1, workers=1024).to_dict()["workers"] == 1


@pytest.mark.slow
def test_workers_that_died_between_runs_are_replaced(plan):
    pool = LocalPool(2)
    crew = pool.start()
    os.kill(crew.call(os.getpid).result(), getattr(signal, "SIGKILL", signal.SIGTERM))
    crew._executor._executor_manager_thread.join()
    pool.close()
    with Runner(2) as runner:
        assert runner.total(plan, range(500)) == play_deals(plan, range(500))


def test_results_far_larger_than_a_pipe_arrive():
    bots = ["heavy-first", "random"] * 32
    assert play(bots, hands=6400, workers=2)._sums == play(bots, hands=6400)._sums
