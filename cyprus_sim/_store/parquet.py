"""A run's Parquet files: each carries a note of what it holds, and is whole or absent."""

import base64
import contextlib
import hashlib
import json
import re
import warnings
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from cyprus_sim._base.errors import InputError
from cyprus_sim._base.files import file_name
from cyprus_sim._base.writing import cannot_write, rename, write_atomically

_NOTE = b"cyprus"
_SEAL = b"cyprus-sha256:"
_SEAL_BYTES = len(_SEAL) + 32
_OURS = re.compile(r"\d{6,}\.parquet")


class DamagedError(Exception):
    """A file is not as it was written. The message goes on from its name."""


def write(path: Path, table: Any, note: Mapping[str, object], **options: object) -> None:
    """Parquet's checksums leave out its headers and footer, so a seal of the whole goes before the footer.

    No offset points there, and other readers never see it.
    """
    pages, footer = _split(encode(table.replace_schema_metadata({_NOTE: json.dumps(note)}), **options))
    write_atomically(path, pages + _seal(pages, footer) + footer)


def _split(content: bytes) -> tuple[bytes, bytes]:
    """A file ends in its footer, four bytes of the footer's length, and "PAR1"."""
    footer_bytes = int.from_bytes(content[-8:-4], "little") + 8
    return content[:-footer_bytes], content[-footer_bytes:]


def _seal(pages: bytes, footer: bytes) -> bytes:
    return _SEAL + hashlib.sha256(pages + footer).digest()


def check_whole(path: Path, run: str) -> None:
    """Raises `DamagedError`. A file of release 0.1.0 has no seal, so its pages are read."""
    with opened(path, run) as (file, _):
        body, footer = _split(path.read_bytes())
        pages, seal = body[:-_SEAL_BYTES], body[-_SEAL_BYTES:]
        is_whole = (seal == _seal(pages, footer)) if seal.startswith(_SEAL) else _fits_its_footer(file)
    if not is_whole:
        raise DamagedError("is damaged or cut short")


def _fits_its_footer(file: Any) -> bool:
    """Reading checks each page's checksum, and the footer names the columns twice."""
    table = file.read(use_threads=False)
    table.validate(full=True)
    schema = pa.ipc.read_schema(pa.py_buffer(base64.b64decode(file.metadata.metadata[b"ARROW:schema"])))
    return bool(table.num_rows == file.metadata.num_rows and table.column_names == schema.names)


def encode(table: Any, **options: object) -> bytes:
    sink = pa.BufferOutputStream()
    pq.write_table(table, sink, compression="zstd", write_page_checksum=True, **options)
    return bytes(sink.getvalue())


@contextlib.contextmanager
def opened(path: Path, run: str) -> Iterator[tuple[Any, dict[str, Any]]]:
    """The file and its note. Whatever goes wrong with its content, also in the block, is a `DamagedError`."""
    try:
        stream = path.open("rb")
    except OSError as error:
        raise InputError(f"cannot read {file_name(path)}: {error.strerror or error}") from None
    with stream:
        try:
            file = pq.ParquetFile(stream, page_checksum_verification=True, pre_buffer=False)
            note = json.loads(file.schema_arrow.metadata[_NOTE])
            if note["run"] != run:
                raise DamagedError("belongs to another run")
            yield file, note
        except InputError:
            raise
        except (pa.ArrowException, OSError, ValueError, LookupError, TypeError):
            raise DamagedError("is damaged or cut short") from None


def numbered_files(folder: Path) -> list[Path]:
    return sorted(path for path in folder.glob("*.parquet") if _OURS.fullmatch(path.name) and path.is_file())


def strays(folder: Path) -> list[Path]:
    """The files and subfolders that no run wrote, and that a reader of the whole folder would take in."""
    ours = set(numbered_files(folder))
    return sorted(path for path in folder.glob("*") if path not in ours and _is_read(path))


def _is_read(path: Path) -> bool:
    """Whether PyArrow would read it. It opens files of any ending, at any depth."""
    if path.name.startswith((".", "_")):
        return False
    return any(map(_is_read, path.glob("*"))) if path.is_dir() else path.exists()


def set_all_aside(damaged: Mapping[Path, str]) -> None:
    """Each file comes with its fault, of which it warns."""
    for path, why in damaged.items():
        warnings.warn(f"{file_name(path)} {why}; what is missing will be played again", stacklevel=3)
        set_aside(path)


def set_aside(path: Path) -> None:
    """Gives a file a name that starts with a dot, which readers of a whole folder pass over."""
    copy = 1
    while (target := path.with_name(f".{path.name}.damaged-{copy}")).exists():
        copy += 1
    try:
        rename(path, target, shown=path)
    except OSError as error:
        raise cannot_write(target, error) from error


def remove_drafts(folder: Path) -> None:
    """A draft is a file that a killed process was writing."""
    for path in folder.glob(".[0-9]*.parquet.cyprus-unfinished"):
        with contextlib.suppress(OSError):
            path.unlink()
