"""Playing a metagame's deals, from where it has got to."""

from collections.abc import Iterator
from typing import NamedTuple

from cyprus_sim._base.progress import Progress
from cyprus_sim._metagame.job import MixPlan, play_mixes
from cyprus_sim._metagame.tally import Tally
from cyprus_sim._tournament.runner import Runner


class Played(NamedTuple):
    tally: Tally  # of the first deals, without a gap
    seconds: float = 0.0
    workers: int = 1


def play_on(plan: MixPlan, before: Played, deals: int, runner: Runner, progress: bool) -> Iterator[Played]:
    """Yields all that has been played, each time that it grows, up to that many deals."""
    tally = before.tally
    waiting: dict[int, Tally] = {}  # jobs that ended before an earlier one, by their first deal
    unit = "matches" if plan.design.in_matches else "hands"
    with Progress(deals * plan.games_per_deal, unit, progress, done=tally.games) as bar:
        for job, part in runner.play_with(play_mixes, plan, [range(tally.deals, deals)]):
            bar.advance(part.games)
            waiting[job.start] = part
            while tally.deals in waiting:
                tally += waiting.pop(tally.deals)
                yield Played(tally, before.seconds + runner.seconds, runner.workers)
