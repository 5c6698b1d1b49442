"""The processors that code can be compiled for: this one, or a lesser one that it can stand in for."""

import contextlib
import os
import platform
import re
from collections.abc import Iterator
from pathlib import Path

from llvmlite.binding import get_host_cpu_features

from benchmarks.processes import BenchmarkError, run

PROCESSORS = ("host", "avx2", "generic")

_NUMBA_NAMES = {"avx2": "x86-64-v3", "generic": "generic"}
_WIDEST_FIRST = {"avx512f": "AVX-512", "avx2": "AVX2", "avx": "AVX", "sse2": "SSE2"}


@contextlib.contextmanager
def compiling_for(processor: str) -> Iterator[None]:
    """Processes that start inside the block have Numba compile for that processor."""
    if processor == "avx2" and not get_host_cpu_features().get("avx2"):
        raise BenchmarkError("this processor cannot run AVX2 code; use --processor host or generic")
    before = dict(os.environ)
    os.environ.pop("NUMBA_CPU_NAME", None)
    os.environ.pop("NUMBA_CPU_FEATURES", None)
    if processor != "host":
        os.environ["NUMBA_CPU_NAME"] = _NUMBA_NAMES[processor]
        # Unless this is set, Numba adds all the host's features to those of the named processor.
        os.environ["NUMBA_CPU_FEATURES"] = ""
    try:
        yield
    finally:
        os.environ.clear()
        os.environ.update(before)


def c_flags(processor: str) -> list[str]:
    if processor == "host":
        return ["-O3", "-march=native"]
    if processor == "avx2":
        return ["-O3", "-march=x86-64-v3"]
    return ["-O3", "-march=x86-64"] if _is_x86() else ["-O3"]


def describe(processor: str) -> str:
    """The machine's processor, and the vector instructions that compiled code may use."""
    if processor == "host":
        return f"{_model()}, with {_host_vectors()}"
    vectors = "AVX2" if processor == "avx2" else _basic_vectors()
    return f"{_model()}, with compiled code held to {vectors} (`--processor {processor}`)"


def _host_vectors() -> str:
    with contextlib.suppress(RuntimeError):  # LLVM cannot list the features on every system
        features = get_host_cpu_features()
        for feature, name in _WIDEST_FIRST.items():
            if features.get(feature):
                return name
    return _basic_vectors()


def _basic_vectors() -> str:
    """Those that every processor of this family has."""
    if _is_x86():
        return "SSE2"
    return "NEON" if platform.machine() in ("aarch64", "arm64") else "unknown vector instructions"


def _is_x86() -> bool:
    return platform.machine() in ("x86_64", "amd64")


def _model() -> str:
    with contextlib.suppress(OSError):
        if name := re.search(r"^model name\s*: (.+)$", Path("/proc/cpuinfo").read_text(), re.MULTILINE):
            return name[1]
    with contextlib.suppress(BenchmarkError):
        return run(["sysctl", "-n", "machdep.cpu.brand_string"]).output.strip()
    return platform.processor() or platform.machine()
