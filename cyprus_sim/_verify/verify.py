"""`verify`: whether a stored run is what its rules, seed and bots give."""

import contextlib
from collections.abc import Sequence
from pathlib import Path

from cyprus_sim._base.errors import InputError
from cyprus_sim._base.files import FilePath, file_name
from cyprus_sim._base.words import quoted, truth
from cyprus_sim._bots.contract import Bot
from cyprus_sim._bots.finding import bot
from cyprus_sim._store.cautions import EditedError
from cyprus_sim._store.folders import find_run
from cyprus_sim._store.manifest import Manifest, versions
from cyprus_sim._store.stand_ins import check_wanted
from cyprus_sim._store.stored_run import StoredRun
from cyprus_sim._sweep.folder import point_folders
from cyprus_sim._tournament.planning import Bots, as_list
from cyprus_sim._tournament.runner import Runner
from cyprus_sim._verify.replaying import Replayer
from cyprus_sim._verify.result import Verification
from cyprus_sim._verify.stored_files import RESULT_OF, check_sweep_table, file_differences

_SAMPLE_SECONDS = 3.0  # of replaying, shared among a sweep's points


def verify(
    folder: FilePath,
    *,
    trust: bool = False,
    bots: Bots | None = None,
    full: bool = False,
    workers: int | str | None = None,
) -> Verification:
    """Checks a stored tournament, comparison, sweep or breakdown, and replays a sample of its jobs.

    It writes nothing.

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
    if kind in ("tuning", "training"):
        raise InputError(f"{file_name(path)} holds a {kind}; verify a tournament of the bot that it found")
    if kind == "exploit":
        raise InputError(f"{file_name(path)} holds an exploit; verify its folders network and search")
    if kind == "metagame":
        raise InputError(
            f"{file_name(path)} holds a metagame, which verify cannot replay; "
            "run the command that its report prints, and compare the figures"
        )
    if kind == "decisions":
        raise InputError(
            f"{file_name(path)} holds decisions, which verify cannot replay; "
            "make the same call again, which checks every file and replays the first deals"
        )
    if kind not in (*RESULT_OF, "sweep"):
        raise InputError(
            f"{file_name(path)} holds a {quoted(kind)}; verify a tournament, a comparison or a sweep"
        )
    folders = point_folders(path) if kind == "sweep" else [path]
    found = Verification()
    with Runner(workers) as runner:
        originals = [bot(name) for name in as_list(bots)]
        _check_originals(originals, path, folders)
        seconds = None if truth("full", full) else _SAMPLE_SECONDS / max(len(folders), 1)
        replayer = Replayer(found, runner, seconds)
        is_trusted = truth("trust", trust)
        for run_folder in folders:
            _check_run(run_folder, found, replayer, is_trusted, originals)
    if kind == "sweep" and found.passed:
        check_sweep_table(path, found)
    found.notes = list(dict.fromkeys(found.notes))
    if found.passed and not found.hands_replayed:
        raise InputError(f"{file_name(path)} holds no finished job yet; run the same command again")
    return found


def _check_originals(originals: Sequence[Bot], path: Path, folders: Sequence[Path]) -> None:
    """A bot need play at only one of a sweep's points. An edited manifest is reported as a difference."""
    if originals and folders:
        with contextlib.suppress(EditedError):
            stored = [entrant for folder in folders for entrant in Manifest.read(folder).bots]
            check_wanted(originals, stored, path)


def _check_run(
    folder: Path, found: Verification, replayer: Replayer, trust: bool, originals: Sequence[Bot]
) -> None:
    try:
        run = StoredRun(folder)
    except EditedError as error:
        found.differences.append(error.caution.cause_text())
        return
    hands = run.read_hands()
    found.hands += sum(span.sums.hands for span in run.parts.spans)
    found.differences += file_differences(run, hands)
    _check_versions(run.manifest, found)
    if not run.manifest.is_finished:
        found.notes.append(f"the run in {file_name(folder)} is unfinished")
    try:
        with run.rebuilt_bots(trust, originals, with_keys=True) as bots:
            for place, entrant in enumerate(bots):
                changes = run.changes_in(place, entrant)
                found.notes += (f"the run was made with {change}" for change in changes)
            replayer.replay(run, hands, bots)
    except InputError as error:
        if found.passed:
            raise
        found.notes.append(f"{file_name(folder)} was not replayed: {error}")


def _check_versions(manifest: Manifest, found: Verification) -> None:
    now = versions()
    for stored in [manifest.versions, *manifest.resumed_with]:
        for name, version in stored.items():
            if now.get(name, version) != version:
                lines = found.differences if name == "dealing" else found.notes
                lines.append(f"the run was made with {name} {version}, and this is {now[name]}")
