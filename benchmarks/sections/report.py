"""A report of many runs."""

import os
import time
from statistics import median

from benchmarks import markdown
from benchmarks.bench import CYPRUS, Bench
from benchmarks.processes import run
from benchmarks.workloads import THREE_BOTS

_RUNS, _HANDS = 100, 2000
_PAGES = {"page.html": [], "page.md": [], "brief.html": ["--brief"]}  # with their flags


def measure(bench: Bench) -> str:
    runs = 2 if bench.quick else _RUNS
    folder = bench.scratch / "reported"
    bench.call(_play, runs, str(folder / "runs"))
    rows = []
    for name, flags in _PAGES.items():
        command = [*CYPRUS, "report", str(folder / "runs"), f"--out={folder / name}", *flags]
        walls, cpus = zip(*(_seconds(command) for _ in range(bench.long_rounds)), strict=True)
        label = " ".join(["--out", name, *flags])
        size = (folder / name).stat().st_size / 1e6
        rows.append([f"`{label}`", f"{median(walls):.1f}", f"{median(cpus):.1f}", f"{size:.1f}"])
    method = (
        f"`cyprus report` of {runs} tournaments of `{' '.join(THREE_BOTS)}`, each of {_HANDS:,} hands, "
        f"start-up included. {markdown.medians(bench.long_rounds)}"
    )
    return markdown.table(bench, ["Flags", "Seconds", "CPU seconds", "Page, MB"], rows, method)


def _play(runs: int, folder: str) -> None:
    import cyprus_sim as cy

    for seed in range(runs):
        cy.tournament(THREE_BOTS, hands=_HANDS, seed=seed, workers=1, out=f"{folder}/{seed}", progress=False)


def _seconds(command: list[str]) -> tuple[float, float]:
    """By the clock, and of the processor."""
    wall, cpu = time.perf_counter(), _cpu_of_children()
    run(command)
    return time.perf_counter() - wall, _cpu_of_children() - cpu


def _cpu_of_children() -> float:
    times = os.times()
    return times.children_user + times.children_system
