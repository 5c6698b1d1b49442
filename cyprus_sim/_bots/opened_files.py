"""The files that a bot reads, such as a model's weights: noting them, and serving them as they were."""

import builtins
import contextlib
import hashlib
import io
import os
import sys
import tempfile
import threading
import traceback
from collections.abc import Iterable, Iterator
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Any, Self, TypeAlias

from cyprus_sim._base import limits
from cyprus_sim._base.errors import InputError
from cyprus_sim._base.files import file_name
from cyprus_sim._base.origins import PACKAGE_FOLDER, is_installed, is_users_scope

_OF_THE_SYSTEM = ("/proc/", "/sys/", "/etc/", "/usr/share/")
_READ_FOR_THEMSELVES = ("<frozen importlib", "<frozen zipimport", str(PACKAGE_FOLDER / "_native"))
# Libraries written in C read these, unseen by Python.
_READ_IN_C = (".onnx", ".safetensors", ".h5", ".hdf5", ".tflite", ".gguf", ".ubj", ".cbm", ".parquet")
_real_open = io.open


@dataclass(frozen=True, eq=False)
class OpenedFile:
    sha256: str
    size: int
    content: bytes | None = field(repr=False)  # `None` past the limit

    @classmethod
    def of(cls, content: bytes) -> Self:
        return cls(hashlib.sha256(content).hexdigest(), len(content), content)

    @classmethod
    def read(cls, path: str, room: int) -> Self:
        """With its content only if that fits into `room` bytes."""
        with unwatched(), _real_open(path, "rb") as file:
            size = os.fstat(file.fileno()).st_size
            if size <= room:
                return cls.of(file.read())
            return cls(hashlib.file_digest(file, "sha256").hexdigest(), size, None)

    def fault(self, path: str) -> str | None:
        """How the file at `path` fails to be this one."""
        if not os.path.isfile(path):  # noqa: PTH113  (never raises)
            return "is missing"
        try:
            return None if self.read(path, room=-1).sha256 == self.sha256 else "has changed"
        except OSError:
            return "cannot be read"


Files: TypeAlias = dict[str, OpenedFile]  # by their paths, as the bot gives them


def _folder() -> str:
    with contextlib.suppress(OSError):
        return os.getcwd()  # noqa: PTH109  (it is compared as text)
    return ""


@dataclass(frozen=True)
class Watch:
    served: Files
    noted: Files | None
    folder: str = field(default_factory=_folder)  # the current one, when it began
    unpickled: set[tuple[str, str]] = field(default_factory=set)  # the module and name of each class
    opened: set[str] = field(default_factory=set)
    written: set[str] = field(default_factory=set)  # the bot's own scratch files


_watches: ContextVar[tuple[Watch, ...]] = ContextVar("watches", default=())  # the innermost first


@contextlib.contextmanager
def watching(served: Files, noted: Files | None, named: Iterable[object] = ()) -> Iterator[Watch]:
    """In this thread, `open` gives `served` as they were, and all files that are read are added to `noted`.

    Any of `named` counts as read if it is the path of a file whose reading could not be seen.
    """
    watch = Watch(served, noted)
    with _hooks, _watched_by((watch, *_watches.get())):
        yield watch
        for name in filter(None, map(_name_of, named)):
            if name.endswith(_READ_IN_C) and name not in watch.opened:
                _see_read(name)


def unwatched() -> contextlib.AbstractContextManager[None]:
    return _watched_by(())


@contextlib.contextmanager
def _watched_by(watches: tuple[Watch, ...]) -> Iterator[None]:
    token = _watches.set(watches)
    try:
        yield
    finally:
        _watches.reset(token)


def _open(file: Any, mode: str = "r", *arguments: Any, **keywords: Any) -> Any:
    """Stands in for `open`. A copy is served as a real file, which a library can map into memory."""
    name = _name_of(file) if _watches.get() and set(mode) <= set("rbt") else None
    known = name and _take_note(name)
    if not known or known.content is None:
        return _real_open(file, mode, *arguments, **keywords)
    with unwatched(), tempfile.TemporaryFile() as copy:
        copy.write(known.content)
        copy.seek(0)
        opened = _real_open(os.dup(copy.fileno()), mode, *arguments, **keywords)
    buffered: Any = getattr(opened, "buffer", opened)
    getattr(buffered, "raw", buffered).name = name
    return opened


