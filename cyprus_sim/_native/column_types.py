"""`Columns` in code that Numba compiles: `batch[number].name` reads or writes one record's field."""

import operator
from typing import Any

import numba
import numpy as np
from numba import types
from numba.core import cgutils
from numba.core.imputils import lower_getattr_generic, lower_setattr_generic
from numba.core.pythonapi import NativeValue, unbox
from numba.core.typing.templates import AttributeTemplate, infer_getattr
from numba.extending import intrinsic, lower_builtin, models, overload, register_model, type_callable

from cyprus_sim._native.columns import COUNT, STRIDE, Columns, Field, Kept, Layout
from cyprus_sim._native.jit import INLINE_OPTIONS, Function, built_in, template
from cyprus_sim._native.structs import name_type

_layout: Layout  # the package has one kind of record


class _Batch(types.Type):  # type: ignore[misc]
    pass


class _Record(types.Type):  # type: ignore[misc]
    pass


_BATCH, _RECORD, _PUBLIC = _Batch("Tables"), _Record("Table"), _Record("Public")


def compiled_as_tables(batch: type[Columns]) -> type[Columns]:
    """Makes batches of this class usable in compiled code."""
    global _layout
    _layout = batch.layout
    batch._numba_type_ = _BATCH  # type: ignore[attr-defined]
    name_type("Public", _PUBLIC)
    return batch


@register_model(_Batch)
@register_model(_Record)
class _Model(models.StructModel):  # type: ignore[misc]
    def __init__(self, manager: Any, kind: Any) -> None:
        """`number` is a record's place, or a batch's length."""
        members = [("memory", types.voidptr), ("stride", types.int64), ("number", types.int64)]
        super().__init__(manager, kind, members)


def _pointer(builder: Any, memory: Any, offset: Any, element: Any) -> Any:
    return builder.bitcast(builder.gep(memory, [offset]), element.as_pointer())


@unbox(_Batch)  # type: ignore[untyped-decorator]
def _unbox(kind: Any, batch: Any, call: Any) -> Any:
    address = call.pyapi.object_getattr_string(batch, "address")
    made, word = cgutils.create_struct_proxy(kind)(call.context, call.builder), cgutils.intp_t
    made.memory = memory = call.pyapi.long_as_voidptr(address)
    call.pyapi.decref(address)
    made.number = call.builder.load(_pointer(call.builder, memory, word(COUNT), word))
    made.stride = call.builder.load(_pointer(call.builder, memory, word(STRIDE), word))
    return NativeValue(made._getvalue())


@intrinsic  # type: ignore[untyped-decorator]
def _record_at(_: Any, batch: Any, number: Any) -> Any:
    def emit(context: Any, builder: Any, call: Any, values: Any) -> Any:
        if numba.config.BOUNDSCHECK:
            cgutils.do_boundscheck(context, builder, values[1], builder.extract_value(values[0], 2))
        return builder.insert_value(values[0], values[1], 2)

    return _RECORD(batch, types.int64), emit


def _record(batch: Any, number: int) -> Any:
    return _record_at(batch, number)


overload(operator.getitem, jit_options=INLINE_OPTIONS)(template(_record, lambda batch, _: batch == _BATCH))
type_callable(len)(lambda _: lambda batch: types.int64 if isinstance(batch, _Batch) else None)
lower_builtin(len, _Batch)(lambda context, builder, call, values: builder.extract_value(values[0], 2))


def _item_type(field: Field) -> Any:
    return numba.from_dtype(np.dtype(field.dtype))


@infer_getattr
class _Attributes(AttributeTemplate):  # type: ignore[misc]
    key = _Record

    def generic_resolve(self, record: _Record, name: str) -> Any:
        if name not in (_layout.public if record == _PUBLIC else _layout.fields):
            return None
        field = _layout.fields[name]
        if field.items:
            return types.Array(_item_type(field), 1, "A" if field.kept is Kept.IN_COLUMNS else "C")
        return types.int64


def _first_item(context: Any, builder: Any, record: Any, name: str) -> Any:
    memory, stride, number = cgutils.unpack_tuple(builder, record, 3)
    field, word = _layout.fields[name], cgutils.intp_t
    offset = word(_layout.offsets[name])
    if field.kept is not Kept.ONCE:
        start = builder.add(word(_layout.header), builder.mul(offset, stride))
        step = field.size if field.kept is Kept.IN_ROWS else field.item_size
        offset = builder.add(start, builder.mul(number, word(step)))
    return _pointer(builder, memory, offset, context.get_data_type(_item_type(field)))


@lower_getattr_generic(_Record)  # type: ignore[untyped-decorator]
def _read(context: Any, builder: Any, kind: Any, record: Any, name: str) -> Any:
    field, first = _layout.fields[name], _first_item(context, builder, record, name)
    if not field.items:
        value = builder.load(first)
        if field.kept is Kept.ONCE:  # only Python writes these
            value.set_metadata("invariant.load", builder.module.add_metadata([]))
        return context.cast(builder, value, _item_type(field), types.int64)
    size = step = cgutils.intp_t(field.item_size)
    if field.kept is Kept.IN_COLUMNS:
        step = builder.mul(size, builder.extract_value(record, 1))
    items = context.make_array(context.typing_context.resolve_getattr(kind, name))(context, builder)
    shape = [cgutils.intp_t(field.items)]
    context.populate_array(items, data=first, shape=shape, strides=[step], itemsize=size, meminfo=None)
    return items._getvalue()


@lower_setattr_generic(_Record)  # type: ignore[untyped-decorator]
def _write(context: Any, builder: Any, call: Any, values: Any, name: str) -> None:
    value = context.cast(builder, values[1], call.args[1], _item_type(_layout.fields[name]))
    builder.store(value, _first_item(context, builder, values[0], name))


def narrowing(function: Function) -> Function:
    """In compiled code, the decorated function gives its record back with only the public fields."""
    vars(function)["_narrows"] = True
    return built_in(lambda record: _PUBLIC, lambda context, builder, call, values: values[0])(function)


@intrinsic  # type: ignore[untyped-decorator]
def address_of_batch(_: Any, batch: Any) -> Any:
    """Compiled code only."""

    def emit(context: Any, builder: Any, call: Any, values: Any) -> Any:
        return builder.ptrtoint(builder.extract_value(values[0], 0), cgutils.intp_t)

    return types.int64(batch), emit
