"""Arrays that compiled code finds by their addresses, so that only their type and shape are compiled in."""

from typing import Any

from numba import types
from numba.core import cgutils
from numba.extending import lower_builtin, type_callable
from numba.np.arrayobj import populate_array

from cyprus_sim._native.arrays import Array
from cyprus_sim._native.jit import has_compiled_form


@has_compiled_form
def array_at(address: float, like: Array, shape: tuple[int, ...]) -> Array:
    """A read-only array in C's order, with the dtype and the number of dimensions of the constant `like`.

    A float holds an address exactly. In lanes, the first lane's address serves them all.
    """
    raise NotImplementedError("only compiled code reads an array by its address")


@type_callable(array_at)  # type: ignore[untyped-decorator]
def _type_array_at(_: Any) -> Any:
    return lambda address, like, shape: like.copy(layout="C", readonly=True)


@lower_builtin(array_at, *[types.Any] * 3)  # type: ignore[untyped-decorator]
def _lower_array_at(context: Any, builder: Any, call: Any, values: Any) -> Any:
    address, _, lengths = values
    array = context.make_array(call.return_type)(context, builder)
    data = builder.inttoptr(builder.fptoui(address, cgutils.intp_t), array.data.type)
    shape = cgutils.unpack_tuple(builder, lengths)
    strides = [cgutils.intp_t(context.get_abi_sizeof(array.data.type.pointee))]
    for length in reversed(shape[1:]):
        strides.insert(0, builder.mul(length, strides[0]))
    populate_array(array, data=data, shape=shape, strides=strides, itemsize=strides[-1], meminfo=None)
    return array._getvalue()
