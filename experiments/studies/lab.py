"""Where a study gets its runs: played into a folder, or read back from one."""

import atexit
import functools
import shutil
import sys
import tempfile
import zlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, TypeVar

import pandas as pd

import cyprus_sim as cy

SIZES = range(4, 11)
MAIN_SIZES = (4, 6, 10)
PLAYING = ".playing"  # where a study that is cut short resumes from
RUNS = "runs"  # the folder in an archive
_QUICK_SHARE = 5000
_LENGTHS = ("hands", "matches", "why_hands", "searches")
_Item = TypeVar("_Item")


@dataclass(frozen=True)
class Lab:
    results: Path  # the folder of all studies
    study: str
    plays: bool = False  # or else everything is read from the published runs
    quick: bool = False
    workers: str | None = None

    @property
    def folder(self) -> Path:
        """Of the study's runs. The published ones stay until those being played are whole."""
        if self.plays:
            return self.results / PLAYING / self.study
        return Path(_unpacked(self.archive, self.archive.stat().st_mtime_ns).name, RUNS)

    @property
    def archive(self) -> Path:
        """The published runs. As folders they would take four times the room, with `expert` in each."""
        return self.results / self.study / f"{RUNS}.tar.xz"

    def of(self, study: str) -> "Lab":
        """Reads the published runs of a study."""
        return replace(self, study=study, plays=False)

    def some(self, items: Sequence[_Item]) -> list[_Item]:
        """All of them; in a smoke test, the first and the last."""
        return [items[0], items[-1]] if self.quick and len(items) > 2 else list(items)

    def one(self, items: Sequence[_Item]) -> list[_Item]:
        """All of them; in a smoke test, the first."""
        return list(items[:1] if self.quick else items)

    def length(self, games: int, least: int = 1) -> int:
        return max(games // _QUICK_SHARE, least) if self.quick else games

    def seed(self, name: str) -> int:
        """It comes from a run's name, so that no two runs share deals."""
        return zlib.crc32(f"{self.study}/{name}".encode())

    def run(self, name: str, bots: Any, **settings: Any) -> cy.Result:
        """A tournament."""
        return self.run_of(cy.tournament, name, bots, **settings)

    def run_of(
        self, play: Callable[..., _Item], name: str, *bots: Any, least: int = 1, **settings: Any
    ) -> _Item:
        """What `play`, such as `cy.breakdown`, gives. A smoke test plays at `least` so many hands."""
        if self.plays:
            print(f"{self.study}/{name}", file=sys.stderr, flush=True)
            for unit in settings.keys() & _LENGTHS:
                settings[unit] = self.length(settings[unit], least if unit == "hands" else 1)
            settings.setdefault("seed", self.seed(name))
            return play(*bots, out=self.folder / name, workers=self.workers, progress=False, **settings)
        result: _Item = _stored(self.folder / name)
        return result

    def table(self, name: str, make: Callable[[], pd.DataFrame]) -> pd.DataFrame:
        """What takes long to work out, and is kept beside the runs."""
        file = self.folder / f"{name}.parquet"
        if self.plays:
            self.folder.mkdir(parents=True, exist_ok=True)
            make().to_parquet(file, compression="zstd", index=False)
        return pd.read_parquet(file)

    def hands(self, name: str) -> pd.DataFrame:
        """The rows of a run with `keep_hands`."""
        return pd.read_parquet(self.folder / name / "hands")


@functools.cache
def _unpacked(archive: Path, version: int) -> tempfile.TemporaryDirectory[str]:
    """It lasts as long as the process."""
    folder = tempfile.TemporaryDirectory()
    atexit.register(folder.cleanup)
    shutil.unpack_archive(archive, folder.name, filter="data")
    return folder


@functools.cache
def _stored(folder: Path) -> Any:
    return cy.load(folder)
