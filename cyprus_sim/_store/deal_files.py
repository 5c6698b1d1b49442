"""A folder of Parquet files that each hold the rows of some deals, and that pandas reads as one table."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import pyarrow as pa

from cyprus_sim._store import parquet

# Parquet's encodings: for rising numbers, for texts that each start like the one before, and for any values.
RISING, GROWING, PLAIN = "DELTA_BINARY_PACKED", "DELTA_BYTE_ARRAY", "PLAIN"


class DealFiles:
    """The files of one run, and the deals that each holds. One that cannot be used is in `damaged`."""

    def __init__(self, folder: Path, run: str) -> None:
        self.folder = folder
        self._run = run
        self.files: dict[Path, list[range]] = {}
        self.notes: dict[Path, Mapping[str, Any]] = {}
        self.damaged: dict[Path, str] = {}
        for path in parquet.numbered_files(folder):
            try:
                with parquet.opened(path, run) as (_, note):
                    ranges = [range(start, stop) for start, stop in note["deals"]]
                    if path != self._path(ranges):
                        raise parquet.DamagedError("is a copy, or has been renamed")
                    self.files[path], self.notes[path] = ranges, note
            except parquet.DamagedError as error:
                self.damaged[path] = str(error)

    @property
    def written(self) -> list[range]:
        return [deals for ranges in self.files.values() for deals in ranges]

    def check_contents(self) -> None:
        """Reads every byte, a file at a time, and lists the further files that prove to be damaged."""
        for path in list(self.files):
            try:
                parquet.check_whole(path, self._run)
            except parquet.DamagedError as error:
                self.damaged[path] = str(error)
                del self.files[path], self.notes[path]

    def write(
        self, ranges: Sequence[range], table: Any, facts: Mapping[str, object], encodings: Mapping[str, str]
    ) -> None:
        """`encodings` are for the columns whose values seldom repeat. The others get a dictionary."""
        path = self._path(ranges)
        note = {"run": self._run, "deals": [[deals.start, deals.stop] for deals in ranges], **facts}
        parquet.write(
            path,
            table,
            note,
            use_dictionary=[name for name in table.column_names if name not in encodings],
            column_encoding={name: encodings[name] for name in table.column_names if name in encodings},
            write_statistics=[field.name for field in table.schema if field.type != pa.string()],
        )
        self.files[path], self.notes[path] = list(ranges), note

    def read(self, path: Path, deals: range) -> Any:
        """The rows of some deals in one file. Raises `DamagedError`."""
        with parquet.opened(path, self._run) as (file, _):
            table = file.read(use_threads=False)
            deal = table["deal"].to_numpy()
            return table.filter((deal >= deals.start) & (deal < deals.stop))

    def _path(self, ranges: Sequence[range]) -> Path:
        return self.folder / f"{ranges[0].start:012}.parquet"
