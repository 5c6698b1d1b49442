"""The `cyprus` process: its streams, its signals, and how each kind of failure ends it."""

import contextlib
import sys
import traceback
import warnings
from collections.abc import Sequence
from pathlib import Path
from typing import NoReturn

from cyprus_sim._base.errors import CyprusError, InputError, one_line
from cyprus_sim._cli import overheads, signals, streams, supervisor

FAILED = 1
MISTAKE = 2
PIPE_CLOSED = 141  # as a shell reports a death by SIGPIPE


def main() -> NoReturn:
    """Runs the command line of this process, and exits."""
    supervisor.supervise(sys.argv[1:])
    overheads.reduce()
    with signals.as_interrupts(), streams.stdout_for_results_only():
        with contextlib.suppress(OSError):
            # For `module:name`. Last, so that a file such as random.py cannot stand in for a library.
            sys.path.append(str(Path.cwd()))
        status = run(sys.argv[1:])
    sys.exit(status)


def run(arguments: Sequence[str]) -> int:
    """Runs one command line, and gives its exit status."""
    debug = "--debug" in arguments
    try:
        from cyprus_sim._cli.app import dispatch

        with warnings.catch_warnings():
            warnings.showwarning = lambda message, *_, **__: streams.tell(f"warning: {message}")
            status = dispatch([argument for argument in arguments if argument != "--debug"])
        sys.stdout.flush()
    except BrokenPipeError:
        return PIPE_CLOSED
    except (Exception, KeyboardInterrupt) as error:
        if debug:
            traceback.print_exception(error)
        return _report(error)
    return status


def _report(error: BaseException) -> int:
    # A library that is interrupted halfway may raise an error of its own instead.
    if isinstance(error, KeyboardInterrupt) or signals.received:
        streams.tell("; ".join(["interrupted", *getattr(error, "__notes__", ())]))
        return signals.exit_status()
    if isinstance(error, CyprusError):
        streams.tell(f"error: {error}")
    elif isinstance(error, OSError | MemoryError):
        streams.tell(f"error: {one_line(error)}")
    else:
        streams.tell(f"error: unexpected {one_line(error)}; --debug shows where")
    return MISTAKE if isinstance(error, InputError) else FAILED
