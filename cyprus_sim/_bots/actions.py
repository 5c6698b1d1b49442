"""The action space: a number for every move that some position under the rules allows."""

import functools
from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cyprus_sim._base.errors import InputError
from cyprus_sim._base.words import quoted
from cyprus_sim._engine import masks
from cyprus_sim._engine.view.rule_options import Options
from cyprus_sim._game.rules import Rules
from cyprus_sim._game.tiles import END_WORDS, USUAL_END, Move, Tile, set_name, tile_set

_MOVE_CODES = 1 << 10


class Actions:
    """The moves of a set, numbered in the order that `heavy-first` prefers: `argmax` breaks ties as it does.

    `actions[number]` is a `Move`, and `actions.index(move)` its number. Each attribute of `Move` is an array
    with an entry for each action; `tile` holds columns of `Views.held`.
    """

    def __init__(self, top_pip: int, ends_differ: bool) -> None:
        self._top_pip = top_pip
        self._tiles = tuple(reversed(tile_set(top_pip)))
        self._moves = tuple(move for tile in self._tiles for move in _moves_of(tile, ends_differ))
        self._numbers = {move: number for number, move in enumerate(self._moves)}
        self.covers = _fixed([move.covers for move in self])
        self.exposes = _fixed([move.exposes for move in self])
        self.end = _fixed([move.end for move in self])
        self.pips = _fixed([move.pips for move in self])
        self.is_double = _fixed([move.is_double for move in self])
        self.tile = _fixed([self._tiles.index(move.tile) for move in self])
        self._places = _fixed([masks.place_of(tile) for tile in self._tiles])  # by column: the bit of a mask
        self._codes = _fixed([masks.encode(move) for move in self])
        self._by_code = _fixed([self._numbers.get(masks.decode(code), -1) for code in range(_MOVE_CODES)])

    def index(self, move: Move) -> int:
        """The number of a move."""
        if not isinstance(move, Move) or move not in self._numbers:
            raise InputError(f"{quoted(move)} is no move under these rules: take one from view.moves")
        return self._numbers[move]

    def __len__(self) -> int:
        return len(self._moves)

    def __getitem__(self, number: int) -> Move:
        return self._moves[number]

    def __iter__(self) -> Iterator[Move]:
        return iter(self._moves)

    def __repr__(self) -> str:
        return f"<{len(self)} actions of a {set_name(self._top_pip)} set>"


def actions_for(rules: Rules | Options) -> Actions:
    return _actions(rules.top_pip, rules.fives == "sum-of-ends")


_actions = functools.cache(Actions)


def _moves_of(tile: Tile, ends_differ: bool) -> Iterator[Move]:
    """Ends differ only beside their suit's double, so never for that double; and blanks all add nothing."""
    for covers, exposes in dict.fromkeys([(tile.high, tile.low), (tile.low, tile.high)]):
        yield Move(covers, exposes, USUAL_END)
        if ends_differ and covers > 0 and not tile.is_double:
            yield from (Move(covers, exposes, end) for end in END_WORDS)


def _fixed(values: list[Any]) -> NDArray[Any]:
    """Read-only, because every batch shares it."""
    array = np.array(values)
    array.flags.writeable = False
    return array
