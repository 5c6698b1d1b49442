"""What is amiss with a folder, as data: a report words it without the author's paths."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple, Self

from cyprus_sim._base.errors import InputError
from cyprus_sim._base.files import file_name


class Caution(NamedTuple):
    cause: Sequence[str | Path]  # the words, and the paths among them
    way_out: str = ""

    def text(self, name_of: Callable[[Path], str] = file_name) -> str:
        cause = "".join(name_of(part) if isinstance(part, Path) else part for part in self.cause)
        return f"{cause}; {self.way_out}" if self.way_out else cause

    def cause_text(self) -> str:
        return Caution(self.cause).text()


class FolderError(InputError):
    caution: Caution

    @classmethod
    def of(cls, cause: Sequence[str | Path], way_out: str) -> Self:
        error = cls(Caution(cause, way_out).text())
        error.caution = Caution(cause, way_out)
        return error


class DamagedFileError(FolderError):
    """A JSON file is missing, or is not ours."""


class EditedError(FolderError):
    """A JSON file no longer fits its checksum."""


class NoFiguresError(FolderError):
    """A run stopped too early to have any figures."""
