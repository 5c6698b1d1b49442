"""`Reportable`: the base of every result that a report can show, and that `load` can return."""

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from cyprus_sim._base.version import VERSION
from cyprus_sim._base.words import listed
from cyprus_sim._bots.about import About
from cyprus_sim._chapters.bot_arguments import BotArguments
from cyprus_sim._chapters.brief import Brief
from cyprus_sim._document.blocks import Block
from cyprus_sim._document.shown import Shown
from cyprus_sim._game.rules import Rules
from cyprus_sim._store.cautions import Caution

_MOST_NAMED = 4


@dataclass(frozen=True)
class Chapter:
    """A result's part of a report. Whatever is left empty is left out."""

    title: str
    blocks: Sequence[Block]
    abstract: str = ""  # for a reader who sees no table; by default the `Finding` among the blocks
    rules: Sequence[Rules] = ()
    facts: Mapping[str, str] = field(default_factory=dict)  # beyond any `Facts` among the blocks
    method: Sequence[str] = ()  # paragraphs, for a reader who has no other page
    commands: Sequence[str] = ()  # that give the same figures
    version: str = VERSION  # of the package that played it
    sources: Sequence[Block] = ()  # the code of any bot that it made
    bots: Sequence[About] = ()
    brief: Brief | None = None  # by default, a brief report has the usual title, finding and first plot


class Reportable(Shown):
    _cautions: Sequence[Caution] = ()  # that its folder is unfinished or damaged, which its loader notes

    @abstractmethod
    def _chapter(self, bots: BotArguments) -> Chapter:
        """`bots` tells how its commands are to name each bot."""


def some_of(names: Sequence[str], last: str = "and") -> str:
    """The names as in a sentence; of many, only the first few."""
    if len(names) <= _MOST_NAMED:
        return listed(names, last)
    return listed([*names[: _MOST_NAMED - 1], f"{len(names) - _MOST_NAMED + 1} others"], last)
