"""`Histories`: whole hands that end in a table as it stands. docs/methods/search.md has the method."""

import math
from collections.abc import Iterator
from dataclasses import replace
from typing import NoReturn

import numpy as np

from cyprus_sim._advice.standing.bounds import possible_plays
from cyprus_sim._advice.standing.checks import check_table
from cyprus_sim._advice.standing.replay import lay_ends_as_told, played_forward, unstarted_arms
from cyprus_sim._advice.standing.search import Particles, Search
from cyprus_sim._base.errors import InputError
from cyprus_sim._base.words import listed
from cyprus_sim._engine.table import Tables
from cyprus_sim._engine.view.python_views import view_of
from cyprus_sim._game.standing_table import StandingTable
from cyprus_sim._hand.recorded_opening import OPENING_RULES

# Sizes of populations: those tried in turn for a first history, and for one of a table with a fact left out.
_FIRST_SIZES = (1024, 4096, 16384, *[32768] * 4)
_RELAXED_SIZE = 2048
# The rest is for 10,000 samples. Each figure grows as their square root, so that bias falls with the error.
_USUAL_SAMPLES = 10_000
_GROUPS, _FEWEST_GROUPS = 40, 20
_HISTORIES, _MOST_HISTORIES = 25, 100  # of a group
_SIZE, _LARGEST_SIZE = 96, 32768
_EFFORT = 8  # a hard table may take this many times the particles of an easy one
_TRIALS = 6  # populations whose weights show whether they are large enough


class Histories:
    """They come in groups, each from a population of its own, so that intervals can rest on the groups."""

    def __init__(self, table: StandingTable, seed: int) -> None:
        check_table(table)
        self.table = table
        self._search = Search(table, seed)
        self._first = self._search.focus(self._find_first())
        tables = played_forward(table, self._picked(self._first, _HISTORIES))
        self.unstarted = unstarted_arms(table, tables)
        lay_ends_as_told(table, tables, self.unstarted)
        self.view = view_of(tables, 0)  # its moves are those of every history

    def groups(self, samples: int) -> list[Particles]:
        """At least two, of equal length. A table whose histories are hard to find gets fewer."""
        scale = math.sqrt(samples / _USUAL_SAMPLES)
        wanted = max(round(_GROUPS * scale), _FEWEST_GROUPS)
        length = min(round(_HISTORIES * max(scale, 1)), _MOST_HISTORIES, math.ceil(samples / wanted))
        size = round(_SIZE * max(scale, 1))
        budget = _EFFORT * size * _GROUPS * max(scale, 1)
        while size < budget / _FEWEST_GROUPS and not self._are_alike(size):
            size *= 3
        groups = [self._picked(self._first, length)]
        while len(groups) < wanted and budget > 0:
            found = self._search.population(min(size, _LARGEST_SIZE))
            budget -= size
            if len(found):
                groups.append(self._picked(found, length))
        return groups if len(groups) > 1 else groups * 2

    def tables(self, group: Particles) -> Tables:
        tables = played_forward(self.table, group)
        lay_ends_as_told(self.table, tables, self.unstarted)
        return tables

    def _picked(self, found: Particles, count: int) -> Particles:
        return found[self._search.picks(found["weight"], count)]

    def _are_alike(self, size: int) -> bool:
        """Whether populations of this size have about equal weights, and so may count equally."""
        totals = np.array([self._search.population(size)["weight"].sum() for _ in range(_TRIALS)])
        return bool(totals.any() and totals.std() < totals.mean())

    def _find_first(self) -> Particles:
        for size in _FIRST_SIZES if self._search.has_layouts else ():
            if len(found := self._search.population(size)):
                return found
        _refuse(self.table, self._search.has_layouts)


def _refuse(table: StandingTable, has_layouts: bool) -> NoReturn:
    """The cause is the first fact without which a history is found."""
    plays = possible_plays(table)
    count = f"{plays[0]} to {plays[-1]}" if len(plays) > 1 else plays[0]
    if has_layouts:
        for place, relaxed, cause in _relaxations(table):
            if len(relaxed.population(_RELAXED_SIZE)):
                with table.at(place):
                    raise InputError(cause)
    with table.at():
        if not has_layouts:
            raise InputError(
                f"by the counts the table has {count} tiles, and no such layout has these ends and leaves you "
                "your tiles and a fit; correct an end, a tile or a count"
            )
        raise InputError(
            f"no order of play lays {count} tiles with these ends, and leaves these counts at your turn, since "
            "only a player with no fit draws or passes; check the counts, and the order of the seats"
        )


def _relaxations(table: StandingTable) -> Iterator[tuple[str | int | None, Search, str]]:
    """The place of a fact, a search without it, and what is wrong if that succeeds."""
    no_order = "no order of play fits the rest of the table"
    for seat in dict.fromkeys(knock.seat for knock in table.knocks):
        own = [knock for knock in table.knocks if knock.seat == seat]
        rest = tuple(knock for knock in table.knocks if knock.seat != seat)
        suits = sorted({suit for knock in own for suit in knock.suits})
        deed = f"knock or draw on {listed(suits, 'and')}" if suits else "knock or draw as is said"
        why = "each such turn leaves it a tile more, and only a player with no fit takes one"
        yield (
            own[-1].line,
            Search(replace(table, knocks=rest), 0),
            f"{no_order} and has seat {seat} {deed}: {why}",
        )
    unknocked = replace(table, knocks=())
    if table.knocks:
        cause = f"{no_order} and all of the knocks and draws; keep those that you are sure of"
        yield None, Search(unknocked, 0), cause
    rule = OPENING_RULES[table.rules.opening]
    who = "whoever opened" if table.opener is None else f"seat {table.opener}"
    cause = (
        f"in no deal that fits the rest of the table could {who} lead {table.lead or 'the spinner'}: {rule}"
    )
    yield "lead", Search(unknocked, 0, ignores_opening=True), cause
    if table.opener is not None:
        cause = f"seat {table.opener} cannot have opened: from there, no order of play leaves these counts at your turn"
        yield "opener", Search(replace(unknocked, opener=None), 0), cause
