"""The sums of a breakdown: a cell of exact integers for each bot and each value of the keys."""

import operator
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, Self

from cyprus_sim._base import limits
from cyprus_sim._base.errors import InputError
from cyprus_sim._engine.table import WHOLE_WIN
from cyprus_sim._stats.sums_layout import Ratio

# What is counted in each deal: the cases, and their outcomes. A game is a match, or else a single hand.
COUNT, HAND_WINS, POINTS, GAME_WINS = range(4)
_COLUMNS = ("count", "hand_wins", "points", "game_wins")
# A cell has each column's total over the deals; at `SQUARES + column`, that of its squares; and for an
# outcome, at `PRODUCTS + column`, that of its products with the count.
_NAMES = (*_COLUMNS, *(f"{name}*{name}" for name in _COLUMNS), *(f"count*{name}" for name in _COLUMNS[1:]))
SQUARES, PRODUCTS, SUMS = len(_COLUMNS), 2 * len(_COLUMNS) - 1, len(_NAMES)
_PREFIX = "split."

FIGURES = {
    "win_rate": Ratio(GAME_WINS, COUNT, WHOLE_WIN, is_share=True),
    "hand_win_rate": Ratio(HAND_WINS, COUNT, WHOLE_WIN, is_share=True),
    "points_per_hand": Ratio(POINTS, COUNT),
}


class CellSums(NamedTuple):
    """One cell, as `estimate` reads it. The deals and hands are those of the whole run."""

    deals: int
    hands: int
    values: list[int]

    def product(self, first: int, second: int) -> int:
        return self.values[SQUARES + first if first == second else PRODUCTS + max(first, second)]


@dataclass
class SplitSums:
    """A cell's label is a JSON list: the bot's place among those reported, then the value of each key."""

    cells: dict[str, list[int]] = field(default_factory=dict)

    def add(self, label: str, sums: Sequence[int]) -> None:
        if label not in self.cells and len(self.cells) == limits.KEY_VALUES:
            raise too_many_values()
        self.cells[label] = list(map(operator.add, self.cells.get(label, [0] * SUMS), sums))

    def __iadd__(self, other: "SplitSums") -> Self:
        for label, sums in other.cells.items():
            self.add(label, sums)
        return self

    def __sub__(self, part: "SplitSums") -> "SplitSums":
        rest = SplitSums(dict(self.cells))
        for label, sums in part.cells.items():
            rest.add(label, [-value for value in sums])
        return SplitSums({label: sums for label, sums in rest.cells.items() if sums[COUNT]})

    def named(self) -> dict[str, int]:
        """Under names such as `split.count*points:[0, 3]`. Zeros are left out."""
        return {
            f"{_PREFIX}{name}:{label}": value
            for label, sums in sorted(self.cells.items())
            for name, value in zip(_NAMES, sums, strict=True)
            if value
        }

    @classmethod
    def from_named(cls, values: Mapping[str, int]) -> Self:
        """Other names are passed over."""
        places = {_PREFIX + name: place for place, name in enumerate(_NAMES)}
        cells: dict[str, list[int]] = {}
        for key, value in values.items():
            name, _, label = key.partition(":")
            if name in places:
                cells.setdefault(label, [0] * SUMS)[places[name]] = value
        return cls(cells)


def too_many_values() -> InputError:
    return InputError(
        f"the keys take more than {limits.KEY_VALUES:,} distinct values, counted for each bot, which is the "
        "limit of a breakdown: group a key's values into bins, as in by={NAME: (KEY, WIDTH)} or "
        "--bins NAME=WIDTH, or give fewer keys"
    )
