"""`Rollouts`: what each move of a position leads to, by determinized Monte Carlo."""

import contextlib
import numbers
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from cyprus_sim._base import limits
from cyprus_sim._base.errors import BotError, IllegalMoveError, InputError
from cyprus_sim._base.words import quoted, whole_number
from cyprus_sim._bots.contract import Bot
from cyprus_sim._bots.event_arrays import Ints
from cyprus_sim._bots.finding import BotLike, bot
from cyprus_sim._bots.move_lists import list_choices
from cyprus_sim._bots.seen_tables import seen_at
from cyprus_sim._bots.views import Views
from cyprus_sim._engine import masks
from cyprus_sim._engine.table import all_of
from cyprus_sim._engine.view.python_views import rules_key, rules_of, table_of
from cyprus_sim._engine.view.view import View
from cyprus_sim._game.tiles import Move
from cyprus_sim._hand.refusals import why_illegal
from cyprus_sim._search.gaps import USUAL_GAP, gaps
from cyprus_sim._search.playing_out import RolloutTables

MOST_SAMPLES = 10**7
MOST_READING = 1000
MOST_MODELS = 8
USUAL_SLIP = 0.02


class Outcomes(NamedTuple):
    """How the hand ends for the viewer, or their pair. Each array is (moves, samples)."""

    wins: NDArray[np.float64]  # 1 for a win, and a share of it for a tie
    points: NDArray[
        np.float64
    ]  # of the whole hand, with any fives already scored; under tally=penalty, fewer are better
    tiles_left: NDArray[np.float64]  # in the viewer's own hand


