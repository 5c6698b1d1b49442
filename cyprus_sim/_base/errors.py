"""The errors that users meet. Each message is one line: the cause, then the way out."""

import contextlib
from collections.abc import Iterator


class CyprusError(Exception):
    """The base of every error that this package raises on purpose."""


class InputError(CyprusError, ValueError):
    """A setting, name or file that cannot be used. The command line exits with status 2."""


class IllegalMoveError(InputError):
    """A move that breaks a rule. The game is left as it was."""


class BotError(CyprusError):
    """A bot raised an error or chose an illegal move. The command line exits with status 1."""

    _bot_name: str | None = None  # of the bot at fault, where that is known


class SlowBotWarning(UserWarning):
    """A bot's function could not be compiled, and runs as plain Python."""


@contextlib.contextmanager
def mistakes_in(*place: str) -> Iterator[None]:
    """Begins the message of any `InputError` in the block with its place, such as a file and a line."""
    try:
        yield
    except InputError as error:
        if any(place):
            error.args = (f"{', '.join(filter(None, place))}: {error}",)
        raise


def one_line(error: BaseException) -> str:
    """An exception of someone else's, as its type and its message on one line."""
    message = " ".join(str(error).split())
    return f"{type(error).__name__}: {message}" if message else type(error).__name__
