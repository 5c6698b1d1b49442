"""Compiled code on disk, named by everything that it depends on.

The folder's name stands for the compiler and the processor, and a file's name for the sources.

Numba's own cache watches only the file of the outermost function, and wants to write beside it.
"""

import contextlib
import functools
import getpass
import hashlib
import os
import re
import sys
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import numba
import numpy as np
import platformdirs
from numba.core import caching
from numba.core.registry import cpu_target

from cyprus_sim._native.lanes.processor import name_and_features

_PACKAGE = Path(__file__).parent.parent
_IMPORT = re.compile(rb"^ *(?:from|import) cyprus_sim([\w.]*)(?: import (\([^)]*\)|.*))?", re.MULTILINE)


@functools.cache
def cache_folder() -> Path | None:
    """Where compiled code is kept, or `None` if no place can be written."""
    processor = cpu_target.target_context.codegen().magic_tuple(), name_and_features()
    versions = (sys.version, numba.__version__, np.__version__, numba.config.BOUNDSCHECK, processor)
    digest = hashlib.sha256(repr(versions).encode())
    for path in sorted(Path(__file__).parent.rglob("*.py")):
        digest.update(path.read_bytes())
    for root in _roots():
        folder = root / digest.hexdigest()[:16]
        with contextlib.suppress(OSError):
            folder.mkdir(parents=True, exist_ok=True)
            tempfile.TemporaryFile(dir=folder).close()
            return folder
    return None


@functools.cache
def sources_hash(file: str) -> str:
    """A hash of a file, and of every module of the package that it imports, directly or not."""
    paths, digest = [Path(file)], hashlib.sha256()
    for path in paths:
        content, imported = _source(path)
        digest.update(content)
        paths += [module for module in imported if module not in paths]
    return digest.hexdigest()[:12]


@functools.cache
def _source(path: Path) -> tuple[bytes, list[Path]]:
    """A file's hash, and the files of the package that it imports."""
    text = path.read_bytes() if path.is_file() else b""
    imported = set()
    for module, names in _IMPORT.findall(text):
        parent = _PACKAGE.joinpath(*module.decode().split("."))
        if parent.is_dir():
            imported |= {_file_of(parent / name.decode()) for name in re.findall(rb"\w+", names)}
        imported.add(_file_of(parent))
    return hashlib.sha256(text).digest(), sorted(module for module in imported if module.is_file())


def _file_of(module: Path) -> Path:
    return module / "__init__.py" if module.is_dir() else module.with_suffix(".py")


def _roots() -> Iterator[Path]:
    if chosen := os.environ.get("CYPRUS_CACHE_DIR"):
        yield Path(chosen)
    yield platformdirs.user_cache_path("cyprus-sim", appauthor=False)
    with contextlib.suppress(OSError):
        # The cache is code, so in the shared temporary folder only one that is ours alone will do.
        user = os.getuid() if hasattr(os, "getuid") else getpass.getuser()
        root = Path(tempfile.gettempdir(), f"cyprus-sim-{user}")
        root.mkdir(mode=0o700, exist_ok=True)
        status = root.lstat()
        if isinstance(user, str) or (status.st_uid == user and not status.st_mode & 0o077):
            yield root


class _Entry(caching.CompileResultCacheImpl):  # type: ignore[misc]
    def __init__(self, function: Callable[..., Any]) -> None:
        self._lineno = function.__code__.co_firstlineno


class DiskCache(caching.FunctionCache):  # type: ignore[misc]
    """One function's entry. A damaged or unwritable entry only means compiling again."""

    def __init__(
        self, function: Callable[..., Any], folder: Path, on_miss: Callable[[], None], counts_references: bool
    ) -> None:
        self._name = (
            f"{function.__module__}.{function.__qualname__}.{sources_hash(function.__code__.co_filename)}"
        )
        self._py_func = function
        self._impl = _Entry(function)
        self._cache_path = str(folder)
        self._cache_file = caching.IndexDataCacheFile(self._cache_path, self._name, source_stamp=0)
        self._on_miss = on_miss
        self._counts_references = counts_references
        self.enable()

    def exists(self) -> bool:
        return Path(self._cache_path, f"{self._name}.nbi").exists()

    def load_overload(self, signature: Any, context: Any) -> Any:
        try:
            if self._counts_references:
                context.refresh()  # starts Numba's allocator
            # Numba's `load_overload` always refreshes, which imports all that only compiling needs.
            loaded = self._load_overload(signature, context)
        except Exception:
            loaded = None
            with contextlib.suppress(OSError):
                self.flush()
        if loaded is None:
            self._on_miss()
        return loaded

    def save_overload(self, signature: Any, compiled: Any) -> None:
        if not compiled.library.has_dynamic_globals:
            with contextlib.suppress(OSError):
                key = self._index_key(signature, compiled.codegen)
                self._cache_file.save(key, self._impl.reduce(compiled))

    def _index_key(self, signature: Any, codegen: Any) -> str:
        return hashlib.sha256(str(signature).encode()).hexdigest()
