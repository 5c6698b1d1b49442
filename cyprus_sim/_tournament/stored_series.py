"""A series in a folder: it plays only the deals that are not stored, and saves them as it goes."""

import itertools
import json
import warnings
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Self

from cyprus_sim._base.errors import InputError
from cyprus_sim._base.files import file_name
from cyprus_sim._bots.contract import Bot
from cyprus_sim._document.as_csv import csv_text
from cyprus_sim._stats.sums import Sums
from cyprus_sim._store.manifest import Finish
from cyprus_sim._store.run_writer import Writer
from cyprus_sim._store.spans import Span, deals_text, gaps, less, total
from cyprus_sim._store.stored_run import SUMMARY
from cyprus_sim._store.sum_names import named
from cyprus_sim._tournament.job import SumsWithHands, play_deals
from cyprus_sim._tournament.runner import OnGames, Runner
from cyprus_sim._tournament.series import Planner, Series, Tabled

_RANGES_AT_ONCE = 1024  # given to the runner


class StoredSeries(Series):
    """Leaving its `with` block, for any reason, saves every job that has ended."""

    def __init__(self, writer: Writer, bots: Sequence[Bot], runner: Runner, planner: Planner) -> None:
        super().__init__(writer.run.design, bots, runner, planner)
        self._writer, self.run = writer, writer.run
        self._parts, self._hands = writer.run.parts, writer.hands
        self._playing = self.plan.keeping_hands(self._hands.have_tiles) if self._hands else self.plan

    def __enter__(self) -> Self:
        self._check_same_play()
        self._parts.warm_up()
        return self

    def __exit__(self, error: object, *_: object) -> None:
        try:
            self._writer.save(self.plan.games_per_deal)
        except InputError:
            if error is None:  # otherwise the first failure is the one to tell
                raise

    def finish(self, result: Tabled, other_files: Mapping[str, str] | None = None) -> None:
        self._writer.save(self.plan.games_per_deal)
        texts = {f"{name}.csv": csv_text(table) for name, table in result._tables().items()}
        texts |= other_files or {}
        texts[SUMMARY] = json.dumps(result.to_dict(), indent=1, allow_nan=False) + "\n"
        at = Finish(
            deals=self._sums.deals,
            seconds=self._seconds,
            workers=self._runner.workers,
            precision=self.run.manifest.precision,
        )
        self._writer.finish(at, texts)

    def _add_up(self, deals: range, on_games: OnGames) -> tuple[Sums, float]:
        self._writer.repair()
        self._end_span_at(deals.stop)
        unplayed = self._parts.gaps(deals)
        if stored := len(deals) - sum(map(len, unplayed)):
            on_games(stored * self.plan.games_per_deal)
        if self._hands:
            self._play_keeping_hands(deals, unplayed, on_games)
        else:
            self._play(unplayed, deals.stop, on_games)
        spans = self.run.spans_in(deals)
        return total(self.design.layout, spans), sum(span.seconds for span in spans)

    def _play_keeping_hands(self, deals: range, unplayed: list[range], on_games: OnGames) -> None:
        """A kill or a damaged file may have left a deal with only its sums, or only its rows."""
        assert self._hands is not None
        unkept = self._hands.gaps(deals)
        size = self._hands.deals_per_job(self.plan.games_per_deal)
        only_sums = [gap for stretch in unplayed for gap in gaps(unkept, stretch)]
        only_rows = [gap for stretch in unkept for gap in gaps(unplayed, stretch)]
        both = [gap for stretch in unplayed for gap in gaps(only_sums, stretch)]
        self._play(only_sums, deals.stop, on_games, rows=False)
        for ranges in in_batches(only_rows, size):
            self._play(ranges, deals.stop, on_games, sums=False)
        for ranges in in_batches(both, size):
            self._play(ranges, deals.stop, on_games)

    def _play(
        self, ranges: list[range], stop: int, on_games: OnGames, *, sums: bool = True, rows: bool = True
    ) -> None:
        if not ranges:
            return
        clock = self._runner.seconds
        for deals, part in self._runner.play(self._playing if rows else self.plan, ranges):
            self._writer.begin_playing()
            if isinstance(part, SumsWithHands) and self._hands:
                self._hands.add(deals, part.scored)
                part = Sums(part.layout, part.deals, part.values, part.histograms, split=part.split)
            if sums:
                seconds, clock = self._runner.seconds - clock, self._runner.seconds
                self._parts.add(Span(deals, part, seconds, ends_step=deals.stop == stop))
                on_games(part.games)
            self._writer.save_if_due(self.plan.games_per_deal)

    def _end_span_at(self, stop: int) -> None:
        """Splits a stored span that goes past it, by playing the shorter side again."""
        for span in self._parts.spans:
            if span.deals.start < stop < span.deals.stop:
                head, tail = range(span.deals.start, stop), range(stop, span.deals.stop)
                if len(head) <= len(tail):
                    self._parts.split(span, self._runner.total(self.plan, head))
                else:
                    self._parts.split(span, less(span.sums, self._runner.total(self.plan, tail)))

    def _check_same_play(self) -> None:
        if job := self.run.short_job():
            deals = job.deals
            check_same_play(
                self.run.folder, deals, named(job.sums), lambda: named(play_deals(self.plan, deals))
            )


def check_same_play(folder: Path, deals: range, stored: object, replay: Callable[[], object]) -> None:
    """Replays a short job. That notices what no fingerprint holds, such as a library's state."""
    if (again := replay()) == stored:
        return
    if again == replay():
        raise InputError(
            f"the bots no longer play {deals_text(deals)} as stored in {file_name(folder)}, so a bot or "
            "something that it reads has changed; undo that to resume, or choose another folder"
        )
    cause = f"a bot does not repeat its moves, so the run in {file_name(folder)} cannot be verified"
    warnings.warn(f"{cause}; see cyprus check", stacklevel=3)


def in_batches(ranges: Sequence[range], size: int) -> Iterator[list[range]]:
    pieces = (deals[start : start + size] for deals in ranges for start in range(0, len(deals), size))
    while batch := list(itertools.islice(pieces, _RANGES_AT_ONCE)):
        yield batch
