"""Loading a user's Python file, and packing users' code for workers that cannot import it."""

import contextlib
import hashlib
import importlib
import io
import sys
from collections.abc import Iterator
from pathlib import Path
from types import ModuleType

import cloudpickle

from cyprus_sim._base.errors import InputError, one_line
from cyprus_sim._base.files import read_text
from cyprus_sim._base.signatures import settle_annotations
from cyprus_sim._base.words import quoted
from cyprus_sim._bots import faults


def load_file(path: Path) -> ModuleType:
    """Runs the file as it is now. It may import modules beside it, which are also read afresh."""
    text, path = read_text(path), path.resolve()
    module = ModuleType(f"cyprus_bot_{hashlib.sha256(bytes(path)).hexdigest()[:8]}")
    module.__file__ = str(path)
    with _importing(path.name), _own_imports(module, path.parent):
        exec(compile(text, path, "exec", dont_inherit=True), vars(module))
    return module


def load_module(name: str) -> ModuleType:
    with _importing(name):
        try:
            return importlib.import_module(name)
        except ModuleNotFoundError as error:
            if not f"{name}.".startswith(f"{error.name}."):
                raise
            raise InputError(f"there is no module {quoted(name)}; name a file like {name}.py:bot") from None


@contextlib.contextmanager
def _importing(name: str) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        place = faults.where_raised(error)
        raise InputError(f"{place}: {error}" if place else str(error)) from error
    except SyntaxError as error:
        place = faults.code_line(error.filename, error.lineno) if error.filename and error.lineno else name
        raise InputError(f"{place}: syntax error: {error.msg}") from error
    except (Exception, SystemExit) as error:
        place = faults.where_raised(error) or name
        raise InputError(f"{place}: raised {one_line(error)} while being imported") from error


@contextlib.contextmanager
def _own_imports(module: ModuleType, folder: Path) -> Iterator[None]:
    """Forgets the file and its neighbours afterwards, so that no later load finds an old copy."""
    known, wrote_bytecode = set(sys.modules), sys.dont_write_bytecode
    sys.modules[module.__name__], sys.dont_write_bytecode = module, True
    sys.path.insert(0, str(folder))
    importlib.invalidate_caches()
    try:
        yield
    finally:
        sys.path.remove(str(folder))
        sys.dont_write_bytecode = wrote_bytecode
        for name in set(sys.modules) - known:
            if (file := _users_file(sys.modules[name])) and Path(file).is_relative_to(folder):
                del sys.modules[name]


def _users_file(module: object) -> str | None:
    if not isinstance(module, ModuleType):
        return None
    name, file = vars(module).get("__name__", ""), vars(module).get("__file__")
    is_users = isinstance(file, str) and file.endswith(".py") and not name.startswith("cyprus_sim")
    return file if is_users and not faults.is_installed(str(file)) else None


class _Pickler(cloudpickle.Pickler):  # type: ignore[misc]
    def reducer_override(self, value: object) -> object:
        settle_annotations(value)
        return super().reducer_override(value)


def _dumps(value: object) -> bytes:
    stream = io.BytesIO()
    _Pickler(stream).dump(value)
    return stream.getvalue()


def pack(value: object) -> bytes:
    """A pickle that holds the code of the user's own modules, and only names installed ones."""
    registered = cloudpickle.list_registry_pickle_by_value()
    own = [each for name, each in list(sys.modules.items()) if _users_file(each) and each.__name__ == name]
    own = [each for each in own if each.__name__ not in {*registered, "__main__"}]
    for module in own:
        cloudpickle.register_pickle_by_value(module)
    try:
        with contextlib.suppress(Exception):  # then perhaps the workers can import what will not pickle
            return _dumps(value)
    finally:
        for module in own:
            cloudpickle.unregister_pickle_by_value(module)
    try:
        return _dumps(value)
    except Exception as error:
        raise InputError(f"a bot cannot be sent to workers ({one_line(error)}): use workers=1") from error


def is_users_module(module: ModuleType | None) -> bool:
    """True also of a notebook, and of a bot's file, which is in no list of modules."""
    return module is None or module.__name__ == "__main__" or _users_file(module) is not None
