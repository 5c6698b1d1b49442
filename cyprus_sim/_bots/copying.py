"""A copy of the user's code together with the data that it reads, which the caller can then change freely.

Copied are functions and their globals, modules, classes, arrays, lists, dicts and the user's plain objects.
Libraries' objects are shared, and so is whatever is empty: it holds no data, and may be a bot's log.
"""

import abc
import copy
import functools
import sys
from collections import Counter, OrderedDict, defaultdict
from collections.abc import Iterable, Iterator
from types import CellType, FunctionType, MethodType, ModuleType, SimpleNamespace
from typing import Any, TypeVar

import numpy as np

from cyprus_sim._base.origins import is_users
from cyprus_sim._bots.contract import Bot
from cyprus_sim._bots.packing import CACHED_FUNCTION, is_single_dispatch, single_dispatch
from cyprus_sim._native import jit
from cyprus_sim._native.arrays import copy_for_run
from cyprus_sim._native.outline import cells_read, globals_read, names_in

Value = TypeVar("Value")

_PLAIN = {int, float, bool, str, bytes, type(None)}
_COLLECTIONS = {list, dict, defaultdict, OrderedDict, Counter}
_ANNOTATIONS = "__annotate__" if sys.version_info >= (3, 14) else "__annotations__"  # left unevaluated
_MOST_VIEWED_BYTES = 2**24  # of a larger array, only the part that is viewed is copied
_MADE_WITH_A_CLASS = ("__dict__", "__weakref__", "_abc_impl")


class Copier:
    """Values that are copied together go on sharing whatever they shared."""

    def __init__(self, copies_classes: bool = True) -> None:
        self._copies_classes = copies_classes
        self.classes: list[type] = []  # all that were met
        self.functions: list[FunctionType] = []  # all that were met, copied or not
        self.bots: list[Bot] = []  # the copies, also of those inside others
        self._pairs: dict[int, tuple[Any, Any]] = {}  # by the original's `id`: it, and its copy
        self._scopes: dict[int, tuple[dict[str, Any], ModuleType]] = {}  # a module holds each copied scope
        self._modules: list[ModuleType] = []  # those that the code names
        self._words: set[str] = set()  # of all that code, and so all that it may take from those modules
        self._copied_names: set[tuple[int, str]] = set()

    def copy(self, value: Value) -> Value:
        twin: Value = self._copy(value)
        count = None
        while count != len(self._copied_names):
            count = len(self._copied_names)
            for module in list(self._modules):
                self._copy_names(vars(module), self._words & vars(module).keys())
        return twin

    def pairs(self) -> list[tuple[Any, Any]]:
        """Each original that was copied, scopes included, with its copy. Call it after the last `copy`."""
        scopes = [(scope, vars(module)) for scope, module in self._scopes.values()]
        for _, twin in scopes:  # a value that was copied under one name is that copy under all
            for name, value in twin.items():
                if id(value) in self._pairs:
                    twin[name] = self._pairs[id(value)][1]
        return [*self._pairs.values(), *scopes]

    def _copy(self, value: Any) -> Any:
        kind = type(value)
        if kind in _PLAIN:
            return value
        if id(value) in self._pairs:
            return self._pairs[id(value)][1]
        if kind is np.ndarray:
            return self._array(value)
        if isinstance(value, tuple):
            return self._tuple(value)
        if kind in _COLLECTIONS and value:
            return self._collection(value)
        if is_single_dispatch(value):
            return self._noted(value, single_dispatch(self._copy(dict(value.registry))))
        if isinstance(value, FunctionType | ModuleType | type):
            return self._code(value) if is_users(value) else value
        if isinstance(value, Bot | SimpleNamespace) or (_is_plain_class(kind) and hasattr(value, "__dict__")):
            return self._object(value)
        return self._wrapper(value)

    def _noted(self, value: object, twin: Value) -> Value:
        self._pairs[id(value)] = value, twin
        return twin

    def _array(self, array: np.ndarray[Any, Any]) -> Any:
        whole = array.base
        if array.dtype.hasobject:
            return array
        if type(whole) is np.ndarray and whole.flags.c_contiguous and 0 < whole.nbytes <= _MOST_VIEWED_BYTES:
            start = array.ctypes.data - whole.ctypes.data  # a view stays a view of what it was one of
            view = np.ndarray(array.shape, array.dtype, self._copy(whole), start, array.strides)
            return self._noted(array, view)
        return self._noted(array, copy_for_run(array))

    def _tuple(self, items: tuple[Any, ...]) -> Any:
        copies = [self._copy(item) for item in items]
        if all(twin is item for twin, item in zip(copies, items, strict=True)):
            return items
        is_plain = type(items) is tuple or hasattr(items, "_fields")
        return self._noted(items, tuple.__new__(type(items), copies)) if is_plain else items

    def _collection(self, items: Any) -> Any:
        twin = self._noted(items, copy.copy(items))
        if isinstance(twin, list):
            twin[:] = map(self._copy, twin)
        else:
            pairs = [(self._copy(key), self._copy(value)) for key, value in list(twin.items())]
            twin.clear()
            for key, value in pairs:
                twin[key] = value
        return twin

    def _object(self, value: Any) -> Any:
        kind = self._copy(type(value))
        if id(value) in self._pairs:  # its class's methods read it
            return self._pairs[id(value)][1]
        if kind is type(value) and not vars(value):
            return value
        twin = self._noted(value, SimpleNamespace() if kind is SimpleNamespace else object.__new__(kind))
        if isinstance(twin, Bot):
            self.bots.append(twin)
        vars(twin).update({name: self._copy(member) for name, member in list(vars(value).items())})
        return twin

    def _wrapper(self, value: Any) -> Any:
        """Of anything else, only what wraps the user's functions is made anew."""
        twin: Any
        if isinstance(value, MethodType):
            twin = MethodType(self._copy(value.__func__), self._copy(value.__self__))
        elif type(value) in (staticmethod, classmethod):
            twin = type(value)(self._copy(value.__func__))
        elif type(value) is property:
            twin = property(*map(self._copy, (value.fget, value.fset, value.fdel)))
        elif type(value) is functools.partial:
            twin = functools.partial(*self._copy((value.func, *value.args)), **self._copy(value.keywords))
        elif isinstance(value, CACHED_FUNCTION) and is_users(value.__wrapped__):
            twin = functools.lru_cache(**value.cache_parameters())(self._copy(value.__wrapped__))
        elif jit.is_jitted(value) and is_users(value.py_func) and _reads_data(value.py_func):
            twin = jit.jitted_like(value, self._copy(value.py_func))
        else:
            return value
        return self._pairs.setdefault(id(value), (value, twin))[1]

    def _code(self, value: FunctionType | ModuleType | type) -> Any:
        if isinstance(value, FunctionType):
            return self._function(value)
        if isinstance(value, ModuleType):
            self._modules.append(value)
            return self._noted(value, self._module_for(vars(value)))
        self.classes.append(value)
        self.functions += (member for member in _members_of(value) if isinstance(member, FunctionType))
        is_copied = self._copies_classes and _is_plain_class(value) and _holds_data(value)
        return self._class(value) if is_copied else value

    def _module_for(self, scope: dict[str, Any]) -> ModuleType:
        """Its members are the original ones, until they are found to be read."""
        if id(scope) not in self._scopes:
            module = ModuleType("")
            vars(module).clear()
            vars(module).update(scope)
            if getattr(scope.get("open"), "__wrapped__", None) is not None:  # IPython's passes by our watch
                del module.open
            self._scopes[id(scope)] = scope, module
        return self._scopes[id(scope)][1]

    def _copy_names(self, scope: dict[str, Any], names: Iterable[str]) -> None:
        twin = vars(self._module_for(scope))
        for name in sorted(names):
            if name in twin and not name.startswith("__") and (id(scope), name) not in self._copied_names:
                self._copied_names.add((id(scope), name))
                twin[name] = self._copy(twin[name])

    def _function(self, function: FunctionType) -> FunctionType:
        code = function.__code__
        cells = function.__closure__ or ()
        new_cells = [cell for cell in cells if id(cell) not in self._pairs]
        for cell in new_cells:
            self._noted(cell, CellType())
        closure = tuple(self._pairs[id(cell)][1] for cell in cells)
        scope = vars(self._module_for(function.__globals__))
        twin = self._noted(function, FunctionType(code, scope, function.__name__, None, closure))
        self.functions.append(twin)
        for name in ("__qualname__", "__module__", "__doc__", _ANNOTATIONS):
            setattr(twin, name, getattr(function, name))
        twin.__defaults__, twin.__kwdefaults__ = self._copy((function.__defaults__, function.__kwdefaults__))
        vars(twin).update(self._copy(dict(vars(function))))
        for cell in new_cells:
            if cell != CellType():
                self._pairs[id(cell)][1].cell_contents = self._copy(cell.cell_contents)
        names, words = names_in(code)
        self._words.update(words)
        self._copy_names(function.__globals__, words if "globals" in names else names)
        return twin

    def _class(self, kind: type) -> type:
        bases = tuple(map(self._copy, kind.__bases__))
        if id(kind) in self._pairs:  # a base's methods name it
            return self._pairs[id(kind)][1]  # type: ignore[no-any-return]
        members = {name: value for name, value in vars(kind).items() if name not in _MADE_WITH_A_CLASS}
        twin: type = self._noted(kind, type(kind)(kind.__name__, bases, members))
        twin.__qualname__ = kind.__qualname__
        for name, value in members.items():
            if callable(value) or not name.startswith("__"):
                setattr(twin, name, self._copy(value))
        return twin


