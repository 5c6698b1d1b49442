"""Strategy research on the domino game Cyprus: bots in Python, at the pace of C.

`__init__.pyi` lists the public names. Each is imported when first used, so that commands start quickly.
"""

import os
import threading
from pathlib import Path
from typing import Any

import lazy_loader

from cyprus_sim._base import errors as _errors

# In a checkout the built-in bots lie beside this package; an installation moves them inside it.
if (Path(__file__).parents[1] / "strategies" / "heavy_first.py").is_file():
    __path__.append(str(Path(__file__).parents[1]))

_import_name, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
_importers: list[tuple[int, int]] = []  # the process and the thread of each import that is under way


def __getattr__(name: str) -> Any:
    importer = os.getpid(), threading.get_ident()
    # A process that is forked in the middle of another thread's import would wait for that for ever.
    is_stranded = any(process != importer[0] and thread != importer[1] for process, thread in _importers)
    if is_stranded and name in __all__:
        raise _errors.CyprusError(
            "this process was forked while another thread was starting cyprus-sim: "
            'make the pool before that thread, or use the start method "spawn"'
        )
    _importers.append(importer)
    try:
        globals()[name] = _import_name(name)
    finally:
        _importers.remove(importer)
    return globals()[name]
