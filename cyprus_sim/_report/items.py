"""From what a user hands to `report` to runs and blocks."""

import os
import re
import shlex
import warnings
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeAlias

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure, SubFigure

from cyprus_sim._base.errors import InputError
from cyprus_sim._base.files import file_name, read_text
from cyprus_sim._base.words import quoted
from cyprus_sim._compare.result import Comparison
from cyprus_sim._document import pictures
from cyprus_sim._document.blocks import Picture, Prose
from cyprus_sim._document.prose import read_prose
from cyprus_sim._game.notation import parse_record
from cyprus_sim._report.loading import load
from cyprus_sim._store.manifest import MANIFEST, kind_of
from cyprus_sim._store.sealed_files import TABLES_RECORD, written_with
from cyprus_sim._store.stored_run import as_folder
from cyprus_sim._sweep.result import Sweep
from cyprus_sim._tournament.result import Result
from cyprus_sim._tuning.result import Tuning

DEFAULT_PAGE = "report.html"
HTML, MARKDOWN = (".html", ".htm"), (".md", ".markdown")

_TEXT = re.compile(r"^#+ |\s.*(?<![/\\.])[.!?:]+[)*_`\"'\u201d\u2019]*\s*$|[\u3002\uff01\uff1f]\s*$")
_TEXT_FILES = (*MARKDOWN, ".txt")
_DEEPEST = 3  # levels of folders in which runs are looked for
_NO_FIGURES = re.compile(r"(has no figures yet: run the same command again|run it again to finish it)\Z")
_TILE = re.compile(r"\d[-|:]\d")


@dataclass(frozen=True)
class NoFigures:
    """A run that stopped too early to have any."""

    kind: str


@dataclass(frozen=True)
class Run:
    found: Result | Comparison | Tuning | Sweep | NoFigures
    folder: Path | None = None
    warnings: tuple[str, ...] = ()  # that it is unfinished or damaged


Item: TypeAlias = Run | Prose | Picture | pd.DataFrame


def read_items(given: object, out: Path | None) -> tuple[list[Item], Path | None]:
    """Also the first folder among them."""
    items: list[Item] = []
    folders: list[Path] = []
    previous = None
    things = [_existing(each) if _is_path(each) else _whole_figure(each) for each in _flat(given)]
    earlier = _of_earlier_reports([each for each in things if isinstance(each, Path)], out)
    for each in things:
        if isinstance(each, Path):
            if each not in earlier:
                folders += [each] * each.is_dir()
                items += _runs_in(each) if each.is_dir() else [_of_file(each)]
        elif not (isinstance(each, Figure) and each is previous):
            items.append(_of_object(each))
        previous = each
    if not items:
        raise InputError("there is nothing to report; give a result, or a folder that --out wrote")
    return items, next(iter(folders), None)


def _flat(given: Any) -> Iterator[Any]:
    if isinstance(given, str | bytes | Mapping | pd.DataFrame | pd.Series) or not isinstance(given, Iterable):
        yield given
    elif isinstance(given, set | frozenset):
        raise InputError("a set of items has no order; give a list")
    else:
        for each in given:
            yield from _flat(each)


def _of_earlier_reports(paths: Iterable[Path], out: Path | None) -> set[Path]:
    """Pages, their images and folders of tables, which a pattern such as `runs/*` takes in."""
    found = set()
    for path in paths:
        if written_with(path / TABLES_RECORD) and not kind_of(path):
            found.add(path)
        elif path.suffix.lower() in (*HTML, *MARKDOWN) and (files := written_with(path)):
            found.update(files)
            if out is None and path.name != DEFAULT_PAGE:
                name = file_name(path)
                warnings.warn(
                    f"{name} is an earlier report, and is left out; to write it again, give it as --out",
                    stacklevel=4,
                )
    return found


def _is_path(item: object) -> bool:
    return isinstance(item, os.PathLike) or (isinstance(item, str) and not _is_text(item))


def _is_text(item: str) -> bool:
    """By its form, so that a mistyped folder is never taken for a paragraph."""
    return "\n" in item or (bool(_TEXT.search(item)) and not os.path.exists(item))  # noqa: PTH110


def _whole_figure(item: Any) -> Any:
    while isinstance(item, Axes | SubFigure):
        item = item.figure
    return item


