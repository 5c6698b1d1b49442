"""`verify`: whether a stored run is what its rules, seed and bots give."""

import contextlib
import dataclasses
import random
import time
import warnings
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from cyprus_sim._base.errors import InputError
from cyprus_sim._base.files import FilePath, file_name
from cyprus_sim._base.terminal import printable
from cyprus_sim._base.words import plural, quoted, truth
from cyprus_sim._bots.contract import Bot
from cyprus_sim._bots.finding import bot
from cyprus_sim._document.as_csv import csv_text
from cyprus_sim._store import manifest
from cyprus_sim._store.hands import Hands, rows
from cyprus_sim._store.parquet import DamagedError
from cyprus_sim._store.spans import Span, deals_text
from cyprus_sim._store.stand_ins import check_wanted
from cyprus_sim._store.stored_run import StoredRun, find_run
from cyprus_sim._store.sum_names import named
from cyprus_sim._sweep import folder as sweep_folder
from cyprus_sim._tournament import planning
from cyprus_sim._tournament.job import Plan, SumsWithHands, play_deals
from cyprus_sim._tournament.planning import Bots
from cyprus_sim._tournament.runner import Runner
from cyprus_sim._verify import stored_files as checking
from cyprus_sim._why.explain import explain
from cyprus_sim._why.folder import WHY, sound_why

_SAMPLE_SECONDS = 3.0  # of replaying, shared among a sweep's points
_SAMPLE_FILES = 2  # of kept hands, with one job of each
_MOST_NAMED = 3  # of the spans of one run that differ


@dataclass(repr=False)
class Verification:
    """What `verify` found. It is true if nothing differs.

    Attributes:
        differences: A line for each thing that is not as stored.
        notes: A line for each thing that has changed without being a fault, such as a library's version.
        hands: How many are stored.
        hands_replayed: How many of those were played again.
    """

    differences: list[str] = dataclasses.field(default_factory=list)
    notes: list[str] = dataclasses.field(default_factory=list)
    hands: int = 0
    hands_replayed: int = 0

    @property
    def passed(self) -> bool:
        """Whether nothing differs."""
        return not self.differences

    def to_dict(self) -> dict[str, Any]:
        """The object that `--json` prints."""
        return {"passed": self.passed, **dataclasses.asdict(self)}

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        verdict = "Verified: no difference" if self.passed else plural(len(self.differences), "difference")
        lines = [
            f"{verdict}. Replayed {self.hands_replayed:,} of {plural(self.hands, 'stored hand')}.",
            *(f"difference: {line}" for line in self.differences),
            *(f"note: {line}" for line in self.notes),
        ]
        return "\n".join(map(printable, lines))


def verify(
    folder: FilePath,
    *,
    trust: bool = False,
    bots: Bots | None = None,
    full: bool = False,
    workers: int | str | None = None,
) -> Verification:
    """Checks a stored tournament, comparison or sweep, and replays a sample of its jobs. It writes nothing.

    Args:
        folder: One that `out=` wrote.
        trust: Whether users' code that is stored in the folder may run. Without it, only built-in bots and
            weights do, and a run that needs another bot is an `InputError`.
        bots: Bots to play in place of the stored ones of their names, such as one that could not be stored.
            Each takes the parameters that the run gave it.
        full: Whether to replay every deal, which takes as long as the run did.
        workers: How many processes replay. By default all cores, if there is enough to gain from them.
    """
    path, kind = find_run(folder)
    if kind == "tuning":
        raise InputError(f"{file_name(path)} holds a tuning; verify a tournament of the bot that it found")
    folders = sweep_folder.point_folders(path) if kind == "sweep" else [path]
    with Runner(workers) as runner:
        originals = [bot(each) for each in planning.as_list(bots)]
        _check_originals(originals, path, folders)
        seconds = None if truth("full", full) else _SAMPLE_SECONDS / max(len(folders), 1)
        referee = _Referee(runner, truth("trust", trust), originals, seconds)
        for each in folders:
            referee.check(each)
    found = referee.found
    if kind == "sweep" and found.passed:
        _check_table(path, found)
    found.notes = list(dict.fromkeys(found.notes))
    if found.passed and not found.hands_replayed:
        raise InputError(f"{file_name(path)} holds no finished job yet; run the same command again")
    return found


def _check_originals(originals: Sequence[Bot], path: Path, folders: Sequence[Path]) -> None:
    """A bot need play at only one of a sweep's points. An edited manifest is reported as a difference."""
    if originals and folders:
        with contextlib.suppress(manifest.EditedError):
            stored = [each for folder in folders for each in manifest.read_manifest(folder).bots]
            check_wanted(originals, stored, path)


def _check_table(folder: Path, found: Verification) -> None:
    """A sweep's own table, which an unfinished one may not have yet."""
    with warnings.catch_warnings(record=True) as unfinished:
        warnings.simplefilter("always", UserWarning)
        table = sweep_folder.load_sweep(folder)
    found.notes += (str(each.message).partition(";")[0] for each in unfinished)
    if (path := folder / sweep_folder.TABLE).exists() or not unfinished:
        found.differences += checking.table_differences(path, csv_text(table))


