"""A real scheduler and workers, as processes that listen on loopback only."""

import contextlib
import json
import os
import subprocess
import sys
import time

import pytest


def wait_until(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    return found


class Cluster:
    def __init__(self, folder):
        from distributed import Client

        self.folder, self.workers = folder, []
        file = folder / "scheduler.json"
        # Without its dashboard a scheduler still serves a few pages, by default on every interface.
        self.scheduler = self._start(
            "scheduler", "--port=0", "--dashboard-address=127.0.0.1:0", f"--scheduler-file={file}"
        )
        self.address = wait_until(lambda: _address_in(file))
        self.client = Client(self.address, set_as_default=False)

    def _start(self, role, *flags, **variables):
        command = [sys.executable, "-m", f"distributed.cli.dask_{role}", "--host=127.0.0.1", "--no-dashboard"]
        with (self.folder / "log").open("a") as log:
            return subprocess.Popen(
                [*command, *flags], cwd=self.folder, env=os.environ | variables, stdout=log, stderr=log
            )

    def add_workers(self, count=1, threads=1, **variables):
        flags = [self.address, "--no-nanny", f"--nthreads={threads}", "--dashboard-address=127.0.0.1:0"]
        self.workers += [self._start("worker", *flags, **variables) for _ in range(count)]
        wait_until(lambda: len(self.client.nthreads()) == len(self.workers))

    def kill(self, process):
        process.kill()
        process.wait()
        if process in self.workers:
            self.workers.remove(process)

    def tasks(self):
        return self.client.run_on_scheduler(lambda dask_scheduler: len(dask_scheduler.tasks))

    def close(self):
        with contextlib.suppress(Exception):
            self.client.close(timeout=2)
        for process in [*self.workers, self.scheduler]:
            self.kill(process)


def _address_in(file):
    with contextlib.suppress(OSError, ValueError):
        return json.loads(file.read_text())["address"]


@pytest.fixture
def bare_cluster(tmp_path_factory):
    """With no workers yet."""
    with contextlib.closing(Cluster(tmp_path_factory.mktemp("cluster"))) as cluster:
        yield cluster


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    """One worker of three threads."""
    with contextlib.closing(Cluster(tmp_path_factory.mktemp("cluster"))) as cluster:
        cluster.add_workers(threads=3)
        yield cluster
