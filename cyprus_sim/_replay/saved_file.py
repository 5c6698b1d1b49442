"""Writing a replay. The file's last line has a checksum, so that only an untouched replay is replaced."""

import hashlib
import os
from pathlib import Path

from cyprus_sim._base.errors import InputError
from cyprus_sim._base.files import FilePath, file_name, user_path
from cyprus_sim._base.words import quoted
from cyprus_sim._base.writing import cannot_write, write_atomically

_COMMENTS = {".html": "<!-- {} -->\n", ".svg": "<!-- {} -->\n", ".txt": "# {}\n"}
_LARGEST = 10**8  # bytes; far more than any replay


class ReplayFile:
    """Made before anything is played, so that a refusal comes at once."""

    def __init__(self, out: FilePath, source: FilePath) -> None:
        name = os.fspath(out) if isinstance(out, str | os.PathLike) else ""
        self.kind, self._name = Path(name).suffix.lower(), file_name(name)
        if self.kind not in _COMMENTS or "\0" in name:
            raise InputError(
                f"cannot write a replay as {quoted(name or out)}; end the name in .html for a page, "
                ".svg for a picture or .txt for the hand's record"
            )
        self._path = _real(name)
        if "\0" not in os.fspath(source) and self._path == _real(source):
            raise InputError(f"{self._name} is the record being replayed; choose another name")
        self._check_free()

    def write(self, text: str) -> None:
        self._check_free()
        content = text.encode(errors="backslashreplace")
        write_atomically(self._path, content + self._mark(content))

    def _mark(self, content: bytes) -> bytes:
        return (
            _COMMENTS[self.kind].format(f"cyprus replay {hashlib.sha256(content).hexdigest()[:16]}").encode()
        )

    def _check_free(self) -> None:
        try:
            if not os.path.lexists(self._path):
                return
            is_plain = self._path.is_file() and self._path.stat().st_size < _LARGEST
            whole = self._path.read_bytes() if is_plain else b""
        except OSError as error:
            raise cannot_write(self._path, error) from None
        content = whole[: -len(self._mark(b""))]
        if whole != content + self._mark(content):
            raise InputError(
                f"{self._name} exists, and is not as a replay wrote it; move it, or choose another name"
            )


def _real(path: FilePath) -> Path:
    return Path(os.path.realpath(user_path(path)))
