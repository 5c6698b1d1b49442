"""Opening a folder for a run, new or resumed, and saving into it as the run goes."""

import time
import warnings
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from cyprus_sim._base.errors import InputError
from cyprus_sim._base.files import file_name
from cyprus_sim._base.words import listed
from cyprus_sim._base.writing import write_atomically
from cyprus_sim._store import parquet
from cyprus_sim._store.bot_files import StoredFile, save_copies
from cyprus_sim._store.folders import check_free, is_resumed
from cyprus_sim._store.hands import HANDS
from cyprus_sim._store.manifest import Finish, Manifest, differences, versions
from cyprus_sim._store.parts import PARTS
from cyprus_sim._store.stored_run import SUMMARY, StoredRun

_SAVE_SECONDS = 1.0
_PLAY_PER_SAVE = 100  # a slow disk, or a large league, saves less often
_LONGEST_UNSAVED = 60.0
_MOST_DIFFERENCES = 6


class Writer:
    """Nothing is written until a job has ended, so a bot that fails at once leaves the folder free."""

    def __init__(self, run: StoredRun, at_hand: Sequence[StoredFile]) -> None:
        self._at_hand = at_hand  # the files of the bots that are to play
        self.run = run
        self.hands = run.read_hands()
        self._is_playing = self._is_repaired = False
        self._next_save = 0.0

    def repair(self) -> None:
        """Sets damaged files aside, so that their deals are played again, and warns of stray ones."""
        if self._is_repaired:
            return
        self._is_repaired = True
        for stray in self.run.strays():
            warnings.warn(stray.text(), stacklevel=2)
        parquet.set_all_aside(self.run.damaged_files(self.hands))
        self.run.parts.damaged.clear()
        for folder in self.run.parquet_folders:
            parquet.remove_drafts(folder)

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
        pause = pause_after_save(time.monotonic() - began)
        if self.hands:
            self.hands.save(games_per_deal)
        self._next_save = time.monotonic() + pause

    def finish(self, at: Finish, texts: Mapping[str, str]) -> None:
        """Writes the run's summary and tables, given by the names of their files."""
        folder, manifest = self.run.folder, self.run.manifest
        new = [name for name in texts if name not in manifest.files]
        check_free(folder, new)
        # The names are claimed first, so that after a kill the files are known to be the run's own.
        manifest.files += new
        manifest.finish, manifest.is_finished = None, False
        manifest.save(folder)
        self._save_copies()
        for name, text in texts.items():
            write_atomically(folder / name, text)
        manifest.finish, manifest.is_finished = at, True
        manifest.save(folder)
        self._is_playing = False

    def _save_copies(self) -> None:
        save_copies(self.run.folder, self.run.manifest.bot_files, self._at_hand)


def pause_after_save(seconds: float) -> float:
    """How long to play on after a save that took that long."""
    return max(_SAVE_SECONDS, min(_PLAY_PER_SAVE * seconds, _LONGEST_UNSAVED))


def manifest_to_follow(
    folder: Path,
    given: Manifest,
    files: Iterable[str],
    usual_settings: Mapping[str, Any],
    seed_is_given: bool,
) -> Manifest:
    """The given manifest for a new run, which will write `files`; or the stored one of the same run."""
    subfolders = [PARTS, HANDS] if given.keep_hands else [PARTS]
    if not is_resumed(folder, given.kind, [*subfolders, SUMMARY, *files]):
        return given
    stored = Manifest.read(folder)
    if not seed_is_given:
        given = given.model_copy(update={"seed": stored.seed})
    if found := list(differences(stored, given, usual_settings)):
        if len(found) > _MOST_DIFFERENCES:
            found[_MOST_DIFFERENCES:] = [f"{len(found) - _MOST_DIFFERENCES} more"]
        raise InputError(
            f"{file_name(folder)} holds a {stored.kind} with {listed(found, 'and')}; "
            "give the same settings and bots to resume it, or choose another folder"
        )
    return stored
