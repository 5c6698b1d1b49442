"""The ways that this package compiles its own functions."""

import os
import sys
from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
from numba.core.compiler_lock import global_compiler_lock
from numba.core.dispatcher import Dispatcher
from numba.extending import lower_builtin, overload, type_callable

from cyprus_sim._base.errors import InputError
from cyprus_sim._base.signatures import signature
from cyprus_sim._native.cache import DiskCache, cache_folder
from cyprus_sim._native.inner_functions import pipeline_class

Function = TypeVar("Function", bound=Callable[..., Any])

# Without reference counting, compiled code cannot allocate, and runs many times faster.
INLINE_OPTIONS = {
    "_nrt": False,
    "forceinline": True,
    "no_cfunc_wrapper": True,
    "error_model": "numpy",
    "pipeline_class": pipeline_class(),
}


class _Notice:
    """Tells the user, once, why the first run is slow."""

    wanted = True

    def give(self) -> None:
        if self.wanted:
            self.wanted = False
            print("Compiling; later runs start at once.", file=sys.stderr, flush=True)


compile_notice = _Notice()
one_compiler_at_a_time = global_compiler_lock

if hasattr(os, "register_at_fork"):  # a process forked while another thread compiles could never compile
    os.register_at_fork(
        before=global_compiler_lock.acquire,
        after_in_parent=global_compiler_lock.release,
        after_in_child=global_compiler_lock.release,
    )


def kernel(function: Function) -> Function:
    """A function that Python calls: compiled on first use, and kept on disk."""
    return cast(Function, cached(function, _nrt=False, nogil=True, error_model="numpy"))


def cached(function: Callable[..., Any], **options: object) -> Any:
    """A Numba dispatcher for `function`, whose qualified name must identify its code."""
    if numba.config.DISABLE_JIT:
        raise InputError(
            "the engine runs only compiled, so unset NUMBA_DISABLE_JIT; "
            "to debug a bot as plain Python, call bot.choose(game.view())"
        )
    dispatcher = numba.njit(no_cfunc_wrapper=True, **options)(function)
    if (folder := cache_folder()) is not None:
        dispatcher._cache = DiskCache(function, folder, compile_notice.give, bool(options.get("_nrt", True)))
    return dispatcher


def inline(function: Function, **options: object) -> Function:
    """A function that is compiled into each caller. Called from Python, it is plain Python."""
    overload(function, jit_options=INLINE_OPTIONS | options)(template(function, lambda *_: True))
    return has_compiled_form(function)


def lane_by_lane(function: Function) -> Function:
    """Like `inline`, for `f(table, ...)` that few lanes need: it runs for each of those in turn.

    It returns nothing, and its other arguments are the same in all lanes.
    """
    vars(function)["_is_lane_by_lane"] = True
    return inline(function)


def separate(function: Function) -> Function:
    """Like `inline`, but called: for a loop that should have the processor's registers to itself."""
    return inline(function, forceinline=False, pipeline_class=pipeline_class("noinline"))


def seldom(function: Function) -> Function:
    """Like `separate`, for a rule that few turns need. Inlined, its tests would slow every turn."""
    return inline(function, forceinline=False, pipeline_class=pipeline_class("noinline", "cold"))


def built_in(typer: Callable[..., Any], lower: Callable[..., Any]) -> Callable[[Function], Function]:
    """In compiled code, `typer` gives the decorated function's type, and `lower` writes its instructions."""

    def register(function: Function) -> Function:
        type_callable(function)(lambda _: typer)
        lower_builtin(function, numba.types.VarArg(numba.types.Any))(lower)
        return has_compiled_form(function)

    return register


def has_compiled_form(function: Function) -> Function:
    """Marks a function that Numba already knows, so that a bot's compiler leaves it alone."""
    vars(function)["_compiled_form"] = True
    return function


def is_jitted(value: object) -> bool:
    return isinstance(value, Dispatcher)


def jitted_like(jitted: Any, function: Callable[..., Any]) -> Any:
    """With the options of a user's jitted function. Numba's own cache would miss a change in a global."""
    return type(jitted)(function, jitted.locals, jitted.targetoptions)


def template(function: Callable[..., Any], applies: Callable[..., bool]) -> Callable[..., Any]:
    """What `overload` wants: a function from argument types to `function`, with its signature."""

    def choose(*types: Any, **named: Any) -> Callable[..., Any] | None:
        return function if applies(*types, *named.values()) else None

    vars(choose)["__signature__"] = signature(function)
    return choose
