"""`files/`: a run's copies of the files that its bots read, and of their own modules."""

import contextlib
import os
import re
import weakref
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path, PureWindowsPath

from pydantic import BaseModel, Field

from cyprus_sim._base.files import file_name
from cyprus_sim._base.writing import write_atomically
from cyprus_sim._bots.contract import Bot
from cyprus_sim._bots.home import Home
from cyprus_sim._bots.opened_files import OpenedFile
from cyprus_sim._store.cautions import Caution

FILES = "files"
OWN_SCRIPT = "__main__"  # as the module of a bot's own file

_written: weakref.WeakKeyDictionary[OpenedFile, Path] = weakref.WeakKeyDictionary()


class StoredFile(BaseModel, frozen=True):
    path: str  # as the bot gave it
    sha256: str = Field(pattern="^[0-9a-f]{64}$")
    size: int
    is_copied: bool
    module: str | None  # if it is kept as code; its changes are then judged by the bot's source
    opened: OpenedFile | None = Field(default=None, exclude=True)  # known only of a bot at hand

    @property
    def name(self) -> str:
        return PureWindowsPath(self.path).name  # which takes either slash

    @property
    def copy_path(self) -> str:
        """Where its copy lies, within the run's folder."""
        plain_name = re.sub(r"[^\w.-]", "_", self.name, flags=re.ASCII)[-80:]
        return f"{FILES}/{self.sha256[:16]}-{plain_name}"


def files_of(bot: Bot, with_own_script: bool = False) -> list[StoredFile]:
    """The files of a bot in a snapshot, and of any bots that are its parameters."""
    home = bot._home or Home()
    scripts = dict(home.neighbours.scripts)
    if not with_own_script and not any(path in home.files for path, _ in scripts.values()):
        scripts = {}  # the bot imports none as it runs, so its source holds all that it needs of them
    if with_own_script and home.script:
        scripts[OWN_SCRIPT] = home.script
    files = [_stored(path, file, None) for path, file in home.files.items()]
    files += [_stored(path, OpenedFile.of(text.encode()), name) for name, (path, text) in scripts.items()]
    for value in bot.parameters.values():
        files += files_of(value) if isinstance(value, Bot) else []
    return files


def _stored(path: str, file: OpenedFile, module: str | None) -> StoredFile:
    """A hidden file, such as `.env`, may hold a secret, and a run is made to be published."""
    may_be_secret = module is None and (Path(path).name.startswith(".") or _is_a_setting(path))
    is_copied = file.content is not None and not may_be_secret
    return StoredFile(
        path=path, sha256=file.sha256, size=file.size, is_copied=is_copied, module=module, opened=file
    )


def _is_a_setting(path: str) -> bool:
    """Whether it lies in a hidden folder of the user's home, such as `~/.aws`."""
    with contextlib.suppress(ValueError, RuntimeError):
        return Path(path).absolute().relative_to(Path.home()).parts[0].startswith(".")
    return False


def changes(stored: Sequence[StoredFile], now: Sequence[StoredFile]) -> Iterator[str]:
    """How the files that a bot read differ from those that it reads now, each to follow "with"."""
    for file in stored:
        if file.module is None and file.sha256 not in {other.sha256 for other in now}:
            fault = _as_opened(file).fault(file.path)
            if file.name in {other.name for other in now}:
                fault = "has changed"
            if fault:
                yield f"the file {file_name(file.path)}, which {fault}"


def save_copies(folder: Path, stored: Iterable[StoredFile], at_hand: Iterable[StoredFile]) -> None:
    """Writes those that are missing or damaged. A sweep's points share one file, if the disk can link."""
    opened = {file.sha256: file.opened for file in at_hand}
    for file in stored:
        source, path = opened.get(file.sha256), folder / file.copy_path
        if file.is_copied and source and source.content is not None and source.fault(str(path)):
            if not _link(_written.get(source), path) or source.fault(str(path)):
                write_atomically(path, source.content)
            _written[source] = path


def _link(earlier: Path | None, path: Path) -> bool:
    with contextlib.suppress(OSError):
        if earlier:
            path.parent.mkdir(parents=True, exist_ok=True)
            os.link(earlier, path)
            return True
    return False


def damaged_copies(folder: Path, stored: Iterable[StoredFile]) -> Iterator[Caution]:
    for file in {file.copy_path: file for file in stored if file.is_copied}.values():
        path = folder / file.copy_path
        if fault := _as_opened(file).fault(str(path)):
            yield Caution([path, f", the copy of {file_name(file.name)}, {fault}"])


def home_from(folder: Path, stored: Sequence[StoredFile]) -> Home:
    home = Home()
    for file in stored:
        home.serve(file.path, folder / file.copy_path, _as_opened(file), file.module)
    home.script = home.neighbours.scripts.pop(OWN_SCRIPT, None)
    return home


def _as_opened(file: StoredFile) -> OpenedFile:
    return OpenedFile(file.sha256, file.size, None)
