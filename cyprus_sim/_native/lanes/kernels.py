"""A function of one record as machine code that runs over a batch, a group of lanes at a time."""

import ctypes
import functools
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import llvmlite.binding as llvm
import numpy as np
from numba.core.compiler_lock import global_compiler_lock
from numpy.typing import NDArray

from cyprus_sim._native.cache import cache_folder, read_checked, sources_hash, write_checked
from cyprus_sim._native.columns import Columns, Layout
from cyprus_sim._native.jit import compile_notice
from cyprus_sim._native.processor import new_machine

# int64 kernel(batch, numbers, start, stop, a, b, c, d) gives a record that failed, or NONE_FAILED.
ARGUMENTS, NONE_FAILED = 4, -1
_SIGNATURE = ctypes.CFUNCTYPE(ctypes.c_int64, *[ctypes.c_int64] * (4 + ARGUMENTS))


@dataclass(eq=False)
class Kernel:
    """Compiled on first use, and kept on disk.

    Attributes:
        function: Takes a record, then `constants`, then up to four small ints and arrays.
        layout: Of the records.
        changing: The fields that it may write.
        is_listed: Whether it runs on the records that a list names, and not on neighbours. Otherwise it
            also runs on the blank records that pad the batch to whole groups.
        constants: Values that are compiled in.
        mark: Stands for `constants` on disk. With `None`, the code is not kept.
    """

    function: Callable[..., None]
    layout: Layout
    changing: Iterable[str]
    is_listed: bool = False
    constants: Sequence[object] = ()
    mark: str | None = ""
    machine_code: Any = field(default=None, repr=False)  # it is freed with this
    _address: int = 0

    def address(self) -> int:
        """Raises `NotInLanesError` if the function has no form in lanes."""
        if not self._address:
            with global_compiler_lock:
                self._load()
        return self._address

    def __call__(self, batch: Columns, *arguments: int | NDArray[Any], numbers: Any = None) -> int:
        """Runs on all records, or on `numbers`, which are unsigned and of 32 bits."""
        words = [given.ctypes.data if isinstance(given, np.ndarray) else given for given in arguments]
        listed, count = (numbers.ctypes.data, len(numbers)) if self.is_listed else (0, len(batch))
        return int(self._function(batch.address, listed, 0, count, *words, *[0] * (ARGUMENTS - len(words))))

    @functools.cached_property
    def _function(self) -> Any:
        return _SIGNATURE(self.address())

    def run(self, batch: Columns, *arguments: int | NDArray[Any], numbers: Any = None) -> None:
        """For a kernel of the package's own, in which no lane may fail."""
        if (failed := self(batch, *arguments, numbers=numbers)) != NONE_FAILED:
            raise AssertionError(f"{self.function.__name__} failed at record {failed}")

    def is_on_disk(self) -> bool:
        return self._read() is not None

    def source(self) -> tuple[str, int]:
        """Its LLVM text, and about how many instructions a group of lanes takes."""
        from cyprus_sim._native.lanes.groups import kernel_text  # the compiler is slow to import

        with global_compiler_lock:
            return kernel_text(self.function, self.layout, self.changing, self.is_listed, self.constants)

    def _load(self) -> None:
        if self._address:
            return
        code = self._read() or self._compile()
        self.machine_code = llvm.create_mcjit_compiler(llvm.parse_assembly(""), new_machine())
        self.machine_code.add_object_file(llvm.ObjectFileRef.from_data(code))
        self.machine_code.finalize_object()
        self._address = self.machine_code.get_function_address("kernel")

    def _compile(self) -> bytes:
        text, machine = self.source()[0], new_machine()
        compile_notice.give()
        code: bytes = machine.emit_object(_optimised(text, machine))
        if path := self._path():
            write_checked(path, code)
        return code

    def _path(self) -> Path | None:
        if self.mark is None or (folder := cache_folder()) is None:
            return None
        function: Any = self.function
        sources = sources_hash(function.__code__.co_filename)
        return folder / f"{function.__qualname__}.{int(self.is_listed)}.{sources}.{self.mark}.lanes"

    def _read(self) -> bytes | None:
        """`None` also for a file that is damaged."""
        path = self._path()
        return read_checked(path) if path else None


def _optimised(text: str, machine: Any) -> Any:
    module = llvm.parse_assembly(text)
    module.triple, module.data_layout = machine.triple, str(machine.target_data)
    module.verify()
    options = llvm.create_pipeline_tuning_options(speed_level=2)
    options.loop_vectorization = options.slp_vectorization = options.loop_unrolling = False
    passes = llvm.create_pass_builder(machine, options)
    passes.getModulePassManager().run(module, passes)
    return module
