"""Whether a stored run's files agree with each other. Nothing here plays a hand."""

import csv
import io
import json
import math
from collections.abc import Iterator
from pathlib import Path

from cyprus_sim._base.errors import InputError
from cyprus_sim._base.files import file_name
from cyprus_sim._base.words import quoted
from cyprus_sim._document.as_csv import csv_text
from cyprus_sim._store.hands import Hands
from cyprus_sim._store.spans import deals_text
from cyprus_sim._store.stored_run import SUMMARY, StoredRun
from cyprus_sim._store.strays import stray_lines
from cyprus_sim._why.folder import read_why

_TOLERANCE = 1e-9  # libraries may differ in an interval's last digits
_TIMING = ("seconds", "hands_per_second", "workers")


def file_differences(run: StoredRun, hands: Hands | None) -> Iterator[str]:
    yield from stray_lines(run.folder, run.manifest)
    if hands:
        hands.check_contents()
    damaged = run.parts.damaged | (hands.damaged if hands else {})
    yield from (f"{file_name(path)} {why}" for path, why in damaged.items())
    if (finish := run.manifest.finish) is None:
        return
    deals, folder = range(finish.deals), file_name(run.folder)
    if hands:
        yield from (f"{folder} lacks the kept hands of {deals_text(gap)}" for gap in hands.gaps(deals)[:1])
    if missing := run.parts.gaps(deals):
        yield f"{folder} lacks the sums of {deals_text(missing[0])}"
        return
    try:
        read_why(run.folder, run.manifest)
        result = run.result(finish)
    except InputError as error:
        yield str(error)
        return
    yield from _summary_differences(run.folder / SUMMARY, result.to_dict())
    for name, table in result._tables().items():
        if f"{name}.csv" in run.manifest.files:  # a later release may have more tables
            yield from table_differences(run.folder / f"{name}.csv", csv_text(table))


def table_differences(path: Path, expected: str) -> Iterator[str]:
    """The first, if any. Only the file's own columns count, as a later release may have more."""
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
    """Between two JSON values: its key, and what each has there. Only the keys of `stored` count."""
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
        for key, each in value.items():
            yield from _leaves(each, f"{path}.{key}" if path else key)
    elif isinstance(value, list | tuple):
        yield f"the length of {path}", len(value)
        for place, each in enumerate(value):
            yield from _leaves(each, f"{path}[{place}]")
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
