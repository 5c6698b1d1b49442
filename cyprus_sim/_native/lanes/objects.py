"""What Python's operators, attributes and calls do to each kind of value."""

import dataclasses
import functools
import inspect
import operator
import weakref
from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from types import FunctionType, ModuleType
from typing import Any

import numpy as np

from cyprus_sim._base.signatures import signature
from cyprus_sim._native import machine
from cyprus_sim._native.lanes import arithmetic as arith
from cyprus_sim._native.lanes import library, sequences, values
from cyprus_sim._native.lanes.branches import as_text
from cyprus_sim._native.lanes.iterables import Indexed, Range, Source, Walk, Zip
from cyprus_sim._native.lanes.masking import Active
from cyprus_sim._native.lanes.memory import Cells
from cyprus_sim._native.lanes.records import Items, Records
from cyprus_sim._native.lanes.values import ListItems, NotInLanesError, Scalar, Struct, Text, Value, describe
from cyprus_sim._native.outline import as_helper
from cyprus_sim._native.structs import is_struct

_ON_NUMBERS: dict[Any, Callable[[Scalar, Scalar], Scalar]] = {
    operator.add: arith.add,
    operator.sub: arith.subtract,
    operator.mul: arith.multiply,
    operator.and_: arith.bit_and,
    operator.or_: arith.bit_or,
    operator.xor: arith.bit_xor,
    operator.lshift: arith.shift_left,
    operator.rshift: arith.shift_right,
    **{test: functools.partial(arith.compare, test) for test in arith.COMPARISONS},
}
_DIVISIONS = {
    operator.truediv: arith.divide,
    operator.floordiv: arith.floor_divide,
    operator.mod: arith.remainder,
}
_ON_STRUCTS = {operator.and_: "__and__", operator.or_: "__or__", operator.sub: "__sub__"}
_LARGEST_EXPONENT = 0x10000


@dataclass(frozen=True)
class Method(values.Opaque):
    owner: Struct
    function: FunctionType


