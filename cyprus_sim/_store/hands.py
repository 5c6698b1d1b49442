"""Kept hands: a row for each seat and hand, in Parquet files of bounded size."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from cyprus_sim._engine.table import WHOLE_WIN
from cyprus_sim._stats.design import Design
from cyprus_sim._store.deal_files import PLAIN, RISING, DealFiles
from cyprus_sim._store.spans import gaps, most_hands_in_a_game
from cyprus_sim._store.tile_columns import tile_column, tiles_column

HANDS = "hands"

# Fields of tables whose hands have just been scored, each as (hands,) or (hands, players).
Scored: TypeAlias = Mapping[str, NDArray[Any]]

_WITH_TILES = 2  # the first format whose rows have `dealt`, `left` and `lead`
_ENCODINGS = {"game": RISING, "deal": RISING, "dealt": PLAIN, "left": PLAIN}
_FILE_ROWS = 2**18
_JOB_ROWS = 2**16


class Hands(DealFiles):
    """A run's files of hands, and the jobs that wait to be written."""

    def __init__(self, folder: Path, run: str, design: Design) -> None:
        super().__init__(folder / HANDS, run)
        self._design = design
        self._waiting: list[tuple[range, Scored]] = []
        # A run keeps the format of its first files, so that all read as one table.
        self._format = min((note.get("format", 1) for note in self.notes.values()), default=_WITH_TILES)

    @property
    def have_tiles(self) -> bool:
        return self._format >= _WITH_TILES

    @property
    def is_full(self) -> bool:
        return sum(scored["wins"].size for _, scored in self._waiting) >= _FILE_ROWS

    def gaps(self, within: range) -> list[range]:
        return gaps(self.written + [deals for deals, _ in self._waiting], within)

    def deals_per_job(self, games_per_deal: int) -> int:
        hands = games_per_deal * most_hands_in_a_game(self._design)
        return max(_JOB_ROWS // (hands * self._design.rules.players), 1)

    def add(self, deals: range, scored: Scored) -> None:
        self._waiting.append((deals, scored))

    def save(self, games_per_deal: int) -> None:
        if not self._waiting:
            return
        jobs = sorted(self._waiting, key=lambda job: job[0].start)
        ranges = [deals for deals, _ in jobs]
        table = pa.concat_tables(rows(self._design, games_per_deal, scored) for _, scored in jobs)
        self.write(ranges, table, {"format": self._format}, _ENCODINGS)
        self._waiting = []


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
    columns = {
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
    if "dealt" in by_seat:
        columns["dealt"] = tiles_column(by_seat["dealt"])
        columns["left"] = tiles_column(by_seat["held"])
        columns["lead"] = tile_column(by_seat["lead"])
    return pa.table(columns)
