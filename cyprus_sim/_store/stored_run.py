"""A stored tournament or comparison, read without any bot's code."""

import contextlib
import os
import warnings
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from cyprus_sim._base.errors import InputError
from cyprus_sim._base.files import FilePath, file_name, user_path
from cyprus_sim._base.words import plural, quoted
from cyprus_sim._bots.contract import Bot
from cyprus_sim._bots.snapshot import snapshot
from cyprus_sim._stats.sums import Sums
from cyprus_sim._store import bot_files, stand_ins, stored_bot
from cyprus_sim._store.hands import Hands
from cyprus_sim._store.manifest import MANIFEST, Finish, Manifest, kind_of, read_manifest
from cyprus_sim._store.parts import Parts
from cyprus_sim._store.spans import Span, deals_text, total
from cyprus_sim._tournament.result import Result
from cyprus_sim._why.folder import DamagedWhyError, read_why, sound_why

if TYPE_CHECKING:
    from cyprus_sim._compare.result import Comparison

SUMMARY = "summary.json"


def as_folder(folder: FilePath) -> Path:
    if not isinstance(folder, str | os.PathLike) or not (name := os.fspath(folder)).strip() or "\0" in name:
        raise InputError(f"{quoted(folder)} is no name for a folder; give a path such as runs/first")
    return user_path(name)


def find_run(folder: FilePath) -> tuple[Path, str]:
    """The folder that a user names, and the kind of run in it."""
    if not isinstance(folder, str | os.PathLike):
        raise InputError(
            f"a stored run is named by its folder, not by {quoted(type(folder).__name__)}; "
            'make the run with out="runs/first", and pass that folder'
        )
    path = as_folder(folder)
    path = path.parent if path.name == MANIFEST and path.is_file() else path
    if (kind := kind_of(path)) is None:
        cause = f"has no {MANIFEST}" if path.is_dir() else "is a file" if path.exists() else "does not exist"
        raise InputError(f"{file_name(path)} {cause}; name a folder that --out wrote")
    return path, kind


def load_run(folder: Path) -> "Result | Comparison":
    """An unfinished run gives its figures so far, with a warning."""
    run = StoredRun(folder, read_manifest(folder))
    for damage in run.damaged_copies():
        warnings.warn(damage, stacklevel=3)
    try:
        read_why(folder, run.manifest)
    except DamagedWhyError as error:
        warnings.warn(str(error), stacklevel=3)
    if run.manifest.is_finished and run.manifest.finish:
        return run.result(run.manifest.finish)
    at = run.so_far()
    state = f"the {run.manifest.kind} in {file_name(folder)} is unfinished{run.damage}"
    if not at.deals:
        raise InputError(f"{state}; it has no figures yet: run the same command again")
    warnings.warn(f"{state}; these are the figures of its first {plural(at.deals, 'deal')}", stacklevel=3)
    return run.result(at)


class StoredRun:
    def __init__(self, folder: Path, manifest: Manifest) -> None:
        self.folder, self.manifest, self.design = folder, manifest, manifest.to_design()
        self.parts = Parts(folder, manifest.run, self.design.layout)

    @property
    def damage(self) -> str:
        """For a message: the first damaged part, in brackets; or nothing."""
        return next((f" ({file_name(path)} {why})" for path, why in self.parts.damaged.items()), "")

    def read_hands(self) -> Hands | None:
        return Hands(self.folder, self.manifest.run, self.design) if self.manifest.keep_hands else None

    def spans_in(self, deals: range) -> list[Span]:
        return [span for span in self.parts.spans if span.deals.start in deals]

    def sums_to(self, deals: int) -> Sums:
        """Those of deals 0 to `deals`, which must be where a span ends."""
        sums = total(self.design.layout, self.spans_in(range(deals)))
        if (missing := self.parts.gaps(range(deals))) or sums.deals != deals:
            lacking = deals_text(missing[0]) if missing else f"the first {deals:,} deals alone"
            raise InputError(
                f"{file_name(self.folder)} lacks the sums of {lacking}{self.damage}; "
                "run the same command again to play what is missing"
            )
        return sums

    def so_far(self) -> Finish:
        """How far an unfinished run has come without a gap; for a comparison, its last checkpoint."""
        first_gap = self.parts.gaps(range(2**62))[0].start
        stops = [
            span.deals.stop
            for span in self.spans_in(range(first_gap))
            if span.ends_step or self.manifest.kind == "tournament"
        ]
        deals = max(stops, default=0)
        return Finish(
            deals=deals, seconds=sum(span.seconds for span in self.spans_in(range(deals))), workers=1
        )

    def result(self, at: Finish) -> "Result | Comparison":
        if self.manifest.kind == "tournament":
            result = Result(self.design, self.sums_to(at.deals), at.seconds, at.workers)
            result._manifest = self.manifest
            return result
        from cyprus_sim._compare.result import Comparison

        self.sums_to(at.deals)
        why = sound_why(self.folder, self.manifest)
        comparison = Comparison._from_stored(
            self.design, self.manifest.settings, self.sums_to, at.deals, at.seconds, at.workers, why
        )
        comparison.result._manifest = self.manifest
        return comparison

    @contextlib.contextmanager
    def rebuilt_bots(self, trust: bool, originals: Sequence[Bot] = ()) -> Iterator[list[Bot]]:
        """The entrants, for `make_plan`. Users' stored code runs only with `trust`.

        Each of `originals` plays in place of every stored bot of its name, with that one's parameters.
        """
        found = stand_ins.entrants(self.manifest.bots, self.design.rules, originals, trust, self.folder)
        with snapshot(found) as fixed:
            yield fixed

    def changes_in(self, place: int, bot: Bot) -> Iterator[str]:
        """How one of `rebuilt_bots` differs from the bot that played, each to follow "a run with"."""
        stored = self.manifest.bots[place]
        if not stored.is_source_of(bot):
            yield from stored_bot.changes(stored, stored_bot.record(bot, self.design.rules))

    def damaged_copies(self) -> Iterator[str]:
        return bot_files.damaged_copies(self.folder, self.manifest.bot_files)

    def short_job(self) -> Span | None:
        """One that is quick to play again, to see whether the bots still play as they did."""
        jobs = [span for span in self.parts.spans if span.is_job][:2]
        return max(jobs, key=lambda span: len(span.deals), default=None)
