"""The machine and the versions behind a set of figures."""

import contextlib
import os
import platform
from importlib.metadata import version

from joblib import cpu_count

from benchmarks import processors
from benchmarks.bench import COMPILER
from benchmarks.processes import BenchmarkError, run


def describe(processor: str) -> str:
    memory = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") / 2**30
    libraries = ", ".join(f"{name} {version(name)}" for name in ("cyprus-sim", "numba", "numpy"))
    return (
        f"- Hardware: {processors.describe(processor)}; {cpu_count()} cores, {memory:.0f} GiB\n"
        f"- Software: {platform.system()} {platform.machine()}, Python {platform.python_version()}, "
        f"{libraries}\n"
        f"- C baseline: {_compiler()}, `{' '.join(processors.c_flags(processor))}`"
    )


def _compiler() -> str:
    with contextlib.suppress(BenchmarkError):
        return run([*COMPILER, "--version"]).output.partition("\n")[0]
    return "no compiler found"
