"""Measures cyprus-sim, as Markdown tables. All sections take under half an hour on two idle cores."""

import argparse
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path

from benchmarks import earlier, hardware, processors
from benchmarks.bench import Bench
from benchmarks.processes import BenchmarkError
from benchmarks.sections import (
    bots,
    breakdown,
    decisions,
    environment,
    matches,
    memory,
    peers,
    release,
    report,
    search,
    speed,
    start,
    store,
    workers,
)

SECTIONS = {
    "speed": speed,
    "release": release,
    "bots": bots,
    "matches": matches,
    "breakdown": breakdown,
    "decisions": decisions,
    "workers": workers,
    "memory": memory,
    "start": start,
    "store": store,
    "report": report,
    "peers": peers,
    "environment": environment,
    "search": search,
}


def _read(arguments: list[str] | None) -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument(
        "sections", nargs="*", metavar="SECTION", help=f"{', '.join(SECTIONS)} (default: all)"
    )
    parser.add_argument(
        "--rounds",
        type=int,
        metavar="N",
        help="runs behind each median (default: 5); short runs get more, long ones fewer",
    )
    parser.add_argument(
        "--players", type=_table_sizes, default=(), metavar="N,N", help="table sizes (default: 4,6,10)"
    )
    parser.add_argument(
        "--processor",
        choices=processors.PROCESSORS,
        default="host",
        help="what Numba and the C compiler compile for (default: host); NumPy still uses the host's",
    )
    parser.add_argument(
        "--against",
        default=earlier.RELEASE,
        metavar="COMMIT",
        help=f"the other side of the section release (default: {earlier.RELEASE}, which is 0.1.0)",
    )
    parser.add_argument(
        "--rows",
        type=_rows,
        default=(),
        metavar="ROW,ROW",
        help=f"of the section release: {', '.join(release.ROWS)} (default: all)",
    )
    parser.add_argument("--quick", action="store_true", help="a smoke test: its figures mean nothing")
    asked = parser.parse_args(arguments)
    if strangers := [name for name in asked.sections if name not in SECTIONS]:
        parser.error(f"unknown section {strangers[0]}; use {', '.join(SECTIONS)}")
    if asked.rounds is not None and asked.rounds < 1:
        parser.error("--rounds must be at least 1")
    if asked.rows and "release" not in asked.sections:
        parser.error("--rows chooses rows of the section release; name that section too")
    return asked


def _table_sizes(text: str) -> tuple[int, ...]:
    sizes = text.split(",")
    if not set(sizes) <= {"4", "6", "10"}:
        raise argparse.ArgumentTypeError(f"choose among 4, 6 and 10, as in 4,10; not {text}")
    return tuple(map(int, sizes))


def _rows(text: str) -> tuple[str, ...]:
    names = text.split(",")
    if strangers := [name for name in names if name not in release.ROWS]:
        raise argparse.ArgumentTypeError(f"unknown row {strangers[0]}; use {', '.join(release.ROWS)}")
    return tuple(names)


def main(arguments: list[str] | None = None) -> None:
    asked = _read(arguments)
    sections = asked.sections or list(SECTIONS)
    if "release" in sections:
        earlier.find_commit(asked.against)  # a mistake shows now, and not after other sections
    print(hardware.describe(asked.processor), flush=True)
    if asked.quick:
        print("\nA smoke test: the runs are too short for their figures to mean anything.")
    rounds = asked.rounds or (1 if asked.quick else 5)
    choices = {name: getattr(asked, name) for name in ("quick", "processor", "players", "against", "rows")}
    with (
        processors.compiling_for(asked.processor),
        tempfile.TemporaryDirectory() as scratch,
        closing(Bench(Path(scratch), rounds, **choices)) as bench,
    ):
        for name in sections:
            print(f"measuring {name}...", file=sys.stderr)
            began = time.perf_counter()
            title = str(SECTIONS[name].__doc__).rstrip(".")
            print(f"\n### {title}\n\n{SECTIONS[name].measure(bench)}", flush=True)
            print(f"{name} took {time.perf_counter() - began:.0f} s", file=sys.stderr)


if __name__ == "__main__":
    try:
        main()
    except BenchmarkError as error:
        sys.exit(f"error: {error}")
    except KeyboardInterrupt:
        sys.exit(130)
