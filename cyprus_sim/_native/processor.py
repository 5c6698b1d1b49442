"""The processor that lanes are compiled for: the one that Numba compiles for."""

import contextlib
import functools
from collections.abc import Iterator
from contextvars import ContextVar
from typing import Any, NamedTuple

import llvmlite.binding as llvm
import numba

MOST_LANES = 32  # on any processor

_PROBE = """
define void @probe(ptr %p) {
  %a = load <16 x i32>, ptr %p
  %b = mul <16 x i32> %a, %a
  store <16 x i32> %b, ptr %p
  ret void
}"""


@functools.cache
def name_and_features() -> tuple[str, str]:
    """A processor named by `NUMBA_CPU_NAME` has its own features, and not this machine's."""
    name, features = numba.config.CPU_NAME, numba.config.CPU_FEATURES
    if features is None:
        features = "" if name else numba.core.codegen.get_host_cpu_features()
    return name or llvm.get_host_cpu_name(), features


def new_machine() -> Any:
    """An LLVM target machine, whose code can be loaded at any address."""
    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    name, features = name_and_features()
    target = llvm.Target.from_triple(llvm.get_process_triple())
    return target.create_target_machine(name, features, 3, "default", "jitdefault", jit=True)


@functools.cache
def vector_bits() -> int:
    """512 for AVX-512, 256 for AVX2, and otherwise 128: NEON, SSE, or what LLVM does in their place."""
    assembly = new_machine().emit_assembly(llvm.parse_assembly(_PROBE))
    if "%zmm" in assembly:
        return 512
    return 256 if "%ymm" in assembly and "vextractf128" not in assembly else 128


class Grouping(NamedTuple):
    """How a kernel lays its numbers out in registers."""

    lanes: int
    fewest_bits: int  # of an int. A narrow one saves registers, and costs conversions


_grouping: ContextVar[Grouping] = ContextVar("grouping")


def lane_count() -> int:
    """Of the code that is being compiled."""
    return _grouping.get().lanes


def fewest_bits() -> int:
    return _grouping.get().fewest_bits


@contextlib.contextmanager
def grouped(grouping: Grouping) -> Iterator[None]:
    token = _grouping.set(grouping)
    try:
        yield
    finally:
        _grouping.reset(token)


# By the bits in a register, as measured. The engine's passes are long chains, which more lanes overlap. A bot
# has a short list of decisions, and needs more registers.
_FOR_PASSES = {512: Grouping(32, 16), 256: Grouping(32, 8), 128: Grouping(16, 16)}
_FOR_LISTS = {512: Grouping(16, 16), 256: Grouping(16, 32), 128: Grouping(8, 32)}


def best_grouping(is_listed: bool) -> Grouping:
    return (_FOR_LISTS if is_listed else _FOR_PASSES)[vector_bits()]
