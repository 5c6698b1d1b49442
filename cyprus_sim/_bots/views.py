"""`Views`: what the seat to play knows at each of many tables, as NumPy arrays."""

import operator
from collections.abc import Iterator
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from cyprus_sim._base.errors import InputError
from cyprus_sim._bots import views_kernels
from cyprus_sim._bots.actions import Actions, actions_for
from cyprus_sim._bots.event_arrays import Bools, Events, Ints
from cyprus_sim._bots.feature_arrays import measure
from cyprus_sim._bots.observation import Observations, encoding_for, observation_layout
from cyprus_sim._bots.seen_tables import as_bools, legal_actions, seen_at
from cyprus_sim._engine import masks
from cyprus_sim._engine.table import Tables, all_of
from cyprus_sim._engine.view.python_views import view_of
from cyprus_sim._engine.view.rule_options import Options
from cyprus_sim._engine.view.view import View
from cyprus_sim._game.tiles import Move, Tile


class Views:
    """Many positions under one set of rules, a row each. An array is made when it is first read.

    `views[i]` is an ordinary `View`. The shapes below leave out the first axis, which is `len(views)` long.

    Attributes:
        table: The row's number in a bot's memory: the same throughout a match, and another for each seat.
        tables: How many such numbers there are.
        new_hand: Whether this is the seat's first decision of the hand.
        new_match: Whether it is its first of the match. A single hand counts as a match.
    """

    def __init__(self, seen: Tables, table: Ints, tables: int, new_hand: Bools, new_match: Bools) -> None:
        self._seen = seen
        self._taken = 0
        self.table = table
        self.tables = tables
        self.new_hand = new_hand
        self.new_match = new_match

    def __len__(self) -> int:
        return len(self._seen)

    def __getitem__(self, row: int) -> View:
        return view_of(self._seen, range(len(self))[operator.index(row)])

    def __iter__(self) -> Iterator[View]:
        return (view_of(self._seen, row) for row in range(len(self)))

    def __repr__(self) -> str:
        return f"<Views of {len(self)} positions>"

    @cached_property
    def rules(self) -> Options:
        """The options of the rules, which all rows share."""
        return self[0].rules

    @cached_property
    def actions(self) -> Actions:
        """The moves that name the columns of `legal`, with arrays such as `actions.pips`."""
        return actions_for(self.rules)

    @property
    def tiles(self) -> tuple[Tile, ...]:
        """The set in play, heaviest first. These name the columns of `held`."""
        return self.actions._tiles

    @cached_property
    def costs(self) -> Ints:
        """What each of `tiles` would add to a total if it were left in hand. All rows share it."""
        view = self[0]
        return np.array([view.cost_of(tile) for tile in self.tiles])

    @cached_property
    def legal(self) -> Bools:
        """(actions,): the legal moves. Each row has at least one."""
        return legal_actions(self._seen, self.actions)

    @cached_property
    def held(self) -> Bools:
        """(tiles,): this seat's tiles."""
        return self._by_tile(self._held)

    @cached_property
    def played(self) -> Bools:
        """(tiles,): the tiles on the table."""
        return self._by_tile(self._seen["played"])

    @cached_property
    def unseen(self) -> Bools:
        """(tiles,): the tiles in the other hands and the boneyard."""
        return self._by_tile(~(self._seen["played"] | self._held))

    @cached_property
    def ends(self) -> Ints:
        """(suits,): how many arms show each suit; none before the lead."""
        ends: Any = self._seen["ends"][:, None]
        return np.asarray(masks.ends_showing(ends, self._suits))

    @cached_property
    def open(self) -> Bools:
        """(suits,): those that may be covered now."""
        return as_bools(self._seen["open"] & self._seen["shown"], self._suits)

    @cached_property
    def seat(self) -> Ints:
        """The seat to play."""
        return self._field("turn")

    @cached_property
    def next_seat(self) -> Ints:
        """The seat after this one."""
        return (self._field("turn") + 1) % self.rules.players

    @cached_property
    def previous_seat(self) -> Ints:
        """The seat before this one."""
        return (self._field("turn") - 1) % self.rules.players

    @cached_property
    def partner(self) -> Ints:
        """The seat opposite in a team game; otherwise this seat itself."""
        return (self._field("turn") + self._field("sides")) % self.rules.players

    @cached_property
    def opener(self) -> Ints:
        """Who opened this hand."""
        return self._field("opener")

    @cached_property
    def spinner(self) -> Ints:
        """The suit of the double that was led; -1 if there is none."""
        return self._field("spinner")

    @cached_property
    def boneyard_size(self) -> Ints:
        """How many tiles lie face down."""
        return self._field("boneyard")

    @cached_property
    def hand(self) -> Ints:
        """This hand's number in its match, from 0."""
        return self._field("hand")

    @cached_property
    def size(self) -> Ints:
        """(seats,): how many tiles each holds."""
        return self._by_seat("size")

    @cached_property
    def draws(self) -> Ints:
        """(seats,): how many tiles each has drawn in this hand."""
        return self._by_seat("draws")

    @cached_property
    def passes(self) -> Ints:
        """(seats,): how often each has passed in this hand."""
        return self._by_seat("passes")

    @cached_property
    def score(self) -> Ints:
        """(seats,): the scores in the match, this hand's fives included. Partners show the same."""
        return self._by_seat("score")

    @cached_property
    def suits_played(self) -> Bools:
        """(seats, suits): those on the tiles that each seat has played in this hand."""
        return as_bools(self._by_seat("suits_played"), self._suits)

    @cached_property
    def lacks(self) -> Bools:
        """(seats, suits): those that draws and passes prove a seat not to hold."""
        return as_bools(self._by_seat("lacks"), self._suits)

    @cached_property
    def may_hold(self) -> Bools:
        """(seats, tiles): those that each seat could be holding."""
        possible = np.empty((len(self), self.rules.players), np.int64)
        views_kernels.fill_may_hold(self._seen, possible)
        return self._by_tile(possible)

    @cached_property
    def last_play(self) -> Events:
        """Arrays of (seats,): each seat's latest play in this hand."""
        return Events(self._seen["last_play"][:, : self.rules.players], self.actions)

    @cached_property
    def history(self) -> Events:
        """Arrays of (events,): this hand's plays, draws and passes, oldest first, padded to the longest."""
        return Events(self._seen["history"][:, : self._seen["events"].max(initial=0)], self.actions)

    @cached_property
    def observations(self) -> Observations:
        """(columns,): all that this seat knows as 8-bit integers, exactly as `BatchEnv` gives it."""
        return encoding_for(self.rules).of_tables(self._seen, self._field("turn"))

    @property
    def observation_layout(self) -> dict[str, slice]:
        """The columns of each field of `observations`."""
        return observation_layout(self.rules)

    def count_suits(self, tiles: ArrayLike) -> Ints:
        """From (..., tiles), such as `held`, to (..., suits): how many of those tiles have each suit."""
        has_suit = as_bools(masks.SUIT[self._suits], self.actions._places).T
        return (np.asarray(tiles, np.float32) @ has_suit.astype(np.float32)).astype(np.int64)

    def from_own_seat(self, values: ArrayLike) -> NDArray[Any]:
        """An array by seat, such as `size`, turned so that column 0 is this seat and column 1 the next."""
        seats = (self._field("turn")[:, None] + np.arange(self.rules.players)) % self.rules.players
        return np.asarray(np.asarray(values)[np.arange(len(self))[:, None], seats])

    def features(self, *names: str) -> NDArray[np.float64]:
        """(actions, names): those features of each legal move, and 0 for other actions. By default, all."""
        rows, actions = np.nonzero(legal_actions(self._seen, self.actions))  # a bot may have changed `legal`
        found = measure(self._seen, rows, self.actions._codes[actions], names)
        values = np.zeros((len(self), len(self.actions), found.shape[1]))
        values[rows, actions] = found
        return values

    def best(self, scores: ArrayLike) -> Ints:
        """Each row's legal action with the highest score. Of equals, that which `heavy-first` prefers."""
        given, legal = np.asarray(scores), self.legal
        if given.shape not in (legal.shape, legal.shape[1:], (1, legal.shape[1])):
            raise InputError(f"best() takes scores shaped like views.legal, {legal.shape}, not {given.shape}")
        masked = np.where(legal, given, -np.inf)
        chosen = masked.argmax(axis=1)  # a NaN counts as the highest
        top = masked[np.arange(len(self)), chosen]
        if (missing := np.isnan(top)).any():
            raise InputError(f"best() was given the score NaN for {self.actions[chosen[missing][0]]}")
        return np.asarray(np.where(top == -np.inf, legal.argmax(axis=1), chosen))

    def random(self, count: int | None = None) -> NDArray[np.float64]:
        """A number from 0 up to 1 for each row, or `count` of them: those that `view.random()` would give."""
        fractions = np.empty((len(self), 1 if count is None else count))
        views_kernels.fill_random(self._seen, self._taken, fractions)
        self._taken += fractions.shape[1]
        return fractions[:, 0] if count is None else fractions

    def _actions_of(self, moves: list[Move]) -> Ints:
        """The actions of a legal move for each row. A lead has one, whichever way round its tile is given."""
        actions = np.empty(len(self), np.int64)
        for row, move in enumerate(moves):
            is_lead = not self._seen["played"][row]
            actions[row] = self.actions.index(Move(move.tile.high, move.tile.low) if is_lead else move)
        return actions

    def _afresh(self, rows: slice = slice(None)) -> "Views":
        """Some of the rows, with nothing yet read from them."""
        seen = seen_at(self._seen, all_of(self._seen)[rows])
        return Views(seen, self.table[rows], self.tables, self.new_hand[rows], self.new_match[rows])

    @cached_property
    def _held(self) -> Ints:
        return np.asarray(self._seen["held"][all_of(self._seen), self._seen["turn"]])

    @cached_property
    def _suits(self) -> Any:
        return np.arange(self.rules.top_pip + 1)

    def _field(self, name: str) -> Ints:
        return self._seen[name].astype(np.int64)

    def _by_seat(self, name: str) -> Ints:
        return self._seen[name][:, : self.rules.players].astype(np.int64, order="C")

    def _by_tile(self, tiles: NDArray[np.int64]) -> Bools:
        return as_bools(tiles, self.actions._places)
