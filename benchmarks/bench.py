"""Running the real command and the C baseline, each in a process of its own."""

import functools
import json
import os
import shlex
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

CYPRUS = (sys.executable, "-m", "cyprus_sim")
COMPILER = shlex.split(os.environ.get("CC", "cc"))
C_FLAGS = ("-O3", "-march=native")
ONE_BOT = ("heavy-first",)
THREE_BOTS = ("heavy-first", "end-tracking", "draw-counting")


class BenchmarkError(Exception):
    """A command that a measurement needs has failed."""


@dataclass(frozen=True)
class Run:
    """A finished process."""

    output: str
    errors: str
    seconds: float
    peak_bytes: int  # of the largest process among it and its workers

    @property
    def summary(self) -> Any:
        return json.loads(self.output)

    @property
    def rate(self) -> float:
        return float(self.summary["hands_per_second"])


def run(command: Sequence[object], environment: Mapping[str, str] | None = None) -> Run:
    words = [str(word) for word in command]
    with tempfile.TemporaryFile() as output, tempfile.TemporaryFile() as errors:
        started = time.perf_counter()
        try:
            process = subprocess.Popen(
                words, stdout=output, stderr=errors, env={**os.environ, **(environment or {})}
            )
        except OSError as error:
            raise BenchmarkError(f"cannot run {words[0]}: {error.strerror}") from error
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - started
        process.returncode = os.waitstatus_to_exitcode(status)
        output.seek(0)
        errors.seek(0)
        printed, complaints = (file.read().decode(errors="replace") for file in (output, errors))
    if process.returncode:
        raise BenchmarkError(f"{shlex.join(words)} failed:\n{complaints.strip()}")
    return Run(printed, complaints, seconds, usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024))


def tournament(
    bots: Sequence[str], *, players: int = 6, workers: int = 1, cache: Path | None = None, **others: int | str
) -> Run:
    """One `cyprus tournament --json`, of `hands=N` or `matches=N`, with any other flags."""
    settings = {"players": players, "workers": workers, "seed": 1, **others}
    flags = [f"--{name}={value}" for name, value in settings.items()]
    environment = {"CYPRUS_CACHE_DIR": str(cache)} if cache else None
    return run([*CYPRUS, "tournament", *bots, *flags, "--json"], environment)


def interleaved(measurements: Sequence[Callable[[], float]], rounds: int) -> list[float]:
    """The median of each. They take turns, so that a slow spell of the machine touches all alike."""
    taken = [[measure() for measure in measurements] for _ in range(rounds)]
    return [statistics.median(values) for values in zip(*taken, strict=True)]


def rate_of(bots: Sequence[str], **settings: Any) -> Callable[[], float]:
    """A measurement for `interleaved`: a tournament's hands a second."""
    return lambda: tournament(bots, **settings).rate


@dataclass(frozen=True)
class Bench:
    """What the sections share."""

    scratch: Path
    rounds: int
    quick: bool

    @property
    def table_sizes(self) -> tuple[int, ...]:
        return (6,) if self.quick else (4, 6, 10)

    @property
    def hands(self) -> int:
        return 10_000 if self.quick else 1_000_000

    def baseline_rate(self, players: int) -> float:
        """The C program's hands a second, under the standard rules."""
        return run([self._baseline, 6 if players == 4 else 9, players, self.hands]).rate

    @functools.cached_property
    def _baseline(self) -> Path:
        program = self.scratch / "baseline"
        run([*COMPILER, *C_FLAGS, Path(__file__).with_name("baseline.c"), "-lm", "-o", program])
        return program
