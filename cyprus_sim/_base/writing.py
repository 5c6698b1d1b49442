"""Writing into a user's folder, so that a kill or a full disk never leaves half a file."""

import contextlib
import errno
import functools
import os
import secrets
import time
import warnings
from collections.abc import Iterator
from pathlib import Path

from cyprus_sim._base.errors import InputError
from cyprus_sim._base.files import file_name

LOCK = ".cyprus.lock"
_UNFINISHED = ".cyprus-unfinished"
_OPEN_ELSEWHERE = (5, 32, 33)  # Windows' codes: access denied, sharing violation, lock violation
_PAUSES = (0.01, 0.05, 0.2, 0.5, 1.0)  # in seconds: a virus scanner or a sync tool soon lets go
_NO_LOCKS = (errno.ENOLCK, errno.ENOSYS, errno.ENOTSUP, errno.EOPNOTSUPP)


def write_atomically(path: Path, content: bytes | str, by_many: bool = False) -> None:
    """Afterwards the file is whole, or as it was. Text is UTF-8, with its line ends as they are.

    With `by_many`, other processes and threads may be writing the same file.
    """
    stem = secrets.token_hex(8) if by_many else path.name
    draft = path.with_name(f".{stem}{_UNFINISHED}")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with draft.open("wb") as file:
            file.write(content.encode(errors="backslashreplace") if isinstance(content, str) else content)
            file.flush()
            os.fsync(file.fileno())
        rename(draft, path, shown=path)
    except OSError as error:
        raise cannot_write(path, error) from error
    finally:
        with contextlib.suppress(OSError):
            draft.unlink()


def rename(source: Path, target: Path, shown: Path) -> None:
    """Replaces `target`. Windows refuses while a program has either file open; the error names `shown`."""
    for pause in (0.0, *_PAUSES):
        time.sleep(pause)
        try:
            source.replace(target)
        except OSError as error:
            if getattr(error, "winerror", None) not in _OPEN_ELSEWHERE:
                raise
        else:
            return
    raise InputError(
        f"{file_name(shown)} is open in another program, or is read-only; "
        "what was saved is safe: close it and run again"
    )


def cannot_write(path: Path, error: OSError) -> InputError:
    if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
        return InputError(
            f"no room on the disk for {file_name(path)}; what was saved is safe: free space and run again"
        )
    return InputError(f"cannot write {file_name(path)}: {error.strerror or error}; choose another place")


@contextlib.contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Makes the folder, and keeps other processes out. The system frees the lock of one that is killed."""
    import filelock

    if folder.exists() and not folder.is_dir():
        raise InputError(f"{file_name(folder)} is a file; name a folder")
    # A soft lock would outlive a run that is killed on another machine, and keep the next one out.
    lock = filelock.FileLock(folder / LOCK, timeout=0, fallback_to_soft=False)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        lock.acquire()
    except filelock.Timeout:
        raise InputError(
            f"another run is using {file_name(folder)}: wait for it to end, or choose another folder"
        ) from None
    except OSError as error:
        if error.errno not in _NO_LOCKS:
            raise cannot_write(folder, error) from error
        _warn_of_no_locks()
    try:
        yield
    finally:
        lock.release()


@functools.cache
def _warn_of_no_locks() -> None:
    """Once, though a sweep locks a folder for each point."""
    warnings.warn("this file system has no locks; start only one run at a time in a folder", stacklevel=2)
