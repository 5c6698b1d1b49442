"""Running a command, or a function in a warm process. Nothing is timed inside the benchmark's own."""

import json
import multiprocessing
import os
import shlex
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

Answer = TypeVar("Answer")

_THREAD_COUNTS = ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS")


class BenchmarkError(Exception):
    """A measurement cannot be taken, or cannot be trusted."""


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


class WarmProcess:
    """A process that keeps its code loaded from call to call, and works on one core.

    With `installed`, it imports cyprus-sim from that folder, and fails if any part comes from elsewhere.
    """

    def __init__(self, installed: Path | None = None) -> None:
        self._installed = installed
        self._executor = ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), _start, (installed,))

    def call(self, function: Callable[..., Answer], *arguments: Any, **keywords: Any) -> Answer:
        answer = self._executor.submit(partial(function, *arguments, **keywords)).result()
        if self._installed:
            self._executor.submit(_check_imports, self._installed).result()
        return answer

    def close(self) -> None:
        self._executor.shutdown(cancel_futures=True)


def _start(installed: Path | None) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    os.environ.update(dict.fromkeys(_THREAD_COUNTS, "1"))
    if installed:
        sys.path.insert(0, str(installed))


def _check_imports(installed: Path) -> None:
    """An editable installation would silently supply any module that the folder lacks."""
    for name, module in list(sys.modules.items()):
        if name.partition(".")[0] == "cyprus_sim":
            # Built-in bots are found by scanning their package's `__path__`.
            for place in getattr(module, "__path__", None) or [module.__file__]:
                if not Path(str(place)).is_relative_to(installed):
                    raise BenchmarkError(f"{name} was imported from {place}, not from {installed}")
