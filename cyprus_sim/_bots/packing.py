"""Pickling bots for a process that has none of the user's code: it travels by value, with its source."""

import copy
import copyreg
import functools
import importlib
import io
import marshal
import operator
import os
import pickle
import sys
import threading
import warnings
from collections.abc import Callable
from pathlib import Path
from types import CodeType, FunctionType, ModuleType
from typing import IO, Any, Self

from cloudpickle import cloudpickle

from cyprus_sim._base import sources
from cyprus_sim._base.errors import InputError, one_line
from cyprus_sim._base.origins import is_ours, is_users
from cyprus_sim._base.signatures import settle_annotations

CACHED_FUNCTION = type(functools.cache(print))
_LOCKS = {type(threading.Lock()): threading.Lock, type(threading.RLock()): threading.RLock}  # made anew
_LOOKS_INTO_ITS_SCOPE = {"globals", "eval"}


class Packed:
    """The standard `pickle` takes it, with all of the user's code that it holds."""

    def __reduce__(self) -> tuple[Any, ...]:
        return pickle.loads, (pack(self),)

    def __copy__(self) -> Self:
        twin = object.__new__(type(self))
        vars(twin).update(vars(self))
        return twin

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        twin = memo[id(self)] = object.__new__(type(self))
        state = copy.deepcopy(self.__getstate__(), memo)
        twin.__setstate__(state)
        return twin

    def __setstate__(self, state: Any) -> None:
        vars(self).update(state)


class UnpackableError(InputError, pickle.PicklingError):
    """A bot holds something that cannot leave this process."""


def pack(value: object) -> bytes:
    stream = io.BytesIO()
    pack_into(stream, value)
    return stream.getvalue()


def pack_into(stream: IO[bytes], value: object) -> None:
    """Arrays go straight into the stream, without a copy."""
    try:
        try:
            _Pickler(stream).dump(value)
        except (pickle.PicklingError, TypeError, ValueError, AttributeError, RuntimeError):
            stream.seek(0)
            stream.truncate()
            _CarefulPickler(stream).dump(value)
    except (OSError, MemoryError):
        raise
    except Exception as error:
        raise UnpackableError(
            f"a bot cannot be sent to workers ({one_line(error)}): "
            "make that object in the constructor of a class, or use workers=1"
        ) from error


class _Pickler(cloudpickle.Pickler):  # type: ignore[misc]
    """cloudpickle chooses by a registry that all threads share, so this calls its reducers directly."""

    def reducer_override(self, value: Any) -> Any:
        if isinstance(value, Packed):
            return copyreg.__newobj__, (type(value),), value.__getstate__()  # type: ignore[attr-defined]
        if isinstance(value, CodeType):
            return _code, (marshal.dumps(value), sources.lines_of(value))
        if isinstance(value, CACHED_FUNCTION) and is_users(value.__wrapped__):
            return _cached, (value.__wrapped__, value.cache_parameters())
        if type(value) in _LOCKS:
            return _LOCKS[type(value)], ()
        if is_single_dispatch(value):
            return single_dispatch, (dict(value.registry),)
        if isinstance(value, FunctionType | type) and (found := _as_a_built_in_bot(value)):
            return found
        if not (is_users(value) or _wraps_users_code(value)):
            return super().reducer_override(value)
        if isinstance(value, ModuleType):
            return ModuleType, (value.__name__,), self._members(vars(value), vars(value))
        if isinstance(value, type):
            return _as_a_new_class(value)
        settle_annotations(value)
        make, arguments, (attributes, slots), *rest = self._dynamic_function_reduce(value)
        if _LOOKS_INTO_ITS_SCOPE.intersection(value.__code__.co_names):
            scope = value.__globals__
            slots["__globals__"] |= {name: scope[name] for name in scope if _travels(name, scope[name])}
        slots["__globals__"] = self._members(slots["__globals__"], value.__globals__)
        return make, arguments, (attributes, slots), *rest

    def _members(self, members: dict[str, Any], scope: dict[str, Any]) -> dict[str, Any]:
        return {name: value for name, value in members.items() if name not in ("__builtins__", "__loader__")}


class _CarefulPickler(_Pickler):
    """For a module's global that does not pickle, such as a session, the other process imports the module."""

    def _members(self, members: dict[str, Any], scope: dict[str, Any]) -> dict[str, Any]:
        members = super()._members(members, scope)
        module = scope.get("__name__", "")
        if module == "__main__" or module not in sys.modules:
            return members
        for name in [name for name, value in members.items() if not _pickles(value)]:
            members[name] = _Imported(module, name)
            if "__spec__" not in members:  # a function reads it
                warnings.warn(
                    f"{module}.{name} cannot be sent to workers, so each imports it afresh, without what "
                    "has been done to it since; if that matters, use workers=1",
                    stacklevel=2,
                )
        return members


class _Imported:
    def __init__(self, module: str, name: str) -> None:
        self._place = module, name

    def __reduce__(self) -> tuple[Any, ...]:
        return _global, self._place


def _pickles(value: object) -> bool:
    """Code is taken to, as its own globals are looked at in their turn."""
    if isinstance(value, FunctionType | type | ModuleType | Packed):
        return True
    try:
        with Path(os.devnull).open("wb") as nowhere:
            _Pickler(nowhere).dump(value)
    except Exception:
        return False
    return True


def _travels(name: str, value: object) -> bool:
    """Whether a global travels. A notebook's own start with an underscore, and hold its whole history."""
    return not name.startswith("_") and name not in ("In", "Out") and _pickles(value)


def _wraps_users_code(value: object) -> bool:
    """A library's decorator does. Sent by name, it would make the other process import the user's module."""
    return isinstance(value, FunctionType) and is_users(vars(value).get("__wrapped__"))


def is_single_dispatch(value: object) -> bool:
    return _wraps_users_code(value) and getattr(value, "__globals__", None) is vars(functools)


def single_dispatch(registry: dict[type, Any]) -> Any:
    function = functools.singledispatch(registry[object])
    for kind, implementation in registry.items():
        function.register(kind, implementation)
    return function


def _as_a_new_class(kind: type) -> tuple[Any, ...]:
    """Without cloudpickle's id, by which a process would take up, and overwrite, its earlier copy."""
    make, (*arguments, _id, extra), *rest = cloudpickle._dynamic_class_reduce(kind)
    return make, (*arguments, None, extra), *rest


def _as_a_built_in_bot(code: FunctionType | type) -> tuple[Any, ...] | None:
    """In its module, the name of a built-in bot's function or class belongs to the bot."""
    module = sys.modules.get(code.__module__)
    bot = getattr(module, code.__name__, None)
    if isinstance(bot, Packed) and is_ours(getattr(module, "__file__", None) or ""):
        for attribute, value in vars(bot).items():
            if value is code:
                return _global, (code.__module__, f"{code.__name__}.{attribute}")
    return None


def _global(module: str, path: str) -> Any:
    return operator.attrgetter(path)(importlib.import_module(module))


def _code(marshalled: bytes, lines: list[str]) -> CodeType:
    return sources.remember(marshal.loads(marshalled), lines)


def _cached(function: Callable[..., Any], parameters: dict[str, Any]) -> Any:
    return functools.lru_cache(**parameters)(function)
