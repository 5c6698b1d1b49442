"""All that is known of a run of `tune`: the content of its `tuning.json`."""

from typing import Any, Literal

from pydantic import BaseModel

from cyprus_sim._store.bot_files import StoredFile
from cyprus_sim._tuning.schedule import Schedule

FORMAT = 1
FIGURES = {"wins": "win_rate", "points": "points_per_hand"}  # by objective


class Named(BaseModel, frozen=True):
    name: str
    fingerprint: str  # of its code and parameters
    data: str | None = None  # of a bot that cannot be written as a file: a hash that holds in one Python
    files: list[StoredFile] = []  # that it reads


class Settings(BaseModel, frozen=True):
    """Everything that the result depends on."""

    bot: Named
    fields: list[Named]
    rules: dict[str, Any]
    objective: Literal["wins", "points"]
    unit: Literal["hands", "matches"]
    budget: int
    parameters: list[str]  # with their ranges
    start: dict[str, int | float]
    seed: int

    @property
    def files(self) -> list[StoredFile]:
        return [file for bot in [self.bot, *self.fields] for file in bot.files]


class Figure(BaseModel, frozen=True):
    mean: float
    se: float | None
    low: float | None
    high: float | None


class Generation(BaseModel, frozen=True):
    hands: int
    centre: dict[str, int | float]
    score: Figure  # of the centre
    scores: list[float]  # of the candidates, in the order drawn


class Trial(BaseModel, frozen=True):
    """The start and the result, on the same held-out deals."""

    start: Figure
    result: Figure
    difference: Figure


class Outcome(BaseModel, frozen=True):
    parameters: dict[str, int | float]
    file: Literal["bot.toml", "bot.py"] | None
    hands: int
    overall: Trial
    by_field: list[Trial]


class Record(BaseModel):
    kind: Literal["tuning"] = "tuning"
    format: int = FORMAT
    version: str  # of the package
    settings: Settings
    schedule: Schedule
    units: list[float]
    samples_by_root: bool = False  # by the covariance's symmetric root; release 0.1.0 never did
    seconds: float = 0.0
    generations: list[Generation] = []
    outcome: Outcome | None = None
    checksum: str | None = None  # of the outcome; release 0.1.0 wrote none

    def curve(self) -> list[dict[str, Any]]:
        """A row for each generation: the hands played by its end, and its centre's score."""
        rows, hands = [], 0
        for number, each in enumerate(self.generations, 1):
            hands += each.hands
            rows.append({"generation": number, "hands": hands, **each.score.model_dump()})
        return rows
