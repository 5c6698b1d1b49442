"""The LLVM text of the kernel that is being compiled. An instruction that is written twice is kept once."""

import contextlib
import re
import struct
from collections.abc import Iterable, Iterator
from contextvars import ContextVar
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from cyprus_sim._native.lanes.values import Number, Scalar, llvm_type, vector_of
from cyprus_sim._native.processor import lane_count

_REGISTER = re.compile(r"%v(\d+)")


class Mark(NamedTuple):
    """A moment in the writing, to go back to."""

    lines: int
    known: int
    serial: int
    cost: int


@dataclass
class Preheader:
    """The place just before the outermost loop, to which all that is the same in every turn is moved."""

    first_serial: int  # registers before this one are set there
    known: dict[object, Any]
    lines: list[str] = field(default_factory=list)
    serials: set[int] = field(default_factory=set)  # and so are these
    active: Any = None  # the lanes that enter the loop
    checks: int = 0  # how many come before it
    is_open: bool = True

    def has(self, serial: int) -> bool:
        return serial < self.first_serial or serial in self.serials


@dataclass
class Listing:
    lines: list[str] = field(default_factory=list)
    declarations: dict[str, str] = field(default_factory=dict)  # what stands outside the function, by name
    known: dict[object, Any] = field(default_factory=dict)  # results that the next instruction may use
    texts: dict[str, int] = field(default_factory=dict)  # the place of each, for `Text`
    serial: int = 0
    cost: int = 0  # roughly, in vector instructions
    effects: int = 0  # how many instructions cannot be shared, as they touch memory that changes
    checks: int = 0  # how many places can make a lane fail
    preheader: Preheader | None = None

    def recall(self, key: object) -> Any:
        return self.known.get(key) or (self.preheader and self.preheader.known.get(key))

    def is_older(self, value: Scalar, mark: Mark) -> bool:
        """Whether a value is a constant, or is set before the code that was written since `mark`."""
        if not isinstance(value, Number):
            return True
        return value.serial <= mark.serial or bool(self.preheader and self.preheader.has(value.serial))

    def can_hoist(self, serials: Iterable[int]) -> bool:
        preheader = self.preheader
        return bool(preheader and preheader.is_open and all(map(preheader.has, serials)))

    @contextlib.contextmanager
    def hoisted(self) -> Iterator[Preheader]:
        """Writes before the outermost loop for a while."""
        preheader, inside, first = self.preheader, (self.lines, self.known), self.serial + 1
        assert preheader is not None
        self.lines, self.known, self.preheader = preheader.lines, preheader.known, None
        try:
            yield preheader
        finally:
            (self.lines, self.known), self.preheader = inside, preheader
            preheader.serials.update(range(first, self.serial + 1))

    @contextlib.contextmanager
    def hoisting(self, is_allowed: bool) -> Iterator[None]:
        """Code that the rules may skip altogether stays where it is."""
        if not (preheader := self.preheader):
            yield
            return
        was_open, preheader.is_open = preheader.is_open, preheader.is_open and is_allowed
        try:
            yield
        finally:
            preheader.is_open = was_open

    def new_serial(self) -> int:
        self.serial += 1
        return self.serial

    def new_register(self, like: Number) -> Number:
        return replace(like, serial=self.new_serial())

    def new_labels(self, count: int) -> list[str]:
        return [f"b{self.new_serial()}" for _ in range(count)]

    def add_effect(self, instruction: str, cost: int = 1) -> None:
        """Adds an instruction that has no result."""
        self.lines.append(instruction)
        self.cost += cost
        self.effects += 1

    def mark(self) -> Mark:
        return Mark(len(self.lines), len(self.known), self.serial, self.cost)

    def forget(self, since: Mark) -> None:
        """Stops sharing the results of code that may be skipped."""
        while len(self.known) > since.known:
            self.known.popitem()

    def erase(self, since: Mark) -> None:
        self.forget(since)
        del self.lines[since.lines :]
        self.cost = since.cost


_current: ContextVar[Listing] = ContextVar("listing")
current = _current.get


@contextlib.contextmanager
def new_listing() -> Iterator[Listing]:
    token = _current.set(Listing())
    try:
        yield current()
    finally:
        _current.reset(token)


