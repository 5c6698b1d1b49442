"""Decisions in a folder: a run's manifest, and Parquet files that are written in the order of the deals."""

import contextlib
import time
import warnings
from collections.abc import Iterator, Sequence
from pathlib import Path

import pyarrow as pa

from cyprus_sim._base.counting import divide_up
from cyprus_sim._base.errors import InputError
from cyprus_sim._base.files import FilePath, anchored, file_name
from cyprus_sim._base.progress import Progress
from cyprus_sim._base.writing import locked
from cyprus_sim._bots.contract import Bot
from cyprus_sim._chapters.cast import StoredCast
from cyprus_sim._decisions.job import Rows, decision_plan, play_decisions, rows_in_order
from cyprus_sim._decisions.request import Request
from cyprus_sim._decisions.result import Decisions
from cyprus_sim._stats.design import Design
from cyprus_sim._store import parquet
from cyprus_sim._store.cautions import FolderError
from cyprus_sim._store.deal_files import GROWING, PLAIN, RISING, DealFiles
from cyprus_sim._store.folders import as_folder
from cyprus_sim._store.manifest import Finish, new_manifest
from cyprus_sim._store.run_writer import Writer, manifest_to_follow
from cyprus_sim._store.spans import deals_text, gaps
from cyprus_sim._store.stored_run import StoredRun, stray_files
from cyprus_sim._tournament.runner import Runner
from cyprus_sim._tournament.stored_series import check_same_play

KIND = "decisions"  # also the name of the folder of Parquet files
_FORMAT = 1  # of those files
_ENCODINGS = {"decision": RISING, "deal": RISING, "game": RISING, "plays": GROWING, "held": PLAIN}
_FILE_BYTES = 2**25  # of rows in memory, from which they are written
_LONGEST_UNSAVED = 10.0  # seconds
_DEALS_REPLAYED = 4  # on resuming


def load_decisions(folder: Path) -> Decisions:
    run = StoredRun(folder)
    files = _files_of(run)
    finish = run.manifest.finish if run.manifest.is_finished else None
    reached = max((deals.stop for deals in files.written), default=0)
    if missing := gaps(files.written, range(finish.deals if finish else reached)):
        cause: list[str | Path] = [folder, f" lacks the decisions of {deals_text(missing[0])}"]
        raise FolderError.of(cause, "make the same call again to play what is missing")
    cautions = run.cautions(finish or Finish(deals=reached, seconds=0, workers=1))
    result = _result(run, files)
    result._cautions = [*stray_files(files.folder), *cautions]
    return result


@contextlib.contextmanager
def opened(
    out: FilePath, request: Request, design: Design, code: Sequence[Bot], seed_is_given: bool
) -> Iterator["StoredDecisions"]:
    """`code` is a snapshot. A seed that is not given is the stored one."""
    folder = anchored(as_folder(out))
    given = new_manifest(KIND, design, code, vars(request), keep_hands=False)
    with locked(folder):
        manifest = manifest_to_follow(folder, given, [KIND], {}, seed_is_given)
        yield StoredDecisions(Writer(StoredRun(folder, manifest), given.bot_files), request, code)


class StoredDecisions:
    """It plays only the deals that are not stored, and saves them as it goes."""

    def __init__(self, writer: Writer, request: Request, code: Sequence[Bot]) -> None:
        self._writer = writer
        self._run = writer.run
        self._plan = decision_plan(request, writer.run.design, code)
        self._files = _files_of(writer.run)
        self._waiting: list[tuple[range, Rows]] = []

    def play(self, games: int, runner: Runner, progress: bool) -> Decisions:
        plan = self._plan
        deals = range(divide_up(games, plan.games_per_deal))
        unit = "matches" if plan.design.in_matches else "hands"
        self._files.check_contents()
        self._check_resumable(deals, unit)
        self._repair()
        done = sum(map(len, self._files.written)) * plan.games_per_deal
        with Progress(len(deals) * plan.games_per_deal, unit, progress, done) as bar:
            for gap in gaps(self._files.written, deals):
                self._fill(gap, runner, bar)
        self._writer.finish(Finish(deals=len(deals), seconds=runner.seconds, workers=runner.workers), {})
        return _result(self._run, self._files)

    def _fill(self, gap: range, runner: Runner, bar: Progress) -> None:
        """All the deals before the gap are stored, so the number of its first decision is known."""
        before = [note for note in self._files.notes.values() if note["deals"][-1][1] == gap.start]
        first = before[0]["decisions"][1] if before else 0
        next_save = time.monotonic() + _LONGEST_UNSAVED
        try:
            for job, rows in rows_in_order(runner, self._plan, gap, first):
                self._waiting.append((job, rows))
                bar.advance(len(job) * self._plan.games_per_deal)
                is_full = sum(rows.table.nbytes for _, rows in self._waiting) >= _FILE_BYTES
                if is_full or time.monotonic() >= next_save:
                    self._save()
                    next_save = time.monotonic() + _LONGEST_UNSAVED
        except BaseException:
            with contextlib.suppress(InputError):  # the first failure is the one to tell
                self._save()
            raise
        self._save()

    def _save(self) -> None:
        if not self._waiting:
            return
        jobs, pieces = zip(*self._waiting, strict=True)
        table = pa.concat_tables(rows.table for rows in pieces)
        facts = {
            "format": _FORMAT,
            "decisions": [pieces[0].decisions.start, pieces[-1].decisions.stop],
            "hands": sum(rows.hands for rows in pieces),
            "rows": len(table),
        }
        self._writer.begin_playing()
        deals = range(jobs[0].start, jobs[-1].stop)
        self._files.write([deals], table, facts, _ENCODINGS)
        self._waiting = []

    def _check_resumable(self, deals: range, unit: str) -> None:
        plan, files = self._plan, self._files
        if (reached := max((stored.stop for stored in files.written), default=0)) > deals.stop:
            raise InputError(
                f"{file_name(self._run.folder)} holds {reached * plan.games_per_deal:,} {unit}, and "
                "decisions cannot be cut short; ask for at least as many, or choose another folder"
            )
        if files.files:
            path = min(files.files)
            first = files.files[path][0][:_DEALS_REPLAYED]
            stored = files.read(path, first).drop_columns("decision").to_pydict()
            check_same_play(
                self._run.folder,
                first,
                stored,
                lambda: play_decisions(plan, first).table.drop_columns("decision").to_pydict(),
            )

    def _repair(self) -> None:
        for stray in stray_files(self._files.folder):
            warnings.warn(stray.text(), stacklevel=4)
        parquet.set_all_aside(self._files.damaged)
        parquet.remove_drafts(self._files.folder)


def _files_of(run: StoredRun) -> DealFiles:
    files = DealFiles(run.folder / KIND, run.manifest.run)
    for path, note in files.notes.items():
        if note["format"] > _FORMAT:
            raise InputError(
                f"{file_name(path)} is of format {note['format']}, from a newer cyprus-sim; "
                "upgrade to read it"
            )
    return files


def _result(run: StoredRun, files: DealFiles) -> Decisions:
    return Decisions(
        run.design, Request(**run.manifest.settings), files, StoredCast(run.manifest, run.folder)
    )