class Objects(ABC):
    """The meaning of each expression, for the lanes `active`."""

    active: Active
    is_checked: bool  # whether a zero divisor or an index out of range makes a lane fail
    is_ours: bool  # whether the function at hand is the package's own, and not a user's

    @abstractmethod
    def inline(self, function: FunctionType, /, *arguments: Value, **keywords: Value) -> Value:
        """Writes a function's code in the place of its call."""

    def constant(self, value: Any) -> Value:
        """A Python object that the function reads, as a value."""
        if isinstance(value, np.int64 | np.int32 | np.float64 | np.bool_):
            return value.item()
        if isinstance(value, int | float) and (type(value) not in (bool, int, float) or not _fits(value)):
            raise NotInLanesError(f"reads the constant {value!r:.40}, which is no plain number of 64 bits")
        if type(value) is list and value and all(isinstance(item, int | float) for item in value):
            value = tuple(value) if len(set(map(type, value))) == 1 else tuple(map(float, value))
        if isinstance(value, tuple):
            items = tuple(map(self.constant, value))
            return value._make(items) if hasattr(value, "_make") else items
        if is_struct(type(value)):
            fields = (getattr(value, field.name) for field in dataclasses.fields(value))
            return Struct(type(value), tuple(map(self.constant, fields)))
        if isinstance(value, np.ndarray) and not self.is_ours:
            sequences.check_array(value)
        return value

    def attribute(self, owner: Value, name: str) -> Value:
        if isinstance(owner, Records):
            return owner.attribute(name)
        if isinstance(owner, Struct) and is_struct(owner.cls):
            names = [field.name for field in dataclasses.fields(owner.cls)]
            if name in names:
                return owner.fields[names.index(name)]
            member = vars(owner.cls).get(name)
            if isinstance(member, property):
                return self.call(Method(owner, member.fget))  # type: ignore[arg-type]
            if isinstance(member, FunctionType):
                return Method(owner, member)
        if (shape := sequences.shape_of_array(owner)) and name in ("shape", "size", "ndim"):
            return {"shape": shape, "size": int(np.prod(shape)), "ndim": len(shape)}[name]
        is_named = isinstance(owner, ModuleType) or name in getattr(type(owner), "_fields", ())
        if is_named and hasattr(owner, name):
            return self.constant(getattr(owner, name))
        raise NotInLanesError(f"uses .{name} of {describe(owner)}")

    def call_method(self, owner: Value, name: str, *arguments: Value) -> Value:
        return self.call(self.attribute(owner, name), *arguments)

    def set_attribute(self, owner: Value, name: str, value: Value) -> None:
        if not (self.is_ours and isinstance(owner, Records)):
            raise NotInLanesError(f"changes .{name} of {describe(owner)}")
        owner.store(name, 0, value, self.active.mask())

    def item(self, owner: Value, index: Value) -> Value:
        if isinstance(index, tuple) and sequences.shape_of_array(owner):
            return functools.reduce(self.item, index, owner)
        if isinstance(owner, Struct) and is_struct(owner.cls):
            return self.call_method(owner, "__getitem__", index)
        return sequences.item(owner, self.checked_index(owner, index))

    def set_item(self, owner: Value, index: Value, value: Value) -> None:
        if self.is_ours and isinstance(owner, Items):
            place = sequences.nearest(owner, self.checked_index(owner, index))
            owner.records.store(owner.name, place, value, self.active.mask())
        elif self.is_ours and isinstance(owner, Cells):
            owner.store(index, value, self.active.mask())
        elif self.is_ours and isinstance(owner, sequences.ParameterArray):
            owner.cells.store(index, value, self.active.mask())
        else:
            raise NotInLanesError("changes an item of a list or an array")

    def checked_index(self, owner: Value, index: Value) -> Scalar:
        if not (self.is_checked and sequences.is_sequence(owner)):
            return index
        if isinstance(index, slice):
            raise NotInLanesError("takes a slice")
        place, is_outside = sequences.from_the_start(owner, index)
        self.active.fail_where(is_outside)
        return place

    def truth(self, value: Value) -> Scalar:
        if isinstance(value, Struct):
            name = "__bool__" if "__bool__" in vars(value.cls) else "__len__"
            return arith.truth(self.call_method(value, name))
        return False if value is None else arith.truth(value)

    def length(self, value: Value) -> Scalar:
        return sequences.length(value) if sequences.is_sequence(value) else self.call_method(value, "__len__")

    def source(self, value: Value) -> Source:
        if isinstance(value, Source):
            return value
        if isinstance(value, range):
            return Range(value.start, value.stop, value.step)
        if sequences.is_sequence(value):
            return Indexed(value)
        if isinstance(value, Struct) and "_item" in vars(value.cls):
            return Walk(value, self.call_method)
        raise NotInLanesError(f"loops over {describe(value)}")

    def unary(self, operation: Any, value: Value) -> Value:
        if operation is operator.not_:
            return arith.logical_not(self.truth(value))
        if operation is operator.pos:
            return value if values.kind_of(value) is float else arith.whole(value)
        return arith.negate(value) if operation is operator.neg else arith.invert(value)

    def binary(self, operation: Any, a: Value, b: Value) -> Value:
        if values.is_scalar(a) and values.is_scalar(b):
            return self._on_numbers(operation, a, b)
        if operation is operator.contains:
            return self._contains(a, b)
        if operation in (operator.is_, operator.is_not) and (a is None or b is None):
            return operation(a, b)
        if operation in (operator.eq, operator.ne):
            return arith.bit_xor(self._equal(a, b), operation is operator.ne)
        if operation in arith.COMPARISONS and _are_like_sequences(a, b):
            return self._ordered(operation, a, b)
        if operation is operator.add and type(a) is type(b) is tuple:
            return a + b
        if isinstance(a, Struct) and operation in _ON_STRUCTS:
            return self.call_method(a, _ON_STRUCTS[operation], b)
        raise NotInLanesError(f"uses {operation.__name__} on {describe(a)} and {describe(b)}")

    def _on_numbers(self, operation: Any, a: Scalar, b: Scalar) -> Scalar:
        if operation in _ON_NUMBERS:
            return _ON_NUMBERS[operation](a, b)
        if operation is operator.pow:
            return self._power(a, b)
        if operation not in _DIVISIONS:
            raise NotInLanesError(f"uses {operation.__name__} on numbers")
        if not self.is_ours:
            self.active.fail_where(arith.compare(operator.eq, b, 0))
        return _DIVISIONS[operation](a, b)

    def _power(self, base: Scalar, exponent: Scalar) -> Scalar:
        if values.kind_of(exponent) is float:
            return arith.float_function("pow", base, exponent, cost=100)
        low, high = values.bounds(exponent)
        if low >= 0 and high <= _LARGEST_EXPONENT:
            if low == high:
                return library.constant_power(base, low)
            return arith.as_kind(values.widest_kind(base, 1), self.call(library.whole_power, base, exponent))
        if values.kind_of(base) is not float:
            raise NotInLanesError("raises a whole number to a power that may be negative: make it a float")
        return self.call(library.float_power, base, exponent)

    def _divmod(self, a: Scalar, b: Scalar) -> tuple[Scalar, Scalar]:
        return self.binary(operator.floordiv, a, b), self.binary(operator.mod, a, b)

    def _ordered(self, test: Any, a: tuple[Value, ...], b: tuple[Value, ...]) -> Scalar:
        """The first items that differ decide, and failing that the lengths."""
        answer = test(len(a), len(b))
        for first, second in reversed(list(zip(a, b, strict=False))):
            answer = arith.select(self._equal(first, second), answer, self.binary(test, first, second))
        return answer

    def _contains(self, items: Value, wanted: Value) -> Scalar:
        if isinstance(items, Struct) and is_struct(items.cls):
            return self.call_method(items, "__contains__", wanted)
        if isinstance(items, frozenset):
            items = self.constant(tuple(sorted(items, key=repr)))
        if isinstance(items, str | Text) or len(sequences.shape_of_array(items) or ()) > 1:
            raise NotInLanesError("looks inside a text, or an array of several dimensions")
        return self.call(library.among, items, wanted)

    def _equal(self, a: Value, b: Value) -> Scalar:
        a, b = as_text(a), as_text(b)
        if values.is_scalar(a) and values.is_scalar(b):
            return arith.compare(operator.eq, a, b)
        if isinstance(a, Text) and isinstance(b, Text):
            return self._equal(a.place, b.place)
        if _are_like_sequences(a, b):
            return functools.reduce(arith.bit_and, map(self._equal, a, b), len(a) == len(b))
        if isinstance(a, Struct) and isinstance(b, Struct) and a.cls is b.cls:
            return self._equal(self.call_method(a, "_key"), self.call_method(b, "_key"))
        raise NotInLanesError(f"compares {describe(a)} with {describe(b)}")

    def call(self, callee: Value, /, *arguments: Value, **keywords: Value) -> Value:
        if callee is machine.at and self.is_checked:
            self.checked_index(*arguments)
        if isinstance(callee, Method):
            return self.inline(callee.function, callee.owner, *arguments, **keywords)
        if is_struct(callee):
            return _new_struct(callee, bound(callee, arguments, keywords))
        if isinstance(callee, Hashable) and (primitive := self._primitive(callee)):
            bound(primitive, arguments, keywords)  # refuses a call that does not fit
            return primitive(*arguments, **keywords)
        if hasattr(callee, "_narrows"):
            return arguments[0].public()
        if isinstance(callee, FunctionType) and "_compiled_form" in vars(callee):
            return self.inline(callee, *arguments, **keywords)
        if (helper := as_helper(callee)) is not None:
            return self.inline(helper, *arguments, **keywords)
        raise NotInLanesError(f"calls {describe(callee)}")

    def _primitive(self, callee: Any) -> Callable[..., Value] | None:
        if callee in library.IN_PYTHON:
            return functools.partial(self.call, library.IN_PYTHON[callee])
        on_objects: dict[Any, Callable[..., Value]] = {
            bool: self.truth,
            divmod: self._divmod,
            len: self.length,
            enumerate: self._enumerate,
            zip: self._zip,
        }
        return library.PRIMITIVES.get(callee) or on_objects.get(callee)

    def _enumerate(self, items: Value, start: Scalar = 0) -> Source:
        return Zip((Range(arith.whole(start), values.HIGHEST, 1), self.source(items)))

    def _zip(self, first: Value, *others: Value) -> Source:
        return Zip(tuple(map(self.source, (first, *others))))


