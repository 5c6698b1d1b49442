"""Strategy research on the domino game Cyprus: bots in Python, at the pace of C.

The public API is the names below. Each is imported when first used, so that the command line starts quickly.
"""

import importlib
import os
import threading
from pathlib import Path
from typing import TYPE_CHECKING, Any

from cyprus_sim._base import errors as _errors
from cyprus_sim._base.version import VERSION as __version__  # noqa: N811

if TYPE_CHECKING:
    from cyprus_sim import features as features
    from cyprus_sim import plots as plots
    from cyprus_sim._analysis.advice import Advice as Advice
    from cyprus_sim._analysis.comparison import Comparison as Comparison
    from cyprus_sim._analysis.result import Result as Result
    from cyprus_sim._base.errors import BotError as BotError
    from cyprus_sim._base.errors import CyprusError as CyprusError
    from cyprus_sim._base.errors import IllegalMoveError as IllegalMoveError
    from cyprus_sim._base.errors import InputError as InputError
    from cyprus_sim._base.errors import SlowBotWarning as SlowBotWarning
    from cyprus_sim._bots.contract import Bot as Bot
    from cyprus_sim._bots.declaring import strategy as strategy
    from cyprus_sim._bots.finding import bot as bot
    from cyprus_sim._bots.views import Views as Views
    from cyprus_sim._checking.check import check as check
    from cyprus_sim._engine.view.events import Event as Event
    from cyprus_sim._engine.view.sets import Suits as Suits
    from cyprus_sim._engine.view.sets import Tiles as Tiles
    from cyprus_sim._engine.view.view import View as View
    from cyprus_sim._game.rules import Rules as Rules
    from cyprus_sim._game.tiles import Move as Move
    from cyprus_sim._game.tiles import Tile as Tile
    from cyprus_sim._hand.game import Game as Game
    from cyprus_sim._report.loading import load as load
    from cyprus_sim._report.replay import Replay as Replay
    from cyprus_sim._report.replay import replay as replay
    from cyprus_sim._report.report import report as report
    from cyprus_sim._search.rollouts import Rollouts as Rollouts
    from cyprus_sim._study.advise import advise as advise
    from cyprus_sim._study.compare import compare as compare
    from cyprus_sim._study.decisions import decisions as decisions
    from cyprus_sim._study.run import run as run
    from cyprus_sim._study.sweep import sweep as sweep
    from cyprus_sim._study.verify import verify as verify
    from cyprus_sim._tournament.tournament import tournament as tournament
    from cyprus_sim._tuning.tune import tune as tune
    from cyprus_sim._tuning.tuning import Tuning as Tuning

# In a checkout the built-in bots lie beside this package; an installation moves them inside it.
if (Path(__file__).parents[1] / "strategies" / "heavy_first.py").is_file():
    __path__.append(str(Path(__file__).parents[1]))

_HOMES = {
    "Advice": "_analysis.advice",
    "Bot": "_bots.contract",
    "BotError": "_base.errors",
    "Comparison": "_analysis.comparison",
    "CyprusError": "_base.errors",
    "Event": "_engine.view.events",
    "Game": "_hand.game",
    "IllegalMoveError": "_base.errors",
    "InputError": "_base.errors",
    "Move": "_game.tiles",
    "Replay": "_report.replay",
    "Result": "_analysis.result",
    "Rollouts": "_search.rollouts",
    "Rules": "_game.rules",
    "SlowBotWarning": "_base.errors",
    "Suits": "_engine.view.sets",
    "Tile": "_game.tiles",
    "Tiles": "_engine.view.sets",
    "Tuning": "_tuning.tuning",
    "View": "_engine.view.view",
    "Views": "_bots.views",
    "advise": "_study.advise",
    "bot": "_bots.finding",
    "check": "_checking.check",
    "compare": "_study.compare",
    "decisions": "_study.decisions",
    "load": "_report.loading",
    "replay": "_report.replay",
    "report": "_report.report",
    "run": "_study.run",
    "strategy": "_bots.declaring",
    "sweep": "_study.sweep",
    "tournament": "_tournament.tournament",
    "tune": "_tuning.tune",
    "verify": "_study.verify",
}

_importers: list[tuple[int, int]] = []  # the process and the thread of each import that is under way


def _imported(module: str) -> Any:
    """A process that is forked in the middle of another thread's import would wait for that for ever."""
    importer = os.getpid(), threading.get_ident()
    if any(process != importer[0] and thread != importer[1] for process, thread in _importers):
        raise _errors.CyprusError(
            "this process was forked while another thread was starting cyprus-sim: "
            'make the pool before that thread, or use the start method "spawn"'
        )
    _importers.append(importer)
    try:
        return importlib.import_module(f"{__name__}.{module}")
    finally:
        _importers.remove(importer)


if not TYPE_CHECKING:
    __all__ = ["__version__", "features", "plots", *_HOMES]

    def __getattr__(name: str) -> Any:
        if name in ("features", "plots"):
            return _imported(name)
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        value = globals()[name] = getattr(_imported(_HOMES[name]), name)
        return value

    def __dir__() -> list[str]:
        return __all__
