"""The runs in a folder that a user hands to `report`."""

import re
import shlex
import warnings
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from cyprus_sim._base.errors import InputError
from cyprus_sim._base.files import file_name
from cyprus_sim._chapters.bot_arguments import BotArguments
from cyprus_sim._chapters.reportable import Chapter, Reportable
from cyprus_sim._document.blocks import Block
from cyprus_sim._report.loading import load_kind
from cyprus_sim._store.cautions import NoFiguresError
from cyprus_sim._store.folders import kind_of

_DEEPEST = 3  # levels of folders in which runs are looked for


class Run(NamedTuple):
    result: Reportable
    folder: Path | None = None

    def cautions(self) -> list[str]:
        """As sentences, which do not depend on where the folder lies."""
        texts = [caution.text(self._short_name) for caution in self.result._cautions]
        return [f"{text[0].upper()}{text[1:]}." for text in texts]

    def _short_name(self, path: Path) -> str:
        folder = self.folder or path
        return (folder.resolve().name / path.relative_to(folder)).as_posix()


class _WithoutFigures(Reportable):
    def __init__(self, kind: str, error: NoFiguresError) -> None:
        self._kind = kind
        self._cautions = [error.caution]

    def _blocks(self) -> Iterable[Block]:
        return []

    def _chapter(self, bots: BotArguments) -> Chapter:
        return Chapter(f"Unfinished {self._kind}", [])


def runs_in(folder: Path) -> list[Run]:
    runs = [Run(_load(path, kind), path) for path, kind in _run_folders(folder, _DEEPEST)]
    if not runs:
        raise _no_run(folder)
    for run in runs:
        for caution in run.result._cautions:
            warnings.warn(caution.text(), stacklevel=4)
    return runs


def to_replay(record: Path) -> str:
    return f"see it with: cyprus replay {shlex.quote(file_name(record))}"


def _load(folder: Path, kind: str) -> Reportable:
    try:
        return load_kind(folder, kind)
    except NoFiguresError as error:
        return _WithoutFigures(kind, error)


def _run_folders(folder: Path, levels: int) -> Iterator[tuple[Path, str]]:
    """Each with its kind, in the order of their names, with "players-4" before "players-10"."""
    if kind := kind_of(folder):
        yield folder, kind
    elif levels:
        inside = [path for path in folder.iterdir() if path.is_dir() and not path.name.startswith(".")]
        inside.sort(key=lambda path: re.sub(r"\d+", lambda digits: digits[0].zfill(20), path.name))
        for path in inside:
            yield from _run_folders(path, levels - 1)


def _no_run(folder: Path) -> InputError:
    records = sorted(folder.glob("hand-*.txt")) or sorted(folder.glob("*/hand-*.txt"))
    if records:
        cause = f"{file_name(folder)} holds hands that were played, but no run"
        return InputError(f"{cause}; {to_replay(records[0])}")
    return InputError(f"{file_name(folder)} holds no run; name a folder that --out wrote")
