"""`run`: the tournament or the sweep that a study file describes."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from cyprus_sim._base import limits
from cyprus_sim._base.files import FilePath
from cyprus_sim._base.words import check_limits, check_rounds, whole_number
from cyprus_sim._game import presets
from cyprus_sim._game.rules_file import resolve_rules
from cyprus_sim._sweep import axes
from cyprus_sim._sweep.study_file import read_study

if TYPE_CHECKING:
    import pandas as pd

    from cyprus_sim._tournament.cluster import Scheduler
    from cyprus_sim._tournament.planning import Bots
    from cyprus_sim._tournament.result import Result


def run(
    study: FilePath,
    *,
    field: "Bots | None" = None,
    players: int | str | None = None,
    options: Mapping[str, Any] | None = None,
    hands: int | float | str | None = None,
    matches: int | float | str | None = None,
    seed: int | str | None = None,
    workers: int | str | None = None,
    scheduler: "Scheduler | None" = None,
    out: FilePath | None = None,
    keep_hands: bool | None = None,
    progress: bool = True,
) -> "Result | pd.DataFrame":
    """Runs a study file. With a `[sweep]` it gives the table of `sweep`, or else a tournament's `Result`.

    Each keyword overrides the file, and means what it does in `sweep`. But `field` is one field, as in
    `tournament`: a list is a mixed one.
    """
    settings = read_study(study)
    # Of each pair, giving either replaces both.
    for pair in ({"hands": hands, "matches": matches}, {"workers": workers, "scheduler": scheduler}):
        if any(value is not None for value in pair.values()):
            settings |= pair
    singles = {"seed": seed, "out": out, "keep_hands": keep_hands}
    settings |= {name: value for name, value in singles.items() if value is not None}
    if field is not None:
        settings["field"] = _one_field(field, is_swept=isinstance(settings["field"], list))
    changes = axes.read_options(players, options)
    for name, value in changes.items():
        if isinstance(settings["options"].get(name), list):  # so the table keeps its columns
            changes[name] = axes.values_of(value)
    settings["options"] = presets.overridden(settings["options"], changes)

    varied = [settings["rules"], settings["field"], settings["lineup"]]
    varied += [*settings["options"].values(), *settings["parameters"].values()]
    check_limits(settings)
    for unit in ("hands", "matches"):
        if settings[unit] is not None:
            games = whole_number(unit, settings[unit], 1, limits.HANDS)
            axes.check_size(varied, games)
    if settings["matches"] is not None:
        for rounds in axes.values_of(settings["options"].get("rounds")):
            check_rounds(games, rounds or 1)
    if any(isinstance(setting, list) for setting in varied):
        from cyprus_sim._sweep.sweep import sweep

        return sweep(**settings, progress=progress)
    settings["rules"] = resolve_rules(settings["rules"], options=settings.pop("options"))
    del settings["parameters"]
    from cyprus_sim._tournament.tournament import tournament

    return tournament(**settings, progress=progress)


def _one_field(field: Any, is_swept: bool) -> object:
    """In place of a list it is a list too, so that the table keeps its columns."""
    group = axes.Group(axes.values_of(axes.listed_once("field", field)))
    return [group] if is_swept else group
