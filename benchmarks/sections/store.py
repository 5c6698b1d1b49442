"""Runs on disk."""

import subprocess
import tempfile
import time
from pathlib import Path
from statistics import median
from typing import Any
from unittest import mock

from benchmarks import markdown
from benchmarks.bench import CYPRUS, Bench
from benchmarks.processes import BenchmarkError, run
from benchmarks.workloads import THREE_BOTS

_SECONDS = 2


def measure(bench: Bench) -> str:
    def fresh() -> str:
        return tempfile.mkdtemp(dir=bench.scratch)

    hands = bench.hands_for(_SECONDS, THREE_BOTS)
    costs = [bench.call(_share_outside_jobs, hands, fresh()) for _ in range(bench.rounds)]
    command = [*CYPRUS, "tournament", *THREE_BOTS, "--players=6", "--workers=1", "--seed=1"]
    few = bench.hands // 5
    short, long = (
        run([*command, f"--hands={count}", f"--out={fresh()}", "--keep-hands"]).peak_bytes / 1e6
        for count in (few, 10 * few)
    )
    cost, growth = 100 * median(costs), 100 * (long / short - 1)
    wait = _seconds_to_first_part(command, Path(fresh()))
    rows = [
        [f"Speed lost to `--out`, over {hands:,} hands", f"{cost:.1f}%"],
        [
            f"Peak memory with `--keep-hands`, from {few:,} to {10 * few:,} hands",
            f"{growth:+.1f}%: {short:.0f} to {long:.0f} MB",
        ],
        ["The first stored job of 10^12 hands", f"{wait:.1f} s"],
    ]
    method = (
        f"`{' '.join(THREE_BOTS)}`, 6 players, one worker. The speed lost is the share of a stored run's "
        "`seconds` that is spent outside its jobs, since two runs differ by more than that from noise alone. "
        f"{markdown.medians(bench.rounds)}"
    )
    return markdown.table(bench, ["Figure", "Measured"], rows, method)


def _share_outside_jobs(hands: int, folder: str) -> float:
    import cyprus_sim as cy
    from cyprus_sim._tournament import worker

    timed, seconds = worker.timed, []

    def noting(*job: Any) -> worker.Outcome:
        outcome = timed(*job)
        seconds.append(outcome[1])
        return outcome

    with mock.patch.object(worker, "timed", noting):
        result = cy.tournament(THREE_BOTS, players=6, hands=hands, workers=1, out=folder, progress=False)
    return 1 - sum(seconds) / result.seconds


def _seconds_to_first_part(command: list[str], folder: Path) -> float:
    began = time.perf_counter()
    with subprocess.Popen(
        [*command, "--hands=1e12", f"--out={folder}"], stderr=subprocess.DEVNULL
    ) as process:
        try:
            while not list(folder.glob("parts/[0-9]*.parquet")):
                if process.poll() is not None:
                    raise BenchmarkError("the run of 10^12 hands ended before it stored a job")
                time.sleep(0.02)
            return time.perf_counter() - began
        finally:
            process.kill()
