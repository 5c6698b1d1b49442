"""What a metagame's deals add up to. All are Python integers, so merging is exact in any order."""

import operator
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from cyprus_sim._stats import columns_kernels as col

_EXACT_IN_FLOATS = 2**53


@dataclass(frozen=True)
class Tally:
    """Unlike a tournament's `Sums` it has every product, as an equilibrium depends on all the payoffs."""

    deals: int
    values: list[int]  # each column's total
    products: list[int]  # of the columns from `FIRST_BOT` on: the lower triangle, row by row

    @classmethod
    def empty(cls, columns: int) -> Self:
        return cls(0, [0] * columns, [0] * _triangle(columns - col.FIRST_BOT))

    @classmethod
    def of_rows(cls, game_totals: list[int], rows: NDArray[np.int64]) -> Self:
        """`rows` is (deals, columns from `FIRST_BOT` on)."""
        if int(rows.max()) ** 2 * len(rows) < _EXACT_IN_FLOATS:
            floats = rows.astype(float)  # which NumPy multiplies far faster
            products = (floats.T @ floats).astype(np.int64)
        else:
            products = rows.T.astype(object) @ rows.astype(object)
        triangle = products[np.tril_indices(len(products))]
        return cls(len(rows), game_totals + rows.sum(axis=0).tolist(), triangle.tolist())

    @property
    def hands(self) -> int:
        return self.values[col.HANDS]

    @property
    def games(self) -> int:
        return self.values[col.GAMES]

    def product(self, first: int, second: int) -> int:
        low, high = sorted((first - col.FIRST_BOT, second - col.FIRST_BOT))
        return self.products[_triangle(high) + low]

    def all_products(self) -> NDArray[np.float64]:
        """As (columns, columns), with zeros before `FIRST_BOT`."""
        square = np.zeros((len(self.values), len(self.values)))
        own = square[col.FIRST_BOT :, col.FIRST_BOT :]
        lower = np.tril_indices(len(own))
        own[lower] = own.T[lower] = np.array(self.products, float)
        return square

    def __add__(self, other: "Tally") -> "Tally":
        values = list(map(operator.add, self.values, other.values))
        products = list(map(operator.add, self.products, other.products))
        return Tally(self.deals + other.deals, values, products)


def _triangle(side: int) -> int:
    return side * (side + 1) // 2
