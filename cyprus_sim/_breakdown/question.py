"""What a breakdown asks, and when: read from a user, or from a stored run."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Self

from cyprus_sim._base import limits
from cyprus_sim._base.errors import InputError
from cyprus_sim._base.words import listed, one_of, quoted
from cyprus_sim._document.tidy import ESTIMATE
from cyprus_sim._keys.bins import Bins, read_bins
from cyprus_sim._keys.reading import WITHOUT_A_MOVE, Key, read_keys

KIND = "breakdown"
DEAL, MOVE = "deal", "move"
_OWN_COLUMNS = ("bot", "count", *ESTIMATE)


class Column(NamedTuple):
    """A key without its code."""

    name: str
    ready_made: str | None
    bins: Bins | None


@dataclass(frozen=True)
class Question:
    """It is plain data: a stored run's settings. Each list has an entry for each key."""

    at: str
    by: list[str]
    ready_made: list[str | None]
    bins: list[str | None]

    @classmethod
    def of(cls, at: str, keys: Sequence[Key]) -> Self:
        bins = [None if key.bins is None else str(key.bins) for key in keys]
        return cls(at, [key.name for key in keys], [key.ready_made for key in keys], bins)

    @property
    def columns(self) -> list[Column]:
        bins = [None if text is None else read_bins(text) for text in self.bins]
        return list(map(Column, self.by, self.ready_made, bins))


def read_question(by: Any, at: object) -> tuple[Question, list[Key]]:
    if not isinstance(at, str):
        raise InputError(f'at must be "deal" or "move", not {quoted(at)}')
    moment = one_of("value of at", at, (DEAL, MOVE))
    keys = [] if by is None else read_keys(by, "key")
    if not keys:
        raise InputError("a breakdown needs a key: give one such as --by doubles (in Python, by=)")
    if len(keys) > limits.KEYS:
        raise InputError(f"a breakdown takes at most {limits.KEYS} keys, not {len(keys)}: give fewer")
    for key in keys:
        if key.name in _OWN_COLUMNS:
            raise InputError(f"the table has its own column {quoted(key.name)}: give the key another name")
        if key.takes_move and moment == DEAL:
            other = f"use {listed(WITHOUT_A_MOVE[:6])}" if key.ready_made else "write it as f(view)"
            raise InputError(
                f"the key {quoted(key.name)} needs a move, and there is none at the deal: "
                f'give --at move (in Python, at="move"), or {other}'
            )
    return Question.of(moment, keys), keys
