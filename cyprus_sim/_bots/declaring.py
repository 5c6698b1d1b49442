"""`@strategy`."""

import functools
from collections.abc import Callable
from typing import Any, overload

from cyprus_sim._bots.batch_bot import BatchBot
from cyprus_sim._bots.function_bot import FunctionBot


@overload
def strategy(function: Callable[..., Any], /, *, name: str | None = None) -> FunctionBot: ...
@overload
def strategy(*, name: str | None = None) -> Callable[[Callable[..., Any]], FunctionBot]: ...
def strategy(function: Callable[..., Any] | None = None, /, *, name: str | None = None) -> Any:
    """Makes a bot of `f(view, move) -> float`, whose highest score is played, or of `f(view) -> Move`.

    Equal scores go to the move that `heavy-first` prefers. Further arguments with defaults are the bot's
    parameters. The function and its helpers are compiled, or else run as plain Python, with a warning.
    It also takes a class with `choose(views)`, which needs it only for a name.
    """
    if function is None:
        return functools.partial(strategy, name=name)
    return BatchBot(function, name) if isinstance(function, type) else FunctionBot(function, name)
