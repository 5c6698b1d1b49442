"""The parts of a run: Parquet files of exact sums.

The newest part is written again at each save, with its neighbouring spans merged, until it holds a tenth of
the run's time. So a kill loses a second's work, and the number of files grows with the logarithm of the run.
"""

import dataclasses
import itertools
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import pyarrow as pa

from cyprus_sim._base.errors import InputError
from cyprus_sim._base.files import file_name
from cyprus_sim._stats.sums import Sums
from cyprus_sim._stats.sums_layout import SumsLayout
from cyprus_sim._store import parquet, sum_names
from cyprus_sim._store.spans import Span, gaps, less, with_merged
from cyprus_sim._store.versioned import checksum_of

PARTS = "parts"

_LEAST_SECONDS = 2.0  # of play, that a part holds
_SHARE_OF_RUN = 0.1
_JOBS_KEPT = {4**power for power in range(32)}  # by their count in a part: these stay apart, for replaying


class Parts:
    """All of a run's parts. One that cannot be used is in `damaged`, and its deals count as unplayed."""

    def __init__(self, folder: Path, run: str, layout: SumsLayout) -> None:
        self._folder = folder / PARTS
        self._run = run
        self._layout = layout
        self._spans: dict[int, list[Span]] = {}  # by the part's number
        self.damaged: dict[Path, str] = {}
        files = parquet.numbered_files(self._folder)
        for path in files:
            try:
                self._spans[int(path.stem)] = self._read(path)
            except parquet.DamagedError as error:
                self.damaged[path] = str(error)
        self._newest = max((int(path.stem) for path in files), default=0) + 1
        self._jobs = 0  # in the newest part
        self._is_saved = True

    @property
    def spans(self) -> list[Span]:
        return sorted(itertools.chain(*self._spans.values()), key=lambda span: span.deals.start)

    def gaps(self, within: range) -> list[range]:
        return gaps((span.deals for span in self.spans), within)

    def add(self, job: Span) -> None:
        self._jobs += 1
        self._is_saved = False
        job = dataclasses.replace(job, is_job=self._jobs in _JOBS_KEPT)
        self._spans[self._newest] = with_merged(self._spans.get(self._newest, []), job)

    def save(self) -> None:
        if self._is_saved or self._newest not in self._spans:
            return
        self._write(self._newest, self._spans[self._newest])
        self._is_saved = True
        held = sum(span.seconds for span in self._spans[self._newest])
        if held >= max(_LEAST_SECONDS, _SHARE_OF_RUN * sum(span.seconds for span in self.spans)):
            self._newest += 1
            self._jobs = 0

    def split(self, span: Span, head: Sums) -> None:
        """Stores a span as two, given the sums of its first deals."""
        seconds = span.seconds * head.deals / len(span.deals)
        first, rest = span.deals[: head.deals], span.deals[head.deals :]
        halves = [
            Span(first, head, seconds, span.is_job, ends_step=True),
            Span(rest, less(span.sums, head), span.seconds - seconds, span.is_job, span.ends_step),
        ]
        for number, spans in self._spans.items():
            others = [other for other in spans if other is not span]
            if len(others) < len(spans):
                self._write(number, others + halves)
                self._spans[number] = others + halves

    def warm_up(self) -> None:
        """Loads what the first save needs, while no clock runs."""
        parquet.encode(_table([Span(range(0), Sums.empty(self._layout), 0.0)])[0])

    def _write(self, number: int, spans: Sequence[Span]) -> None:
        table, note = _table(sorted(spans, key=lambda span: span.deals.start))
        parquet.write(self._folder / f"{number:06}.parquet", table, {"run": self._run, **note})

    def _read(self, path: Path) -> list[Span]:
        with parquet.opened(path, self._run) as (file, note):
            table = file.read(use_threads=False)
            starts = table["start"].to_pylist()
            keys = table["sum"].to_pylist()
            digits = table["value"].cast(pa.string()).to_pylist()
            if checksum_of([note["spans"], keys, digits]) != note["checksum"]:
                raise parquet.DamagedError("has been changed since it was written")
            by_start: dict[int, dict[str, int]] = {}
            for start, key, value in zip(starts, keys, digits, strict=True):
                by_start.setdefault(start, {})[key] = int(value)
            spans = [self._span(path, facts, by_start[facts["start"]]) for facts in note["spans"]]
        covered = [span.deals for span in self.spans]
        if any(gaps(covered, span.deals) != [span.deals] for span in spans):
            raise parquet.DamagedError("repeats the deals of another part")
        return spans

    def _span(self, path: Path, facts: dict[str, Any], values: dict[str, int]) -> Span:
        deals = range(facts["start"], facts["stop"])
        try:
            sums = sum_names.from_named(self._layout, len(deals), values)
        except KeyError as error:
            raise InputError(
                f"{file_name(path)} lacks the sum {error.args[0]}; read it with the release that wrote it"
            ) from None
        return Span(deals, sums, float(facts["seconds"]), facts["is_job"], facts["ends_step"])


def _table(spans: Sequence[Span]) -> tuple[Any, dict[str, object]]:
    """A row for each sum of each span, and the file's note."""
    sums = [(span.deals, key, value) for span in spans for key, value in sum_names.named(span.sums).items()]
    keys = [key for _, key, _ in sums]
    digits = [str(value) for _, _, value in sums]
    facts = [
        {
            "start": span.deals.start,
            "stop": span.deals.stop,
            "seconds": span.seconds,
            "is_job": span.is_job,
            "ends_step": span.ends_step,
        }
        for span in spans
    ]
    columns = {
        "start": pa.array([deals.start for deals, _, _ in sums], pa.int64()),
        "stop": pa.array([deals.stop for deals, _, _ in sums], pa.int64()),
        "sum": pa.array(keys, pa.string()),
        "value": pa.array(digits, pa.string()).cast(pa.decimal128(38, 0)),
    }
    return pa.table(columns), {"spans": facts, "checksum": checksum_of([facts, keys, digits])}
