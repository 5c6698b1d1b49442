"""Measures cyprus-sim, as Markdown tables. All sections take about ten minutes on two idle cores."""

import argparse
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path

from benchmarks import hardware
from benchmarks.bench import Bench, BenchmarkError
from benchmarks.sections import (
    bots,
    environment,
    matches,
    memory,
    peers,
    search,
    speed,
    start,
    store,
    workers,
)

SECTIONS = {
    "speed": speed,
    "bots": bots,
    "matches": matches,
    "workers": workers,
    "memory": memory,
    "start": start,
    "store": store,
    "peers": peers,
    "environment": environment,
    "search": search,
}


def main(arguments: list[str] | None = None) -> None:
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
    parser.add_argument("--quick", action="store_true", help="a smoke test: its figures mean nothing")
    asked = parser.parse_args(arguments)
    if strangers := [name for name in asked.sections if name not in SECTIONS]:
        parser.error(f"unknown section {strangers[0]}; use {', '.join(SECTIONS)}")
    if asked.rounds is not None and asked.rounds < 1:
        parser.error("--rounds must be at least 1")

    print(hardware.describe(), flush=True)
    if asked.quick:
        print("\nA smoke test: the runs are too short for their figures to mean anything.")
    rounds = asked.rounds or (1 if asked.quick else 5)
    with (
        tempfile.TemporaryDirectory() as scratch,
        closing(Bench(Path(scratch), rounds, asked.quick)) as bench,
    ):
        for name in asked.sections or SECTIONS:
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
