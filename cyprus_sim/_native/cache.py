"""Compiled code on disk, in a folder named by everything that the code depends on.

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

_PACKAGE = Path(__file__).parent.parent
# The files whose code or constants end up inside all compiled code. A bot's own are in its fingerprint.
_COMPILED_SOURCES = ("_game/tiles.py", "_game/presets.py", "_native/*.py", "_engine/**/*.py")


@functools.cache
def cache_folder() -> Path | None:
    """Where compiled code is kept, or `None` if no place can be written."""
    processor = cpu_target.target_context.codegen().magic_tuple()
    versions = (sys.version, numba.__version__, np.__version__, numba.config.BOUNDSCHECK, processor)
    digest = hashlib.sha256(repr(versions).encode())
    for path in sorted({path for pattern in _COMPILED_SOURCES for path in _PACKAGE.glob(pattern)}):
        digest.update(path.read_bytes())
    for root in _roots():
        folder = root / digest.hexdigest()[:16]
        with contextlib.suppress(OSError):
            folder.mkdir(parents=True, exist_ok=True)
            tempfile.TemporaryFile(dir=folder).close()
            return folder
    return None


@functools.cache
def _kernel_sources(file: str) -> str:
    """A hash of a `*_kernels.py` file, and of every other that it names, directly or not."""
    names, digest = [Path(file).stem], hashlib.sha256()
    for name in names:
        for path in sorted(_PACKAGE.glob(f"*/{name}.py")) if name.endswith("_kernels") else ():
            digest.update(text := path.read_bytes())
            names += sorted(set(re.findall(r"\w+_kernels", text.decode())).difference(names))
    return digest.hexdigest()[:8]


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

    def __init__(self, function: Callable[..., Any], folder: Path, on_miss: Callable[[], None]) -> None:
        self._name = (
            f"{function.__module__}.{function.__qualname__}.{_kernel_sources(function.__code__.co_filename)}"
        )
        self._py_func = function
        self._impl = _Entry(function)
        self._cache_path = str(folder)
        self._cache_file = caching.IndexDataCacheFile(self._cache_path, self._name, source_stamp=0)
        self._on_miss = on_miss
        self.enable()

    def exists(self) -> bool:
        return Path(self._cache_path, f"{self._name}.nbi").exists()

    def load_overload(self, signature: Any, context: Any) -> Any:
        try:
            loaded = super().load_overload(signature, context)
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
