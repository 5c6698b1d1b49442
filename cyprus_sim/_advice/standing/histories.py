"""`Histories`: whole hands that end in a table as it stands. docs/methods/tables.md has the method."""

import math

import numpy as np

from cyprus_sim._advice.standing.checks import check_table
from cyprus_sim._advice.standing.diagnosis import diagnosis
from cyprus_sim._advice.standing.replay import lay_ends_as_told, played_forward, unstarted_arms
from cyprus_sim._advice.standing.search import Particles, Search
from cyprus_sim._base.errors import InputError
from cyprus_sim._engine.table import Tables
from cyprus_sim._engine.view.python_views import view_of
from cyprus_sim._game.standing_table import StandingTable

_FIRST_SIZES = (1024, 4096, 16384, *[32768] * 4)  # of the populations that are tried for a first history
# The rest is for 10,000 samples. Each figure grows as their square root.
_USUAL_SAMPLES = 10_000
_GROUPS, _FEWEST_GROUPS = 40, 20
_HISTORIES, _MOST_HISTORIES = 25, 100  # of a group
_WORK = 16_000  # a population's size, times the plays and the players, which its time goes by
_SMALLEST_SIZE, _USUAL_SIZE, _LARGEST_SIZE = 64, 512, 32768
_EFFORT = 6  # a hard table may take this many times the particles of an easy one
_TRIALS = 6  # populations whose weights show whether they are large enough
_ALIKE = 0.7  # their weights' standard deviation, over their mean
_LEAST_EFFECTIVE = 0.4  # of the groups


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
        affordable = _WORK / (self._first["plays"].mean() * self.table.rules.players)
        size = round(min(max(affordable, _SMALLEST_SIZE), _USUAL_SIZE) * max(scale, 1))
        budget = _EFFORT * size * _GROUPS * max(scale, 1)
        while size * _FEWEST_GROUPS * 2 < budget and not self._are_alike(size):
            size *= 3
        groups = [self._picked(self._first, length)]
        while len(groups) < wanted and budget > 0:
            found = self._search.population(min(size, _LARGEST_SIZE))
            budget -= size
            if len(found):
                groups.append(self._picked(found, length))
        _temper(groups)
        return groups if len(groups) > 1 else groups * 2

    def tables(self, group: Particles) -> Tables:
        tables = played_forward(self.table, group)
        lay_ends_as_told(self.table, tables, self.unstarted)
        return tables

    def _picked(self, found: Particles, count: int) -> Particles:
        """They share the population's weight equally."""
        picked = found[self._search.picks(found["weight"], count)]
        picked["weight"] = found["weight"].sum() / count
        return picked

    def _are_alike(self, size: int) -> bool:
        """Whether populations of this size have about equal weights, so that no few outweigh the rest."""
        totals = np.array([self._search.population(size)["weight"].sum() for _ in range(_TRIALS)])
        return bool(totals.any() and totals.std() < _ALIKE * totals.mean())

    def _find_first(self) -> Particles:
        for size in _FIRST_SIZES if self._search.has_layouts else ():
            if len(found := self._search.population(size)):
                return found
        place, cause = diagnosis(self.table, self._search.has_layouts)
        with self.table.at(place):
            raise InputError(cause)


def _temper(groups: list[Particles]) -> None:
    """Evens out weights that would leave few effective groups: a little bias, for much less variance."""
    weights = np.array([group["weight"][0] for group in groups])
    weights /= weights.max()
    while weights.mean() ** 2 < _LEAST_EFFECTIVE * np.square(weights).mean():
        weights **= 0.9
    for group, weight in zip(groups, weights, strict=True):
        group["weight"] = weight
