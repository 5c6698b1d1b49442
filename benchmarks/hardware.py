"""The machine and the versions behind a set of figures."""

import contextlib
import os
import platform
import re
from importlib.metadata import version
from pathlib import Path

from joblib import cpu_count

from benchmarks.bench import C_FLAGS, COMPILER, BenchmarkError, run


def describe() -> str:
    memory = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") / 2**30
    libraries = ", ".join(f"{name} {version(name)}" for name in ("cyprus-sim", "numba", "numpy"))
    return (
        f"- Hardware: {_processor()}, {cpu_count()} cores, {memory:.0f} GiB\n"
        f"- Software: {platform.system()} {platform.machine()}, Python {platform.python_version()}, "
        f"{libraries}\n"
        f"- C baseline: {_compiler()}, `{' '.join(C_FLAGS)}`"
    )


def _processor() -> str:
    with contextlib.suppress(OSError):
        if name := re.search(r"^model name\s*: (.+)$", Path("/proc/cpuinfo").read_text(), re.MULTILINE):
            return name[1]
    with contextlib.suppress(BenchmarkError):
        return run(["sysctl", "-n", "machdep.cpu.brand_string"]).output.strip()
    return platform.processor() or platform.machine()


def _compiler() -> str:
    with contextlib.suppress(BenchmarkError):
        return run([*COMPILER, "--version"]).output.partition("\n")[0]
    return "no compiler found"
