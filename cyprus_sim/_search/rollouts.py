"""`Rollouts`: what each move of a position leads to, over samples of the hidden tiles."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from cyprus_sim._base import limits
from cyprus_sim._base.errors import IllegalMoveError, InputError
from cyprus_sim._base.words import whole_number
from cyprus_sim._bots.contract import Bot
from cyprus_sim._bots.driver import Driver, extras_for, warn_of_slow_bots
from cyprus_sim._bots.finding import BotLike, bot
from cyprus_sim._bots.weights_bot import WeightsBot
from cyprus_sim._engine import lockstep, masks
from cyprus_sim._engine.table import HEAD, WHOLE_WIN, Tables, as_bytes, new_tables
from cyprus_sim._engine.view.view import View
from cyprus_sim._game.presets import OPTIONS
from cyprus_sim._game.rules import Rules, sides
from cyprus_sim._game.tiles import Move
from cyprus_sim._hand.refusals import why_illegal
from cyprus_sim._search.rollouts_kernels import set_tables
from cyprus_sim._search.sampler import Sampler, rules_of, table_of

MOST_SAMPLES = 10**7
_WIDTH = 512
_RULES_BYTES = np.array(
    [
        offset + byte
        for name, (kind, offset, *_) in (HEAD.fields or {}).items()
        if name in (*OPTIONS, "sides")
        for byte in range(kind.itemsize)
    ]
)


class Outcomes(NamedTuple):
    """How the hand ends for the viewer, or their pair. Each array is (moves, samples)."""

    wins: NDArray[np.float64]  # 1 for a win, and a share of it for a tie
    points: NDArray[np.float64]  # of the whole hand, so with any fives that are already scored
    tiles_left: NDArray[np.float64]  # in the viewer's own hand


class Rollouts:
    """Plays positions out: `rollout` moves for the viewer and their partner, `opponents` for the others."""

    def __init__(self, rollout: BotLike = "tuned", opponents: BotLike = "tuned") -> None:
        self._bots = bot(rollout), bot(opponents)
        self._rooms: dict[object, _Room] = {}

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), self._bots

    def choose(self, view: View) -> Move:
        """The move of `rollout`, from its compiled code."""
        _check_turn(view)
        table = table_of(view)
        return self._room(view, table).own_move(table) or self._bots[0].choose(view)

    def play(
        self, view: View, moves: Sequence[Move] | None = None, *, samples: int, seed: int = 0
    ) -> Outcomes:
        """Makes each of `moves`, by default all legal ones, and plays the hand to its end.

        Every move meets the same samples, so compare moves by their differences, sample by sample.
        The samples fit all that the view shows, and depend only on it and on `seed`.
        """
        _check_turn(view)
        samples = whole_number("samples", samples, 1, MOST_SAMPLES)
        moves = list(view.moves if moves is None else moves)
        for move in moves:
            if not isinstance(move, Move) or move not in view.moves:
                why = why_illegal(view, move) if isinstance(move, Move) else "use those of view.moves"
                raise IllegalMoveError(f"{move} cannot be played out: {why}")
        sampler = Sampler(view, whole_number("seed", seed, 0, limits.SEED))
        decks = (sampler.decks(min(_WIDTH, samples - done)) for done in range(0, samples, _WIDTH))
        return self._play_decks(view, sampler, moves, decks)

    def _play_decks(
        self, view: View, sampler: Sampler, moves: list[Move], batches: Iterable[NDArray[np.int8]]
    ) -> Outcomes:
        room, codes = (
            self._room(view, sampler.table),
            np.array([masks.encode(move) for move in moves], np.int64),
        )
        step = _WIDTH // max(len(moves), 1)
        parts = [
            room.play(sampler, decks[start : start + step], codes)
            for decks in batches
            for start in range(0, len(decks), step)
        ]
        return Outcomes(*np.concatenate(parts, axis=2))

    def _room(self, view: View, table: Tables) -> "_Room":
        key = as_bytes(table)[0, _RULES_BYTES].tobytes()
        if key not in self._rooms:
            self._rooms[key] = _Room(rules_of(view.rules), self._bots)
        return self._rooms[key]


def _check_turn(view: View) -> None:
    if not isinstance(view, View) or not view.moves:
        raise InputError(
            "only a position with a move to make can be played out: use the view of the seat to play"
        )


class _Room:
    """A batch of tables, with the bots made ready for their rules."""

    def __init__(self, rules: Rules, bots: Sequence[Bot]) -> None:
        # One entrant in all seats needs no sorting of tables by entrant.
        are_alike = bots[0] is bots[1] or _same_weights(*(each._for_rules(rules) for each in bots))
        self._entrants = [each._entrant(rules) for each in bots[: 2 - are_alike]]
        warn_of_slow_bots(self._entrants)
        self._tables = new_tables(rules, _WIDTH, extras_for(self._entrants))
        self._words = self._tables.view(np.int64).reshape(_WIDTH, -1)
        self._extras, self._driver = self._tables["extras"][0], Driver(self._entrants, self._tables)
        self._numbers, self._games = np.arange(_WIDTH, dtype=np.uint32), 0
        self._sides = np.arange(self._tables["entrant"].shape[1]) % sides(rules)

    def own_move(self, table: Tables) -> Move | None:
        """`None` unless the bot is compiled and does not fail."""
        entrant, work = self._entrants[0], lockstep.new_queues(0, 1)
        address, values = entrant.address(), np.array([*entrant.values, 0.0])
        table["random_place"] = 0
        if address == lockstep.IN_PYTHON or lockstep.deciding_raises(
            address, table, self._numbers[:1], work, values
        ):
            return None
        return masks.decode(int(table["move"][0]))

    def play(
        self, sampler: Sampler, decks: NDArray[np.int8], moves: NDArray[np.int64]
    ) -> NDArray[np.float64]:
        """The fields of `Outcomes`, as (3, moves, samples)."""
        position, seat, count = sampler.table, sampler.seat, len(decks) * len(moves)
        position["extras"], position["random_place"] = self._extras, 0
        position["entrant"] = (self._sides != self._sides[seat]) * (len(self._entrants) - 1)
        words, numbers, tables = position.view(np.int64), self._numbers[:count], self._tables
        set_tables(
            tables,
            self._words,
            position,
            words,
            sampler.seat_places,
            decks,
            moves,
            sampler.next_key(),
            self._games,
        )
        self._games += count
        self._driver.play(numbers, have_moved=True)
        lockstep.score_hands(tables, numbers, False)
        ends = [
            tables["wins"][:count, seat] / WHOLE_WIN,
            tables["points"][:count, seat],
            tables["size"][:count, seat],
        ]
        return np.array(ends).reshape(3, len(decks), len(moves)).transpose(0, 2, 1)


def _same_weights(one: Bot, other: Bot) -> bool:
    return (
        isinstance(one, WeightsBot) and isinstance(other, WeightsBot) and one.parameters == other.parameters
    )
