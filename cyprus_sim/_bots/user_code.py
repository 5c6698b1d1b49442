"""Loading a user's Python file or module."""

import contextlib
import hashlib
import importlib
from collections.abc import Iterator
from pathlib import Path
from types import ModuleType

from cyprus_sim._base import sources
from cyprus_sim._base.errors import InputError, one_line
from cyprus_sim._base.files import read_text
from cyprus_sim._base.origins import AS_A_BOT_FILE
from cyprus_sim._base.running import running
from cyprus_sim._base.words import quoted
from cyprus_sim._bots import faults
from cyprus_sim._bots.home import Home
from cyprus_sim._bots.neighbours import Neighbours, Script
from cyprus_sim._bots.opened_files import OpenedFile

# These are part of the format of a bot that is saved as a Python file.
COPIES = "__files__"  # its list of the files that the bot read, and of where their copies are
TUNED = "-tuned"  # ends the name of a bot whose saved parameters are its defaults


def load_file(path: Path) -> tuple[ModuleType, Home]:
    """Runs the file as it is now. It may import modules beside it, which are also read afresh."""
    text = read_text(path)
    path = path.resolve()
    home = Home(Neighbours(path.parent), script=Script(str(path), text))
    importlib.invalidate_caches()
    home.neighbours.hide_clashing_modules()
    module = run_script(home)
    for original, copy, sha256, size, name in vars(module).get(COPIES, ()):
        home.serve(original, path.parent / copy, OpenedFile(sha256, size, None), name)
    return module, home


def run_script(home: Home) -> ModuleType:
    """Runs the home's own script, as a module that only that home has."""
    assert home.script is not None
    path, text = home.script
    module = ModuleType(f"cyprus_bot_{hashlib.sha256(bytes(Path(path))).hexdigest()[:8]}")
    vars(module).update({"__file__": path, AS_A_BOT_FILE: True})
    with _importing(Path(path).name):
        code = sources.compile_file(text, path)
        home.neighbours.modules[module.__name__] = module  # a dataclass looks for its module
        with home.loading(named=code.co_consts):
            exec(code, vars(module))
    del home.neighbours.modules[module.__name__]
    return module


def load_module(name: str) -> tuple[ModuleType, Home]:
    """Its files are noted only if it has not been imported before."""
    home = Home()
    with _importing(name), home.loading(named=()):
        try:
            return importlib.import_module(name), home
        except ModuleNotFoundError as error:
            if not f"{name}.".startswith(f"{error.name}."):
                raise
            raise InputError(f"there is no module {quoted(name)}; name a file like {name}.py:bot") from None


@contextlib.contextmanager
def _importing(name: str) -> Iterator[None]:
    try:
        with running(name):
            yield
    except InputError as error:
        place = faults.where_raised(error)
        raise InputError(f"{place}: {error}" if place else str(error)) from error
    except SyntaxError as error:
        place = name
        if error.filename and error.lineno:
            place = faults.code_line(error.filename, error.lineno, sources.lines_now(error.filename))
        raise InputError(f"{place}: syntax error: {error.msg}") from error
    except (Exception, SystemExit) as error:
        place = faults.where_raised(error) or name
        raise InputError(f"{place}: raised {one_line(error)} while being imported") from error