def _serial_of(instruction: str, cost: int, is_shared: bool) -> int:
    listing = current()
    if is_shared and (serial := listing.recall(instruction)):
        return int(serial)
    if is_shared and listing.can_hoist(map(int, _REGISTER.findall(instruction))):
        with listing.hoisted():
            return _serial_of(instruction, cost, is_shared)
    serial = listing.new_serial()
    listing.lines.append(f"%v{serial} = {instruction}")
    listing.cost += cost
    if is_shared:
        listing.known[instruction] = serial
    else:
        listing.effects += 1
    return serial


def write(instruction: str, cost: int = 0, is_shared: bool = True) -> str:
    """Adds an instruction, and gives the name of its result."""
    return f"%v{_serial_of(instruction, cost, is_shared)}"


def write_number(instruction: str, like: Number, cost: int = 1, is_shared: bool = True) -> Number:
    """Adds an instruction whose result has the type and the bounds of `like`."""
    return replace(like, serial=_serial_of(instruction, cost * like.varies, is_shared))


def call(function: str, result: str, *arguments: tuple[str, str]) -> str:
    """The instruction that calls an outside function, with arguments as (type, name)."""
    types = ", ".join(kind for kind, _ in arguments)
    current().declarations[function] = f"declare {result} @{function}({types})"
    return f"call {result} @{function}({', '.join(map(' '.join, arguments))})"


def intrinsic(name: str, *arguments: tuple[str, str], result: str = "") -> str:
    """Like `call`, for LLVM's version for the first argument's type. By default it gives that type too."""
    llvm = arguments[0][0]
    version = llvm.replace("<", "v").replace(" x ", "").rstrip(">").replace("double", "f64")  # as in v8f64
    return call(f"llvm.{name}.{version}", result or llvm, *arguments)


def resized(name: str, bits: int, like: Number) -> Number:
    """An int of `bits` bits as one with the type and the bounds of `like`."""
    source = llvm_type(int, bits, like.varies)
    return write_number(f"{_resizing(bits, like.bits, like.low)} {source} {name} to {like.type}", like)


def operand(value: Scalar, kind: type, bits: int, varies: bool) -> str:
    """The name of `value` as that type. It may be made wider, or narrower by dropping its top bits."""
    if not isinstance(value, Number):
        element = llvm_type(kind, bits, False)
        literal = _literal(value, kind, bits)
        return f"splat ({element} {literal})" if varies and lane_count() > 1 else literal
    name, wanted = value.name, llvm_type(kind, bits, value.varies)
    if value.type != wanted:
        name = write(f"{_conversion(value, kind, bits)} {value.type} {name} to {wanted}", value.varies)
    return spread(name, wanted) if varies and not value.varies else name


def operand_like(value: Scalar, like: Number) -> str:
    return operand(value, like.kind, like.bits, like.varies)


def typed_mask(condition: Scalar) -> str:
    return f"{vector_of('i1')} {operand(condition, bool, 1, True)}"


def spread(name: str, element: str) -> str:
    """A vector with a uniform value in every lane."""
    if lane_count() == 1:
        return name
    vector = vector_of(element)
    first = write(f"insertelement {vector} poison, {element} {name}, i32 0")
    return write(f"shufflevector {vector} {first}, {vector} poison, <{lane_count()} x i32> zeroinitializer")


def _conversion(value: Number, kind: type, bits: int) -> str:
    if kind is float:
        return "uitofp" if value.kind is bool else "sitofp"
    return _resizing(value.bits if value.kind is int else 1, bits, value.low)


def _resizing(old_bits: int, new_bits: int, low: int) -> str:
    if new_bits > old_bits:
        return "zext" if low >= 0 else "sext"
    return "trunc" if new_bits < old_bits else "bitcast"


def _literal(value: Scalar, kind: type, bits: int) -> str:
    if kind is float:
        return "0x" + struct.pack(">d", value).hex()
    if kind is bool:
        return "true" if value else "false"
    half = 1 << (bits - 1)
    return str((int(value) + half) % (2 * half) - half)


def lane_numbers(start: int, stop: int) -> str:
    """A typed constant, by which `shufflevector` picks those lanes."""
    return f"<{stop - start} x i32> <{', '.join(f'i32 {lane}' for lane in range(start, stop))}>"