class Rollouts:
    """Plays positions out: `rollout` moves for the viewer and their partner, `opponents` for the others.

    `opponents` may be a list of bots, which take the samples in turn. Where their choices are read, they are
    taken to err by about `slip`, in wins.
    """

    def __init__(
        self,
        rollout: BotLike = "tuned",
        opponents: BotLike | list[BotLike] = "tuned",
        slip: float = USUAL_SLIP,
    ) -> None:
        if not (isinstance(slip, numbers.Real) and 1e-6 <= slip <= 1):
            raise InputError(f"slip must be a number from 0.000001 to 1, not {quoted(slip)}")
        models = opponents if isinstance(opponents, list) else [opponents]
        if not 1 <= len(models) <= MOST_MODELS:
            raise InputError(
                f"opponents must be a bot, or a list of 1 to {MOST_MODELS}, not of {len(models)}"
            )
        self._rollout: Bot = bot(rollout)
        self._models: list[Bot] = [bot(model) for model in models]
        self._slip: float = float(slip)
        self._by_rules: dict[bytes, RolloutTables] = {}

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self._rollout, self._models, self._slip)

    def choose(self, view: View) -> Move:
        """The move of `rollout`, from its compiled code."""
        _check_turn(view)
        entrant = self._tables_for(view).entrants[0]
        table = table_of(view)
        if entrant.is_compiled:
            with contextlib.suppress(BotError):  # plain Python gives the error, with the position
                entrant.checked_moves(table, all_of(table))
                return masks.decode(int(table["move"][0]))
        return self._rollout.choose(view)

    def choose_many(self, views: Views) -> Ints:
        """The action of `rollout` in each row."""
        _check_batch(views)
        actions = self._tables_for(views[0]).entrants[0].compiled_actions(views)
        return self._rollout.choose(views) if actions is None else actions

    def gaps(self, views: Views) -> NDArray[np.float64]:
        """(rows, actions): how far behind its best `rollout` takes each legal move to be, in wins.

        Only a network has a figure for each. Any other bot gives 0.03 for all but its choice.
        """
        _check_batch(views)
        entrant = self._tables_for(views[0]).entrants[0]
        if not entrant.is_compiled:
            is_chosen = np.arange(len(views.actions)) == self.choose_many(views)[:, None]
            return np.where(views.legal & ~is_chosen, USUAL_GAP, 0.0)
        seen = seen_at(views._seen, all_of(views._seen))
        moves, starts = list_choices(seen, all_of(seen))
        found = np.zeros((len(views), len(views.actions)))
        found[moves.numbers, views.actions._by_code[moves.codes]] = gaps(entrant, seen, moves, starts)
        return found

    def play(
        self,
        view: View,
        moves: Sequence[Move] | None = None,
        *,
        samples: int,
        reading: int = 1,
        seed: int = 0,
    ) -> Outcomes:
        """Makes each of `moves`, by default all legal ones, and plays the hand to its end.

        A sample is a determinization: a deal from the view's information set, drawn by `seed` alone.
        Every move meets the same samples (common random numbers), so compare moves sample by sample.

        With `reading` above 1, so many deals are tried for each sample, and one is kept: more often one in
        which its bot of `opponents` would have made the plays that were made.
        """
        _check_turn(view)
        samples = whole_number("samples", samples, 1, MOST_SAMPLES)
        reading = whole_number("reading", reading, 1, MOST_READING)
        codes = _legal_codes(view, view.moves if moves is None else moves)
        seeds = [whole_number("seed", seed, 0, limits.SEED)]
        rows = np.zeros_like(codes)
        return Outcomes(*self._tables_for(view).play(table_of(view), rows, codes, samples, reading, seeds))

    def play_many(
        self,
        views: Views,
        rows: ArrayLike,
        actions: ArrayLike,
        *,
        samples: int,
        reading: int = 1,
        seeds: ArrayLike = 0,
    ) -> Outcomes:
        """Like `play`, for the action `actions[i]` in the row `rows[i]`, as from `np.nonzero(views.legal)`.

        `seeds` is one for all rows of `views`, or one for each. Positions share a batch, which is quicker.
        """
        _check_batch(views)
        samples = whole_number("samples", samples, 1, MOST_SAMPLES)
        reading = whole_number("reading", reading, 1, MOST_READING)
        rows = _whole_numbers("rows", rows, len(views) - 1)
        actions = _whole_numbers("actions", actions, len(views.actions) - 1)
        if np.isscalar(seeds):
            seeds = np.full(len(views), seeds)
        seeds = _whole_numbers("seeds", seeds, limits.SEED)
        if len(rows) != len(actions) or len(seeds) != len(views) or (np.diff(rows) < 0).any():
            raise InputError(
                "play_many takes a row for each action, in ascending order, and a seed for each view"
            )
        if not (is_legal := views.legal[rows, actions]).all():
            place = is_legal.argmin()
            raise IllegalMoveError(
                f"action {actions[place]} cannot be played out in row {rows[place]}: see views.legal"
            )
        codes = views.actions._codes[actions]
        tables = self._tables_for(views[0])
        return Outcomes(*tables.play(views._seen, rows, codes, samples, reading, seeds.tolist()))

    def _tables_for(self, view: View) -> RolloutTables:
        key = rules_key(view)
        if key not in self._by_rules:
            self._by_rules[key] = RolloutTables(rules_of(view.rules), self._rollout, self._models, self._slip)
        return self._by_rules[key]


def _legal_codes(view: View, moves: Iterable[Move]) -> NDArray[np.int64]:
    codes = []
    for move in moves:
        if not isinstance(move, Move) or move not in view.moves:
            why = why_illegal(view, move) if isinstance(move, Move) else "use those of view.moves"
            raise IllegalMoveError(f"{move} cannot be played out: {why}")
        codes.append(masks.encode(move))
    return np.array(codes, np.int64)


def _whole_numbers(name: str, given: ArrayLike, most: int) -> Ints:
    values = np.asarray(given)
    is_whole = values.dtype.kind in "iu" or not values.size
    if values.ndim != 1 or not is_whole or ((values < 0) | (values > most)).any():
        raise InputError(f"{name} must be a list or an array of whole numbers from 0 to {most}")
    return values.astype(np.int64)


def _check_batch(views: Views) -> None:
    if not isinstance(views, Views):
        raise InputError("this takes the views that a batch bot is given; for one view, use choose or play")


def _check_turn(view: View) -> None:
    if not isinstance(view, View) or not view.moves:
        raise InputError(
            "only a position with a move to make can be played out: use the view of the seat to play"
        )
