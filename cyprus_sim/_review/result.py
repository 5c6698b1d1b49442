"""`Review`: what each move cost, and how much of the result was luck."""

import copy
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from cyprus_sim._chapters.bot_arguments import BotArguments
from cyprus_sim._chapters.reportable import Chapter, Reportable
from cyprus_sim._document.blocks import Block
from cyprus_sim._review import chapter, display, frames

if TYPE_CHECKING:
    import pandas as pd


class Review(Reportable):
    """What `review` found. Its figures are points, or shares of a win, so that 0.01 is one percentage point.

    In its tables, a figure with an interval has four columns, as in `cost_mean`, `cost_se`, `cost_low` and
    `cost_high`. One that the records cannot tell is NaN.
    """

    def __init__(self, summary: dict[str, Any], request: chapter.Request) -> None:
        self._summary = summary
        self._request = request

    @property
    def moves(self) -> "pd.DataFrame":
        """A row for each choice, in the order played: the `move`, the `best` and the `cost`.

        `hand` counts the hands reviewed from 0, and `play` a hand's tiles from 1. `is_slip` says whether the
        cost's 95% interval lies above zero.
        """
        return frames.moves(self._summary)

    @property
    def slips(self) -> "pd.DataFrame":
        """The rows of `moves` that are slips, dearest first."""
        return frames.slips(self._summary)

    @property
    def hands(self) -> "pd.DataFrame":
        """A row for each `hand` and `player`, in which five terms add up to the `result`.

        They are `par`, `luck`, `own_moves`, `others_moves` and `remainder`. The parts of the luck are
        `own_tiles`, `hidden_tiles` and `draws`.
        """
        return frames.hands(self._summary)

    @property
    def players(self) -> "pd.DataFrame":
        """A row for each `player`, with their `hands`, `choices` and `slips`, and their `cost` in a hand.

        The other columns are means of `hands`, over the `hands_in_account`: those whose results are known.
        """
        return frames.players(self._summary)

    def to_dict(self) -> dict[str, Any]:
        """The object that `--json` prints."""
        return copy.deepcopy(self._summary)

    def _blocks(self) -> Iterable[Block]:
        return display.blocks(self._summary)

    def _chapter(self, bots: BotArguments) -> Chapter:
        return chapter.chapter(self._summary, self._request, bots)
