"""Opening a folder for a run, new or resumed, and saving into it as the run goes."""

import contextlib
import json
import os
import time
import warnings
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from cyprus_sim._base.errors import InputError
from cyprus_sim._base.files import file_name
from cyprus_sim._base.words import listed
from cyprus_sim._base.writing import locked, write_atomically
from cyprus_sim._document.as_csv import csv_text
from cyprus_sim._store import parquet
from cyprus_sim._store.bot_files import StoredFile, save_copies
from cyprus_sim._store.hands import HANDS
from cyprus_sim._store.manifest import Finish, Manifest, differences, kind_of, read_manifest, versions
from cyprus_sim._store.parts import PARTS
from cyprus_sim._store.stored_run import SUMMARY, StoredRun
from cyprus_sim._store.strays import stray_lines
from cyprus_sim._why.folder import WHY, sound_why, why_json
from cyprus_sim._why.result import FILES as WHY_TABLES

if TYPE_CHECKING:
    import pandas as pd

_SAVE_SECONDS = 1.0
_PLAY_PER_SAVE = 100  # a slow disk, or a large league, saves less often
_LONGEST_UNSAVED = 60.0
_MOST_DIFFERENCES = 6
# Checked before any play. The name of any other table is checked when it is first written.
_TABLES = (
    "win_rates",
    "win_rates_by_distance",
    "scoring",
    "game",
    "differences",
    "ratings",
    "league",
    "checkpoints",
)


class Writer:
    """Nothing is written until a job has ended, so a bot that fails at once leaves the folder free."""

    def __init__(self, run: StoredRun, at_hand: Sequence[StoredFile]) -> None:
        self._at_hand = at_hand  # the files of the bots that are to play
        self.run, self.hands = run, run.read_hands()
        self._is_playing = self._is_repaired = False
        self._next_save = 0.0

    def repair(self) -> None:
        """Sets damaged files aside, so that their deals are played again, and warns of stray ones."""
        if self._is_repaired:
            return
        self._is_repaired = True
        for line in stray_lines(self.run.folder, self.run.manifest):
            warnings.warn(line, stacklevel=2)
        if self.hands:
            self.hands.check_contents()
        damaged = self.run.parts.damaged | (self.hands.damaged if self.hands else {})
        for path, why in damaged.items():
            warnings.warn(f"{file_name(path)} {why}; what is missing will be played again", stacklevel=2)
            parquet.set_aside(path)
        self.run.parts.damaged.clear()
        for name in [PARTS, HANDS] if self.hands else [PARTS]:
            parquet.remove_drafts(self.run.folder / name)

    def begin_playing(self) -> None:
        if not self._is_playing:
            manifest = self.run.manifest
            manifest.is_finished = False
            if (now := versions()) not in [manifest.versions, *manifest.resumed_with]:
                manifest.resumed_with.append(now)
            manifest.save(self.run.folder)
            self._save_copies()
            self._is_playing = True

    def save_if_due(self, games_per_deal: int) -> None:
        if time.monotonic() >= self._next_save:
            self.save(games_per_deal)
        elif self.hands and self.hands.is_full:
            self.hands.save(games_per_deal)

    def save(self, games_per_deal: int) -> None:
        began = time.monotonic()
        self.run.parts.save()
        pause = min(_PLAY_PER_SAVE * (time.monotonic() - began), _LONGEST_UNSAVED)
        if self.hands:
            self.hands.save(games_per_deal)
        self._next_save = time.monotonic() + max(_SAVE_SECONDS, pause)

    def finish(self, at: Finish, outcome: Mapping[str, Any], tables: Mapping[str, "pd.DataFrame"]) -> None:
        folder, manifest = self.run.folder, self.run.manifest
        texts = {f"{name}.csv": csv_text(table) for name, table in tables.items()}
        if "why" in outcome:
            texts[WHY] = why_json(manifest, outcome["why"])
        elif kept := sound_why(folder, manifest):
            outcome = {**outcome, "why": kept}
        texts[SUMMARY] = json.dumps(outcome, indent=1, allow_nan=False) + "\n"
        new = [name for name in texts if name not in manifest.files]
        _check_free(folder, new)
        # The names are claimed first, so that after a kill the files are known to be the run's own.
        manifest.files, manifest.finish, manifest.is_finished = manifest.files + new, None, False
        manifest.save(folder)
        self._save_copies()
        for name, text in texts.items():
            write_atomically(folder / name, text)
        manifest.finish, manifest.is_finished, self._is_playing = at, True, False
        manifest.save(folder)

    def _save_copies(self) -> None:
        save_copies(self.run.folder, self.run.manifest.bot_files, self._at_hand)


@contextlib.contextmanager
def open_folder(folder: Path, given: Manifest, seed_is_given: bool) -> Iterator[Writer]:
    """Holds the folder's lock. Refuses a folder that holds another run, or files that would be replaced."""
    with locked(folder):
        if (kind := kind_of(folder)) is None:
            _check_free(
                folder, [PARTS, *[HANDS] * given.keep_hands, SUMMARY, *(f"{name}.csv" for name in _TABLES)]
            )
            manifest = given
        elif kind != given.kind:
            raise InputError(f"{file_name(folder)} holds a {kind}, not a {given.kind}; choose another folder")
        else:
            manifest = read_manifest(folder)
            _check_same(
                folder, manifest, given if seed_is_given else given.model_copy(update={"seed": manifest.seed})
            )
        yield Writer(StoredRun(folder, manifest), given.bot_files)


def kept_why(folder: Path) -> dict[str, Any] | None:
    """A finished comparison's explanation, if it has one. Refuses files that a new one would replace."""
    manifest = read_manifest(folder)
    names = [WHY, *(f"{name}.csv" for name in WHY_TABLES)]
    _check_free(folder, [name for name in names if name not in manifest.files])
    return sound_why(folder, manifest)


def _check_same(folder: Path, stored: Manifest, given: Manifest) -> None:
    if found := list(differences(stored, given)):
        more = [f"{len(found) - _MOST_DIFFERENCES} more"] if len(found) > _MOST_DIFFERENCES else []
        named = listed(found[:_MOST_DIFFERENCES] + more, "and")
        raise InputError(
            f"{file_name(folder)} holds a {stored.kind} with {named}; "
            "give the same settings and bots to resume it, or choose another folder"
        )


def _check_free(folder: Path, names: Iterable[str]) -> None:
    for name in names:
        if os.path.lexists(folder / name):
            raise InputError(
                f"{file_name(folder / name)} would be overwritten; move it, or choose another folder"
            )
