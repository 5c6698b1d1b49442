"""The observation: what one seat knows, as a row of small integers. See docs/guides/learning.md."""

import functools
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from cyprus_sim._bots import observation_kernels as kernels
from cyprus_sim._bots.observation_kernels import BASE, BY_BIT, LONG_DIGITS, SHORT_DIGITS
from cyprus_sim._engine import masks
from cyprus_sim._engine.table import Tables
from cyprus_sim._engine.view.python_views import table_of
from cyprus_sim._engine.view.rule_options import Options
from cyprus_sim._engine.view.view import View
from cyprus_sim._game.rules import Rules
from cyprus_sim._game.tiles import UNSTARTED_END, tile_set

Observations: TypeAlias = NDArray[np.int8]


class Encoding:
    """The layout for one table size and set."""

    def __init__(self, players: int, top_pip: int, arms: int, ends_differ: bool, draws_to_open: bool) -> None:
        tiles = tile_set(top_pip)[::-1]
        fields = _fields(players, len(tiles), top_pip + 1, arms, ends_differ, draws_to_open)
        lengths, highest = zip(*fields.values(), strict=True)
        self.starts = np.cumsum([0, *lengths])
        edges = self.starts.tolist()
        spans = zip(fields, edges, edges[1:], strict=False)
        self.layout = {name: slice(start, stop) for name, start, stop in spans if stop > start}
        self.highest = np.repeat(np.array(highest, np.int8), lengths)
        self.columns = np.zeros(BY_BIT + len(masks.TILES), np.uint8)
        for column, tile in enumerate(tiles):
            moves = [(tile.high << 4) | tile.low, (tile.low << 4) | tile.high]
            self.columns[[*moves, BY_BIT + masks.place_of(tile)]] = column

    def of_tables(self, tables: Tables, seats: NDArray[np.int64]) -> Observations:
        rows = np.zeros((len(seats), len(self.highest)), np.int8)
        kernels.observe_afresh(tables, seats, self.starts, self.columns, rows)
        return rows


class Observer:
    """Follows one side at each table, or every seat, through all its turns. It needs history and beliefs."""

    def __init__(self, rules: Rules, tables: Tables, every_seat: bool = False) -> None:
        self._encoding = encoding_for(rules)
        self._tables = tables
        followed = rules.players if every_seat else 1 + rules.teams
        self._rows = np.zeros((len(tables) * followed, observation_size(rules)), np.int8)
        self._seen = np.zeros((len(self._rows), 3), np.int64)

    def observe(self, new_hand: NDArray[np.bool_]) -> Observations:
        """The observations of the seats to play, as a new array. `new_hand` is as in `Views`."""
        layout = self._encoding.starts, self._encoding.columns
        observations = np.empty((len(self._tables), self._rows.shape[1]), np.int8)
        kernels.observe_tables(self._tables, new_hand, *layout, self._rows, self._seen, observations)
        return observations


def _fields(
    players: int, tiles: int, suits: int, arms: int, ends_differ: bool, draws_to_open: bool
) -> dict[str, tuple[int, int]]:
    """Each field's length and highest value, in the order that the encoder numbers them."""
    most_passes = 2 * tiles  # between two of a seat's passes, some tile is drawn or played
    return {
        "held": (tiles, 1),
        "played": (tiles, 1),
        "ends": (suits, arms),
        "open": (suits, 1),
        "lacks": (players * suits, 1),
        "size": (players, tiles),
        "draws": (players, tiles),
        "passes": (players, most_passes),
        "boneyard_size": (1, tiles),
        "turn": (players, 1),
        "opener": (players, 1),
        "first_seat": (players, 1),
        "hand": (LONG_DIGITS, BASE - 1),
        "score": (players * LONG_DIGITS, BASE - 1),
        "points": (players * SHORT_DIGITS, BASE - 1),
        "played_order": (tiles, tiles),
        "played_by": (tiles, players),
        "played_on": (tiles, suits),
        "draws_after": (tiles, tiles),
        "passes_after": (tiles, tiles + players),
        "played_end": (tiles if ends_differ else 0, UNSTARTED_END),
        "opening_draws": (1 if draws_to_open else 0, tiles),
    }


_encoding = functools.cache(Encoding)


def encoding_for(rules: Rules | Options) -> Encoding:
    ends_differ, draws_to_open = rules.fives == "sum-of-ends", rules.opening == "draw-for-double"
    return _encoding(rules.players, rules.top_pip, rules.arms, ends_differ, draws_to_open)


def observation_size(rules: Rules | Options) -> int:
    """How many numbers an observation has."""
    return len(encoding_for(rules).highest)


def observation_layout(rules: Rules | Options) -> dict[str, slice]:
    """The columns of each field."""
    return dict(encoding_for(rules).layout)


def observation_high(rules: Rules | Options) -> Observations:
    """The most that each column can hold. The least is 0."""
    return encoding_for(rules).highest.copy()


def observe(view: View) -> Observations:
    """The observation of any seat, also out of turn and when the hand is over."""
    rows = encoding_for(view.rules).of_tables(table_of(view), np.array([view.seat], np.int64))
    return np.asarray(rows[0])
