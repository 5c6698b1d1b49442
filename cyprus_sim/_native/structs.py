"""Plain classes, mirrored as by-value Numba structs, so that one class serves Python and compiled code.

A mirrored class is a dataclass whose fields are integers or tables. Its properties,
methods and the operators below are compiled on demand. It can be looped over if it has `_start()`,
`_more(state)`, `_item(state)` and `_after(state)`, where the state is one integer.
"""

import dataclasses
import functools
import inspect
import operator
from collections.abc import Callable, Iterator
from typing import Any, TypeVar

from numba import extending, types
from numba.core import cgutils
from numba.core.imputils import RefType, iternext_impl, lower_constant

from cyprus_sim._native.jit import INLINE_OPTIONS, template

Class = TypeVar("Class", bound=type)

_OPERATORS: dict[str, Callable[..., Any]] = {
    "__len__": len,
    "__bool__": bool,
    "__contains__": operator.contains,
    "__getitem__": operator.getitem,
    "__and__": operator.and_,
    "__or__": operator.or_,
    "__sub__": operator.sub,
}
_TYPES: dict[str, Any] = {"int": types.int64}  # by the name that annotations use
_CLASSES: dict[str, type] = {}
_overload = functools.partial(extending.overload, jit_options=INLINE_OPTIONS)


class _Struct(types.Type):  # type: ignore[misc]
    """Each mirrored class has a subclass of its own, because Numba finds attributes by class."""

    def __reduce__(self) -> tuple[Any, ...]:
        return _type_named, (self.name,)


class _IterableStruct(_Struct, types.IterableType):  # type: ignore[misc]
    @property
    def iterator_type(self) -> "_Iterator":
        return _Iterator(self)


class _Iterator(types.SimpleIteratorType):  # type: ignore[misc]
    def __init__(self, source: _Struct) -> None:
        self.source = source
        item = vars(_CLASSES[source.name])["_item"].__annotations__["return"]
        super().__init__(f"iter({source.name})", _type_named(item))


def _type_named(annotation: Any) -> Any:
    return _TYPES[getattr(annotation, "__name__", annotation)]


def _members(kind: _Struct) -> list[tuple[str, Any]]:
    """Numba's model keeps names that start with an underscore for itself, hence the prefix."""
    fields = dataclasses.fields(_CLASSES[kind.name])
    return [(f"f{field.name}", _type_named(field.type)) for field in fields]


class _StructModel(extending.models.StructModel):  # type: ignore[misc]
    def __init__(self, manager: Any, kind: _Struct) -> None:
        super().__init__(manager, kind, _members(kind))


class _IteratorModel(extending.models.StructModel):  # type: ignore[misc]
    def __init__(self, manager: Any, kind: _Iterator) -> None:
        members = [("source", kind.source), ("state", types.EphemeralPointer(types.int64))]
        super().__init__(manager, kind, members)


def struct(cls: Class) -> Class:
    """Makes a dataclass usable in compiled code."""
    name = cls.__name__
    kind_class = type(f"{name}Type", (_IterableStruct if "_item" in vars(cls) else _Struct,), {})
    _CLASSES[name], _TYPES[name] = cls, kind_class(name)
    extending.register_model(kind_class)(_StructModel)
    for field in dataclasses.fields(cls):
        extending.make_attribute_wrapper(kind_class, f"f{field.name}", field.name)
    _mirror_construction(cls, _TYPES[name])

    def on_this(first: Any, *_: Any) -> bool:
        return isinstance(first, kind_class)

    def on_two_of_these(first: Any, second: Any) -> bool:
        return on_this(first) and on_this(second)

    for attribute, member in vars(cls).items():
        if isinstance(member, property) and member.fget:
            register = extending.overload_attribute(kind_class, attribute, jit_options=INLINE_OPTIONS)
            register(template(member.fget, on_this))
        elif attribute in _OPERATORS:
            _overload(_OPERATORS[attribute])(template(member, on_this))
        elif inspect.isfunction(member) and not attribute.startswith("__"):
            register = extending.overload_method(kind_class, attribute, jit_options=INLINE_OPTIONS)
            register(template(member, on_this))
    if "__bool__" in vars(cls):
        _overload(operator.not_)(template(lambda a: not bool(a), on_this))
    if "_key" in vars(cls):
        _overload(operator.eq)(template(_same_key, on_two_of_these))
        _overload(operator.ne)(template(_other_key, on_two_of_these))
    return cls


