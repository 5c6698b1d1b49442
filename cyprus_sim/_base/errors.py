"""The errors that users meet. Each message is one line: the cause, then the way out."""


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


def one_line(error: BaseException) -> str:
    """An exception of someone else's, as its type and its message on one line."""
    message = " ".join(str(error).split())
    return f"{type(error).__name__}: {message}" if message else type(error).__name__
