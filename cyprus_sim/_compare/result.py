"""`Comparison`: which of two bots is better, and how the answer came to be settled."""

import copy
import functools
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any

from cyprus_sim._chapters.bot_arguments import BotArguments
from cyprus_sim._chapters.reportable import Chapter, Reportable
from cyprus_sim._compare import chapter, display
from cyprus_sim._document.blocks import Block
from cyprus_sim._document.tidy import tidy
from cyprus_sim._stats.estimates import Estimate
from cyprus_sim._stats.sequential import Look, Question
from cyprus_sim._tournament.result import Result
from cyprus_sim._why.result import Why

if TYPE_CHECKING:
    import pandas as pd


class Comparison(Reportable):
    """What `compare` found. Its intervals hold at every checkpoint at once, 95% of the time."""

    def __init__(
        self,
        question: Question,
        looks: Sequence[Look],
        result: Result,
        precision: float | None = None,
        why: dict[str, Any] | None = None,
    ) -> None:
        self._question = question
        self._looks = list(looks)
        self._result = result
        self._precision = precision
        self._why = why

    @property
    def verdict(self) -> str:
        """The better bot, "a" or "b"; "equal" within the margin; or "unsettled" if it stopped first."""
        return self._looks[-1].verdict

    @property
    def difference(self) -> Estimate:
        """A less B, as `mean`, `se`, `low` and `high`: in points per hand, or in wins as a share.

        Under `tally="penalty"` fewer points are better, so a difference of points below zero favours A.
        """
        return self._looks[-1].difference.copy()

    @property
    def objective(self) -> str:
        """What was compared: "wins" or "points"."""
        return self._question.objective

    @property
    def margin(self) -> float:
        """The gap that counts as equal: in percentage points of win rate, or in points per hand."""
        return self._question.margin

    @property
    def precision(self) -> float | None:
        """The interval's half-width that was asked for, in the unit of `margin`; or `None`."""
        return self._precision

    @property
    def checkpoints(self) -> "pd.DataFrame":
        """By `deals` and `hands` played so far: the difference and its interval."""
        return tidy(self._rows())

    @property
    def result(self) -> Result:
        """The tournament that was played. Its own intervals make no allowance for stopping early."""
        return self._result

    @property
    def why(self) -> Why | None:
        """Where the bots disagree, and what that is worth; `None` unless `why=True` was given."""
        return None if self._why is None else Why(self._summary)

    def to_dict(self) -> dict[str, Any]:
        """The object that `--json` prints: the tournament's, with the difference and the verdict."""
        return copy.deepcopy(self._summary)

    @functools.cached_property
    def _summary(self) -> dict[str, Any]:
        return {
            **self._result._summary,
            "objective": self.objective,
            "margin": self.margin,
            **({} if self._precision is None else {"precision": self._precision}),
            "checkpoints": self._rows(),
            "difference": self.difference,
            "verdict": self.verdict,
            **({} if self._why is None else {"why": self._why}),
        }

    def _with_why(self, why: dict[str, Any] | None) -> "Comparison":
        return Comparison(self._question, self._looks, self._result, self._precision, why)

    def _rows(self) -> list[dict[str, Any]]:
        return [{"deals": look.deals, "hands": look.hands, **look.difference} for look in self._looks]

    def _tables(self) -> dict[str, "pd.DataFrame"]:
        of_why = self.why._tables() if self.why else {}
        return {**self._result._tables(), "checkpoints": self.checkpoints, **of_why}

    def _blocks(self) -> Iterable[Block]:
        return display.blocks(self._summary)

    def _chapter(self, bots: BotArguments) -> Chapter:
        return chapter.chapter(self._summary, self._result, bots)
