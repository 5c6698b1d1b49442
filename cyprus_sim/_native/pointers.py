"""Calling a compiled function by its address, so that the engine is compiled once for all bots."""

from collections.abc import Callable
from typing import Any

import numba
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic


def address_of(dispatcher: Any, *examples: object) -> int:
    """Compiles a function that returns nothing, for arguments like `examples`, and gives its address."""
    argument_types = tuple(numba.typeof(example) for example in examples)
    dispatcher.compile(argument_types)
    compiled = dispatcher.overloads[argument_types]
    return int(compiled.library.get_pointer_to_function(compiled.fndesc.llvm_func_name))


def is_on_disk(dispatcher: Any) -> bool:
    """Whether the dispatcher's code can be loaded, with no compiling."""
    return hasattr(dispatcher._cache, "exists") and bool(dispatcher._cache.exists())


def _type_call(_: Any, address: Any, arguments: Any) -> Any:
    def emit(context: Any, builder: Any, call: Any, values: Any) -> Any:
        kinds = tuple(arguments)
        function_type = context.call_conv.get_function_type(types.none, kinds)
        callee = builder.inttoptr(values[0], function_type.as_pointer())
        unpacked = cgutils.unpack_tuple(builder, values[1])
        status, _ = context.call_conv.call_function(builder, callee, types.none, kinds, unpacked)
        return status.is_error

    return types.boolean(types.int64, arguments), emit


# call_raises(address, arguments) makes the call and says whether it raised. Compiled code only.
call_raises: Callable[[int, tuple[Any, ...]], bool] = intrinsic(_type_call)


def _type_kernel_call(_: Any, address: Any, arguments: Any) -> Any:
    def emit(context: Any, builder: Any, call: Any, values: Any) -> Any:
        word = cgutils.intp_t
        callee = builder.inttoptr(values[0], ir.FunctionType(word, [word] * len(arguments)).as_pointer())
        given = zip(cgutils.unpack_tuple(builder, values[1]), arguments, strict=True)
        words = [context.cast(builder, value, kind, types.int64) for value, kind in given]
        return builder.call(callee, words)

    return types.int64(types.int64, arguments), emit


# call_kernel(address, integers) calls a kernel of `lanes`, and gives its answer. Compiled code only.
call_kernel: Callable[[int, tuple[int, ...]], int] = intrinsic(_type_kernel_call)
