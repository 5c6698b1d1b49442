"""`Advice`: what each move of a position is worth."""

import copy
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from cyprus_sim._advice import chapter, display
from cyprus_sim._chapters.bot_arguments import BotArguments
from cyprus_sim._chapters.reportable import Chapter, Reportable
from cyprus_sim._document.blocks import Block
from cyprus_sim._game.tiles import Move

if TYPE_CHECKING:
    import pandas as pd

_FIGURES = ("wins", "points", "gap")


class Advice(Reportable):
    """What `advise` found. Every figure assumes that the others play as its `opponents`."""

    def __init__(self, best: Move, summary: dict[str, Any], request: chapter.Request) -> None:
        self._request = request
        self._best = best
        self._summary = summary

    @property
    def best(self) -> Move:
        """The move that did best in the samples. `moves` says which others may be as good."""
        return self._best

    @property
    def moves(self) -> "pd.DataFrame":
        """A row for each legal `move`, best first.

        `wins`, `points` and the `gap` by which it trails the best each have four columns, as in `wins_mean`,
        `wins_se`, `wins_low` and `wins_high`. `is_worse` says whether it can be told apart from the best.
        """
        import pandas as pd

        return pd.DataFrame(
            {
                "move": row["move"],
                **{f"{name}_{part}": value for name in _FIGURES for part, value in row[name].items()},
                "is_worse": row["is_worse"],
            }
            for row in self._summary["moves"]
        )

    @property
    def lacks(self) -> "pd.DataFrame":
        """By `seat` and `suit`: the chance that the seat holds none of it, and whether that `is_proven`."""
        import pandas as pd

        return pd.DataFrame(self._summary["lacks"])

    def to_dict(self) -> dict[str, Any]:
        """The object that `--json` prints."""
        return copy.deepcopy(self._summary)

    def _blocks(self) -> Iterable[Block]:
        return display.blocks(self._summary)

    def _chapter(self, bots: BotArguments) -> Chapter:
        return chapter.chapter(self._summary, self._request, bots)
