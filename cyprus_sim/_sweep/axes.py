"""The settings of a sweep, any of which may be a list. Nothing here loads a bot or the compiler."""

import itertools
import math
from collections.abc import Iterable, Mapping
from typing import Any

from cyprus_sim._base import limits
from cyprus_sim._base.errors import InputError
from cyprus_sim._base.words import by_name, quoted
from cyprus_sim._bots.bot_lists import split_bots
from cyprus_sim._game import presets

MOST_POINTS = 1_000


class Group(tuple[Any, ...]):
    """Bots that are one value of a setting: a mixed field, or a lineup."""


def _is_many(value: object) -> bool:
    is_one = isinstance(value, str | bytes | Mapping | type | Group) or (
        hasattr(value, "ndim") and not value.ndim
    )
    return isinstance(value, Iterable) and not is_one


def listed_once(name: str, value: Any) -> Any:
    """A list if the setting has many values, or else the one value."""
    if not _is_many(value):
        return _plain(value)
    values = [_plain(item) for item in itertools.islice(value, MOST_POINTS + 1)]
    if not values:
        raise InputError(f"the list for {name} is empty: give it a value, or leave it out")
    check_size([values])
    return values


def read_lineups(lineup: Any) -> Any:
    """A list if there are many lineups, each a list or a text with commas; or else the one lineup."""
    items = listed_once("lineup", lineup)
    if not isinstance(items, list):
        return items
    if not any(map(is_a_lineup, items)):
        return Group(items)
    if lone := [item for item in items if not is_a_lineup(item)]:
        raise InputError(
            f"the list for lineup has whole lineups, and {quoted(lone[0])} is one bot: "
            "give each lineup as a list of its seats"
        )
    return items


def is_a_lineup(item: object) -> bool:
    if isinstance(item, str):
        return len(split_bots(item)) > 1
    return isinstance(item, Group) or (_is_many(item) and not hasattr(item, "choose"))


def _plain(value: Any) -> Any:
    """A NumPy number becomes a Python one."""
    return value.item() if getattr(value, "ndim", None) == 0 else value


def values_of(setting: Any) -> list[Any]:
    return setting if isinstance(setting, list) else [setting]


def table_of(name: str, table: object) -> dict[str, Any]:
    """`options` or `parameters`, with each value read by `listed_once`."""
    if table is not None and not isinstance(table, Mapping):
        example = '{"target": [100, 200]}' if name == "options" else '{"weight": [0, 5]}'
        raise InputError(f"{name} must be a dict such as {example}, not {quoted(table)}")
    return {str(key): listed_once(str(key), value) for key, value in (table or {}).items()}


def read_options(players: object, options: object) -> dict[str, Any]:
    """Each option in its one spelling, with its checked value or list of values."""
    typed = [] if players is None else [("players", listed_once("players", players))]
    read: dict[str, Any] = {}
    typed += table_of("options", options).items()
    for option, setting in by_name("option", typed, presets.OPTIONS).items():
        if setting is not None:
            values = [presets.read_options({option: value}).get(option) for value in values_of(setting)]
            check_distinct(option, values)
            read[option] = values if isinstance(setting, list) else values[0]
    return read


def check_distinct(name: str, values: list[Any]) -> None:
    for place, value in enumerate(values):
        if value in values[:place]:
            raise InputError(f"the list for {name} has {quoted(value)} twice; keep one")


def check_size(settings: Iterable[Any], games: int = 0) -> None:
    """`games` is how many each point plays."""
    points = math.prod(len(values_of(setting)) for setting in settings)
    if points > MOST_POINTS:
        raise InputError(f"a sweep has at most {MOST_POINTS:,} points, and this has more: split it")
    if points * games > limits.HANDS:
        raise InputError(
            f"{points:,} points of {games:,} each are over the limit of {limits.HANDS:,} hands: play fewer"
        )
