"""What a bot writes into its copy of the caller's data, such as a count of its calls, reaches the caller."""

import contextlib
from collections.abc import Iterator
from types import CellType, FunctionType, SimpleNamespace
from typing import Any

import numpy as np

from cyprus_sim._base.origins import is_users
from cyprus_sim._native.arrays import checksum


@contextlib.contextmanager
def handing_back(pairs: list[tuple[Any, Any]]) -> Iterator[None]:
    """On leaving, each original gets the changes that were made to its copy meanwhile."""
    originals = {id(twin): original for original, twin in pairs}
    before = [_content(twin) for _, twin in pairs]
    try:
        yield
    finally:
        for (original, twin), old in zip(pairs, before, strict=True):
            new = _content(twin)
            if isinstance(twin, np.ndarray) and new != old and original.flags.writeable:
                original[...] = twin
            elif isinstance(twin, list) and list(map(id, new)) != list(map(id, old)):
                original[:] = [originals.get(id(item), item) for item in new]
            elif isinstance(new, dict):
                for key in old.keys() - new.keys():
                    _remove(original, originals.get(id(key), key))
                for key, value in new.items():
                    if key not in old or old[key] is not value:
                        _put(original, originals.get(id(key), key), originals.get(id(value), value))


def _content(twin: Any) -> Any:
    """An array's checksum, a list's items, and otherwise its members by name."""
    if isinstance(twin, np.ndarray):
        return checksum(twin)
    if isinstance(twin, list):
        return list(twin)
    if isinstance(twin, dict):
        return dict(twin)
    if isinstance(twin, CellType):
        return {"cell_contents": twin.cell_contents} if twin != CellType() else {}
    has_members = isinstance(twin, FunctionType | type | SimpleNamespace) or is_users(type(twin))
    return dict(getattr(twin, "__dict__", {})) if has_members else None


def _put(original: Any, key: Any, value: Any) -> None:
    if isinstance(original, dict):
        original[key] = value
    elif isinstance(original, type | CellType):
        setattr(original, key, value)
    else:
        vars(original)[key] = value


def _remove(original: Any, key: Any) -> None:
    if isinstance(original, dict):
        original.pop(key, None)
    elif hasattr(original, key):
        delattr(original, key)
