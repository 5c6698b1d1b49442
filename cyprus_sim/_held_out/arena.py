"""Playing challengers against every field, and their mean score over the fields."""

import math
from collections.abc import Callable, Sequence

from cyprus_sim._base.progress import Progress
from cyprus_sim._bots.contract import Bot
from cyprus_sim._bots.entrant import Entrant
from cyprus_sim._game.rules import Rules, scorers
from cyprus_sim._held_out.records import Figure, Setting, Trial
from cyprus_sim._stats import estimates
from cyprus_sim._stats.design import Design
from cyprus_sim._stats.objective import OBJECTIVES
from cyprus_sim._stats.sums import Sums
from cyprus_sim._tournament.job import Plan
from cyprus_sim._tournament.runner import Runner


class Arena:
    """The fields, ready to meet any challengers. A meeting gives one `Sums` for each field."""

    def __init__(self, settings: Setting, fields: Sequence[Bot], runner: Runner, bar: Progress) -> None:
        self._settings = settings
        self._runner = runner
        self._bar = bar
        self._rules = Rules(**settings.rules)
        self._figure = OBJECTIVES[settings.objective].figure
        self._fields = [field._entrant(self._rules) for field in fields]

    def meet(self, challengers: Sequence[Entrant], deals: Callable[[int], range]) -> list[Sums]:
        """`deals` gives those for a field, by its place."""
        names = tuple(challenger.name for challenger in challengers)
        in_matches = self._settings.unit == "matches"
        totals = []
        for place, field in enumerate(self._fields):
            design = Design(self._rules, self._settings.seed, names, in_matches, field.name)
            plan = Plan(design, (*challengers, field))
            totals.append(self._runner.total(plan, deals(place), self._bar.advance))
        return totals

    def score(self, meeting: Sequence[Sums], challenger: int) -> Figure:
        parts = [estimates.estimate(sums, sums.layout.figure(challenger, self._figure)) for sums in meeting]
        return _mean(meeting, parts)

    def trial(self, meeting: Sequence[Sums], are_equal: bool) -> Trial:
        """The figures of a meeting whose challengers were the start and the result."""
        start, result = (meeting[0].layout.figure(challenger, self._figure) for challenger in range(2))
        gains = [
            estimates.difference(sums, result, start, exact=are_equal, scorers=scorers(self._rules))
            for sums in meeting
        ]
        gain = _mean(meeting, gains)
        return Trial(start=self.score(meeting, 0), result=self.score(meeting, 1), difference=gain)


def _mean(meeting: Sequence[Sums], parts: Sequence[estimates.Estimate]) -> Figure:
    """The mean of independent estimates from equally many deals, with the degrees of freedom of one."""
    figures = [Figure.model_validate(part) for part in parts]
    if len(figures) == 1:
        return figures[0]
    mean = math.fsum(figure.mean for figure in figures) / len(figures)
    errors = [figure.se for figure in figures if figure.se is not None]
    if not errors:
        return Figure(mean=mean, se=None, low=None, high=None)
    se = math.hypot(*errors) / len(figures)
    reach = estimates.t_quantile(meeting[0].deals - 1, estimates.ALPHA) * se
    return Figure(mean=mean, se=se, low=mean - reach, high=mean + reach)
