"""What a key may answer, and how each kind of answer is held as a float while a job runs."""

import numbers
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from cyprus_sim._engine.masks import decode, encode
from cyprus_sim._game.tiles import Move, Tile

LARGEST = 2.0**53  # up to which a float tells whole numbers apart
_OFFSET, _BASE = 500, 1000  # a tile's halves are digits; -1 may stand for "none"


class Kind(NamedTuple):
    noun: str
    types: tuple[type, ...]
    to_number: Callable[[Any], float] | None  # is compiled with the key. Texts are numbered as they come
    to_value: Callable[[float], Any]  # for a table, and for JSON

    def includes(self, answer: object) -> bool:
        return isinstance(answer, self.types)

    @property
    def is_numeric(self) -> bool:
        return self.to_number is _from_number


def _from_number(answer: Any) -> float:
    number: float = 1.0 * answer
    return number


def _from_tile(tile: Tile) -> float:
    return 1.0 * ((tile.low + _OFFSET) * _BASE + tile.high + _OFFSET)


def _from_move(move: Move) -> float:
    return 1.0 * encode(move)


def _to_number(number: float) -> float:
    return int(number) if number.is_integer() else number


def _to_truth(number: float) -> float:
    """`a and b` may give a truth value at one table, and a number at another."""
    return bool(number) if number in (0, 1) else _to_number(number)


def _to_tile(number: float) -> str:
    low, high = divmod(int(number), _BASE)
    return str(Tile(low - _OFFSET, high - _OFFSET))


def _to_move(number: float) -> str:
    return str(decode(int(number)))


NUMBER = Kind("number", (numbers.Real, np.bool_), _from_number, _to_number)
TRUTH = NUMBER._replace(to_value=_to_truth)
TILE = Kind("tile", (Tile,), _from_tile, _to_tile)
MOVE = Kind("move", (Move,), _from_move, _to_move)
TEXT = Kind("text", (str,), None, int)


def kind_of(answer: object) -> Kind:
    if isinstance(answer, bool | np.bool_):
        return TRUTH
    return next((kind for kind in (TILE, MOVE, TEXT) if kind.includes(answer)), NUMBER)
