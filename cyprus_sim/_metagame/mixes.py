"""Mixes: how many sides each bot has. A side is a seat or, in a team game, a pair."""

import functools
import itertools
import math
from typing import TypeAlias

from cyprus_sim._base import limits
from cyprus_sim._base.errors import InputError
from cyprus_sim._game.rules import Rules, sides

Mix: TypeAlias = tuple[int, ...]  # by bot


@functools.cache
def mixes(bots: int, side_count: int) -> dict[Mix, int]:
    """Every mix and its place. They run from a table of the first bot to a table of the last."""
    tables = itertools.combinations_with_replacement(range(bots), side_count)
    return {tuple(map(table.count, range(bots))): place for place, table in enumerate(tables)}


def mix_count(bots: int, side_count: int) -> int:
    return math.comb(side_count + bots - 1, side_count)


def changed(mix: Mix, bot: int, by: int) -> Mix:
    return (*mix[:bot], mix[bot] + by, *mix[bot + 1 :])


def only(bot: int, bots: int, side_count: int) -> Mix:
    return changed((0,) * bots, bot, side_count)


def check_size(bots: int, rules: Rules) -> None:
    if bots < 2:
        raise InputError(f"a metagame needs at least 2 bots, not {bots}: name more")
    side_count = sides(rules)
    allowed = range(2, limits.METAGAME_BOTS + 1)
    most = max(fewer for fewer in allowed if mix_count(fewer, side_count) <= limits.MIXES)
    if bots > limits.METAGAME_BOTS:
        raise InputError(
            f"{bots} bots are over a metagame's limit of {limits.METAGAME_BOTS} bots: "
            f"name at most {most} at this table"
        )
    if bots > most:
        raise InputError(
            f"{bots} bots and {rules.players} players make {mix_count(bots, side_count):,} mixes, over the "
            f"limit of {limits.MIXES} mixes: name at most {most} bots, or seat fewer players"
        )
