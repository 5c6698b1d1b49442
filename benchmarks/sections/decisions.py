"""Writing the decisions of many hands."""

import contextlib
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from benchmarks import markdown
from benchmarks.bench import Bench
from benchmarks.processes import BenchmarkError

_SCRIPT = """\
import sys
import cyprus_sim as cy

def blanks(view, move):
    return len(view.held_after(move).suit(0))

hands, players, workers, out = sys.argv[1:]
settings = dict(hands=hands, players=players, workers=workers, out=out, seed=1, progress=False)
print(cy.decisions("tuned", moves="chosen", outcomes=True, features=blanks, **settings).rows)
"""
_SECONDS_BETWEEN_LOOKS = 0.1


def measure(bench: Bench) -> str:
    script = bench.scratch / "write_decisions.py"
    script.write_text(_SCRIPT, encoding="utf-8")
    rows = []
    for players in bench.table_sizes:
        _write(script, 100, players, 1)  # fills the compile cache
        rows += [[players, workers, *_write(script, bench.hands, players, workers)] for workers in (1, 2)]
    return markdown.table(
        bench,
        ["Players", "Workers", "Rows", "Time", "Peak memory", "On disk"],
        rows,
        f"The chosen moves of {bench.hands:,} hands of `tuned`, with outcomes and one feature of a "
        "user's. The time is that of the whole script, with a warm cache. Memory is the sum of the resident "
        "sizes of all its processes, which counts shared pages in each, read ten times a second. "
        f"{markdown.medians(1)}",
    )


def _write(script: Path, hands: int, players: int, workers: int) -> list[str]:
    with tempfile.TemporaryDirectory(dir=script.parent) as out:
        began, peak = time.perf_counter(), 0
        command = [sys.executable, str(script), str(hands), str(players), str(workers), out]
        with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
            while process.poll() is None:
                peak = max(peak, _resident_bytes(process.pid))
                time.sleep(_SECONDS_BETWEEN_LOOKS)
            seconds = time.perf_counter() - began
            printed = process.communicate()[0]
        if process.returncode:
            raise BenchmarkError("writing the decisions failed")
        on_disk = sum(path.stat().st_size for path in Path(out).rglob("*.parquet"))
    return [f"{int(printed):,}", f"{seconds:.1f} s", f"{peak / 1e6:,.0f} MB", f"{on_disk / 1e6:,.0f} MB"]


def _resident_bytes(pid: int) -> int:
    import psutil

    total = 0
    with contextlib.suppress(psutil.NoSuchProcess):
        parent = psutil.Process(pid)
        for process in [parent, *parent.children(recursive=True)]:
            total += process.memory_info().rss
    return total
