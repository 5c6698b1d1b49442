"""A bot's fingerprint as release 0.1.0 made it, to compare with those that it stored.

That release hashed the package's classes by their modules, which are listed here. It also hashed the
bytecode of the package's functions, so the fingerprint of a bot that reaches one cannot be made again.
"""

import sys
from types import FunctionType, ModuleType
from typing import Any

from cyprus_sim._bots.contract import Bot
from cyprus_sim._native.outline import names_in
from cyprus_sim._store.fingerprints import PACKAGE, Walk, is_own

# What that release hashed for each public class. These are stored data: they stay when a class moves.
_CLASS_FACTS = {
    "Event": "cyprus_sim._engine.view.events Event",
    "Move": "cyprus_sim._game.tiles Move",
    "Suits": "cyprus_sim._engine.view.sets Suits",
    "Tile": "cyprus_sim._game.tiles Tile",
    "Tiles": "cyprus_sim._engine.view.sets Tiles",
    "View": "cyprus_sim._engine.view.view View",
    "Bot": "ABCMeta",
    **dict.fromkeys(["Advice", "Comparison", "Game", "Replay", "Result", "Rollouts", "Rules"], "type"),
    **dict.fromkeys(["Tuning", "Views"], "type"),
    **dict.fromkeys(["BotError", "CyprusError", "IllegalMoveError", "InputError", "SlowBotWarning"], "type"),
}
# Its other public names, which led into its code.
_OTHER_NAMES = {
    *("advise", "bot", "check", "compare", "decisions", "features", "load", "plots", "replay", "report"),
    *("run", "strategy", "sweep", "tournament", "tune", "verify", "__version__"),
}
_HASHED_BY_CONTENT = ("Event", "Move", "Suits", "Tile", "Tiles")
_HASHED_BY_CLASS = ("Game", "Rollouts", "Rules", "WeightSetsBot")


class _LostError(Exception):
    """The walk has met something that only that release could hash."""


def first_fingerprint(bot: Bot) -> str | None:
    """The fingerprint, or `None` if it cannot be made again."""
    try:
        return _FirstWalk().fingerprint_of(bot)
    except _LostError:
        return None


class _FirstWalk(Walk):
    def add(self, value: Any, reader: FunctionType) -> None:
        if isinstance(value, set | frozenset) and any(callable(item) and is_own(item) for item in value):
            raise _LostError
        super().add(value, reader)

    def _add_own(self, value: Any, reader: FunctionType) -> None:
        kind = type(value).__name__
        if value is sys.modules[PACKAGE]:
            self._add_package(value, reader)
        elif isinstance(value, type) and value.__name__ in _CLASS_FACTS:
            self._facts.append(_CLASS_FACTS[value.__name__])
        elif kind in _HASHED_BY_CONTENT:
            self._facts.append(repr(value))
        elif kind in _HASHED_BY_CLASS:
            self._facts.append(kind)
        else:
            raise _LostError

    def _add_package(self, package: ModuleType, reader: FunctionType) -> None:
        """Every word of the reader's code that was then a public name counts as read."""
        words = names_in(reader.__code__)[1]
        if _OTHER_NAMES.intersection(words):
            raise _LostError
        self.add({word: getattr(package, word) for word in words if word in _CLASS_FACTS}, reader)
