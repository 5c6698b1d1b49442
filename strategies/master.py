from typing import Any, TypeAlias

from numpy.typing import NDArray

from cyprus_sim import Bot, Rollouts, Views, bot, strategy

Array: TypeAlias = NDArray[Any]

EXPERT = bot("expert")


@strategy(name="master")
class Master:
    """x"""

    def __init__(
        self,
        samples: int | None = None,
        rollout: Bot = EXPERT,
        opponents: Bot = EXPERT,
        reading: int = 2,
        slip: float = 0.02,
    ) -> None:
        self.rollouts = Rollouts(rollout, opponents, reading, slip)

    def choose(self, views: Views) -> Array:
        return self.rollouts.choose_many(views)
