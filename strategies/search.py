from collections.abc import Iterator
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from cyprus_sim import Bot, InputError, Rollouts, Views, bot, strategy

Array: TypeAlias = NDArray[Any]

TUNED = bot("tuned")

# A normal prior, in wins: before any sample, another move is taken to be a little worse than the rollout
# bot's. Without it, noise alone would often win the choice.
PRIOR_LOSS, PRIOR_SPREAD = 0.007, 0.025
PER_TILE_LEFT = 0.08  # a near miss counts for something, which steadies the estimate
SAMPLES_AT_ONCE = 100_000  # over all the decisions that are searched together


@strategy(name="search")
class Search:
    """Samples the hidden tiles, plays each move out, and leaves the move of `rollout` only on evidence.

    This is determinized Monte Carlo: each sample is a deal from the information set, and all moves meet
    the same samples (common random numbers).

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

    def choose(self, views: Views) -> Array:
        """Decisions with the same budget are searched together, so that their rollouts share a batch."""
        usual = self.rollouts.choose_many(views)
        chosen, seeds = usual.copy(), (views.random(3) * 2**53).astype(np.int64)  # a seed for each round
        budgets = np.where(views.boneyard_size > 0, int(self.samples or 500), int(self.samples or 130))
        has_choice = views.legal.sum(axis=1) > 1
        for samples in np.unique(budgets[has_choice]).tolist():
            rows = np.flatnonzero(has_choice & (budgets == samples))
            at_once = max(SAMPLES_AT_ONCE // samples, 1)
            for start in range(0, len(rows), at_once):
                self.search(views, rows[start : start + at_once], samples, usual, seeds, chosen)
        return chosen

    def search(
        self, views: Views, rows: Array, samples: int, usual: Array, seeds: Array, chosen: Array
    ) -> None:
        """Sets `chosen` at those rows. `row`, `action` and `worth` list the moves still in the running."""
        places, action = np.nonzero(views.legal[rows])
        row, worth = rows[places], np.zeros((len(places), 0))  # (moves, samples)
        for count, seed in zip(rounds(samples), seeds.T, strict=False):
            outcomes = self.rollouts.play_many(views, row, action, samples=count, seeds=seed)
            worth = np.ascontiguousarray(np.hstack([worth, self.worth(views, outcomes)]))
            is_usual = action == usual[row]
            mean, error = estimate(worth - worth[best_in_row(row, is_usual)], is_usual)
            leader = best_in_row(row, mean, is_usual)
            chosen[row] = action[leader]

            is_rival = (mean + 1.2 * error > mean[leader]) & ~is_usual & (action != action[leader])
            is_hopeful = is_rival | is_usual | (action == action[leader])
            is_clear = (count_in_row(row, is_rival) == 0) & (mean[leader] >= 2.5 * error[leader])
            is_decided = is_clear | (worth.shape[1] == samples)
            if self.objective == "wins" and worth.shape[1] >= 32:
                is_sure = is_decided & is_hopeful & (worth == 1).all(axis=1)
                self.take_safest(views, row[is_sure], action[is_sure], usual, chosen)
            goes_on = is_hopeful & ~is_decided
            row, action, worth = row[goes_on], action[goes_on], worth[goes_on]

    def take_safest(self, views: Views, row: Array, action: Array, usual: Array, chosen: Array) -> None:
        """Of moves that won every sample, the one that relies least on how the opponents play."""
        chosen[row] = action
        is_one_of_several = count_in_row(row, np.ones(len(row))) > 1
        row, action = row[is_one_of_several], action[is_one_of_several]
        wins = self.surprises.play_many(views, row, action, samples=160).wins.sum(axis=1)
        chosen[row] = action[best_in_row(row, wins, action == usual[row])]

    def worth(self, views: Views, outcomes: Any) -> Array:
        """The worth of each move in each sample, on the scale of wins."""
        if self.objective == "points":
            return np.asarray(outcomes.points / points_per_win(views))
        return np.asarray(np.where(outcomes.wins > 0, outcomes.wins, -PER_TILE_LEFT * outcomes.tiles_left))


def points_per_win(views: Views) -> int:
    """So many points count as much as a win. A penalty counts against, and is one seat's pips alone."""
    rules = views.rules
    return -2 * rules.top_pip if rules.tally == "penalty" else 2 * rules.top_pip * rules.players


def best_in_row(row: Array, *scores: Array) -> Array:
    """For each move, the best of its row: by the first score, then the next, then its place."""
    order = np.lexsort([*(-1.0 * score for score in reversed(scores)), row])
    return np.asarray(order[np.searchsorted(row, row)])


def count_in_row(row: Array, is_counted: Array) -> Array:
    """For each move, how many of its row are counted."""
    return np.asarray(np.bincount(row, is_counted)[row])


def rounds(samples: int) -> Iterator[int]:
    """A fifth of the samples, then as many again, then the rest."""
    first = min(max(samples // 5, 16), samples)
    second = min(first, samples - first)
    return filter(None, (first, second, samples - first - second))


def estimate(gains: Array, is_usual: Array) -> tuple[Array, Array]:
    """The posterior mean of each move's gain, and its error. The usual move has 0."""
    samples = gains.shape[1]
    noise = (gains.var(axis=1) + 0.5 / samples) / samples
    trust = PRIOR_SPREAD**2 / (PRIOR_SPREAD**2 + noise)
    mean, error = trust * gains.mean(axis=1) - (1 - trust) * PRIOR_LOSS, np.sqrt(trust * noise)
    mean[is_usual] = error[is_usual] = 0
    return mean, error