def _is_plain_class(kind: type) -> bool:
    """Whether it and its instances can be made again with no side effect."""
    ancestors = [base for base in kind.__mro__ if base not in (object, abc.ABC)]
    unusual = {"__slots__", "__del__", "__init_subclass__", "__new__"}
    are_plain = (is_users(base) and not unusual & vars(base).keys() for base in ancestors)
    return type(kind) in (type, abc.ABCMeta) and bool(ancestors) and all(are_plain)


def _members_of(kind: type) -> Iterator[object]:
    """The functions and variables that the user has given it and its bases."""
    for ancestor in filter(is_users, kind.__mro__):
        for name, value in list(vars(ancestor).items()):
            member = value.fget if isinstance(value, property) else getattr(value, "__func__", value)
            if isinstance(member, FunctionType) or not name.startswith(("__", "_abc")):
                yield member


def _holds_data(kind: type) -> bool:
    """A class that holds none is shared, so that instances from a pickle are still of that class."""
    return any(not isinstance(member, FunctionType) or _reads_data(member) for member in _members_of(kind))


def cells_by_name(function: FunctionType) -> dict[str, Any]:
    return dict(zip(function.__code__.co_freevars, cells_read(function), strict=True))


def _reads_data(function: FunctionType) -> bool:
    """Whether it reads anything from outside but libraries' code and its own class."""
    cells = cells_by_name(function)
    cells.pop("__class__", None)
    defaults = [*(function.__defaults__ or ()), *(function.__kwdefaults__ or {}).values()]
    read = [*(globals_read(function) | cells).values()]
    read += [value for value in defaults if type(value) not in _PLAIN]
    return any(is_users(value) or not isinstance(value, ModuleType | FunctionType | type) for value in read)
