from collections.abc import Iterator
from itertools import compress
from typing import Any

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
        """All the decisions take their rounds together, so that their rollouts share a batch."""
        decisions = [Decision(view, self) for view in views]
        while undecided := [decision for decision in decisions if decision.rounds]:
            outcomes = self.rollouts.play_many(
                [decision.view for decision in undecided],
                [decision.moves for decision in undecided],
                samples=[decision.rounds.pop(0) for decision in undecided],
                seeds=[int(decision.view.random() * 2**53) for decision in undecided],
            )
            for decision, played in zip(undecided, outcomes, strict=True):
                decision.weigh(self.worth(decision.view, played))
        return [self.pick(decision) for decision in decisions]

    def worth(self, view: View, outcomes: Any) -> NDArray[np.float64]:
        """Of each move in each sample, on the scale of wins."""
        if self.objective == "points":
            return np.asarray(outcomes.points / (2 * view.rules.top_pip * view.rules.players))
        return np.where(outcomes.wins > 0, outcomes.wins, -PER_TILE_LEFT * outcomes.tiles_left)

    def pick(self, decision: "Decision") -> Move:
        """Of moves that won every sample, the one that relies least on how the opponents play."""
        if self.objective == "points" or decision.worth.shape[1] < 32:
            return decision.best
        sure = list(compress(decision.moves, (decision.worth == 1).all(axis=1)))
        if len(sure) < 2:
            return sure[0] if sure else decision.best
        return sure[int(self.surprises.play(decision.view, sure, samples=160).wins.sum(axis=1).argmax())]


class Decision:
    """The moves of one position that are still in the running. The first is the rollout bot's."""

    def __init__(self, view: View, search: Any) -> None:
        legal = list(view.moves)
        self.view = view
        self.best = search.rollouts.choose(view) if len(legal) > 1 else legal[0]
        self.moves = [self.best, *(move for move in legal if move != self.best)]
        self.worth = np.zeros((len(legal), 0))  # (moves, samples)
        samples = int(search.samples or (500 if view.boneyard_size else 130))
        self.rounds = list(rounds(samples)) if len(legal) > 1 else []  # the samples of those to come

    def weigh(self, worth: NDArray[np.float64]) -> None:
        """Takes in a round. Moves that fall behind drop out, and a clear leader ends the search."""
        worth = np.hstack([self.worth, worth])
        mean, error = estimate(worth - worth[0])
        leader = mean.argmax()
        self.best, hopeful = self.moves[leader], mean + 1.2 * error > mean[leader]
        hopeful[[0, leader]] = True
        self.moves, self.worth = list(compress(self.moves, hopeful)), worth[hopeful]
        if len(self.moves) == 1 + (leader > 0) and mean[leader] >= 2.5 * error[leader]:
            self.rounds = []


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
