"""All that is known of a run of `train`: the content of its manifest."""

from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel, Field

from cyprus_sim._held_out.records import BotVersion, Figure, Setting, Trial
from cyprus_sim._store.cautions import EditedError
from cyprus_sim._store.stored_bot import StoredBot
from cyprus_sim._store.versioned import Versioned, checksum_of
from cyprus_sim._training.schedule import Schedule


class Settings(Setting, frozen=True):
    """Everything that the result depends on."""

    self_play: bool  # beside any `fields`
    start: BotVersion | None
    features: list[BotVersion]  # those beyond any that the start reads
    hidden: list[int]

    @property
    def bots(self) -> list[BotVersion]:
        return [*self.fields, *self.features, *filter(None, [self.start])]

    def _facts(self) -> dict[str, object]:
        fields = [*(["self"] if self.self_play else []), *(field.name for field in self.fields)]
        return super()._facts() | {
            "the field": ", ".join(fields),
            "the start": self.start.name if self.start else "none",
            "the features": ", ".join(feature.name for feature in self.features) or "none",
            "the hidden layers": ",".join(map(str, self.hidden)),
        }


class Point(BaseModel, frozen=True):
    """Of the curve."""

    generation: int
    hands: int  # played by then
    score: Figure


class Outcome(BaseModel, frozen=True):
    file: str | None = Field(pattern=r"^bot\.\w+$")
    hands: int  # of the whole run
    held_out_hands: int
    overall: Trial
    by_field: list[Trial]


class Record(Versioned):
    kind: Literal["training"] = "training"
    version: str  # of the package
    name: str  # of the bot
    settings: Settings
    schedule: Schedule
    yardsticks: list[str]
    bots: list[StoredBot] = []  # those of `settings.bots`, for a report; early releases kept none
    seconds: float = 0.0
    points: list[Point] = []
    outcome: Outcome | None = None
    checksum: str | None = None  # of the outcome

    def check(self, path: Path, content: dict[str, Any]) -> None:
        if self.outcome and self.checksum != checksum_of(content["outcome"]):
            raise EditedError.of([path, " has been changed since it was written"], "restore it from a copy")

    def curve(self) -> list[dict[str, Any]]:
        return [
            {"generation": point.generation, "hands": point.hands, **point.score.model_dump()}
            for point in self.points
        ]