def _same_key(a: Any, b: Any) -> Any:
    return a._key() == b._key()


def _other_key(a: Any, b: Any) -> Any:
    return a._key() != b._key()


def _mirror_construction(cls: type, kind: _Struct) -> None:
    """Lets compiled code call the class, and read instances of it that are global constants."""
    fields = dataclasses.fields(cls)

    def typer(*given: Any, **named: Any) -> Any:
        return None if named or any(isinstance(value, types.Float) for value in given) else kind

    def build(context: Any, builder: Any, call: Any, values: Any) -> Any:
        proxy = cgutils.create_struct_proxy(kind)(context, builder)
        for place, (member, wanted) in enumerate(_members(kind)):
            if place < len(values):
                value = context.cast(builder, values[place], call.args[place], wanted)
            else:
                value = context.get_constant(wanted, fields[place].default)
            setattr(proxy, member, value)
        return proxy._getvalue()

    def constant(context: Any, builder: Any, _: Any, instance: Any) -> Any:
        values = [context.get_constant(types.int64, getattr(instance, field.name)) for field in fields]
        return cgutils.make_anonymous_struct(builder, values)

    vars(typer)["__signature__"] = inspect.signature(cls)
    extending.type_callable(cls)(lambda _: typer)
    extending.lower_builtin(cls, types.VarArg(types.Any))(build)
    extending.typeof_impl.register(cls)(lambda *_: kind)
    lower_constant(type(kind))(constant)


def walk(source: Any) -> Iterator[Any]:
    """The Python twin of a compiled loop over `source`."""
    state = source._start()
    while source._more(state):
        yield source._item(state)
        state = source._after(state)


def _call_method(context: Any, builder: Any, kind: _Struct, name: str, *values: Any) -> Any:
    method = context.typing_context.resolve_getattr(kind, name)
    call = method.get_call_type(context.typing_context, (types.int64,) * (len(values) - 1), {})
    return context.get_function(method, call)(builder, values)


def _begin_loop(context: Any, builder: Any, call: Any, values: Any) -> Any:
    iterator = context.make_helper(builder, call.return_type)
    iterator.source = values[0]
    start = _call_method(context, builder, call.args[0], "_start", values[0])
    iterator.state = cgutils.alloca_once_value(builder, start)
    return iterator._getvalue()


def _step_loop(context: Any, builder: Any, call: Any, values: Any, result: Any) -> None:
    iterator = context.make_helper(builder, call.args[0], values[0])
    state = builder.load(iterator.state)

    def method(name: str) -> Any:
        return _call_method(context, builder, call.args[0].source, name, iterator.source, state)

    more = method("_more")
    result.set_valid(more)
    with builder.if_then(more):
        result.yield_(method("_item"))
        builder.store(method("_after"), iterator.state)


extending.register_model(_Iterator)(_IteratorModel)
extending.lower_builtin("getiter", _IterableStruct)(_begin_loop)
extending.lower_builtin("iternext", _Iterator)(iternext_impl(RefType.UNTRACKED)(_step_loop))


def name_type(name: str, kind: Any) -> None:
    """A struct's field annotated with `name` holds a value of this Numba type."""
    _TYPES[name] = kind


def is_method(function: object) -> bool:
    """Whether a function is a method or a property of a mirrored class."""
    members = (member for cls in _CLASSES.values() for member in vars(cls).values())
    return any(function is getattr(member, "fget", member) for member in members)


def is_struct(cls: object) -> bool:
    return any(cls is known for known in _CLASSES.values())