def bound(callee: Any, arguments: tuple[Value, ...], keywords: dict[str, Value]) -> dict[str, Value]:
    """A call's values by the names of the parameters, with no defaults filled in."""
    try:
        return signature_of(callee).bind(*arguments, **keywords).arguments
    except TypeError as error:
        raise NotInLanesError(f"makes a call that does not fit: {error}") from None


_signatures: weakref.WeakKeyDictionary[Any, inspect.Signature] = weakref.WeakKeyDictionary()


def signature_of(callee: Any) -> inspect.Signature:
    """That of a user's function is forgotten with it."""
    if callee not in _signatures:
        _signatures[callee] = signature(callee, follow_wrapped=False)
    return _signatures[callee]


def _new_struct(cls: type, given: dict[str, Value]) -> Struct:
    fields = [given.get(field.name, field.default) for field in dataclasses.fields(cls)]
    return Struct(cls, tuple(value if isinstance(value, Records) else arith.whole(value) for value in fields))


def _are_like_sequences(a: Value, b: Value) -> bool:
    """Whether they are two tuples, or two lists."""
    are_sequences = isinstance(a, tuple) and isinstance(b, tuple)
    return are_sequences and isinstance(a, ListItems) == isinstance(b, ListItems)


def _fits(number: float) -> bool:
    return isinstance(number, float) or values.LOWEST <= number <= values.HIGHEST
