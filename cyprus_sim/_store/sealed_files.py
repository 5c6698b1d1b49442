"""Writing reports and replays, over no file but one that the same command wrote and nobody has changed.

Such a file's last line, its seal, holds its own checksum and those of the files that came with it.
"""

import contextlib
import hashlib
import os
import re
from collections.abc import Mapping, Set
from dataclasses import dataclass, field
from pathlib import Path

from cyprus_sim._base.errors import InputError
from cyprus_sim._base.files import file_name
from cyprus_sim._base.writing import cannot_write, write_atomically

FORMAT = 1
_DIGITS = 12
_LARGEST = 10**9  # bytes; a larger file is none of ours, and is not read
# A replay of release 0.1.0 has no version, and four more digits.
_SEAL = re.compile(
    rb"(?:<!--|#) cyprus (?P<command>\w+)(?: (?P<format>\d+):)? (?P<checksum>\w+)"
    rb"(?P<beside>(?: [a-z0-9][\w.-]*=\w+)*)(?: -->)?\s*\Z"
)


@dataclass(frozen=True)
class SealedFile:
    """A file to write, and the files beside it that its seal will list."""

    command: str
    path: Path
    text: str
    beside: Mapping[str, bytes] = field(default_factory=dict)
    kept: Set[str] = frozenset()  # files beside it that it uses, and must leave as they are

    def content(self) -> bytes:
        text = self.text.encode(errors="backslashreplace")
        beside = "".join(f" {name}={_checksum(content)}" for name, content in self.beside.items())
        seal = f"cyprus {self.command} {FORMAT}: {_checksum(text)}{beside}"
        comment = f"# {seal}" if self.path.suffix.lower() == ".txt" else f"<!-- {seal} -->"
        return text + f"\n{comment}\n".encode()


def save(*files: SealedFile) -> None:
    """Writes nothing unless all may be written. Files that only the earlier seal lists are removed."""
    leftovers = [path for file in files for path in _leftovers(file)]
    for file in files:
        for name, content in file.beside.items():
            write_atomically(file.path.with_name(name), content)
        write_atomically(file.path, file.content())
    for path in leftovers:
        with contextlib.suppress(OSError):
            path.unlink()


def written_with(command: str, path: Path) -> list[Path]:
    """The file and those that came with it, if the command wrote it and it is unchanged; else nothing."""
    try:
        return [path, *map(path.with_name, read_seal(command, path))] if path.is_file() else []
    except InputError:
        return []


def read_seal(command: str, path: Path) -> dict[str, str]:
    """By name, the checksums of the files that came with this one. Raises if it may not be replaced."""
    content = _read(command, path)
    if content is None:
        return {}
    content = content.replace(b"\r\n", b"\n")
    seal = _SEAL.search(content)
    if not seal or seal["command"].decode() != command:
        raise _in_the_way(command, path, is_edited=f" cyprus {command} {FORMAT}: ".encode() in content)
    if int(seal["format"] or FORMAT) > FORMAT:
        raise InputError(f"{file_name(path)} is from a newer cyprus-sim; upgrade, or choose another name")
    text = content[: seal.start()]
    if seal["format"]:
        text = text.removesuffix(b"\n")
    if seal["checksum"].decode()[:_DIGITS] != _checksum(text):
        raise _in_the_way(command, path, is_edited=True)
    return dict(entry.split("=") for entry in seal["beside"].decode().split())


def _leftovers(file: SealedFile) -> list[Path]:
    """The unchanged files of the earlier seal that are no longer wanted. Raises if any file is in the way."""
    earlier = read_seal(file.command, file.path)
    earlier = {name: checksum for name, checksum in earlier.items() if name not in file.kept}
    for name, content in file.beside.items():
        found = _read(file.command, file.path.with_name(name))
        if found is not None and _checksum(found) not in (earlier.get(name), _checksum(content)):
            raise _in_the_way(file.command, file.path.with_name(name), is_edited=name in earlier)
    unwanted = [file.path.with_name(name) for name in earlier if name not in file.beside]
    present = [path for path in unwanted if path.is_file()]
    return [path for path in present if _checksum(_read(file.command, path) or b"") == earlier[path.name]]


def _read(command: str, path: Path) -> bytes | None:
    try:
        if os.path.lexists(path) and not (path.is_file() and path.stat().st_size < _LARGEST):
            raise _in_the_way(command, path, is_edited=False)
        return path.read_bytes()
    except FileNotFoundError:
        return None
    except OSError as error:
        raise cannot_write(path, error) from None


def _in_the_way(command: str, path: Path, is_edited: bool) -> InputError:
    cause = f"exists, and no {command} wrote it"
    if is_edited:
        cause = f"has been edited since a {command} wrote it"
    return InputError(f"{file_name(path)} {cause}; move or delete it, or choose another name with --out")


def _checksum(content: bytes) -> str:
    """Line ends do not count, as Git may change them."""
    return hashlib.sha256(content.replace(b"\r\n", b"\n")).hexdigest()[:_DIGITS]
