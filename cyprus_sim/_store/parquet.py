"""A run's Parquet files: each carries a note of what it holds, and is whole or absent."""

import contextlib
import json
import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from cyprus_sim._base.errors import InputError
from cyprus_sim._base.files import file_name
from cyprus_sim._base.folder import cannot_write, write_atomically

_NOTE = b"cyprus"
_OURS = re.compile(r"\d{6,}\.parquet")


class DamagedError(Exception):
    """A file is not as it was written. The message goes on from its name."""


def write(path: Path, table: Any, note: Mapping[str, object], **options: object) -> None:
    write_atomically(path, encode(table.replace_schema_metadata({_NOTE: json.dumps(note)}), **options))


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
    return sorted(path for path in folder.glob("*.parquet") if _OURS.fullmatch(path.name))


def set_aside(path: Path) -> None:
    """Under a name that starts with a dot, which readers of a whole folder pass over."""
    copy = 1
    while (target := path.with_name(f".{path.name}.damaged-{copy}")).exists():
        copy += 1
    try:
        path.rename(target)
    except OSError as error:
        raise cannot_write(target, error) from error


def remove_drafts(folder: Path) -> None:
    """Those that a killed process was writing."""
    for path in folder.glob(".[0-9]*.parquet.cyprus-unfinished"):
        with contextlib.suppress(OSError):
            path.unlink()