def _audit(event: str, arguments: tuple[Any, ...]) -> None:
    """Sees every file that Python really opens, also by `os.open` or a library's own reference to `open`."""
    if event == "pickle.find_class" and _watches.get():
        _watches.get()[0].unpickled.add((arguments[0], arguments[1]))
    if event != "open" or not _watches.get() or not (name := _name_of(arguments[0])):
        return
    if arguments[2] & (os.O_WRONLY | os.O_RDWR) and not _is_numpy_mapping(arguments[2]):
        for watch in _watches.get():
            watch.written.add(name)
            watch.served.pop(name, None)
            (watch.noted or {}).pop(name, None)
    else:
        _see_read(name)


def _is_numpy_mapping(flags: int) -> bool:
    """`np.memmap` opens a file for writing too, unless it is told not to."""
    frames = (frame for frame, _ in traceback.walk_stack(sys._getframe()))
    opener = next(frame for frame in frames if frame.f_globals is not globals())
    return not flags & os.O_CREAT and str(opener.f_globals.get("__name__")).endswith(".memmap")


def _see_read(name: str) -> None:
    """The bot reads the file itself, and no copy, so it must be as it was."""
    was_known = any(name in watch.served for watch in _watches.get())
    if (known := _take_note(name)) and was_known and (fault := known.fault(name)):
        raise InputError(f"its file {file_name(name)} {fault}; put back the one that the run began with")


def _take_note(name: str) -> OpenedFile | None:
    """The file as the bot is to see it; `None` for one that is not watched."""
    watches = _watches.get()
    if any(name in watch.written for watch in watches):
        return None
    known = next((watch.served[name] for watch in watches if name in watch.served), None)
    notes = [watch.noted for watch in watches if watch.noted is not None]
    if known is None and notes and _is_the_bots(name):
        held = sum(file.size for file in notes[0].values() if file.content is not None)
        with contextlib.suppress(OSError):  # the bot's own call says so
            known = OpenedFile.read(name, limits.BOT_FILES_BYTES - held)
    if known:
        watches[0].opened.add(name)
        for noted in notes:
            noted[name] = known
    return known


def _name_of(path: object) -> str | None:
    """As the bot gives it, so that it holds on any machine; but in full if the bot has changed folder."""
    if not isinstance(path, str | bytes | os.PathLike):
        return None
    name = os.fsdecode(path)
    folder = _folder()
    return name if folder == _watches.get()[0].folder else os.path.join(folder, name)  # noqa: PTH118


def _is_the_bots(name: str) -> bool:
    """Not what Python or a library reads for its own ends, as when it is imported."""
    if not os.path.isfile(name) or name.startswith(_OF_THE_SYSTEM) or is_installed(name):  # noqa: PTH113
        return False
    for frame, _ in traceback.walk_stack(sys._getframe()):
        if is_users_scope(frame.f_globals):
            break
        if frame.f_code.co_filename.startswith(_READ_FOR_THEMSELVES):
            return False
        if frame.f_globals.get("__name__") == "linecache":
            return False
    return True


class _Hooks:
    """`open` is replaced only while some thread watches. An audit hook cannot be removed."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._watchers = 0
        self._is_auditing = False
        self._replaced = builtins.open, io.open

    def __enter__(self) -> None:
        with self._lock:
            if not self._is_auditing:
                sys.addaudithook(_audit)
                self._is_auditing = True
            if not self._watchers:
                self._replaced = builtins.open, io.open
                builtins.open = io.open = _open
            self._watchers += 1

    def __exit__(self, *_: object) -> None:
        with self._lock:
            self._watchers -= 1
            if not self._watchers:
                builtins.open, io.open = self._replaced


_hooks = _Hooks()
