"""Writing into a user's folder, so that a kill or a full disk never leaves half a file."""

import contextlib
import errno
import os
from collections.abc import Iterator
from pathlib import Path

from cyprus_sim._base.errors import InputError

LOCK = ".cyprus.lock"
_UNFINISHED = ".cyprus-unfinished"


def write_atomically(path: Path, content: bytes | str, by_many: bool = False) -> None:
    """Afterwards the file is whole, or as it was. Text is UTF-8, with its line ends as they are.

    With `by_many`, other processes may be writing the same file.
    """
    writer = f".{os.getpid()}" if by_many else ""
    draft = path.with_name(f".{path.name}{writer}{_UNFINISHED}")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with draft.open("wb") as file:
            file.write(content.encode(errors="backslashreplace") if isinstance(content, str) else content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    except OSError as error:
        raise cannot_write(path, error) from error
    finally:
        with contextlib.suppress(OSError):
            draft.unlink()


def cannot_write(path: Path, error: OSError) -> InputError:
    if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
        return InputError(f"no room on the disk for {path}; what was saved is safe: free space and run again")
    return InputError(f"cannot write {path}: {error.strerror or error}; choose another place")


@contextlib.contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Makes the folder, and keeps other processes out. The system frees the lock of one that is killed."""
    import filelock

    if folder.exists() and not folder.is_dir():
        raise InputError(f"{folder} is a file; name a folder")
    lock = filelock.FileLock(folder / LOCK, timeout=0)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        lock.acquire()
    except filelock.Timeout:
        raise InputError(
            f"another run is using {folder}: wait for it to end, or choose another folder"
        ) from None
    except OSError as error:
        raise cannot_write(folder, error) from error
    try:
        yield
    finally:
        lock.release()
