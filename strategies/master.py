from collections.abc import Iterator
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from cyprus_sim import Bot, InputError, Rollouts, Views, bot, strategy
from cyprus_sim.strategies.search import PER_TILE_LEFT, best_in_row, count_in_row, points_per_win

Array: TypeAlias = NDArray[Any]

EXPERT, TUNED = bot("expert"), bot("tuned")


class Stage(NamedTuple):
    """A part of the hand. The fewer tiles are hidden, the more the others' choices give away."""

    most_unseen: int
    reading: int
    samples: int


STAGES = Stage(16, 12, 170), Stage(28, 4, 620), Stage(55, 1, 1296)

SHAPED_PER_WIN = 1.5  # a move that wins more also loses with fewer tiles left
FIRST_ROUND = 48  # samples
RIVALS_REACH = 2.5  # standard errors
SAMPLES_AT_ONCE = 400_000  # over all the decisions that are searched together


class Race:
    """The moves still in the running, and a normal belief of each one's gain over the row's usual move."""

    def __init__(self, views: Views, rows: Array, usual: Array, gaps: Array) -> None:
        places, self.action = np.nonzero(views.legal[rows])
        self.row = rows[places]
        self.is_usual = self.action == usual[self.row]
        self.gap = gaps[self.row, self.action]
        self.gains = np.zeros((len(self.row), 0))  # (moves, samples)
        # A network errs most with few tiles left, at small tables, and about moves that it thinks poor.
        sides = views.rules.players // (2 if views.rules.teams else 1)
        tiles_kept = views.held.sum(axis=1)[self.row] - 1
        self.spread = 1.9 / (views.rules.players * sides * np.maximum(tiles_kept, 1)) + 0.25 * self.gap
        self.mean, self.error = -self.gap, self.spread

    def add(self, worth: Array) -> None:
        gains = worth - worth[best_in_row(self.row, self.is_usual)]
        self.gains = np.ascontiguousarray(np.hstack([self.gains, gains]))
        samples = self.gains.shape[1]
        noise = (self.gains.var(axis=1) + 0.25 / samples) / samples
        trust = self.spread**2 / (self.spread**2 + noise)
        self.mean = trust * self.gains.mean(axis=1) - (1 - trust) * self.gap
        self.error = np.sqrt(trust * noise)

    def leaders(self) -> Array:
        """For each move, the place of the best in its row."""
        return np.asarray(best_in_row(self.row, self.mean, self.is_usual))

    def drop_hopeless(self, tolerance: float) -> None:
        """A rival is a move that more samples may well put first. A row with none is decided."""
        leader = self.leaders()
        is_leader = leader == np.arange(len(leader))
        error = np.where(self.is_usual, self.error[leader], self.error)
        behind = self.mean[leader] - self.mean
        is_rival = ~is_leader & (behind < RIVALS_REACH * (error - tolerance))
        is_undecided = count_in_row(self.row, is_rival) > 0
        self.keep(is_undecided & (is_rival | is_leader | self.is_usual))

    def keep(self, moves: Array) -> None:
        self.row, self.action, self.is_usual = self.row[moves], self.action[moves], self.is_usual[moves]
        self.gap, self.spread = self.gap[moves], self.spread[moves]
        self.gains, self.mean, self.error = self.gains[moves], self.mean[moves], self.error[moves]


@strategy(name="master")
class Master:
    """Searches on top of `expert`, and reads the others' choices as well as their draws.

    It samples the hidden tiles, plays each hopeful move out, and weighs the results against the opinion of
    `rollout`. It does not know who the others are: a sample has them play as `opponents` or as `alternative`,
    and is kept more often if that bot, with those tiles, would have made the plays that they made.
    """

    def __init__(
        self,
        samples: int | None = None,
        reading: int | None = None,
        rollout: Bot = EXPERT,
        opponents: Bot = EXPERT,
        alternative: Bot = TUNED,
        slip: float = 0.01,
        objective: str = "wins",
    ) -> None:
        if objective not in ("wins", "points"):
            raise InputError(f'the objective is "wins" or "points", not {objective!r}')
        for name, count, most in ("samples", samples, 10**7), ("reading", reading, 1000):
            if count is not None and not (isinstance(count, int | float) and 1 <= count <= most):
                raise InputError(f"{name} must be a number from 1 to {most:,}, not {count!r}")
        self.stages = [
            Stage(stage.most_unseen, int(reading or stage.reading), int(samples or stage.samples))
            for stage in STAGES
        ]
        self.objective = objective
        self.rollouts = Rollouts(rollout, [opponents, alternative], slip)

    def choose(self, views: Views) -> Array:
        """Decisions at the same stage are searched together, so that their rollouts share a batch."""
        chosen = self.rollouts.choose_many(views)
        gaps = self.rollouts.gaps(views)
        seeds = (views.random(1)[:, 0] * 2**53).astype(np.int64)
        stage_numbers = np.searchsorted([stage.most_unseen for stage in STAGES], views.unseen.sum(axis=1))
        for number, stage in enumerate(self.stages):
            rows = np.flatnonzero((stage_numbers == number) & (views.legal.sum(axis=1) > 1))
            at_once = max(SAMPLES_AT_ONCE // stage.samples, 1)
            for start in range(0, len(rows), at_once):
                race = Race(views, rows[start : start + at_once], chosen, gaps)
                self.search(views, race, stage, seeds, chosen)
        return chosen

    def search(self, views: Views, race: Race, stage: Stage, seeds: Array, chosen: Array) -> None:
        """Sets `chosen` at the rows of the race."""
        for number, count in enumerate(rounds(stage.samples)):
            race.drop_hopeless(least_error(views.rules.players, stage.samples))
            if not len(race.row):
                return
            outcomes = self.rollouts.play_many(
                views, race.row, race.action, samples=count, reading=stage.reading, seeds=seeds + number
            )
            race.add(self.worth(views, outcomes))
            chosen[race.row] = race.action[race.leaders()]

    def worth(self, views: Views, outcomes: Any) -> Array:
        """The worth of each move in each sample, on the scale of wins."""
        if self.objective == "points":
            return np.asarray(outcomes.points / points_per_win(views))
        shaped = np.where(outcomes.wins > 0, outcomes.wins, -PER_TILE_LEFT * outcomes.tiles_left)
        return np.asarray(shaped / SHAPED_PER_WIN)


def least_error(players: int, samples: int) -> float:
    """A smaller error is not worth reducing. Gains are smaller at a larger table, so it is too."""
    return float(1.4 / min(players, 8) / np.sqrt(samples))


def rounds(samples: int) -> Iterator[int]:
    """Each after the first has twice as many samples as all before it."""
    done = 0
    while done < samples:
        count = min(2 * done or FIRST_ROUND, samples - done)
        yield count
        done += count
