"""All that is known of a run of `tune`: the content of its `tuning.json`."""

import hashlib
import sys
from pathlib import Path
from typing import Any, ClassVar, Literal, Self

from pydantic import BaseModel, Field

from cyprus_sim._base.errors import InputError
from cyprus_sim._bots.contract import Bot
from cyprus_sim._bots.export import export
from cyprus_sim._store.bot_files import StoredFile, files_of
from cyprus_sim._store.cautions import EditedError
from cyprus_sim._store.fingerprints import fingerprint_of_data
from cyprus_sim._store.versioned import Versioned, checksum_of
from cyprus_sim._tuning.schedule import Schedule


class BotVersion(BaseModel, frozen=True):
    """Enough of a bot to notice that it has changed."""

    name: str
    fingerprint: str  # of its code and parameters
    data: str | None = None  # of a bot that cannot be written as a file: a hash that holds in one Python
    files: list[StoredFile] = []  # that it reads

    @classmethod
    def of(cls, bot: Bot) -> Self:
        try:
            text, data = export(bot).content, None
        except InputError:
            text, data = bot.name, f"{sys.implementation.cache_tag} {fingerprint_of_data(bot)}"
        return cls(name=bot.name, fingerprint=_hashed(text), data=data, files=files_of(bot))

    def differs_from(self, now: Self) -> bool:
        has_other_text = self.fingerprint not in (now.fingerprint, _hashed(self.name))
        has_this_pythons_data = (self.data or "").startswith(f"{sys.implementation.cache_tag} ")
        return has_other_text or (has_this_pythons_data and self.data != now.data)


class Settings(BaseModel, frozen=True):
    """Everything that the result depends on."""

    bot: BotVersion
    fields: list[BotVersion]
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


def _hashed(text: str | bytes) -> str:
    return hashlib.sha256(text.encode(errors="replace") if isinstance(text, str) else text).hexdigest()[:24]