def _of_object(item: object) -> Item:
    if isinstance(item, Result | Comparison | Tuning) or (
        isinstance(item, Sweep) and hasattr(item, "_results")
    ):
        return Run(item)
    if isinstance(item, str):
        return read_prose(item, Path())
    if isinstance(item, Figure):
        return pictures.of_figure(item)
    if isinstance(item, pd.DataFrame):
        return item
    if isinstance(item, pd.Series):
        return item.to_frame("" if item.name is None else item.name)
    raise InputError(
        f"a report cannot show {'None' if item is None else f'an item of type {type(item).__name__}'}; "
        "give results, folders, text, DataFrames, matplotlib figures or image files"
    )


def _existing(name: Any) -> Path:
    if isinstance(name, str) and not name.strip():
        raise InputError("an item is empty text; leave it out")
    path = as_folder(name)
    if not os.path.exists(path):  # noqa: PTH110  (never raises)
        hint = "; if it is text, end it with a full stop or a line break" * isinstance(name, str)
        if path.suffix.lower() in (*HTML, *MARKDOWN):
            hint = "; if it is the page to write, give it as --out"
        raise InputError(f"there is no folder or file {quoted(file_name(name))}: check the path{hint}")
    return path.parent if path.name == MANIFEST else path


def _of_file(path: Path) -> Item:
    if path.suffix.lower() in _TEXT_FILES:
        text = read_text(path)
        if path.suffix.lower() == ".txt" and _is_record(text):
            raise InputError(f"{file_name(path)} is a hand's record, not a run; {_to_replay(path)}")
        return read_prose(text, path.parent)
    if path.suffix.lower() in HTML:
        raise InputError(
            f"a report cannot show the file {file_name(path)}; "
            "leave it out, and name the page to write with --out"
        )
    if path.suffix.lower() in pictures.MEDIA_TYPES:
        return pictures.of_file(path)
    raise InputError(
        f"a report cannot show the file {file_name(path)}; "
        "give a folder that --out wrote, text as .md or .txt, or an image as PNG, JPEG or SVG"
    )


def _is_record(text: str) -> bool:
    try:
        return bool(_TILE.search(text) and parse_record(text))
    except InputError:
        return False


def _to_replay(record: Path) -> str:
    return f"see it with: cyprus replay {shlex.quote(file_name(record))}"


def _no_run(folder: Path) -> InputError:
    records = (path for pattern in ("hand-*.txt", "*/hand-*.txt") for path in sorted(folder.glob(pattern)))
    if record := next(records, None):
        return InputError(
            f"{file_name(folder)} holds hands that were played, but no run; {_to_replay(record)}"
        )
    return InputError(
        f"{file_name(folder)} holds no run; "
        "name the --out folder of a tournament, comparison, sweep or tuning"
    )


def _load(folder: Path) -> Any:
    try:
        return load(folder)
    except InputError as error:
        if not _NO_FIGURES.search(str(error)):
            raise
        warnings.warn(str(error), stacklevel=1)
        return NoFigures(str(kind_of(folder)))


def _runs_in(folder: Path) -> list[Run]:
    if not (found := list(_run_folders(folder, _DEEPEST))):
        raise _no_run(folder)
    runs = []
    for path in found:
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always")
            loaded = _load(path)
        said = [str(each.message) for each in caught if each.category is UserWarning]
        for message in said:
            warnings.warn(message, stacklevel=4)
        # A page must not depend on where its folder lies.
        runs.append(Run(loaded, path, tuple(_with_short_name(each, path) for each in said)))
    return runs


def _with_short_name(message: str, folder: Path) -> str:
    """The name stands alone or starts a path, so that a folder "t" is not found in "the"."""
    name = rf"(?<!\S){re.escape(file_name(folder))}(?![^\s/\\])"
    return re.sub(name, lambda _: folder.resolve().name, message, count=1)


def _run_folders(folder: Path, levels: int) -> Iterator[Path]:
    """In the order of their names, with "players-4" before "players-10"."""
    if kind_of(folder):
        yield folder
    elif levels:
        inside = [each for each in folder.iterdir() if each.is_dir() and not each.name.startswith(".")]
        for each in sorted(inside, key=lambda path: re.sub(r"\d+", lambda n: n[0].zfill(20), path.name)):
            yield from _run_folders(each, levels - 1)
