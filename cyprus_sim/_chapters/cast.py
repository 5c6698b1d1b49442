"""What a report knows of a run's bots: how a command names them, and what each one does."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Self, TypeAlias

from cyprus_sim._base.version import VERSION
from cyprus_sim._bots.about import About
from cyprus_sim._bots.contract import Bot
from cyprus_sim._bots.describing import describe
from cyprus_sim._bots.finding import impostors
from cyprus_sim._chapters.bot_arguments import BotArguments
from cyprus_sim._stats.design import Design

if TYPE_CHECKING:  # a run without a folder starts sooner without the store
    from cyprus_sim._store.manifest import Manifest


@dataclass(frozen=True)
class PlayedCast:
    """Of a run that a call returned, which keeps none of its bots' code."""

    impostors: frozenset[str] = frozenset()  # that have only the name of a built-in bot
    abouts: Sequence[About] = ()
    version: str = VERSION

    @classmethod
    def of(cls, bots: Sequence[Bot], design: Design) -> Self:
        entrants = bots[: len(design.entrant_names)]
        return cls(impostors(bots), [describe(bot, design.rules) for bot in entrants])

    def arguments(self, design: Design, bots: BotArguments) -> list[str]:
        return bots.of_design(design, self.impostors)

    def described(self, design: Design) -> list[About]:
        return _each_once(self.abouts, design)


@dataclass(frozen=True)
class StoredCast:
    """Of a run that was read from its folder."""

    manifest: "Manifest"
    folder: Path

    @property
    def version(self) -> str:
        return str(self.manifest.versions.get("cyprus-sim", ""))

    def arguments(self, design: Design, bots: BotArguments) -> list[str]:
        """For the entrants, and then for any other code that the run keeps, such as a breakdown's keys."""
        return [bots.of_stored(stored, design.rules) for stored in self.manifest.bots]

    def described(self, design: Design) -> list[About]:
        entrants = self.manifest.bots[: len(design.entrant_names)]
        return _each_once([stored.about(design.rules, self.folder) for stored in entrants], design)


Cast: TypeAlias = PlayedCast | StoredCast


def _each_once(abouts: Sequence[About], design: Design) -> list[About]:
    """By their names in the run's tables."""
    return [
        about._replace(name=design.entrant_names[place])
        for place, about in enumerate(abouts)
        if not any(design.are_twins(earlier, place) for earlier in range(place))
    ]
