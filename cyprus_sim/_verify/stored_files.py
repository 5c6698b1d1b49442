"""Whether a stored run's files agree with each other. Nothing here plays a hand."""

import csv
import io
import json
import math
from collections.abc import Callable, Iterator
from pathlib import Path

from cyprus_sim._base.errors import InputError
from cyprus_sim._base.files import file_name
from cyprus_sim._base.words import quoted
from cyprus_sim._breakdown.folder import breakdown_of
from cyprus_sim._compare.folder import comparison_of
from cyprus_sim._document.as_csv import csv_text
from cyprus_sim._store.hands import Hands
from cyprus_sim._store.manifest import Finish
from cyprus_sim._store.spans import deals_text
from cyprus_sim._store.stored_run import SUMMARY, StoredRun
from cyprus_sim._sweep.folder import TABLE, load_sweep
from cyprus_sim._tournament.folder import result_of
from cyprus_sim._tournament.series import Tabled
from cyprus_sim._verify.result import Verification
from cyprus_sim._why.folder import why_cautions

_TOLERANCE = 1e-9  # libraries may differ in an interval's last digits
_TIMING = ("seconds", "hands_per_second", "workers")


RESULT_OF: dict[str, Callable[[StoredRun, Finish], Tabled]] = {
    "tournament": result_of,
    "comparison": comparison_of,
    "breakdown": breakdown_of,
}


def file_differences(run: StoredRun, hands: Hands | None) -> Iterator[str]:
    yield from (stray.text() for stray in run.strays())
    yield from (f"{file_name(path)} {fault}" for path, fault in run.damaged_files(hands).items())
    if run.manifest.finish:
        yield from _result_differences(run, hands, run.manifest.finish)
    yield from (copy.text() for copy in run.damaged_copies())


def check_sweep_table(folder: Path, found: Verification) -> None:
    """An unfinished sweep may have no table yet."""
    table = load_sweep(folder)
    found.notes += (caution.cause_text() for caution in table._cautions)
    if table._is_finished or (folder / TABLE).exists():
        found.differences += _table_differences(folder / TABLE, csv_text(table))


def _result_differences(run: StoredRun, hands: Hands | None, finish: Finish) -> Iterator[str]:
    deals = range(finish.deals)
    if hands and (unkept := hands.gaps(deals)):
        yield f"{file_name(run.folder)} lacks the kept hands of {deals_text(unkept[0])}"
    if missing := run.parts.gaps(deals):
        yield f"{file_name(run.folder)} lacks the sums of {deals_text(missing[0])}"
        return
    try:
        if cautions := why_cautions(run):
            yield cautions[0].text()
            return
        result = RESULT_OF[run.manifest.kind](run, finish)
    except InputError as error:
        yield str(error)
        return
    yield from _summary_differences(run.folder / SUMMARY, result.to_dict())
    for name, table in result._tables().items():
        if f"{name}.csv" in run.manifest.files:  # a later release may have more tables
            yield from _table_differences(run.folder / f"{name}.csv", csv_text(table))


def _table_differences(path: Path, expected: str) -> Iterator[str]:
    """The first difference, if any. Only the file's own columns count, as a later release may have more."""
    name = file_name(path)
    try:
        stored, rows = _rows(path.read_bytes().decode()), _rows(expected)
    except (OSError, ValueError, csv.Error):
        yield f"{name} is missing or cannot be read"
        return
    if len(stored) != len(rows):
        yield f"{name} has {len(stored):,} rows, and the stored sums give {len(rows):,}"
        return
    for number, (found, row) in enumerate(zip(stored, rows, strict=True), 1):
        for column, cell in found.items():
            if not _is_same(_number(cell), _number(row.get(column))):
                yield (
                    f"{name}, row {number}, has {quoted(cell)} for {quoted(column)}, "
                    f"and the stored sums give {quoted(row.get(column))}"
                )
                return


def first_difference(stored: object, expected: object) -> tuple[str, object, object] | None:
    """Where two JSON values part: the key, and what each has there. Only the keys of `stored` count."""
    leaves = dict(_leaves(expected, ""))
    for key, value in _leaves(stored, ""):
        if key not in _TIMING and not _is_same(value, leaves.get(key)):
            return key, value, leaves.get(key)
    return None


def _summary_differences(path: Path, expected: dict[str, object]) -> Iterator[str]:
    try:
        found = first_difference(json.loads(path.read_bytes()), expected)
    except (OSError, ValueError, RecursionError):
        yield f"{file_name(path)} is missing or cannot be read"
        return
    if found:
        key, value, due = found
        yield f"{file_name(path)} has {quoted(value)} for {key}, and the stored sums give {quoted(due)}"


def _leaves(value: object, path: str) -> Iterator[tuple[str, object]]:
    if isinstance(value, dict):
        for key, member in value.items():
            yield from _leaves(member, f"{path}.{key}" if path else key)
    elif isinstance(value, list | tuple):
        yield f"the length of {path}", len(value)
        for place, member in enumerate(value):
            yield from _leaves(member, f"{path}[{place}]")
    else:
        yield path, value


def _rows(text: str) -> list[dict[str, str]]:
    return list(csv.DictReader(io.StringIO(text.removeprefix("\ufeff"), newline="")))


def _number(cell: str | None) -> object:
    for kind in (int, float):
        try:
            return kind(cell or "")
        except (ValueError, TypeError):
            continue
    return cell


def _is_same(first: object, second: object) -> bool:
    if isinstance(first, int) and isinstance(second, int):
        return first == second
    if isinstance(first, int | float) and isinstance(second, int | float):
        return str(first) == str(second) or math.isclose(first, second, rel_tol=_TOLERANCE, abs_tol=1e-15)
    return first == second
