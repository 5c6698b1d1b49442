"""What a review is asked to do, checked."""

from typing import NamedTuple

from cyprus_sim._advice.advise import FEWEST_SAMPLES
from cyprus_sim._base.words import seed_or_fresh, whole_number
from cyprus_sim._bots.contract import Bot
from cyprus_sim._bots.finding import BotLike, bot
from cyprus_sim._bots.network.bot import NetworkBot
from cyprus_sim._engine.view.view import View
from cyprus_sim._search.rollouts import MOST_READING, MOST_SAMPLES
from cyprus_sim._stats.objective import Objective, read_objective

_USUAL_READING = 8
_COST_SAMPLES, _LUCK_SAMPLES = 3000, 4000  # by default


class Settings(NamedTuple):
    objective: Objective
    samples: int | None
    rollout: Bot
    opponents: Bot
    reading: int
    seed: int
    rollouts: int = 6000  # by default, shared among a position's moves to pick the best

    def samples_to_pick(self, view: View) -> int:
        return self.samples or max(self.rollouts // len(view.moves), FEWEST_SAMPLES)

    @property
    def samples_of_a_cost(self) -> int:
        return self.samples or _COST_SAMPLES

    @property
    def samples_of_luck(self) -> int:
        return self.samples or _LUCK_SAMPLES


def read_settings(
    samples: int | str | None,
    rollout: BotLike = "expert",
    opponents: BotLike = "expert",
    reading: int | str | None = None,
    objective: str = "wins",
    seed: int | str | None = 0,
) -> Settings:
    rollout, opponents = bot(rollout), bot(opponents)
    if reading is None:
        reading = _USUAL_READING if isinstance(opponents, NetworkBot) else 1
    return Settings(
        read_objective(objective),
        None if samples is None else whole_number("samples", samples, FEWEST_SAMPLES, MOST_SAMPLES),
        rollout,
        opponents,
        whole_number("reading", reading, 1, MOST_READING),
        seed_or_fresh(seed),
    )
