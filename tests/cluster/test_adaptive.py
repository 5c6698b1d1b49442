"""Clusters that start workers when the scheduler has enough work for them."""

import itertools

import pytest
from distributed import LocalCluster

from cyprus_sim._tournament import cluster as pool
from cyprus_sim._tournament.runner import Runner
from tests.cluster.conftest import wait_until
from tests.tournament.helpers import plan_for

ON_LOOPBACK = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}


@pytest.mark.slow
def test_an_adaptive_cluster_is_waited_for_and_then_grows(monkeypatch):
    monkeypatch.setattr(pool, "_SECONDS_FOR_FIRST_WORKER", 0.0)
    monkeypatch.setattr(pool, "_USUAL_JOB", 0.2)  # a tenth of the usual, as is the target below
    with LocalCluster(n_workers=0, threads_per_worker=1, **ON_LOOPBACK) as cluster:
        wait_until(lambda: cluster.scheduler.get_metadata(["cluster-manager-info"], None))
        cluster.adapt(minimum=0, maximum=2, interval="500ms", target_duration="0.5s")
        with Runner(scheduler=cluster.scheduler_address) as runner:
            jobs = runner.play(plan_for(["heavy-first", "random"]), [range(10**12)])
            with pytest.warns(UserWarning, match="no workers yet"):
                next(jobs)
            assert any(runner.workers == 2 for _ in itertools.islice(jobs, 300))
