"""Results go to standard output, and everything else to standard error."""

import contextlib
import os
import sys
from collections.abc import Iterator

from cyprus_sim._base.terminal import printable

# The first keeps the columns of a table in place.
_PLAIN_SIGNS = {" ± ": "+/-", "±": "+/-"}


def show(text: str) -> None:
    """Writes a result, in the characters that the terminal has."""
    try:
        "±".encode(sys.stdout.encoding or "utf-8")
    except UnicodeEncodeError:
        for sign, plain in _PLAIN_SIGNS.items():
            text = text.replace(sign, plain)
    print(text, flush=True)


def tell(line: str) -> None:
    """Writes one line on standard error, if anybody is reading it."""
    with contextlib.suppress(OSError):
        print(printable(line), file=sys.stderr, flush=True)


@contextlib.contextmanager
def stdout_for_results_only() -> Iterator[None]:
    """Leaves `sys.stdout`, inside the block, as the only way to the process's standard output.

    File descriptor 1 leads to standard error from here on. So does whatever is printed by a worker, by a C
    library, or by a bot as the process exits.
    """
    for descriptor, name in ((1, "stdout"), (2, "stderr")):
        if getattr(sys, name) is None:  # the process was started with it closed
            os.dup2(os.open(os.devnull, os.O_WRONLY), descriptor)
            setattr(sys, name, os.fdopen(descriptor, "w", errors="backslashreplace", closefd=False))
    results = os.fdopen(os.dup(1), "w", encoding=sys.stdout.encoding, errors="backslashreplace")
    os.dup2(2, 1)
    try:
        with contextlib.redirect_stdout(results):
            yield
    finally:
        with contextlib.suppress(OSError):  # a failed write has been reported already
            results.close()
