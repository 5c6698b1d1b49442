"""Kept hands: a row for each seat and hand, in Parquet files of bounded size."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from cyprus_sim._engine.table import WHOLE_WIN
from cyprus_sim._stats.design import Design
from cyprus_sim._store import parquet
from cyprus_sim._store.spans import gaps

HANDS = "hands"

# Fields of tables whose hands have just been scored, each as (hands,) or (hands, players).
Scored: TypeAlias = Mapping[str, NDArray[Any]]

_FILE_ROWS = 2**18
_JOB_ROWS = 2**16
_POINTS_PER_HAND = 5  # a low guess at what a match's winner gains, to bound the rows of a job
_RISING = ("game", "deal")


class Hands:
    """A run's files of hands, and the deals that each holds. One that cannot be used is in `damaged`."""

    def __init__(self, folder: Path, run: str, design: Design) -> None:
        self._folder = folder / HANDS
        self._run = run
        self._design = design
        self._waiting: list[tuple[range, Scored]] = []
        self.files: dict[Path, list[range]] = {}
        self.damaged: dict[Path, str] = {}
        for path in parquet.numbered_files(self._folder):
            try:
                with parquet.opened(path, run) as (_, note):
                    ranges = [range(start, stop) for start, stop in note["deals"]]
                    if path != self._path(ranges):
                        raise parquet.DamagedError("is a copy, or has been renamed")
                    self.files[path] = ranges
            except parquet.DamagedError as error:
                self.damaged[path] = str(error)

    def check_contents(self) -> None:
        """Reads every byte, a file at a time, and lists the further files that prove to be damaged."""
        for path in list(self.files):
            try:
                parquet.check_whole(path, self._run)
            except parquet.DamagedError as error:
                self.damaged[path] = str(error)
                del self.files[path]

    @property
    def is_full(self) -> bool:
        return sum(scored["wins"].size for _, scored in self._waiting) >= _FILE_ROWS

    def gaps(self, within: range) -> list[range]:
        written = [deals for ranges in self.files.values() for deals in ranges]
        return gaps(written + [deals for deals, _ in self._waiting], within)

    def deals_per_job(self, games_per_deal: int) -> int:
        rules = self._design.rules
        hands_per_match = rules.rounds or ((rules.target or 0) // _POINTS_PER_HAND + 1)
        hands = hands_per_match if self._design.in_matches else 1
        return max(_JOB_ROWS // (games_per_deal * hands * rules.players), 1)

    def add(self, deals: range, scored: Scored) -> None:
        self._waiting.append((deals, scored))

    def save(self, games_per_deal: int) -> None:
        if not self._waiting:
            return
        jobs = sorted(self._waiting, key=lambda job: job[0].start)
        ranges = [deals for deals, _ in jobs]
        table = pa.concat_tables(rows(self._design, games_per_deal, scored) for _, scored in jobs)
        parquet.write(
            self._path(ranges),
            table,
            {"run": self._run, "deals": [[deals.start, deals.stop] for deals in ranges]},
            use_dictionary=[name for name in table.column_names if name not in _RISING],
            column_encoding=dict.fromkeys(_RISING, "DELTA_BINARY_PACKED"),
        )
        self.files[self._path(ranges)] = ranges
        self._waiting = []

    def read(self, path: Path, deals: range) -> Any:
        """The rows of some deals in one file. Raises `DamagedError`."""
        with parquet.opened(path, self._run) as (file, _):
            table = file.read(use_threads=False)
            deal = table["deal"].to_numpy()
            return table.filter((deal >= deals.start) & (deal < deals.stop))

    def _path(self, ranges: Sequence[range]) -> Path:
        return self._folder / f"{ranges[0].start:012}.parquet"


def rows(design: Design, games_per_deal: int, scored: Scored) -> Any:
    """A job's rows, by game, hand and seat."""
    order = np.lexsort((scored["hand"], scored["game"]))
    players = design.rules.players
    by_seat = {
        name: values[order].ravel() if values.ndim == 2 else values[order].repeat(players)
        for name, values in scored.items()
    }
    seat = np.tile(np.arange(players, dtype=np.int8), len(order))
    entrants = design.entrant_names
    bots = list(dict.fromkeys(entrants))
    bot = np.array([bots.index(name) for name in entrants], np.int8)[by_seat["entrant"]]
    valid_names = [name.encode(errors="replace").decode() for name in bots]
    return pa.table(
        {
            "game": by_seat["game"],
            "deal": by_seat["game"] // games_per_deal,
            "seating": (by_seat["game"] % games_per_deal).astype(np.int32),
            "hand": by_seat["hand"],
            "seat": seat,
            "bot": pa.DictionaryArray.from_arrays(bot, valid_names),
            "is_field": by_seat["label"] >= design.layout.bots,
            "opened": by_seat["opener"] == seat,
            "went_out": by_seat["out"] == seat,
            "win": by_seat["wins"] / WHOLE_WIN,
            "points": by_seat["points"].astype(np.int32),
            "fives": by_seat["fives_scored"].astype(np.int32),
            "score": by_seat["score"],
            "pips_left": by_seat["pips_left"].astype(np.int32),
            "draws": by_seat["draws"].astype(np.int32),
            "passes": by_seat["passes"].astype(np.int32),
            "tiles_played": by_seat["tiles_played"].astype(np.int32),
            "blocked": by_seat["out"] < 0,
            "ends_game": by_seat["match_over"] != 0,
        }
    )
