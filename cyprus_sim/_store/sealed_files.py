"""Writing a report's files, over none but those that a report wrote and nobody has changed.

A page's last line holds its own checksum and its images'. A folder of tables has the same line in a file.
"""

import contextlib
import hashlib
import os
import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from cyprus_sim._base.errors import InputError
from cyprus_sim._base.files import file_name
from cyprus_sim._base.writing import cannot_write, write_atomically

FORMAT = 1
TABLES_RECORD = ".cyprus-report"

_MARK = re.compile(rb"\n<!-- cyprus report (\d+): (\w+)((?: [a-z0-9][\w.-]*=\w+)*) -->\s*\Z")


@dataclass(frozen=True)
class Bundle:
    """A file that ends with the mark, and the files beside it that the mark lists."""

    path: Path
    text: str
    beside: Mapping[str, bytes]
    kept: frozenset[str] = frozenset()  # files beside it that it uses, and must leave as they are


def save(*bundles: Bundle) -> None:
    """Writes nothing unless all may be written. Files that the earlier report had and this one lacks go."""
    leftovers = [path for bundle in bundles for path in _check(bundle)]
    for bundle in bundles:
        for name, content in bundle.beside.items():
            write_atomically(bundle.path.with_name(name), content)
        text = bundle.text.encode(errors="backslashreplace")
        listed = "".join(f" {name}={_checksum(content)}" for name, content in bundle.beside.items())
        write_atomically(
            bundle.path, text + f"\n<!-- cyprus report {FORMAT}: {_checksum(text)}{listed} -->\n".encode()
        )
    for path in leftovers:
        with contextlib.suppress(OSError):
            path.unlink()


def written_with(path: Path) -> list[Path]:
    """The file and those that came with it, if a report wrote it and nobody has changed it; else nothing."""
    try:
        return [path, *map(path.with_name, _listed(path))] if path.is_file() else []
    except InputError:
        return []


def _check(bundle: Bundle) -> list[Path]:
    """Gives the files that are left over."""
    earlier = {name: each for name, each in _listed(bundle.path).items() if name not in bundle.kept}
    for name, content in bundle.beside.items():
        path = bundle.path.with_name(name)
        if (found := _read(path)) is not None and _checksum(found) not in (
            earlier.get(name),
            _checksum(content),
        ):
            raise _in_the_way(path, is_edited=name in earlier)
    paths = [bundle.path.with_name(name) for name in earlier if name not in bundle.beside]
    return [path for path in paths if path.is_file() and _checksum(_read(path) or b"") == earlier[path.name]]


def _listed(path: Path) -> dict[str, str]:
    """The checksums of the files that came with the report at `path`, by their names."""
    if (content := _read(path)) is None:
        return {}
    content = content.replace(b"\r\n", b"\n")
    mark = _MARK.search(content)
    if mark and int(mark[1]) > FORMAT:
        raise InputError(f"{file_name(path)} is from a newer cyprus-sim; upgrade, or choose another name")
    if not mark or mark[2].decode() != _checksum(content[: mark.start()]):
        raise _in_the_way(path, is_edited=b"\n<!-- cyprus report " in content)
    return dict(each.split("=") for each in mark[3].decode().split())


def _read(path: Path) -> bytes | None:
    if os.path.lexists(path) and not path.is_file():
        raise _in_the_way(path, is_edited=False)
    try:
        return path.read_bytes()
    except FileNotFoundError:
        return None
    except OSError as error:
        raise cannot_write(path, error) from None


def _in_the_way(path: Path, is_edited: bool) -> InputError:
    cause = "has been edited since a report wrote it" if is_edited else "exists, and no report wrote it"
    return InputError(f"{file_name(path)} {cause}; move or delete it, or choose another name with --out")


def _checksum(content: bytes) -> str:
    """Git may have changed the line ends."""
    return hashlib.sha256(content.replace(b"\r\n", b"\n")).hexdigest()[:12]
