"""`Tuning`: what `tune` found."""

import functools
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any

from cyprus_sim._bots.contract import Bot
from cyprus_sim._chapters.bot_arguments import BotArguments
from cyprus_sim._chapters.reportable import Chapter, Reportable
from cyprus_sim._document.blocks import Block
from cyprus_sim._document.tidy import tidy
from cyprus_sim._game.rules import Rules, sides
from cyprus_sim._held_out.commands import KnownBots
from cyprus_sim._tuning import chapter, display
from cyprus_sim._tuning.tuning_record import Record

if TYPE_CHECKING:
    import pandas as pd


class Tuning(Reportable):
    """A tuned bot, how it was found, and how it compares with its start on deals never trained on.

    Figures are in the objective's unit, as the mean over the fields. Each has `mean`, `se`, and a 95%
    interval, `low` to `high`.
    """

    def __init__(
        self, record: Record, get_bot: Callable[[], Bot], known: KnownBots, bot_file: Path | None = None
    ) -> None:
        assert record.outcome is not None
        self._record, self._outcome = record, record.outcome
        self._get_bot = get_bot
        self._known = known
        self._bot_file = bot_file  # of a tuning that was read from a folder

    @functools.cached_property
    def bot(self) -> Bot:
        """The bot with the parameters that were found."""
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
    def parameters(self) -> "pd.DataFrame":
        """By `parameter`: its value at the `start`, and in the `result`."""
        return tidy(self.to_dict()["parameters"])

    @property
    def curve(self) -> "pd.DataFrame":
        """By `generation`: the `hands` played by its end, and the score of the centre of its candidates."""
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
            "bot": settings.bot.name,
            "fields": [field.name for field in settings.fields],
            "rules": self.rules.to_dict(),
            "seed": settings.seed,
            "objective": settings.objective,
            "generations": schedule.generations,
            "population": schedule.population,
            "hands": sum(generation.hands for generation in record.generations) + outcome.hands,
            "matches": schedule.games(sides(self.rules)) if settings.unit == "matches" else None,
            "seconds": record.seconds,
            "file": outcome.file,
            "parameters": [
                {"parameter": name, "start": start, "result": outcome.parameters[name]}
                for name, start in settings.start.items()
            ],
            "held_out": {
                "deals": schedule.held_out * schedule.fields,
                "hands": outcome.hands,
                **outcome.overall.model_dump(),
                "by_field": [
                    {"field": field.name, **trial.model_dump()}
                    for field, trial in zip(settings.fields, outcome.by_field, strict=True)
                ],
            },
            "curve": record.curve(),
        }

    def _blocks(self) -> Iterable[Block]:
        return display.blocks(self.to_dict())

    def _chapter(self, bots: BotArguments) -> Chapter:
        return chapter.chapter(self.to_dict(), self._record, self._known, self._bot_file, bots)
