"""What a bot finds round it when it runs: the modules beside it, and the files that it reads."""

import contextlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from cyprus_sim._bots import opened_files
from cyprus_sim._bots.neighbours import Neighbours, Script
from cyprus_sim._bots.opened_files import Files


@dataclass(eq=False)
class Home:
    neighbours: Neighbours = field(default_factory=Neighbours)
    script: Script | None = None  # the bot's own file, if it was loaded from one
    member: str | None = None  # the name by which it was picked from that file
    loaded: Files = field(default_factory=dict)  # those read while the bot's file was run
    served: Files = field(default_factory=dict)  # those that a run has fixed
    is_fixed: bool = False  # in a snapshot, where a file is fixed when it is first read

    @property
    def files(self) -> Files:
        return self.loaded | self.served

    def loading(self, named: Sequence[object]) -> contextlib.AbstractContextManager[None]:
        """`named` are values that may be the paths of its files."""
        return self._entered(self.loaded, named, is_setting_up=True)

    def making(self, named: Sequence[object] = ()) -> contextlib.AbstractContextManager[None]:
        return self._entered(self.served if self.is_fixed else None, named, is_setting_up=True)

    def playing(self) -> contextlib.AbstractContextManager[None]:
        return self._entered(self.served if self.is_fixed else None, (), is_setting_up=False)

    @contextlib.contextmanager
    def _entered(self, noted: Files | None, named: Sequence[object], is_setting_up: bool) -> Iterator[None]:
        folder = self.neighbours.folder
        beside = [folder / each for each in named if folder and isinstance(each, str)]
        with (
            self.neighbours.in_place(may_grow=is_setting_up),
            opened_files.watching(self.served, noted, [*named, *beside]),
        ):
            yield
