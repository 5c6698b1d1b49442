"""What a variable holds while its function is being compiled.

A constant stays a plain Python object. A number that is not known until the code runs is a `Number`.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, fields, replace
from typing import Any, TypeAlias

from cyprus_sim._native.processor import fewest_bits, lane_count

LOWEST, HIGHEST = -(2**63), 2**63 - 1

Value: TypeAlias = Any
Scalar: TypeAlias = Any  # a `Number`, or a constant bool, int or float


class NotInLanesError(Exception):
    """Some code has no form in lanes. The message says what the line does, as in "calls print"."""

    file: str | None = None
    line: int | None = None


@dataclass(frozen=True)
class Number:
    """A bool, int or float in an LLVM register.

    An int's bounds hold in every lane, also in those that are masked off. They choose its width, and spare
    the checks of an index or a divisor.
    """

    kind: type
    varies: bool  # from lane to lane; otherwise it is uniform, and held once
    low: int = 0
    high: int = 1
    serial: int = -1  # registers are numbered in the order in which they are written

    @property
    def bits(self) -> int:
        return bits_for(self.low, self.high)

    @property
    def name(self) -> str:
        return f"%v{self.serial}"

    @property
    def type(self) -> str:
        return llvm_type(self.kind, self.bits, self.varies)


@dataclass(frozen=True)
class Struct:
    """An instance of a class that `structs.struct` has registered, or of one of this compiler's."""

    cls: type
    fields: tuple[Value, ...]


@dataclass(frozen=True)
class Text:
    """One of several texts, by its place among all that the function has met."""

    place: Scalar


@dataclass(frozen=True)
class Cursor:
    """How far a `for` loop has come through its source."""

    source: Any
    state: Value


@dataclass(frozen=True, eq=False)
class Opaque:
    """A value whose fields may hold registers. A call that takes one is not hoisted."""

    def parts(self) -> tuple[Value, ...]:
        return tuple(getattr(self, field.name) for field in fields(self))


class ListItems(tuple[Value, ...]):
    """A list that the function builds. It has no method in lanes, so it cannot change."""


class Reference:
    """A place in memory. Two that are equal are the same place."""


def bits_for(low: int, high: int) -> int:
    """The width of the narrowest int that holds both."""
    needed = 1 + max(high, ~low, 0).bit_length()
    return next((bits for bits in (8, 16, 32) if bits >= max(needed, fewest_bits())), 64)


def llvm_type(kind: type, bits: int, varies: bool) -> str:
    return vector_of({bool: "i1", int: f"i{bits}", float: "double"}[kind], varies)


def vector_of(element: str, varies: bool = True) -> str:
    return f"<{lane_count()} x {element}>" if varies and lane_count() > 1 else element


def is_scalar(value: Value) -> bool:
    return isinstance(value, Number | bool | int | float)


def kind_of(value: Scalar) -> type:
    if not is_scalar(value):
        raise NotInLanesError(f"takes {describe(value)} for a number")
    return value.kind if isinstance(value, Number) else type(value)


def widest_kind(*values: Scalar) -> type:
    return max(map(kind_of, values), key=(bool, int, float).index)


def varies(*values: Scalar) -> bool:
    return lane_count() > 1 and any(isinstance(value, Number) and value.varies for value in values)


def is_constant(*values: Scalar) -> bool:
    return not any(isinstance(value, Number) for value in values)


def bounds(value: Scalar) -> tuple[int, int]:
    """Of a bool or an int."""
    return (value.low, value.high) if isinstance(value, Number) else (int(value), int(value))


def describe(value: Value) -> str:
    """For a message."""
    if isinstance(value, Struct):
        return f"a {value.cls.__name__}"
    if isinstance(value, Number):
        return "a number"
    if isinstance(value, ListItems):
        return "a list"
    return getattr(value, "__name__", None) or f"a {type(value).__name__}"


def identity(value: Value) -> object:
    """A key that is equal only for values that are the same in every way: 1, 1.0 and True all differ."""
    if isinstance(value, tuple):
        return type(value), *map(identity, value)
    if isinstance(value, Struct):
        return value.cls, identity(value.fields)
    if isinstance(value, Number | Text | Reference | str):
        return value
    return repr(value) if is_scalar(value) else id(value)


def serials_in(value: Value) -> Iterator[int]:
    """The registers that a value is made of. A `Reference` is made before any loop."""
    if isinstance(value, Number):
        yield value.serial
    elif isinstance(value, tuple):
        for part in value:
            yield from serials_in(part)
    elif isinstance(value, Struct | Text):
        yield from serials_in(value.fields if isinstance(value, Struct) else value.place)
    elif isinstance(value, Opaque):
        yield HIGHEST


def map_numbers(change: Callable[..., Scalar], *values: Value) -> Value:
    """A value like these, which are built alike, with `change` of the numbers that stand in one place."""
    first = values[0]
    if all(map(is_scalar, values)):
        return change(*values)
    if any(type(value) is not type(first) for value in values):
        raise _unlike(values)
    if isinstance(first, Text):
        return Text(change(*(value.place for value in values)))
    if isinstance(first, Cursor):
        return replace(first, state=map_numbers(change, *(value.state for value in values)))
    if isinstance(first, Struct) and all(value.cls is first.cls for value in values):
        return Struct(first.cls, map_numbers(change, *(value.fields for value in values)))
    if isinstance(first, Opaque):
        return type(first)(*map_numbers(change, *(value.parts() for value in values)))
    if type(first) in (tuple, ListItems) and all(len(value) == len(first) for value in values):
        return type(first)(map_numbers(change, *parts) for parts in zip(*values, strict=True))
    if all(identity(value) == identity(first) for value in values):
        return first
    raise _unlike(values)


def _unlike(values: tuple[Value, ...]) -> NotInLanesError:
    first, last = describe(values[0]), describe(values[-1])
    return NotInLanesError(f"gives one name {first} at times, and {last} at others")
