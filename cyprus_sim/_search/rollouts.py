"""`Rollouts`: what each move of a position leads to, over samples of the hidden tiles."""

import contextlib
from collections.abc import Iterable, Sequence, Sized
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from cyprus_sim._base import limits
from cyprus_sim._base.errors import BotError, IllegalMoveError, InputError
from cyprus_sim._base.words import whole_number
from cyprus_sim._bots.finding import BotLike, bot
from cyprus_sim._engine import masks
from cyprus_sim._engine.table import all_of
from cyprus_sim._engine.view.snapshot import rules_key, table_of
from cyprus_sim._engine.view.view import View
from cyprus_sim._game.tiles import Move
from cyprus_sim._hand.refusals import why_illegal
from cyprus_sim._search.playing_out import MOST_AT_ONCE, RolloutTables
from cyprus_sim._search.sampler import Sampler, rules_of

MOST_SAMPLES = 10**7


class Outcomes(NamedTuple):
    """How the hand ends for the viewer, or their pair. Each array is (moves, samples)."""

    wins: NDArray[np.float64]  # 1 for a win, and a share of it for a tie
    points: NDArray[np.float64]  # of the whole hand, so with any fives that are already scored
    tiles_left: NDArray[np.float64]  # in the viewer's own hand


class Rollouts:
    """Plays positions out: `rollout` moves for the viewer and their partner, `opponents` for the others."""

    def __init__(self, rollout: BotLike = "tuned", opponents: BotLike = "tuned") -> None:
        self._bots = bot(rollout), bot(opponents)
        self._by_rules: dict[bytes, RolloutTables] = {}

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), self._bots

    def choose(self, view: View) -> Move:
        """The move of `rollout`, from its compiled code."""
        _check_turn(view)
        entrant, table = self._tables_for(view).entrants[0], table_of(view)
        if entrant.is_compiled:
            with contextlib.suppress(BotError):  # plain Python gives the error, with the position
                entrant.decide(table, all_of(table))
                return masks.decode(int(table["move"][0]))
        return self._bots[0].choose(view)

    def play(
        self, view: View, moves: Sequence[Move] | None = None, *, samples: int, seed: int = 0
    ) -> Outcomes:
        """Makes each of `moves`, by default all legal ones, and plays the hand to its end.

        Every move meets the same samples, so compare moves by their differences, sample by sample.
        The samples fit all that the view shows, and depend only on it and on `seed`.
        """
        return self.play_many([view], [moves], samples=[samples], seeds=[seed])[0]

    def play_many(
        self,
        views: Sequence[View],
        moves: Sequence[Sequence[Move] | None],
        *,
        samples: Sequence[int],
        seeds: Sequence[int],
    ) -> list[Outcomes]:
        """What `play` gives for each position. Small ones are quicker so, because they share a batch."""
        lists = (views, moves, samples, seeds)
        if not all(isinstance(each, Sized) for each in lists) or len(set(map(len, lists))) != 1:
            raise InputError("play_many takes views, moves, samples and seeds as lists of one length")
        try:
            outcomes = list(map(self._order, views, moves, samples, seeds))
            for tables in self._by_rules.values():
                tables.play()
        finally:
            for tables in self._by_rules.values():
                tables.cancel()
        return outcomes

    def _order(self, view: View, moves: Sequence[Move] | None, samples: int, seed: int) -> Outcomes:
        """Arrays that are filled when the tables play."""
        _check_turn(view)
        samples = whole_number("samples", samples, 1, MOST_SAMPLES)
        codes = _legal_codes(view, view.moves if moves is None else moves)
        sampler = Sampler(view, whole_number("seed", seed, 0, limits.SEED))
        tables, outcomes = self._tables_for(view), np.zeros((len(Outcomes._fields), len(codes), samples))
        # Each part takes a key from the sampler, so their sizes are part of what a seed gives.
        step = MOST_AT_ONCE // max(len(codes), 1)
        for done in range(0, samples if len(codes) else 0, MOST_AT_ONCE):
            decks = sampler.decks(min(MOST_AT_ONCE, samples - done))
            unfilled = outcomes[:, :, done : done + len(decks)]
            for start in range(0, len(decks), step):
                tables.add(sampler, decks[start : start + step], codes, unfilled[:, :, start : start + step])
        return Outcomes(*outcomes)

    def _tables_for(self, view: View) -> RolloutTables:
        key = rules_key(view)
        if key not in self._by_rules:
            self._by_rules[key] = RolloutTables(rules_of(view.rules), self._bots)
        return self._by_rules[key]


def _legal_codes(view: View, moves: Iterable[Move]) -> NDArray[np.int64]:
    codes = []
    for move in moves:
        if not isinstance(move, Move) or move not in view.moves:
            why = why_illegal(view, move) if isinstance(move, Move) else "use those of view.moves"
            raise IllegalMoveError(f"{move} cannot be played out: {why}")
        codes.append(masks.encode(move))
    return np.array(codes, np.int64)


def _check_turn(view: View) -> None:
    if not isinstance(view, View) or not view.moves:
        raise InputError(
            "only a position with a move to make can be played out: use the view of the seat to play"
        )
