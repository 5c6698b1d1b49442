"""`Objective`: what bots are judged by, which is wins or points."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from cyprus_sim._base.words import one_of
from cyprus_sim._game.rules import Rules

PERCENT = 100


class Objective(NamedTuple):
    name: str  # as users type it, and as JSON holds it
    figure: str  # the figure of a bot that measures it
    scale: int  # from that figure to the number that is shown
    unit: str  # of a difference between two numbers that are shown
    usual_margin: float  # the difference, in that unit, within which two bots count as equal
    fewer_is_better: bool = False

    @property
    def sign(self) -> int:
        """What a figure is multiplied by, for more to be better."""
        return -1 if self.fewer_is_better else 1

    def under(self, rules: Any) -> "Objective":
        """This objective under `Rules`, or a view's: points are a penalty under some."""
        return PENALTIES if self == POINTS and rules.tally == "penalty" else self

    def unit_of(self, share: str) -> str:
        """The unit in full, given what a win rate is the share of: "percentage points of hands won"."""
        return f"{self.unit} of {share}" if self == WINS else self.unit


WINS = Objective("wins", "win_rate", PERCENT, "percentage points", usual_margin=0.1)
POINTS = Objective("points", "points_per_hand", 1, "points per hand", usual_margin=0.05)
PENALTIES = POINTS._replace(unit="penalty points per hand", fewer_is_better=True)
OBJECTIVES = {objective.name: objective for objective in (WINS, POINTS)}


def read_objective(typed: object) -> Objective:
    return OBJECTIVES[one_of("objective", typed, OBJECTIVES)]


def objective_of(summary: Mapping[str, Any]) -> Objective:
    """That of a result's plain data, under its rules."""
    return OBJECTIVES[summary["objective"]].under(Rules(**summary["rules"]))
