"""All that is known of a run of `tune`: the content of its `tuning.json`."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any, ClassVar, Literal, Self

from pydantic import BaseModel, Field

from cyprus_sim._base.words import listed
from cyprus_sim._chapters.brief import table_text
from cyprus_sim._game.rules import Rules
from cyprus_sim._held_out.records import BotVersion, Figure, Setting, Trial
from cyprus_sim._store.cautions import EditedError
from cyprus_sim._store.stored_bot import StoredBot
from cyprus_sim._store.versioned import Versioned, checksum_of
from cyprus_sim._tuning.schedule import Schedule


class Settings(Setting, frozen=True):
    """Everything that the result depends on."""

    bot: BotVersion
    parameters: list[str]  # with their ranges
    start: dict[str, int | float]

    @property
    def bots(self) -> list[BotVersion]:
        return [self.bot, *self.fields]

    def differences(self, now: Self) -> Iterator[str]:
        starts = [name for name, value in self.start.items() if now.start.get(name, value) != value]
        yield from self._other_facts(now)
        yield from (f"{name} starting at {self.start[name]} (now {now.start[name]})" for name in starts[:3])
        yield from self._other_bots(now, explained=self.bot if starts else None)

    def _facts(self) -> dict[str, object]:
        return {"the bot": self.bot.name, **super()._facts(), "the parameters": ", ".join(self.parameters)}


def how_tuned(settings: Settings) -> str:
    """Such as "tuned for wins against random, on a budget of 40,000 hands (4 players, standard rules)"."""
    rivals = listed([field.name for field in settings.fields], "and")
    budget = f"{settings.budget:,} {settings.unit} ({table_text(Rules(**settings.rules))})"
    return f"tuned for {settings.objective} against {rivals}, on a budget of {budget}"


class Generation(BaseModel, frozen=True):
    hands: int
    centre: dict[str, int | float]
    score: Figure  # of the centre
    scores: list[float]  # of the candidates, in the order drawn


class Outcome(BaseModel, frozen=True):
    parameters: dict[str, int | float]
    file: str | None = Field(pattern=r"^bot\.\w+$")
    hands: int
    overall: Trial
    by_field: list[Trial]


class Record(Versioned):
    FILE: ClassVar[str] = "tuning.json"
    kind: Literal["tuning"] = "tuning"
    version: str  # of the package
    settings: Settings
    schedule: Schedule
    units: list[float]
    samples_by_root: bool = False  # by the covariance's symmetric root; release 0.1.0 never did
    bots: list[StoredBot] = []  # those of `settings.bots`, for a report; early releases kept none
    seconds: float = 0.0
    generations: list[Generation] = []
    outcome: Outcome | None = None
    checksum: str | None = None  # of the outcome; release 0.1.0 wrote none

    def check(self, path: Path, content: dict[str, Any]) -> None:
        if self.outcome and self.checksum not in (None, checksum_of(content["outcome"])):
            raise EditedError.of([path, " has been changed since it was written"], "restore it from a copy")

    def curve(self) -> list[dict[str, Any]]:
        """A row for each generation: the hands played by its end, and its centre's score."""
        rows, hands = [], 0
        for number, generation in enumerate(self.generations, 1):
            hands += generation.hands
            rows.append({"generation": number, "hands": hands, **generation.score.model_dump()})
        return rows
