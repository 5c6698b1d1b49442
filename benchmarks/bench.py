"""What the sections share: the settings, the C baseline, and taking measurements in turns."""

import functools
import os
import shlex
import statistics
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from benchmarks import earlier, processors, workloads
from benchmarks.processes import Answer, Run, WarmProcess, run

CYPRUS = (sys.executable, "-m", "cyprus_sim")
COMPILER = shlex.split(os.environ.get("CC", "cc"))
SHORT_SECONDS = 0.4  # a shared machine changes speed every few seconds, and a round should fit in between

_LEAST_SIZE, _MOST_GROWTH = 5, 100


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


def size_for(seconds: float, pace: Callable[[int], float]) -> int:
    """The size of a run that lasts about that long, by growing trials. `pace` gives size over seconds."""
    size = _LEAST_SIZE
    while True:
        enough = seconds * pace(size)
        if enough < 4 * size:
            return max(int(float(f"{enough:.2g}")), _LEAST_SIZE)
        size = min(int(enough), _MOST_GROWTH * size)


@dataclass(frozen=True)
class Bench:
    """What the sections share."""

    scratch: Path
    rounds: int
    quick: bool
    processor: str = "host"
    players: tuple[int, ...] = ()  # by default, the usual table sizes
    against: str = earlier.RELEASE
    rows: tuple[str, ...] = ()  # of the section `release`; by default, all

    @property
    def table_sizes(self) -> tuple[int, ...]:
        return self.players or ((6,) if self.quick else (4, 6, 10))

    @property
    def hands(self) -> int:
        return 10_000 if self.quick else 1_000_000

    @property
    def short_rounds(self) -> int:
        """For runs in the warm process, which cost no start-up."""
        return 2 * self.rounds - 1

    @property
    def long_rounds(self) -> int:
        """For runs of many seconds, which vary less."""
        return max(self.rounds // 2, 1)

    def seconds(self, usual: float) -> float:
        return usual / 20 if self.quick else usual

    def call(self, function: Callable[..., Answer], *arguments: Any, **keywords: Any) -> Answer:
        """Runs in one warm process. Not in this one, whose peak memory its children would inherit."""
        return self._warm_process.call(function, *arguments, **keywords)

    def summary(self, bots: Sequence[str], **settings: Any) -> dict[str, Any]:
        """What `tournament` would print, from the warm process."""
        return self.call(workloads.summary, bots, **settings)

    def warm_rate_of(self, bots: Sequence[str], **settings: Any) -> Callable[[], float]:
        """A measurement: a tournament's hands a second, in the warm process."""
        return lambda: float(self.summary(bots, **settings)["hands_per_second"])

    def hands_for(self, seconds: float, bots: Sequence[str], **settings: Any) -> int:
        """About as many hands as one worker plays in that time."""
        self.summary(bots, hands=1, **settings)  # compiles

        def pace(hands: int) -> float:
            return float(self.summary(bots, hands=hands, **settings)["hands_per_second"])

        return size_for(self.seconds(seconds), pace)

    def baseline_rate_of(self, players: int, seconds: float) -> Callable[[], float]:
        """A measurement of about that length: the C program's hands a second, under the standard rules."""
        command = [self._baseline, 6 if players == 4 else 9, players]
        hands = round(self.seconds(seconds) * run([*command, self.hands // 10]).rate)
        return lambda: run([*command, hands]).rate

    def close(self) -> None:
        if "_warm_process" in vars(self):
            self._warm_process.close()

    @functools.cached_property
    def _warm_process(self) -> WarmProcess:
        return WarmProcess()

    @functools.cached_property
    def _baseline(self) -> Path:
        program = self.scratch / "baseline"
        source = Path(__file__).with_name("baseline.c")
        run([*COMPILER, *processors.c_flags(self.processor), source, "-lm", "-o", program])
        return program
