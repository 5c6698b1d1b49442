"""Where a study gets its runs: played into a folder, or read back from one."""

import sys
import zlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

import pandas as pd

import cyprus_sim as cy

SIZES = range(4, 11)
_QUICK_SHARE = 5000
_Item = TypeVar("_Item")


@dataclass(frozen=True)
class Lab:
    folder: Path  # of one study's runs
    plays: bool  # or else everything is read from the folder
    quick: bool = False
    workers: str | None = None

    def some(self, items: Sequence[_Item]) -> list[_Item]:
        """All of them; in a smoke test, the first and the last."""
        return [items[0], items[-1]] if self.quick and len(items) > 2 else list(items)

    def run(self, name: str, bots: Any, **settings: Any) -> cy.Result:
        """A tournament. Its seed comes from its name, so that no two runs share deals."""
        out = self.folder / name
        if self.plays:
            print(f"{self.folder.name}/{name}", file=sys.stderr, flush=True)
            unit = "matches" if "matches" in settings else "hands"
            settings[unit] = -(-settings[unit] // (_QUICK_SHARE if self.quick else 1))
            settings.setdefault("seed", zlib.crc32(f"{self.folder.name}/{name}".encode()))
            cy.tournament(bots, out=out, workers=self.workers, progress=False, **settings)
        result: cy.Result = cy.load(out)
        return result

    def table(self, name: str, make: Callable[[], pd.DataFrame]) -> pd.DataFrame:
        """Counts that take long to get from a run, and are kept beside it."""
        file = self.folder / f"{name}.parquet"
        if self.plays:
            make().to_parquet(file, compression="zstd", index=False)
        return pd.read_parquet(file)

    def hands(self, name: str) -> pd.DataFrame:
        """The rows of a run with `keep_hands`."""
        return pd.read_parquet(self.folder / name / "hands")
