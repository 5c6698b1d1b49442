"""A metagame in its folder: a run's manifest, the sums so far, and at the end the summary and the tables."""

import contextlib
import json
import time
from collections.abc import Iterator, Sequence
from pathlib import Path

from cyprus_sim._base.counting import divide_up
from cyprus_sim._base.errors import InputError
from cyprus_sim._base.files import FilePath, anchored, file_name
from cyprus_sim._base.words import plural
from cyprus_sim._base.writing import locked
from cyprus_sim._bots.contract import Bot
from cyprus_sim._chapters.cast import PlayedCast, StoredCast
from cyprus_sim._document.as_csv import csv_text
from cyprus_sim._metagame import frames
from cyprus_sim._metagame.job import MixPlan, play_mixes
from cyprus_sim._metagame.playing import Played, play_on
from cyprus_sim._metagame.result import Metagame
from cyprus_sim._metagame.sums_file import FirstJob, SumsFile
from cyprus_sim._metagame.tally import Tally
from cyprus_sim._stats.design import Design
from cyprus_sim._stats.objective import OBJECTIVES, Objective
from cyprus_sim._store.cautions import FolderError
from cyprus_sim._store.folders import as_folder
from cyprus_sim._store.manifest import Finish, new_manifest
from cyprus_sim._store.run_writer import Writer, manifest_to_follow, pause_after_save
from cyprus_sim._store.stored_run import SUMMARY, StoredRun
from cyprus_sim._tournament.planning import make_plan
from cyprus_sim._tournament.runner import Runner
from cyprus_sim._tournament.stored_series import check_same_play

KIND = "metagame"


def load_metagame(folder: Path) -> Metagame:
    run = StoredRun(folder)
    sums = _stored_sums(run)
    deals = sums.deals if sums else 0
    finish = run.manifest.finish if run.manifest.is_finished else None
    if finish and finish.deals != deals:
        cause: list[str | Path] = [folder, f" lacks the sums of its {plural(finish.deals, 'deal')}"]
        raise FolderError.of(cause, "run the same command again to play what is missing")
    cautions = run.cautions(finish or Finish(deals=deals, seconds=0, workers=1))
    assert sums is not None, "`cautions` raises without figures"
    result = Metagame(run.design, _objective(run), sums.played, StoredCast(run.manifest, run.folder))
    result._cautions = cautions
    return result


@contextlib.contextmanager
def opened(
    out: FilePath, design: Design, bots: Sequence[Bot], objective: Objective, seed_is_given: bool
) -> Iterator["StoredMetagame"]:
    """`bots` are a snapshot. A seed that is not given is the stored one."""
    folder = anchored(as_folder(out))
    given = new_manifest(KIND, design, bots, {"objective": objective.name}, keep_hands=False)
    files = [SumsFile.FILE, *(f"{name}.csv" for name in frames.TABLES)]
    with locked(folder):
        manifest = manifest_to_follow(folder, given, files, {}, seed_is_given)
        yield StoredMetagame(Writer(StoredRun(folder, manifest), given.bot_files), bots)


class StoredMetagame:
    """It plays only the deals that are not stored, and saves them as it goes."""

    def __init__(self, writer: Writer, bots: Sequence[Bot]) -> None:
        self._writer = writer
        self._run = run = writer.run
        self._bots = bots
        self._plan = MixPlan(run.design, make_plan(run.design, bots).entrants, objective=_objective(run))
        sums = _stored_sums(run)
        self._played = sums.played if sums else Played(Tally.empty(self._plan.columns.count))
        self._first_job = sums.first_job if sums else None
        self._saved_deals = self._played.tally.deals

    def play(self, games: int, runner: Runner, progress: bool) -> Metagame:
        deals = divide_up(games, self._plan.games_per_deal)
        self._check_resumable(deals)
        next_save = 0.0
        try:
            for played in play_on(self._plan, self._played, deals, runner, progress):
                self._first_job = self._first_job or FirstJob.of(played.tally)
                self._played = played
                if (began := time.monotonic()) >= next_save:
                    self._save()
                    next_save = time.monotonic() + pause_after_save(time.monotonic() - began)
        except BaseException:
            with contextlib.suppress(InputError):  # the first failure is the one to tell
                self._save()
            raise
        self._save()
        return self._finish()

    def _check_resumable(self, deals: int) -> None:
        plan, tally = self._plan, self._played.tally
        if deals < tally.deals:
            games = plural(tally.games, "match" if plan.design.in_matches else "hand")
            raise InputError(
                f"{file_name(self._run.folder)} holds {games}, and a metagame cannot be cut short; "
                "ask for at least as many, or choose another folder"
            )
        if self._first_job:
            first = range(self._first_job.deals)
            check_same_play(
                self._run.folder, first, self._first_job, lambda: FirstJob.of(play_mixes(plan, first))
            )

    def _save(self) -> None:
        if self._first_job and self._played.tally.deals > self._saved_deals:
            self._writer.begin_playing()
            SumsFile.of(self._run.manifest.run, self._played, self._first_job).save(self._run.folder)
            self._saved_deals = self._played.tally.deals

    def _finish(self) -> Metagame:
        played = self._played
        cast = PlayedCast.of(self._bots, self._run.design)
        result = Metagame(self._run.design, self._plan.objective, played, cast)
        texts = {f"{name}.csv": csv_text(table(result._summary)) for name, table in frames.TABLES.items()}
        texts[SUMMARY] = json.dumps(result._summary, indent=1, allow_nan=False) + "\n"
        self._writer.finish(
            Finish(deals=played.tally.deals, seconds=played.seconds, workers=played.workers), texts
        )
        return result


def _objective(run: StoredRun) -> Objective:
    return OBJECTIVES[run.manifest.settings["objective"]]


def _stored_sums(run: StoredRun) -> SumsFile | None:
    path = run.folder / SumsFile.FILE
    if not path.exists():
        return None
    sums = SumsFile.read(run.folder)
    if sums.run != run.manifest.run:
        raise FolderError.of([path, " is of another run"], "move it away, and run the same command again")
    return sums
