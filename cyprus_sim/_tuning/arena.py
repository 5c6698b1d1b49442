"""Playing challengers against every field, and their mean score over the fields."""

import math
from collections.abc import Callable, Sequence

from cyprus_sim._base.progress import Progress
from cyprus_sim._bots.contract import Bot
from cyprus_sim._game.rules import Rules
from cyprus_sim._stats import estimates
from cyprus_sim._stats.design import Design
from cyprus_sim._stats.sums import Sums
from cyprus_sim._tournament.job import Plan
from cyprus_sim._tournament.runner import Runner
from cyprus_sim._tuning.entrants import Entrants
from cyprus_sim._tuning.tuning_record import FIGURES, Figure, Settings, Trial


class Arena:
    """The fields, ready to meet any copies of a bot. A meeting gives one `Sums` for each field."""

    def __init__(
        self, settings: Settings, bot: Bot, fields: Sequence[Bot], runner: Runner, bar: Progress
    ) -> None:
        self._settings, self._runner, self._bar = settings, runner, bar
        self._rules, self._figure = Rules(**settings.rules), FIGURES[settings.objective]
        self._entrants = Entrants(bot, self._rules)
        self._fields = [each._entrant(self._rules) for each in fields]

    def meet(self, challengers: Sequence[Bot], deals: Callable[[int], range]) -> list[Sums]:
        entrants = [self._entrants.of(each) for each in challengers]
        names, in_matches = tuple(each.name for each in challengers), self._settings.unit == "matches"
        totals = []
        for place, field in enumerate(self._fields):
            design = Design(self._rules, self._settings.seed, names, in_matches, field.name)
            sums = Sums.empty(design.layout)
            for _, part in self._runner.play(Plan(design, (*entrants, field)), [deals(place)]):
                sums += part
                self._bar.advance(part.games)
            totals.append(sums)
        return totals

    def score(self, meeting: Sequence[Sums], challenger: int) -> Figure:
        return _mean(
            meeting,
            [estimates.estimate(sums, sums.layout.figure(challenger, self._figure)) for sums in meeting],
        )

    def trial(self, meeting: Sequence[Sums], are_equal: bool) -> Trial:
        """Of a meeting of the start and the result."""
        start, result = (meeting[0].layout.figure(challenger, self._figure) for challenger in range(2))
        gain = _mean(
            meeting, [estimates.difference(sums, result, start, exact=are_equal) for sums in meeting]
        )
        return Trial(start=self.score(meeting, 0), result=self.score(meeting, 1), difference=gain)


def _mean(meeting: Sequence[Sums], parts: Sequence[estimates.Estimate]) -> Figure:
    """Of independent estimates from equally many deals. One field's degrees of freedom are cautious."""
    from scipy.special import stdtrit

    figures = [Figure.model_validate(part) for part in parts]
    if len(figures) == 1:
        return figures[0]
    mean = math.fsum(each.mean for each in figures) / len(figures)
    errors = [each.se for each in figures if each.se is not None]
    if not errors:
        return Figure(mean=mean, se=None, low=None, high=None)
    se = math.hypot(*errors) / len(figures)
    half = float(stdtrit(meeting[0].deals - 1, 0.975)) * se
    return Figure(mean=mean, se=se, low=mean - half, high=mean + half)
