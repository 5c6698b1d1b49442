"""A batch bot at the tables: making its player, telling it what is new, and checking its answers."""

import copy
import time
from collections.abc import Callable
from typing import Any

import numpy as np

from cyprus_sim._base.errors import InputError
from cyprus_sim._base.running import running
from cyprus_sim._base.words import plural, quoted
from cyprus_sim._bots import faults
from cyprus_sim._bots.entrant import Entrant
from cyprus_sim._bots.event_arrays import Ints
from cyprus_sim._bots.home import Home, playing_at
from cyprus_sim._bots.seen_tables import seen_at
from cyprus_sim._bots.views import Views
from cyprus_sim._bots.views_kernels import first_illegal
from cyprus_sim._engine.masks import decode
from cyprus_sim._engine.table import Numbers, Tables
from cyprus_sim._game.tiles import Move
from cyprus_sim._hand.refusals import why_illegal

# A player that takes longer to make, such as a large model, is kept from batch to batch. It is told of
# enough tables for any batch of a tournament, so that the memory it sets up stays large enough.
_SLOW_TO_MAKE_SECONDS = 0.1
_ROOM_FOR_TABLES = 4096
_WAY_OUT = "return one action number for each table, as views.best(scores) does"
# The player; whether it is kept; and by `Views.table`, the game and the hand of its last decision.
_NO_MEMORY = None, False, np.zeros((2, 0), np.int64)


class _WrongAtRowError(faults.WrongAnswerError):
    def __init__(self, deed: str, row: int) -> None:
        super().__init__(deed)
        self.row = row


class BatchEntrant(Entrant):
    has_memory = True

    def __init__(self, name: str, make: Callable[[], Any], home: Home | None, is_outside: bool) -> None:
        self.name = name
        self._make = make
        self._home = home
        self.runs_outside_python = is_outside
        self.memory = _NO_MEMORY

    @property
    def memory(self) -> tuple[Any, ...]:
        return self._player, self.is_kept, self._latest

    @memory.setter
    def memory(self, memory: tuple[Any, ...]) -> None:
        self._player, self.is_kept, self._latest = memory

    def __getstate__(self) -> dict[str, Any]:
        fresh = copy.copy(self)
        fresh.memory = _NO_MEMORY
        return vars(fresh)

    def make_player(self) -> None:
        began = time.perf_counter()
        try:
            with running(self.name):
                self._player = self._make()
        except InputError as error:
            raise InputError(f"bot {quoted(self.name)}: {error}") from error
        except (Exception, SystemExit) as error:
            raise faults.raised(self.name, error, "while being made") from error
        self.is_kept = time.perf_counter() - began > _SLOW_TO_MAKE_SECONDS

    def begin(self, tables: Tables) -> None:
        players = int(tables["players"][0])
        room = self._latest.shape[1]
        if not self.is_kept or len(tables) * players > room:
            if room or not self.is_kept:  # or else it has been made, and has not yet played
                self.make_player()
            room = max(len(tables), _ROOM_FOR_TABLES if self.is_kept else 0) * players
        self._latest = np.full((2, room), -1)

    def decide(self, tables: Tables, numbers: Numbers) -> None:
        views = self._views(tables, numbers)
        actions = self.ask(views, lambda row: faults.position(tables, numbers[row]))
        tables["move"][numbers] = views.actions._codes[actions]

    def blame(self, tables: Tables, number: int) -> Exception:
        move = decode(int(tables["move"][number]))
        position = faults.position(tables, number)
        return faults.bot_error(self.name, f"chose the illegal move {move}", "", position)

    def ask(self, views: Views, moment: Callable[[int], str]) -> Ints:
        """A legal action for each row. `moment` says where a row is, for an error."""
        with running(self.name), playing_at(self._home):
            return self._ask(views, moment)

    def _ask(self, views: Views, moment: Callable[[int], str]) -> Ints:
        try:
            answer = self._player.choose(views)
        except (Exception, SystemExit) as error:
            row = self._row_that_raises(views, type(error))
            raise faults.raised(
                self.name, error, _among(views, moment) if row is None else moment(row)
            ) from error
        try:
            return _legal_actions(answer, views)
        except faults.WrongAnswerError as wrong:
            choose = self._player.choose
            place = faults.where_returned(choose, lambda: choose(views._afresh()))
            where = moment(wrong.row) if isinstance(wrong, _WrongAtRowError) else _among(views, moment)
            raise faults.bot_error(self.name, str(wrong), place, where) from None

    def _views(self, tables: Tables, numbers: Numbers) -> Views:
        seen = seen_at(tables, numbers)
        games = tables["game"][numbers]
        last_game, last_hand = self._latest
        table = numbers.astype(np.int64) * seen["players"] + seen["turn"]
        new_match = last_game[table] != games
        new_hand = new_match | (last_hand[table] != seen["hand"])
        last_game[table], last_hand[table] = games, seen["hand"]
        return Views(seen, table, len(last_game), new_hand, new_match)

    def _row_that_raises(self, views: Views, kind: type[BaseException]) -> int | None:
        """The row is found by bisection; `None` if the error needs several rows."""

        def raises(rows: range) -> bool:
            try:
                self._player.choose(views._afresh(slice(rows.start, rows.stop)))
            except (Exception, SystemExit) as error:
                return type(error) is kind
            return False

        rows = range(len(views))
        while len(rows) > 1:
            rows = next(filter(raises, (rows[: len(rows) // 2], rows[len(rows) // 2 :])), range(0))
        return rows[0] if rows else None


def _among(views: Views, moment: Callable[[int], str]) -> str:
    return moment(0) + (f", and {plural(len(views) - 1, 'other table')}" if len(views) > 1 else "")


def _legal_actions(answer: Any, views: Views) -> Ints:
    actions = _whole_numbers(answer, views)
    space = views.actions
    if (outside := (actions < 0) | (actions >= len(space))).any():
        row = int(outside.argmax())
        deed = f"chose action {actions[row]}, but the actions are 0 to {len(space) - 1}"
        raise _WrongAtRowError(f"{deed}: choose a column of views.legal", row)
    if (row := first_illegal(views._seen, space._codes[actions])) >= 0:
        move, view = space[actions[row]], views[row]
        why = "a lead covers with its higher half" if move in view.moves else why_illegal(view, move)
        raise _WrongAtRowError(f"chose action {actions[row]}, the illegal move {move}: {why}", row)
    return np.asarray(actions, np.int64)


def _whole_numbers(answer: Any, views: Views) -> Any:
    try:
        if isinstance(answer, list | tuple) and all(isinstance(move, Move) for move in answer):
            answer = [views.actions.index(move) for move in answer]
        actions = np.asarray(answer)
    except InputError as error:
        raise faults.WrongAnswerError(f"returned a move that cannot be played: {error}") from None
    except Exception:  # uneven rows, or an array on another device
        actions = np.asarray(None)
    if actions.ndim == 0:
        raise faults.WrongAnswerError(f"returned {quoted(answer)}, which is no array of actions: {_WAY_OUT}")
    if actions.shape != (len(views),):
        raise faults.WrongAnswerError(f"returned the shape {actions.shape}, not ({len(views)},): {_WAY_OUT}")
    if actions.dtype.kind not in "iu":
        raise faults.WrongAnswerError(f"returned {actions.dtype.name} values, not integers: {_WAY_OUT}")
    return actions
