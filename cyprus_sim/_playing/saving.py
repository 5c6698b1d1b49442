"""Records on their way to disk. No file is replaced without the player's word."""

import itertools
import os
from pathlib import Path

from cyprus_sim._base.errors import InputError
from cyprus_sim._base.files import file_name, read_text, user_path
from cyprus_sim._base.writing import cannot_write, write_atomically
from cyprus_sim._playing.screen import Screen


def save_as(typed: str, record: str, screen: Screen) -> Path | None:
    """Gives the path written, or `None` if the player keeps the file that is there."""
    name = typed[1:-1] if len(typed) > 1 and typed[0] == typed[-1] in "\"'" else typed
    if not name or not name.isprintable():
        raise InputError("name a file to save in, as in: save hand.txt")
    path = user_path(name)
    try:
        if name.endswith(("/", os.sep)) or (path.exists() and not path.is_file()):
            raise InputError(f"{file_name(name)} is not a file; name one, as in: save hand.txt")
        question = f"{file_name(name)} exists. Replace it? (yes or no)"
        if path.exists() and screen.ask(question).lower() not in ("y", "yes"):
            return None
    except BrokenPipeError:
        raise
    except OSError as error:
        raise cannot_write(path, error) from None
    write_atomically(Path(os.path.realpath(path)) if path.is_symlink() else path, record)
    return path


class MatchFolder:
    """A new folder inside the user's, so that nothing there is touched, even by a match beside this one."""

    def __init__(self, out: str) -> None:
        self._written: dict[int, tuple[Path, str]] = {}  # by hand
        parent = user_path(out)
        try:
            if parent.exists() and not parent.is_dir():
                raise InputError(f"{file_name(out)} is a file; name a folder")
            parent.mkdir(parents=True, exist_ok=True)
            self.path = next(filter(_is_made, (parent / f"match-{number}" for number in itertools.count(1))))
        except OSError as error:
            raise cannot_write(parent, error) from None

    def keep(self, number: int, record: str) -> Path:
        """A hand that is kept again, after an undo, replaces its own file, unless that has been changed."""
        if number in self._written and _still_holds(*self._written[number]):
            path = self._written[number][0]
        else:
            path = self._free_path(number)
        write_atomically(path, record)
        self._written[number] = path, record
        return path

    def _free_path(self, number: int) -> Path:
        path = self.path / f"hand-{number:02}.txt"
        copies = itertools.count(2)
        while os.path.lexists(path):
            path = self.path / f"hand-{number:02}-{next(copies)}.txt"
        return path


def _still_holds(path: Path, record: str) -> bool:
    try:
        return read_text(path) == record
    except InputError:
        return False


def _is_made(folder: Path) -> bool:
    try:
        folder.mkdir()
    except FileExistsError:
        return False
    return True
