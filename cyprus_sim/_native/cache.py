"""Compiled code on disk, named by everything that it depends on.

The folder's name stands for the compiler and the processor, and a file's name for the sources.

Numba's own cache watches only the file of the outermost function, and wants to write beside it.
"""

import contextlib
import functools
import getpass
import hashlib
import os
import pickle
import re
import sys
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import numba
import numpy as np
import platformdirs
from numba.core import caching, serialize
from numba.core.registry import cpu_target

from cyprus_sim._base.errors import InputError
from cyprus_sim._base.files import user_path
from cyprus_sim._base.writing import write_atomically
from cyprus_sim._native.processor import name_and_features

_PACKAGE = Path(__file__).parent.parent
_CHECKSUM_BYTES = 32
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
    seen = set(paths)
    for path in paths:
        content, imported = _source(path)
        digest.update(content)
        paths += [module for module in imported if module not in seen]
        seen.update(imported)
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


@functools.cache
def _file_of(module: Path) -> Path:
    return module / "__init__.py" if module.is_dir() else module.with_suffix(".py")


def _roots() -> Iterator[Path]:
    if chosen := os.environ.get("CYPRUS_CACHE_DIR"):
        yield user_path(chosen)
    yield platformdirs.user_cache_path("cyprus-sim", appauthor=False)
    with contextlib.suppress(OSError):
        # The cache is code, so in the shared temporary folder only one that is ours alone will do.
        user = os.getuid() if hasattr(os, "getuid") else getpass.getuser()
        root = Path(tempfile.gettempdir(), f"cyprus-sim-{user}")
        root.mkdir(mode=0o700, exist_ok=True)
        status = root.lstat()
        if isinstance(user, str) or (status.st_uid == user and not status.st_mode & 0o077):
            yield root


def write_checked(path: Path, content: bytes) -> None:
    """Keeps a file of the cache behind its checksum, if the disk allows."""
    with contextlib.suppress(InputError):
        write_atomically(path, _checksum(path, content) + content, by_many=True)


def read_checked(path: Path) -> bytes | None:
    """`None` for a file that is missing, is damaged, or was written under another name."""
    try:
        whole = path.read_bytes()
    except OSError:
        return None
    checksum, content = whole[:_CHECKSUM_BYTES], whole[_CHECKSUM_BYTES:]
    return content if checksum == _checksum(path, content) else None


def _checksum(path: Path, content: bytes) -> bytes:
    place = os.fsencode(f"{path.parent.name}/{path.name}")
    return hashlib.sha256(place + content).digest()


class _Entry(caching.CompileResultCacheImpl):  # type: ignore[misc]
    def __init__(self, function: Callable[..., Any]) -> None:
        self._lineno = function.__code__.co_firstlineno


class DiskCache(caching.NullCache):  # type: ignore[misc]
    """One function's folder, with a file for each signature. A damaged one only means compiling again.

    Numba's own files are numbered by an index, which two writers at once can leave pointing at other code.
    """

    def __init__(
        self, function: Callable[..., Any], folder: Path, on_miss: Callable[[], None], counts_references: bool
    ) -> None:
        sources = sources_hash(function.__code__.co_filename)
        self._folder = folder / f"{function.__module__}.{function.__qualname__}.{sources}"
        self._entry = _Entry(function)
        self._on_miss = on_miss
        self._counts_references = counts_references

    def exists(self) -> bool:
        return self._folder.is_dir()

    def load_overload(self, signature: Any, context: Any) -> Any:
        if content := read_checked(self._path(signature)):
            with contextlib.suppress(Exception):
                # Numba's `load_overload` always refreshes, which imports all that only compiling needs.
                if self._counts_references:
                    context.refresh()  # starts Numba's allocator
                return self._entry.rebuild(context, pickle.loads(content))
        self._on_miss()
        return None

    def save_overload(self, signature: Any, compiled: Any) -> None:
        if not compiled.library.has_dynamic_globals:
            write_checked(self._path(signature), serialize.dumps(self._entry.reduce(compiled)))

    def _path(self, signature: Any) -> Path:
        return self._folder / f"{hashlib.sha256(str(signature).encode()).hexdigest()[:16]}.nbc"
