"""The cells that name a sweep's points and bots, in its table and in its folder."""

from collections.abc import Collection, Iterable, Mapping
from typing import TypeAlias, TypeVar

from pydantic import BaseModel, StrictBool

from cyprus_sim._document.figures import Summary
from cyprus_sim._document.tidy import ESTIMATE
from cyprus_sim._sweep.lines import cell_text

Cell: TypeAlias = StrictBool | int | float | str | None

BOT_COLUMNS = ("points_per_hand", "points_per_win", "pips_left_when_losing", "draws_per_hand")
GAME_COLUMNS = ("tiles_played", "blocked", "opener_goes_out")
FIGURE_COLUMNS = (
    *ESTIMATE,
    "par",
    *(f"{name}{ending}" for name in (*BOT_COLUMNS, *GAME_COLUMNS) for ending in ("", "_se")),
)
# The options of release 0.1.0. Labels name the points' folders, so a newer one shows only if it is used.
FIRST_OPTIONS = {
    *("players", "top_pip", "hand_size", "target", "rounds", "arms", "reserve", "arms_first", "teams"),
    *("opening", "draw", "spinner_pips", "block_points", "block_tie", "partner_pips", "team_block", "fives"),
}
_TAKEN = {"rules", "field", "bot", *FIRST_OPTIONS, *FIGURE_COLUMNS, "hands", "matches", "point"}

_Case = TypeVar("_Case")


class Labels(BaseModel):
    """The cells that name one point's rows."""

    settings: dict[str, Cell]  # those that are swept
    bots: list[dict[str, Cell]]  # by bot: "bot", and its parameters


def column_for(parameter: str, swept_options: Collection[str]) -> str:
    return f"bot.{parameter}" if parameter in _TAKEN or parameter in swept_options else parameter


def settings_text(settings: Mapping[str, Cell]) -> str:
    return ", ".join(f"{name}={cell_text(value)}" for name, value in settings.items())


def short_name(name: str, point: Summary, labels: Labels) -> str:
    """A bot's name without its parameters, unless another bot has that too."""
    short_names = [str(cells["bot"]) for cells in labels.bots]
    short = short_names[[bot["name"] for bot in point["bots"]].index(name)]
    return short if short_names.count(short) == 1 else name


def by_verdict(verdicts: Iterable[str], cases: Iterable[_Case]) -> list[tuple[str, list[_Case]]]:
    """Each verdict with the cases that share it, the commonest first."""
    groups: dict[str, list[_Case]] = {}
    for verdict, case in zip(verdicts, cases, strict=True):
        groups.setdefault(verdict, []).append(case)
    return sorted(groups.items(), key=lambda group: -len(group[1]))
