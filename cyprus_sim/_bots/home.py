"""What a bot finds round it when it runs: the modules beside it, and the files that it reads."""

import contextlib
import copy
import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from cyprus_sim._base import limits
from cyprus_sim._base.errors import InputError
from cyprus_sim._base.files import file_name, read_text
from cyprus_sim._base.origins import is_users
from cyprus_sim._bots import opened_files
from cyprus_sim._bots.neighbours import Neighbours, Script
from cyprus_sim._bots.opened_files import Files, OpenedFile, Watch


@dataclass(eq=False)
class Home:
    neighbours: Neighbours = field(default_factory=Neighbours)
    script: Script | None = None  # the bot's own file, if it was loaded from one
    member: str | None = None  # the name by which it was picked from that file
    loaded: Files = field(default_factory=dict)  # those read while the bot's file was run
    served: Files = field(default_factory=dict)  # those that a run has fixed
    is_fixed: bool = False  # in a snapshot, where a file is fixed when it is first read
    subclasses: Sequence[type] = ()  # that no name leads to, and that must travel with the bot
    _first_read: dict[str, set[str]] = field(default_factory=dict)  # by a player's parameters

    @property
    def files(self) -> Files:
        return self.loaded | self.served

    @contextlib.contextmanager
    def loading(self, named: Sequence[object]) -> Iterator[None]:
        """`named` are values that may be the paths of its files."""
        with self.neighbours.following_the_path(), self._entered(self.loaded, named, is_setting_up=True):
            yield

    @contextlib.contextmanager
    def making(self, named: Sequence[object], parameters: str) -> Iterator[None]:
        """In a snapshot, all players with the same `parameters` must read the same files."""
        with self._entered(self._noted, named, is_setting_up=True) as watch:
            yield
        if not self.is_fixed:
            return
        if parameters not in self._first_read:
            self._first_read[parameters] = watch.opened
            for module, name in sorted(watch.unpickled):
                self.neighbours.note_class(module, name)
                self.adopt(module)
        if further := sorted(watch.opened - watch.written - self._first_read[parameters]):
            raise InputError(
                f"it now reads {file_name(further[0])}, which it did not when the run began; "
                "choose its file before the run, and give that as a parameter"
            )

    def playing(self) -> contextlib.AbstractContextManager[object]:
        return self._entered(self._noted, (), is_setting_up=False)

    def serve(self, path: str, copy: Path, file: OpenedFile, module: str | None) -> None:
        """From a copy on disk. With no sound one, the bot reads the original, which must be as it was."""
        sound = next((place for place in (copy, Path(path)) if not file.fault(str(place))), None)
        if sound and file.size <= limits.BOT_FILES_BYTES:
            file = OpenedFile.read(str(sound), file.size)
        if module is None:
            self.served[path] = file
        elif file.content is None:
            raise InputError(f"{file_name(copy)} is missing or damaged; restore it")
        else:
            self.neighbours.scripts[module] = Script(path, file.content.decode())

    def adopt(self, name: str) -> None:
        """Takes in a module of the user's that the bot needs and no global names, so no fingerprint holds."""
        module = self.neighbours.modules.get(name) or sys.modules.get(name)
        if name != "__main__" and module and is_users(module):
            self.neighbours.modules[name], file = module, getattr(module, "__file__", None) or ""
            with contextlib.suppress(InputError), self.playing():
                self.neighbours.scripts.setdefault(name, Script(file, read_text(file)))

    @property
    def _noted(self) -> Files | None:
        return self.served if self.is_fixed else None

    @contextlib.contextmanager
    def _entered(self, noted: Files | None, named: Sequence[object], is_setting_up: bool) -> Iterator[Watch]:
        folder = self.neighbours.folder
        beside = [folder / name for name in named if folder and isinstance(name, str)]
        with (
            self.neighbours.in_place(may_grow=is_setting_up),
            opened_files.watching(self.served, noted, [*named, *beside]) as watch,
        ):
            yield watch

    def fixed(self) -> "Home":
        """A copy for a snapshot."""
        neighbours = Neighbours(**{name: copy.copy(value) for name, value in vars(self.neighbours).items()})
        return replace(self, neighbours=neighbours, served=dict(self.served), is_fixed=True, _first_read={})


def playing_at(home: Home | None) -> contextlib.AbstractContextManager[object]:
    """The context in which a bot plays. One of the package's has no home."""
    return home.playing() if home else contextlib.nullcontext()
