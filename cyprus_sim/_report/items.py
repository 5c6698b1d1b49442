"""From what a user hands to `report` to runs and blocks."""

import itertools
import os
import re
import warnings
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any, TypeAlias

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure, SubFigure

from cyprus_sim._base.errors import InputError
from cyprus_sim._base.files import file_name, read_text
from cyprus_sim._base.words import quoted
from cyprus_sim._chapters.reportable import Reportable
from cyprus_sim._document import pictures
from cyprus_sim._document.blocks import Picture, Prose
from cyprus_sim._document.prose import read_prose
from cyprus_sim._game.notation.records import parse_record
from cyprus_sim._report.runs import Run, runs_in, to_replay
from cyprus_sim._store.folders import as_folder, kind_of
from cyprus_sim._store.sealed_files import written_with
from cyprus_sim._store.versioned import MANIFEST

DEFAULT_PAGE = "report.html"
TABLES_SEAL = ".cyprus-report"  # the file that lists a folder of tables
HTML, MARKDOWN = (".html", ".htm"), (".md", ".markdown")

_TEXT = re.compile(r"^#+ |\s.*(?<![/\\.])[.!?:]+[)*_`\"'\u201d\u2019]*\s*$|[\u3002\uff01\uff1f]\s*$")
_TEXT_FILES = (*MARKDOWN, ".txt")
_TILE = re.compile(r"\d[-|:]\d")


Item: TypeAlias = Run | Prose | Picture | Figure | pd.DataFrame


def read_items(given: object, out: Path | None) -> tuple[list[Item], Path | None]:
    """The items, and the first folder among them."""
    things = [_existing(thing) if _is_path(thing) else _whole_figure(thing) for thing in _flat(given)]
    earlier = _of_earlier_reports([thing for thing in things if isinstance(thing, Path)], out)
    items: list[Item] = []
    first_folder = None
    for previous, thing in itertools.pairwise([None, *things]):
        if not isinstance(thing, Path):
            if not (isinstance(thing, Figure) and thing is previous):  # as of several axes of one figure
                items.append(_of_object(thing))
        elif thing in earlier:
            continue
        elif thing.is_dir():
            first_folder = first_folder or thing
            items += runs_in(thing)
        else:
            items.append(_of_file(thing))
    if not items:
        raise InputError("there is nothing to report; give a result, or a folder that --out wrote")
    return items, first_folder


def _of_earlier_reports(paths: Iterable[Path], out: Path | None) -> set[Path]:
    """Pages, their images and folders of tables, which a pattern such as `runs/*` takes in."""
    found = set()
    for path in paths:
        if written_with("report", path / TABLES_SEAL) and not kind_of(path):
            found.add(path)
        elif path.suffix.lower() in (*HTML, *MARKDOWN) and (files := written_with("report", path)):
            found.update(files)
            if out is None and path.name != DEFAULT_PAGE:
                way_out = "to write it again, give it as --out"
                cause = f"{file_name(path)} is an earlier report, and is left out"
                warnings.warn(f"{cause}; {way_out}", stacklevel=4)
    return found


def _flat(given: Any) -> Iterator[Any]:
    if isinstance(given, str | bytes | Mapping | pd.DataFrame | pd.Series) or not isinstance(given, Iterable):
        yield given
    elif isinstance(given, set | frozenset):
        raise InputError("a set of items has no order; give a list")
    else:
        for item in given:
            yield from _flat(item)


def _is_path(item: object) -> bool:
    return isinstance(item, os.PathLike) or (isinstance(item, str) and not _is_text(item))


def _is_text(item: str) -> bool:
    """Its form decides, so that a mistyped folder is never taken for a paragraph."""
    return "\n" in item or (bool(_TEXT.search(item)) and not os.path.exists(item))  # noqa: PTH110


def _whole_figure(item: Any) -> Any:
    while isinstance(item, Axes | SubFigure):
        item = item.figure
    return item


def _of_object(item: object) -> Item:
    if isinstance(item, Reportable):
        return Run(item)
    if isinstance(item, str):
        return read_prose(item, Path())
    if isinstance(item, Figure | pd.DataFrame):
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
        hint = "; if it is text, end it with a full stop or a line break" if isinstance(name, str) else ""
        if path.suffix.lower() in (*HTML, *MARKDOWN):
            hint = "; if it is the page to write, give it as --out"
        raise InputError(f"there is no folder or file {quoted(file_name(name))}: check the path{hint}")
    return path.parent if path.name == MANIFEST else path


def _of_file(path: Path) -> Item:
    if path.suffix.lower() in _TEXT_FILES:
        text = read_text(path)
        if path.suffix.lower() == ".txt" and _is_record(text, path.parent):
            raise InputError(f"{file_name(path)} is a hand's record, not a run; {to_replay(path)}")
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


def _is_record(text: str, folder: Path) -> bool:
    try:
        return bool(_TILE.search(text) and parse_record(text, folder=folder))
    except InputError:
        return False
