"""A progress bar on standard error, or in a notebook."""

import sys
import warnings
from typing import Any, Self

_SECONDS_BETWEEN_LOG_LINES = 5.0


class Progress:
    """It appears with the first step, so that a failure before that is the only thing shown."""

    def __init__(self, total: int | None, unit: str, shown: bool = True, done: int = 0) -> None:
        self._total, self._unit, self._done = total, unit, done
        self._bar: Any = None
        self._tqdm: Any = _tqdm() if shown and sys.stderr is not None else None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._bar is not None:
            self._bar.close()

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
        is_log = not sys.stderr.isatty() and "ipykernel" not in sys.modules
        return self._tqdm(
            total=self._total,
            initial=self._done,
            unit=f" {self._unit}",
            unit_scale=self._total is None or self._total >= 1000,
            dynamic_ncols=not is_log,
            leave=is_log,
            mininterval=_SECONDS_BETWEEN_LOG_LINES if is_log else 0.1,
            miniters=1,
        )


def _tqdm() -> Any:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # that a notebook lacks ipywidgets: the text bar serves there
        from tqdm.auto import tqdm

    bar: Any = tqdm
    bar.get_lock()  # slow the first time, and so not left until a run is being timed
    return bar
