"""The parts of a record that a tuning and a training both keep."""

import hashlib
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any, Literal, Self

from pydantic import BaseModel

from cyprus_sim._base.errors import InputError
from cyprus_sim._base.files import file_name
from cyprus_sim._base.words import listed
from cyprus_sim._bots.contract import Bot
from cyprus_sim._bots.export import export
from cyprus_sim._game.rules import Rules
from cyprus_sim._store import bot_files
from cyprus_sim._store.bot_files import StoredFile, files_of
from cyprus_sim._store.fingerprints import fingerprint_of_data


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


class Setting(BaseModel, frozen=True):
    """What a bot learns against, and for how long."""

    fields: list[BotVersion]
    rules: dict[str, Any]
    objective: Literal["wins", "points"]
    unit: Literal["hands", "matches"]
    budget: int
    seed: int

    @property
    def bots(self) -> list[BotVersion]:
        return self.fields

    @property
    def files(self) -> list[StoredFile]:
        return [file for bot in self.bots for file in bot.files]

    def check_same(self, now: Self, folder: Path, kind: str) -> None:
        """Refuses to resume this run, in `folder`, with another setting. `kind` is as in "a tuning"."""
        if differences := list(self.differences(now)):
            raise InputError(
                f"{file_name(folder)} holds {kind} with {listed(differences, 'and')}; "
                "give the same settings to resume it, or choose another folder"
            )

    def differences(self, now: Self) -> Iterator[str]:
        """Each is to follow "with"."""
        yield from self._other_facts(now)
        yield from self._other_bots(now)

    def _other_facts(self, now: Self) -> Iterator[str]:
        before, after = self._facts(), now._facts()
        yield from (f"{key} {before[key]} (now {after[key]})" for key in before if before[key] != after[key])

    def _other_bots(self, now: Self, explained: BotVersion | None = None) -> Iterator[str]:
        for old, new in zip(self.bots, now.bots, strict=False):
            if old.name != new.name:
                continue
            if files := list(bot_files.changes(old.files, new.files)):
                yield from files
            elif old.differs_from(new) and old is not explained:
                yield f"another version of the bot {old.name}"

    def _facts(self) -> dict[str, object]:
        return {
            "the field": ", ".join(field.name for field in self.fields),
            **{key: value for key, value in Rules(**self.rules).to_dict().items() if key != "preset"},
            "the objective": self.objective,
            "the budget": f"{self.budget:,} {self.unit}",
            "the seed": self.seed,
        }


class Figure(BaseModel, frozen=True):
    mean: float
    se: float | None
    low: float | None
    high: float | None


class Trial(BaseModel, frozen=True):
    """The start and the result, on the same held-out deals."""

    start: Figure
    result: Figure
    difference: Figure


def _hashed(text: str | bytes) -> str:
    return hashlib.sha256(text.encode(errors="replace") if isinstance(text, str) else text).hexdigest()[:24]