class _Referee:
    def __init__(self, runner: Runner, trust: bool, originals: Sequence[Bot], seconds: float | None) -> None:
        self._runner, self._trust, self._originals = runner, trust, originals
        self._seconds = seconds  # for each run; `None` replays it all
        self.found = Verification()

    def check(self, folder: Path) -> None:
        found = self.found
        try:
            run = StoredRun(folder, manifest.read_manifest(folder))
        except manifest.EditedError as error:
            found.differences.append(str(error).partition(";")[0])
            return
        hands = run.read_hands()
        found.hands += sum(span.sums.hands for span in run.parts.spans)
        found.differences += checking.file_differences(run, hands)
        found.differences += run.damaged_copies()
        self._check_versions(run)
        if not run.manifest.is_finished:
            found.notes.append(f"the run in {file_name(folder)} is unfinished")
        try:
            self._replay(run, hands)
        except InputError as error:
            if found.passed:
                raise
            found.notes.append(f"{file_name(folder)} was not replayed: {error}")

    def _check_versions(self, run: StoredRun) -> None:
        now = manifest.versions()
        for stored in [run.manifest.versions, *run.manifest.resumed_with]:
            for name in (name for name in stored if now.get(name, stored[name]) != stored[name]):
                lines = self.found.differences if name == "dealing" else self.found.notes
                lines.append(f"the run was made with {name} {stored[name]}, and this is {now[name]}")

    def _replay(self, run: StoredRun, hands: Hands | None) -> None:
        with run.rebuilt_bots(self._trust, self._originals) as bots:
            for place, each in enumerate(bots):
                self.found.notes += (
                    f"the run was made with {change}" for change in run.changes_in(place, each)
                )
            plan, wrong = planning.make_plan(run.design, bots), 0
            for span in self._sample(plan, run.parts.spans):
                stored_sums, sums = named(span.sums), named(self._runner.total(plan, span.deals))
                self.found.hands_replayed += span.sums.hands
                if keys := [key for key in stored_sums | sums if stored_sums.get(key) != sums.get(key)]:
                    self.found.differences.append(
                        f"{file_name(run.folder)}, {deals_text(span.deals)}: the sum {keys[0]} is stored as "
                        f"{stored_sums.get(keys[0], 0):,} and replays as {sums.get(keys[0], 0):,}"
                    )
                    if (wrong := wrong + 1) == _MOST_NAMED:
                        break
            if hands:
                self.found.differences += self._hand_differences(plan, hands)
            self._replay_why(run, plan, bots)

    def _replay_why(self, run: StoredRun, plan: Plan, bots: Sequence[Bot]) -> None:
        if not (stored := sound_why(run.folder, run.manifest)):
            return
        name, objective = file_name(run.folder / WHY), run.manifest.settings["objective"]
        if self._seconds is not None:
            self.found.notes.append(f"{name} fits its checksum, and only --full replays it")
            return
        self._runner.lend_workers()
        again = explain(plan, bots, objective, stored["deals"], self._runner.workers, progress=False)
        if found := checking.first_difference(stored, again):
            key, value, due = found
            self.found.differences.append(
                f"{name} has {quoted(value)} for {key}, which replays as {quoted(due)}"
            )

    def _sample(self, plan: Plan, spans: list[Span]) -> Iterator[Span]:
        """In a new order each time: single jobs while there is time, then longer spans that fit into it."""
        if self._seconds is None:
            yield from spans
            return
        play_deals(plan, range(0))
        random.SystemRandom().shuffle(spans)
        began, deals = time.perf_counter(), 0
        for span in sorted(spans, key=lambda span: not span.is_job):
            spent = time.perf_counter() - began
            expected = spent / deals * len(span.deals) if deals and not span.is_job else 0.0
            if not deals or spent + expected < self._seconds:
                yield span
                deals += len(span.deals)

    def _hand_differences(self, plan: Plan, hands: Hands) -> Iterator[str]:
        keeping, files, pick = (
            dataclasses.replace(plan, keeps_hands=True),
            list(hands.files),
            random.SystemRandom(),
        )
        is_full = self._seconds is None
        for path in files if is_full else pick.sample(files, min(_SAMPLE_FILES, len(files))):
            for deals in hands.files[path] if is_full else [pick.choice(hands.files[path])]:
                played = play_deals(keeping, deals)
                assert isinstance(played, SumsWithHands)
                again = rows(plan.design, plan.games_per_deal, played.scored)
                try:
                    stored = hands.read(path, deals)
                except DamagedError as error:
                    yield f"{file_name(path)} {error}"
                    break
                if column := _first_different_column(stored, again):
                    yield f"{file_name(path)}, {deals_text(deals)}: {quoted(column)} replays otherwise"
                    break


def _first_different_column(stored: Any, again: Any) -> str | None:
    for name in stored.column_names:
        if name not in again.column_names or stored[name].to_pylist() != again[name].to_pylist():
            return str(name)
    return None
