"""What a `for` can loop over. Each source steps a state, which may differ from lane to lane."""

import functools
import operator
from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass

from cyprus_sim._native.lanes import arithmetic as arith
from cyprus_sim._native.lanes import sequences
from cyprus_sim._native.lanes.values import (
    HIGHEST,
    LOWEST,
    NotInLanesError,
    Opaque,
    Scalar,
    Value,
    bounds,
    is_constant,
)

_MOST_UNROLLED, _MOST_SHORT = 16, 64


class Source(Opaque, ABC):
    @property
    def is_unrolled(self) -> bool:
        """Whether its turns are few and known, and so are written out one after another."""
        return False

    @property
    def is_short(self) -> bool:
        """Whether its turns are sure to be few."""
        return False

    @abstractmethod
    def start(self) -> Value: ...

    @abstractmethod
    def has_more(self, state: Value) -> Scalar: ...

    @abstractmethod
    def take(self, state: Value) -> tuple[Value, Value]:
        """The item, and the next state."""


@dataclass(frozen=True, eq=False)
class Range(Source):
    first: Scalar
    stop: Scalar
    step: int

    def __post_init__(self) -> None:
        if type(self.step) is not int or not self.step:
            raise NotInLanesError("has a range whose step is not a plain number")

    @property
    def is_unrolled(self) -> bool:
        if not is_constant(self.first, self.stop):
            return False
        return not range(self.first, self.stop, self.step)[_MOST_UNROLLED:]

    @property
    def is_short(self) -> bool:
        ends = (*bounds(self.first), *bounds(self.stop))
        return max(ends) - min(ends) <= _MOST_SHORT

    def start(self) -> Value:
        return self.first

    def has_more(self, state: Value) -> Scalar:
        return arith.compare(operator.lt if self.step > 0 else operator.gt, state, self.stop)

    def take(self, state: Value) -> tuple[Value, Value]:
        ends = (*bounds(self.first), *bounds(self.stop))
        number = arith.clamp(state, min(ends), max(ends))  # which tells the compiler its bounds
        return number, arith.add(self._short_of_overflow(number), self.step)

    def _short_of_overflow(self, number: Scalar) -> Scalar:
        """A step of more than one could wrap round, and start the range again."""
        if self.step > 1:
            return arith.minimum(number, HIGHEST - self.step)
        return arith.maximum(number, LOWEST - self.step) if self.step < -1 else number


@dataclass(frozen=True, eq=False)
class Indexed(Source):
    sequence: Value

    @property
    def is_unrolled(self) -> bool:
        items = self.sequence if isinstance(self.sequence, tuple) else ()
        has_no_table = any(map(callable, items)) or not is_constant(*items)  # to look an item up in
        return has_no_table or sequences.length(self.sequence) <= _MOST_UNROLLED

    def start(self) -> Value:
        return 0

    def has_more(self, state: Value) -> Scalar:
        return arith.compare(operator.lt, state, sequences.length(self.sequence))

    def take(self, state: Value) -> tuple[Value, Value]:
        return sequences.item(self.sequence, state), arith.add(state, 1)


@dataclass(frozen=True, eq=False)
class Walk(Source):
    """A struct, by the four methods that `structs` describes."""

    owner: Value
    call_method: Callable[..., Value]

    def start(self) -> Value:
        return self.call_method(self.owner, "_start")

    def has_more(self, state: Value) -> Scalar:
        return self.call_method(self.owner, "_more", state)

    def take(self, state: Value) -> tuple[Value, Value]:
        return self.call_method(self.owner, "_item", state), self.call_method(self.owner, "_after", state)


@dataclass(frozen=True, eq=False)
class Zip(Source):
    sources: tuple[Source, ...]

    @property
    def is_unrolled(self) -> bool:
        return any(source.is_unrolled for source in self.sources)

    def start(self) -> Value:
        return tuple(source.start() for source in self.sources)

    def has_more(self, state: Value) -> Scalar:
        answers = (source.has_more(part) for source, part in zip(self.sources, state, strict=True))
        return functools.reduce(arith.bit_and, answers)

    def take(self, state: Value) -> tuple[Value, Value]:
        taken = [source.take(part) for source, part in zip(self.sources, state, strict=True)]
        return tuple(item for item, _ in taken), tuple(following for _, following in taken)
