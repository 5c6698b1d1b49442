"""What advice rests on: sums over rollouts of every move, and over deals of the hidden tiles."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cyprus_sim._base.progress import Progress
from cyprus_sim._bots.event_arrays import Ints
from cyprus_sim._engine import masks
from cyprus_sim._engine.view.python_views import table_of
from cyprus_sim._engine.view.view import View
from cyprus_sim._search.determinizations import drawn_part, part_seed
from cyprus_sim._search.rollouts import Rollouts
from cyprus_sim._search.sampler import Part, Sampler
from cyprus_sim._stats.objective import POINTS, WINS, Objective

_PART = 4096  # samples in memory at once; each part is a chain of its own
QUIET_ROLLOUTS = 500_000  # up to here there is no progress bar


class Totals(NamedTuple):
    """One figure of every move, over the same samples."""

    samples: int
    sums: NDArray[np.float64]  # (moves,)
    products: NDArray[np.float64]  # (moves, moves)
    group: int = 1  # where rollouts are not independent, each sample is the mean of so many

    @property
    def rollouts(self) -> int:
        """Of each move."""
        return self.samples * self.group

    def plus(self, values: NDArray[np.float64]) -> "Totals":
        """`values` is (moves, samples)."""
        return Totals(
            self.samples + values.shape[1],
            self.sums + values.sum(axis=1),
            self.products + np.einsum("as,bs->ab", values, values),
            self.group,
        )


def play_all(
    view: View, rollouts: Rollouts, samples: int, reading: int, seed: int
) -> dict[Objective, Totals]:
    """The wins and points of each of `view.moves`, in the same determinizations: common random numbers."""
    moves = len(view.moves)
    wins = points = Totals(0, np.zeros(moves), np.zeros((moves, moves)))
    with Progress(samples, "samples", shown=samples * moves > QUIET_ROLLOUTS) as progress:
        for done in range(0, samples, _PART):
            count = min(_PART, samples - done)
            outcomes = rollouts.play(view, samples=count, reading=reading, seed=part_seed(seed, done))
            wins, points = wins.plus(outcomes.wins), points.plus(outcomes.points)
            progress.advance(count)
    return {WINS: wins, POINTS: points}


def count_lacks(view: View, rollouts: Rollouts, deals: int, reading: int, seed: int) -> NDArray[np.int64]:
    """By seat and suit: in how many of the sampled deals the seat now holds no tile of the suit."""
    players, played = view.rules.players, np.array([masks.mask_of(view.played)])
    counts = np.zeros((players, view.rules.top_pip + 1), np.int64)
    for part in _parts(view, rollouts, deals, reading, seed):
        counts += lacks_in(part.decks, part.sampler.seat_places[None, :players], played, view.rules.top_pip)
    return counts


def lacks_in(decks: NDArray[np.int8], places: Ints, played: Ints, top_pip: int) -> Ints:
    """As `count_lacks`. `places` is (decks, seats) and `played` (decks,), or each has one row for all."""
    tiles = (1 << decks.astype(np.int64)) & ~played[:, None]  # (decks, places)
    counts = []
    for own_places in places.T:
        is_own = (own_places[:, None] >> np.arange(tiles.shape[1])) & 1
        held = (tiles * is_own).sum(axis=1)
        counts.append(((held[:, None] & masks.SUIT[: top_pip + 1]) == 0).sum(axis=0))
    return np.array(counts)


def _parts(view: View, rollouts: Rollouts, deals: int, reading: int, seed: int) -> Iterator[Part]:
    if reading > 1:
        yield from rollouts._tables_for(view).samples(table_of(view), {0: seed}, deals, reading)
        return
    for done in range(0, deals, _PART):
        sampler = Sampler(view, part_seed(seed, done))
        yield drawn_part(sampler, done, min(_PART, deals - done), models=1)
