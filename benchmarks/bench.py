"""Running the real command, the C baseline and short timed runs, each outside this process."""

import functools
import json
import multiprocessing
import os
import shlex
import signal
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

CYPRUS = (sys.executable, "-m", "cyprus_sim")
COMPILER = shlex.split(os.environ.get("CC", "cc"))
C_FLAGS = ("-O3", "-march=native")
ONE_BOT = ("heavy-first",)
THREE_BOTS = ("heavy-first", "end-tracking", "draw-counting")
SHORT_SECONDS = 0.4  # a shared machine changes speed every few seconds, and a round should fit in between

_FEWEST_HANDS, _MOST_GROWTH = 5, 100
_Answer = TypeVar("_Answer")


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


def in_turns(measurements: Sequence[Callable[[], float]], rounds: int) -> list[list[float]]:
    """The readings of each. They take turns, so that a slow spell of the machine touches all alike."""
    taken = [[measure() for measure in measurements] for _ in range(rounds)]
    return [list(readings) for readings in zip(*taken, strict=True)]


def interleaved(measurements: Sequence[Callable[[], float]], rounds: int) -> list[float]:
    """The median of each, taken in turns."""
    return [statistics.median(readings) for readings in in_turns(measurements, rounds)]


def median_ratio(tops: Sequence[float], bottoms: Sequence[float]) -> float:
    """Round by round, since two medians can come from different spells of the machine."""
    return statistics.median(top / bottom for top, bottom in zip(tops, bottoms, strict=True))


def rate_of(bots: Sequence[str], **settings: Any) -> Callable[[], float]:
    """A measurement: the hands a second of the real command, in a fresh process."""
    return lambda: tournament(bots, **settings).rate


def _summary(bots: Sequence[str], **settings: Any) -> dict[str, Any]:
    import cyprus_sim as cy

    usual: dict[str, Any] = {"players": 6, "workers": 1, "seed": 1, "progress": False}
    return cy.tournament(list(bots), **{**usual, **settings}).to_dict()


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

    @property
    def short_rounds(self) -> int:
        """For runs in the warm process, which cost no start-up."""
        return 2 * self.rounds - 1

    def seconds(self, usual: float) -> float:
        return usual / 20 if self.quick else usual

    def call(self, function: Callable[..., _Answer], *arguments: Any, **keywords: Any) -> _Answer:
        """Runs in one warm process. Not in this one, whose peak memory its children would inherit."""
        return self._warm_process.submit(function, *arguments, **keywords).result()

    def summary(self, bots: Sequence[str], **settings: Any) -> dict[str, Any]:
        """What `tournament` would print, from the warm process."""
        return self.call(_summary, bots, **settings)

    def warm_rate_of(self, bots: Sequence[str], **settings: Any) -> Callable[[], float]:
        """A measurement: a tournament's hands a second, in the warm process."""
        return lambda: float(self.summary(bots, **settings)["hands_per_second"])

    def hands_for(self, seconds: float, bots: Sequence[str], **settings: Any) -> int:
        """About as many hands as one worker plays in that time, by growing trials."""
        seconds, hands = self.seconds(seconds), _FEWEST_HANDS
        self.summary(bots, hands=1, **settings)  # compiles
        while True:
            enough = seconds * self.warm_rate_of(bots, hands=hands, **settings)()
            if enough < 4 * hands:
                return max(int(float(f"{enough:.2g}")), _FEWEST_HANDS)
            hands = min(int(enough), _MOST_GROWTH * hands)

    def baseline_rate_of(self, players: int, seconds: float) -> Callable[[], float]:
        """A measurement of about that length: the C program's hands a second, under the standard rules."""
        command = [self._baseline, 6 if players == 4 else 9, players]
        hands = round(self.seconds(seconds) * run([*command, self.hands // 10]).rate)
        return lambda: run([*command, hands]).rate

    def close(self) -> None:
        if "_warm_process" in vars(self):
            self._warm_process.shutdown(cancel_futures=True)

    @functools.cached_property
    def _warm_process(self) -> ProcessPoolExecutor:
        context = multiprocessing.get_context("spawn")
        return ProcessPoolExecutor(1, context, signal.signal, (signal.SIGINT, signal.SIG_IGN))

    @functools.cached_property
    def _baseline(self) -> Path:
        program = self.scratch / "baseline"
        run([*COMPILER, *C_FLAGS, Path(__file__).with_name("baseline.c"), "-lm", "-o", program])
        return program
