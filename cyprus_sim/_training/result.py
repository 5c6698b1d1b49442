"""`Training`: what `train` made."""

import functools
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any

from cyprus_sim._bots.contract import Bot
from cyprus_sim._chapters.bot_arguments import BotArguments
from cyprus_sim._chapters.reportable import Chapter, Reportable
from cyprus_sim._document.blocks import Block
from cyprus_sim._document.tidy import tidy
from cyprus_sim._game.rules import Rules, sides
from cyprus_sim._held_out.commands import KnownBots
from cyprus_sim._training import chapter, display
from cyprus_sim._training.training_record import Record

if TYPE_CHECKING:
    import pandas as pd


class Training(Reportable):
    """A trained network, its learning curve, and how it does on deals never trained on.

    Figures are in the objective's unit, as the mean over the fields; after self-play, against `tuned`. Each
    has `mean`, `se`, and a 95% interval, `low` to `high`.
    """

    def __init__(self, record: Record, get_bot: Callable[[], Bot], known: KnownBots) -> None:
        assert record.outcome is not None
        self._record = record
        self._outcome = record.outcome
        self._get_bot = get_bot
        self._known = known

    @functools.cached_property
    def bot(self) -> Bot:
        """The network, as a bot."""
        return self._get_bot()

    @property
    def rules(self) -> Rules:
        """The rules that were played."""
        return Rules(**self._record.settings.rules)

    @property
    def seed(self) -> int:
        """The seed that repeats the run."""
        return self._record.settings.seed

    @property
    def curve(self) -> "pd.DataFrame":
        """After some of the `generation`s: the `hands` played by then, and the network's score."""
        return tidy(self._record.curve())

    @property
    def held_out(self) -> "pd.DataFrame":
        """By `figure`: the score of the `start` and of the `result`, and their paired `difference`."""
        return tidy([{"figure": key, **figure} for key, figure in self._outcome.overall.model_dump().items()])

    def to_dict(self) -> dict[str, Any]:
        """Every figure as plain data: the object that `--json` prints."""
        record, outcome = self._record, self._outcome
        settings, schedule = record.settings, record.schedule
        return {
            "bot": record.name,
            "start": settings.start and settings.start.name,
            "self_play": settings.self_play,
            "trained_against": [field.name for field in settings.fields],
            "fields": list(record.yardsticks),
            "features": [feature.name for feature in settings.features],
            "hidden": list(settings.hidden),
            "rules": self.rules.to_dict(),
            "par": 1 / sides(self.rules),
            "seed": settings.seed,
            "objective": settings.objective,
            "generations": schedule.generations,
            "hands": outcome.hands,
            "matches": schedule.games(sides(self.rules)) if settings.unit == "matches" else None,
            "seconds": record.seconds,
            "file": outcome.file,
            "held_out": {
                "deals": schedule.held_out * schedule.yardsticks,
                "hands": outcome.held_out_hands,
                **outcome.overall.model_dump(),
                "by_field": [
                    {"field": name, **trial.model_dump()}
                    for name, trial in zip(record.yardsticks, outcome.by_field, strict=True)
                ],
            },
            "curve": record.curve(),
        }

    def _blocks(self) -> Iterable[Block]:
        return display.blocks(self.to_dict())

    def _chapter(self, bots: BotArguments) -> Chapter:
        return chapter.chapter(self.to_dict(), self._record, self._known, bots)
