"""The file that `out` names."""

import os
from pathlib import Path

from cyprus_sim._base.errors import InputError
from cyprus_sim._base.files import FilePath, file_name, user_path
from cyprus_sim._base.words import quoted
from cyprus_sim._store.sealed_files import SealedFile, read_seal, save


class ReplayFile:
    """It is made before anything is played, so that a refusal comes at once."""

    def __init__(self, out: FilePath, source: FilePath) -> None:
        name = os.fspath(out) if isinstance(out, str | os.PathLike) else ""
        self.kind = Path(name).suffix.lower()
        if self.kind not in (".html", ".svg", ".txt") or "\0" in name:
            raise InputError(
                f"cannot write a replay as {quoted(name or out)}; end the name in .html for a page, "
                ".svg for a picture or .txt for the hand's record"
            )
        if "\0" not in os.fspath(source) and _real(name) == _real(source):
            raise InputError(f"{file_name(name)} is the record being replayed; choose another name")
        self._path = _real(name) if os.path.islink(user_path(name)) else user_path(name)  # noqa: PTH114
        read_seal("replay", self._path)

    def write(self, text: str) -> None:
        save(SealedFile("replay", self._path, text.removesuffix("\n")))


def _real(path: FilePath) -> Path:
    return Path(os.path.realpath(user_path(path)))
