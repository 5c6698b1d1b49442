"""Files that no run wrote, such as a sync tool's conflict copy. They are reported, and never touched."""

from collections.abc import Iterator
from pathlib import Path

from cyprus_sim._base.files import file_name
from cyprus_sim._store import parquet
from cyprus_sim._store.hands import HANDS
from cyprus_sim._store.manifest import Manifest
from cyprus_sim._store.parts import PARTS


def stray_lines(folder: Path, manifest: Manifest) -> Iterator[str]:
    """A line for each, among a run's Parquet files."""
    for name in [PARTS, HANDS] if manifest.keep_hands else [PARTS]:
        for path in parquet.strays(folder / name):
            yield f"{file_name(path)} is no part of the run, but pandas would read it too; move it away"
