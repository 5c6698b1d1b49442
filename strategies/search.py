from collections.abc import Iterator
from itertools import compress

import numpy as np
from numpy.typing import NDArray

from cyprus_sim import Bot, InputError, Move, Rollouts, View, Views, bot, strategy

TUNED = bot("tuned")

# Before any sample, another move is taken to be a little worse than the rollout bot's, give or take this
# much. Both are in wins. Without that doubt, noise alone would often win the choice.
DOUBT, SPREAD = 0.007, 0.025
PER_TILE_LEFT = 0.08  # a near miss counts for something, which steadies the estimate


@strategy(name="search")
class Search:
    """Samples the hidden tiles, plays each move out, and leaves the move of `rollout` only on evidence.

    `samples` is the most that a move gets: by default 130, or 500 while there is a boneyard to add luck.
    """

    def __init__(
        self,
        samples: int | None = None,
        rollout: Bot = TUNED,
        opponents: Bot = TUNED,
        objective: str = "wins",
    ) -> None:
        if objective not in ("wins", "points"):
            raise InputError(f'the objective is "wins" or "points", not {objective!r}')
        if samples is not None and not (isinstance(samples, int | float) and 1 <= samples <= 10**7):
            raise InputError(f"samples must be a number from 1 to 10,000,000, not {samples!r}")
        self.samples, self.objective = samples, objective
        self.rollouts, self.surprises = Rollouts(rollout, opponents), Rollouts(rollout, "random")

    def choose(self, views: Views) -> list[Move]:
        return [self.pick(view) if len(view.moves) > 1 else view.heaviest_move for view in views]

    def pick(self, view: View) -> Move:
        usual = self.rollouts.choose(view)
        moves = [usual, *(move for move in view.moves if move != usual)]
        worth = np.zeros((len(moves), 0))  # (moves, samples)
        for samples in rounds(int(self.samples or (500 if view.boneyard_size else 130))):
            worth = np.hstack([worth, self.worth(view, moves, samples)])
            mean, error = estimate(worth - worth[0])
            leader = mean.argmax()
            best, hopeful = moves[leader], mean + 1.2 * error > mean[leader]
            hopeful[[0, leader]] = True
            moves, worth = list(compress(moves, hopeful)), worth[hopeful]
            if len(moves) == 1 + (leader > 0) and mean[leader] >= 2.5 * error[leader]:
                break
        sure = list(compress(moves, (worth == 1).all(axis=1) & (worth.shape[1] >= 32)))
        return self.safest(view, sure) if sure and self.objective == "wins" else best

    def safest(self, view: View, moves: list[Move]) -> Move:
        """Of moves that won every sample, the one that relies least on how the opponents play."""
        return moves[int(self.surprises.play(view, moves, samples=160).wins.sum(axis=1).argmax())]

    def worth(self, view: View, moves: list[Move], samples: int) -> NDArray[np.float64]:
        """Of each move in each of some fresh samples, on the scale of wins."""
        outcomes = self.rollouts.play(view, moves, samples=samples, seed=int(view.random() * 2**53))
        if self.objective == "points":
            return outcomes.points / (2 * view.rules.top_pip * view.rules.players)
        return np.where(outcomes.wins > 0, outcomes.wins, -PER_TILE_LEFT * outcomes.tiles_left)


def rounds(samples: int) -> Iterator[int]:
    """A fifth of the samples, then as many again, then the rest."""
    first = min(max(samples // 5, 16), samples)
    second = min(first, samples - first)
    return filter(None, (first, second, samples - first - second))


def estimate(gains: NDArray[np.float64]) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """Each move's gain and its error, with the samples weighed against the doubt. The usual move has 0."""
    samples = gains.shape[1]
    noise = (gains.var(axis=1) + 0.5 / samples) / samples
    trust = SPREAD**2 / (SPREAD**2 + noise)
    mean, error = trust * gains.mean(axis=1) - (1 - trust) * DOUBT, np.sqrt(trust * noise)
    mean[0] = error[0] = 0
    return mean, error
