"""Bins, which group a key's values. Each holds its lower edge, and not its upper one."""

import itertools
import math
from collections.abc import Iterable
from fractions import Fraction
from typing import Any, NamedTuple

from cyprus_sim._base import limits
from cyprus_sim._base.errors import InputError
from cyprus_sim._base.words import quoted

_NARROWEST, _WIDEST = 1e-9, 1e15


class Bins(NamedTuple):
    """Either bins of one width, numbered from the one that starts at 0; or bins between edges.

    Of those, bin 0 holds all that lies below the first edge, and the last all from the last edge on.
    """

    width: float = 0.0
    edges: tuple[float, ...] = ()

    @property
    def step(self) -> Fraction:
        """The width as it was typed, so that three bins of 0.1 end at 0.3."""
        return Fraction(repr(self.width))

    def label(self, number: int) -> str:
        """Such as "[0.2, 0.3)"."""
        if self.edges:
            low, high = (-math.inf, *self.edges, math.inf)[number : number + 2]
        else:
            low, high = float(number * self.step), float((number + 1) * self.step)
        return f"[{_text(low)}, {_text(high)})"

    def __str__(self) -> str:
        """As `read_bins` reads it."""
        if not self.edges:
            return _text(self.width)
        return ",".join(map(_text, self.edges)) + ("," if len(self.edges) == 1 else "")


def read_bins(given: Any) -> Bins:
    """From a width or a list of edges, or from text such as "0.1" or "0,0.5,1"."""
    if isinstance(given, str) and "," in given:
        given = [part for part in given.strip().strip("[]()").split(",") if part.strip()]
    if isinstance(given, str) or not isinstance(given, Iterable):
        if not _NARROWEST <= (width := _number(given)) <= _WIDEST:
            raise InputError(f"the width of its bins must be from 1e-9 to 1e15, not {quoted(given)}")
        return Bins(width=width)
    edges = list(map(_number, itertools.islice(given, limits.BIN_EDGES + 1)))
    if len(edges) > limits.BIN_EDGES:
        raise InputError(f"its bins may have at most {limits.BIN_EDGES:,} edges: give fewer, or a width")
    are_rising = all(low < high for low, high in itertools.pairwise(edges))
    if not (are_rising and any(map(math.isfinite, edges))):
        raise InputError(
            f"the edges of its bins must be rising numbers, such as 0,0.5,1, not {quoted(edges)}"
        )
    return Bins(edges=tuple(filter(math.isfinite, edges)))


def _number(given: Any) -> float:
    try:
        number = math.nan if isinstance(given, bool) else float(given)
    except (TypeError, ValueError, OverflowError):
        number = math.nan
    if math.isnan(number):
        raise InputError(f"bins take a width such as 0.1, or edges such as 0,0.5,1, not {quoted(given)}")
    return number


def _text(number: float) -> str:
    return repr(number + 0.0).removesuffix(".0")
