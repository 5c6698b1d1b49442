"""A progress bar on standard error, or in a notebook."""

import functools
import sys
import threading
import time
from typing import Any, Self

_SECONDS_BETWEEN_LOG_LINES = 5.0
_SECONDS_BEFORE_A_CELL_SHOWS_IT = 0.5
_CELL_COLUMNS = 100


class Progress:
    """It appears with the first step, so that a failure before that is the only thing shown."""

    def __init__(self, total: int | None, unit: str, shown: bool = True, done: int = 0) -> None:
        self._total, self._unit, self._done = total, unit, done
        self._bar: Any = None
        self._started = time.monotonic()
        self._cell = _Cell() if shown and _is_notebook() else None
        self._tqdm: Any = _tqdm() if shown and sys.stderr is not None else None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._bar is not None:
            self._bar.close()
        if self._cell is not None:
            self._cell.clear()

    def advance(self, count: int, note: str | None = None) -> None:
        if self._tqdm is None:
            return
        if self._bar is None:
            self._done += count
            self._bar, count = self._open(), 0
        if note is not None:
            self._bar.set_postfix_str(note, refresh=False)
        self._bar.update(count)

    def _open(self) -> Any:
        style: dict[str, Any] = {"dynamic_ncols": True, "leave": False}
        if self._cell is not None:
            style = {"file": self._cell, "ncols": _CELL_COLUMNS, "ascii": False, "leave": False}
            style["delay"] = max(self._started + _SECONDS_BEFORE_A_CELL_SHOWS_IT - time.monotonic(), 0)
        elif not sys.stderr.isatty() and "ipykernel" not in sys.modules:
            style = {"leave": True, "mininterval": _SECONDS_BETWEEN_LOG_LINES}
        return self._tqdm(
            total=self._total,
            initial=self._done,
            unit=f" {self._unit}",
            unit_scale=self._total is None or self._total >= 1000,
            miniters=1,
            **style,
        )


class _Cell:
    """A file whose last line is one output of a notebook's cell.

    A saved notebook would keep a widget's first state, and all that went to standard error. This is emptied.
    """

    def __init__(self) -> None:
        self._display: Any = sys.modules["IPython.display"].DisplayHandle()
        self._is_shown = False

    def write(self, text: str) -> None:
        if line := text.strip():
            show = self._display.update if self._is_shown else self._display.display
            self._is_shown = True
            show({"text/plain": line}, raw=True)

    def flush(self) -> None:
        pass

    def clear(self) -> None:
        if self._is_shown:
            self._display.update({}, raw=True)


def _is_notebook() -> bool:
    """Spyder's console has a kernel too, but cannot change an output once it is shown."""
    if "IPython.display" not in sys.modules or "spyder_kernels" in sys.modules:
        return False
    return hasattr(sys.modules["IPython"].get_ipython(), "kernel")


@functools.cache
def _tqdm() -> Any:
    """Its usual lock is between processes, and making one settles the start method for the whole program."""
    from tqdm import tqdm

    bar: Any = type("Bar", (tqdm,), {})
    bar.set_lock(threading.RLock())
    return bar
