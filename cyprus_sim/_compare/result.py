"""`Comparison`: which of two bots is better, and how the answer came to be settled."""

import copy
from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Self

from cyprus_sim._compare.display import comparison_text
from cyprus_sim._stats import sequential
from cyprus_sim._stats.design import Design
from cyprus_sim._stats.estimates import Estimate
from cyprus_sim._stats.sequential import Look, Question
from cyprus_sim._stats.sums import Sums
from cyprus_sim._tournament.result import Result
from cyprus_sim._why.result import Why

if TYPE_CHECKING:
    import pandas as pd


class Comparison:
    """What `compare` found. Its intervals hold at every checkpoint at once, 95% of the time."""

    def __init__(
        self, question: Question, looks: Sequence[Look], result: Result, why: Mapping[str, Any] | None = None
    ) -> None:
        self._question, self._looks, self._result, self._why = question, list(looks), result, why

    @classmethod
    def _from_stored(
        cls,
        design: Design,
        settings: Mapping[str, Any],
        sums_to: Callable[[int], Sums],
        deals: int,
        seconds: float,
        workers: int,
        why: Mapping[str, Any] | None = None,
    ) -> Self:
        question = Question(settings["objective"], settings["margin"])
        looks, sums = zip(*sequential.looks(design, question, sums_to, deals), strict=True)
        return cls(question, looks, Result(design, sums[-1], seconds, workers), why)

    @property
    def verdict(self) -> str:
        """The better bot, "a" or "b"; "equal" within the margin; or "unsettled" when the hands ran out."""
        return self._looks[-1].verdict

    @property
    def difference(self) -> Estimate:
        """A less B, as `mean`, `se`, `low` and `high`: in points per hand, or in wins as a share."""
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
    def checkpoints(self) -> "pd.DataFrame":
        """By `deals` and `hands` played so far: the difference and its interval."""
        from cyprus_sim._tournament.frames import tidy

        return tidy(self._rows())

    @property
    def result(self) -> Result:
        """The tournament that was played. Its own intervals make no allowance for stopping early."""
        return self._result

    @property
    def why(self) -> Why | None:
        """Where the bots disagree, and what that is worth; `None` unless `why=True` was given."""
        return None if self._why is None else Why(self.to_dict())

    def to_dict(self) -> dict[str, Any]:
        """The object that `--json` prints: the tournament's, with the difference and the verdict."""
        return {
            **self._result.to_dict(),
            "objective": self.objective,
            "margin": self.margin,
            "checkpoints": self._rows(),
            "difference": self.difference,
            "verdict": self.verdict,
            **({} if self._why is None else {"why": copy.deepcopy(self._why)}),
        }

    def _rows(self) -> list[dict[str, Any]]:
        return [{"deals": look.deals, "hands": look.hands, **look.difference} for look in self._looks]

    def _tables(self) -> dict[str, "pd.DataFrame"]:
        of_why = why._tables() if (why := self.why) else {}
        return {**self._result._tables(), "checkpoints": self.checkpoints, **of_why}

    def __repr__(self) -> str:
        return comparison_text(self.to_dict())

    def _repr_html_(self) -> str:
        from cyprus_sim._document.as_cell import comparison_html

        return comparison_html(self.to_dict())
