"""`Tuning`: what `tune` found."""

import functools
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from cyprus_sim._base.errors import InputError
from cyprus_sim._base.files import FilePath, file_name, user_path
from cyprus_sim._bots import finding
from cyprus_sim._bots.contract import Bot
from cyprus_sim._game.rules import Rules, sides
from cyprus_sim._tuning.display import tuning_html, tuning_text
from cyprus_sim._tuning.folder import RECORD, read_record
from cyprus_sim._tuning.tuning_record import Record

if TYPE_CHECKING:
    import pandas as pd


class Tuning:
    """A tuned bot, how it was found, and how it compares with its start on deals never trained on.

    Figures are in the objective's unit, as the mean over the fields. Each has `mean`, `se`, and a 95%
    interval, `low` to `high`.
    """

    def __init__(self, record: Record, get_bot: Callable[[], Bot]) -> None:
        assert record.outcome is not None
        self._record, self._outcome, self._get_bot = record, record.outcome, get_bot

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
        return _tidy(self.to_dict()["parameters"])

    @property
    def curve(self) -> "pd.DataFrame":
        """By `generation`: the `hands` played by its end, and the score of the centre of its candidates."""
        return _tidy(self._record.curve())

    @property
    def held_out(self) -> "pd.DataFrame":
        """By `figure`: the score of the `start` and of the `result`, and their paired `difference`."""
        return _tidy(
            [{"figure": key, **figure} for key, figure in self._outcome.overall.model_dump().items()]
        )

    def to_dict(self) -> dict[str, Any]:
        """Every figure as plain data: the object that `--json` prints."""
        record, outcome = self._record, self._outcome
        settings, schedule, fields = record.settings, record.schedule, record.settings.fields
        return {
            "bot": settings.bot.name,
            "fields": [each.name for each in fields],
            "rules": self.rules.to_dict(),
            "seed": settings.seed,
            "objective": settings.objective,
            "generations": schedule.generations,
            "population": schedule.population,
            "hands": sum(each.hands for each in record.generations) + outcome.hands,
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
                    for field, trial in zip(fields, outcome.by_field, strict=True)
                ],
            },
            "curve": record.curve(),
        }

    def __repr__(self) -> str:
        return tuning_text(self.to_dict())

    def _repr_html_(self) -> str:
        return tuning_html(self.to_dict())


def load_tuning(folder: FilePath) -> Tuning:
    """The finished tuning in a folder. No code of its bot runs until `bot` is asked for."""
    path = user_path(folder)
    record = read_record(path)
    if record is None:
        raise InputError(f"{file_name(folder)} has no {RECORD}; name the folder that tune wrote")
    if record.outcome is None or record.outcome.file is None:
        raise InputError(
            f"the tuning in {file_name(folder)} is unfinished: it stopped after {len(record.generations)} "
            f"of {record.schedule.generations} generations; run it again to finish it"
        )
    return Tuning(record, functools.partial(finding.bot, path.resolve() / record.outcome.file))


def _tidy(rows: list[dict[str, Any]]) -> "pd.DataFrame":
    from cyprus_sim._tournament.frames import tidy

    return tidy(rows)
