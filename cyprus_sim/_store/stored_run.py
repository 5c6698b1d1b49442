"""A stored run of deals, read without any bot's code."""

import contextlib
from collections.abc import Iterator, Sequence
from pathlib import Path

from cyprus_sim._base.words import plural
from cyprus_sim._bots.contract import Bot
from cyprus_sim._bots.snapshot import snapshot
from cyprus_sim._stats.sums import Sums
from cyprus_sim._store import bot_files, parquet, stand_ins, stored_bot
from cyprus_sim._store.cautions import Caution, FolderError, NoFiguresError
from cyprus_sim._store.hands import HANDS, Hands
from cyprus_sim._store.manifest import Finish, Manifest
from cyprus_sim._store.parts import PARTS, Parts
from cyprus_sim._store.spans import Span, deals_text, total

SUMMARY = "summary.json"
_EVERY_DEAL = range(2**62)


class StoredRun:
    """`manifest` is by default the one in the folder."""

    def __init__(self, folder: Path, manifest: Manifest | None = None) -> None:
        self.folder = folder
        self.manifest = manifest or Manifest.read(folder)
        self.design = self.manifest.to_design()
        self.parts = Parts(folder, self.manifest.run, self.design.layout)

    @property
    def parquet_folders(self) -> list[Path]:
        names = [PARTS, HANDS] if self.manifest.keep_hands else [PARTS]
        return [self.folder / name for name in names]

    def read_hands(self) -> Hands | None:
        return Hands(self.folder, self.manifest.run, self.design) if self.manifest.keep_hands else None

    def spans_in(self, deals: range) -> list[Span]:
        return [span for span in self.parts.spans if span.deals.start in deals]

    def sums_to(self, deals: int) -> Sums:
        """The sums of deals 0 to `deals`, which must be where a span ends."""
        sums = total(self.design.layout, self.spans_in(range(deals)))
        missing = self.parts.gaps(range(deals))
        if missing or sums.deals != deals:
            lacking = deals_text(missing[0]) if missing else f"the first {deals:,} deals alone"
            cause: list[str | Path] = [self.folder, f" lacks the sums of {lacking}", *self._damage()]
            raise FolderError.of(cause, "run the same command again to play what is missing")
        return sums

    def reached(self, in_whole_steps: bool = False) -> Finish:
        """Where the run finished, or else how far it has come without a gap."""
        if self.manifest.is_finished and self.manifest.finish:
            return self.manifest.finish
        unbroken = self.spans_in(range(self.parts.gaps(_EVERY_DEAL)[0].start))
        deals = max((span.deals.stop for span in unbroken if span.ends_step or not in_whole_steps), default=0)
        seconds = sum(span.seconds for span in self.spans_in(range(deals)))
        return Finish(deals=deals, seconds=seconds, workers=1, precision=self.manifest.precision)

    def cautions(self, at: Finish) -> list[Caution]:
        """What a reader of the figures up to `at` should know. Raises if there are no figures."""
        cautions = [*self.strays(), *self.damaged_copies()]
        if at is self.manifest.finish:
            return cautions
        cause: list[str | Path] = [f"the {self.manifest.kind} in ", self.folder, " is unfinished"]
        cause += self._damage()
        if not at.deals:
            raise NoFiguresError.of(cause, "it has no figures yet: run the same command again")
        return [*cautions, Caution(cause, f"these are the figures of its first {plural(at.deals, 'deal')}")]

    def strays(self) -> Iterator[Caution]:
        """Files that no run wrote, such as a sync tool's conflict copy. They are never touched."""
        for folder in self.parquet_folders:
            yield from stray_files(folder)

    def damaged_files(self, hands: Hands | None) -> dict[Path, str]:
        """Each with its fault. Kept hands are read in full."""
        if hands:
            hands.check_contents()
        return self.parts.damaged | (hands.damaged if hands else {})

    def damaged_copies(self) -> Iterator[Caution]:
        return bot_files.damaged_copies(self.folder, self.manifest.bot_files)

    def _damage(self) -> list[str | Path]:
        """The first damaged part, in brackets; or nothing."""
        for path, fault in self.parts.damaged.items():
            return [" (", path, f" {fault})"]
        return []

    @contextlib.contextmanager
    def rebuilt_bots(
        self, trust: bool, originals: Sequence[Bot] = (), with_keys: bool = False
    ) -> Iterator[list[Bot]]:
        """The entrants, for `make_plan`. Users' stored code runs only with `trust`.

        Each of `originals` plays in place of every stored bot of its name, with that one's parameters.
        `with_keys` adds the code of a breakdown's own keys, which is stored after the entrants.
        """
        stored = self.manifest.bots if with_keys else self.manifest.bots[: len(self.design.entrant_names)]
        found = stand_ins.entrants(stored, self.design.rules, originals, trust, self.folder)
        with snapshot(found) as fixed:
            yield fixed

    def changes_in(self, place: int, bot: Bot) -> Iterator[str]:
        """How one of `rebuilt_bots` differs from the bot that played, each to follow "a run with"."""
        stored = self.manifest.bots[place]
        if not stored.is_source_of(bot):
            yield from stored_bot.changes(stored, stored_bot.record(bot, self.design.rules))

    def short_job(self) -> Span | None:
        """A job that is quick to play again, to see whether the bots still play as they did."""
        jobs = [span for span in self.parts.spans if span.is_job][:2]
        return max(jobs, key=lambda span: len(span.deals), default=None)


def stray_files(folder: Path) -> Iterator[Caution]:
    for path in parquet.strays(folder):
        yield Caution([path, " is no part of the run, but pandas would read it too"], "move it away")
