"""From a sweep's settings to its points, each checked before any is played."""

import itertools
import math
import numbers
import os
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from cyprus_sim._base.errors import mistakes_in
from cyprus_sim._bots.contract import Bot, value_text
from cyprus_sim._game.rules import Rules, set_options
from cyprus_sim._game.rules_file import names_a_file, resolve_rules
from cyprus_sim._stats.design import Design
from cyprus_sim._sweep.axes import check_distinct, values_of
from cyprus_sim._sweep.companies import read_companies
from cyprus_sim._sweep.parameters import Parameter, field_with_parameters, find_parameters, with_parameters
from cyprus_sim._sweep.point_labels import FIRST_OPTIONS, Cell, Labels, column_for, settings_text
from cyprus_sim._tournament import planning


@dataclass(frozen=True)
class Point:
    labels: Labels
    design: Design
    bots: list[Bot]

    def with_seed(self, seed: int) -> "Point":
        return replace(self, design=replace(self.design, seed=seed))


@dataclass(frozen=True)
class Grid:
    """A setting that is a list is swept."""

    bots: Any
    lineup: Any
    league: bool
    rules: Any
    options: dict[str, Any]
    field: Any
    parameters: dict[str, Any]
    games: int
    in_matches: bool

    def points(self, seed: int) -> list[Point]:
        """The last setting changes fastest: rules, options, the lineup or the field, then parameters."""
        tables = self._tables()
        found, companies = read_companies(self.bots, self.lineup, self.field)
        members = [member for company in companies for member in company.field]
        parameters = find_parameters(self.parameters, found, members)
        points = []
        for (labels, rules), company, *values in itertools.product(
            tables, companies, *map(values_of, self.parameters.values())
        ):
            given = dict(zip(parameters, values, strict=True))
            bots = [with_parameters(reported, place, given) for place, reported in enumerate(found)]
            field = field_with_parameters(company.field, given)
            swept = labels | company.labels
            settings = swept | self._parameter_cells(parameters, bots, field, swept)
            listed, drawn, lineup = company.seated(bots, field)
            with mistakes_in(f"at {settings_text(swept)}" if "lineup" in swept else ""):
                design, entrants = planning.design_for(
                    listed, drawn, lineup, rules, None, seed, self.in_matches, self.league
                )
            cells = _bot_cells(bots, company.seats, swept)
            points.append(Point(Labels(settings=settings, bots=cells), design, entrants))
        check_distinct("the sweep", [settings_text(point.labels.settings) for point in points])
        return points

    def _parameter_cells(
        self,
        parameters: Sequence[Parameter],
        bots: Sequence[Bot],
        field: Sequence[Bot],
        swept: Collection[str],
    ) -> dict[str, Cell]:
        """The value of each swept parameter, as its bot has read it."""
        cells = {}
        for parameter, setting in zip(parameters, self.parameters.values(), strict=True):
            if isinstance(setting, list):
                owners = [bots[place] for place in parameter.places] or field
                owner = next(bot for bot in owners if parameter.key in bot._parameter_names)
                cells[column_for(parameter.column, swept)] = _cell(owner.parameters[parameter.key])
        return cells

    def _tables(self) -> list[tuple[dict[str, Cell], Rules]]:
        """Every set of rules, with the settings that tell it from the others."""
        bases = values_of(self.rules)
        check_distinct("rules", [_rules_label(base) if _is_preset(base) else base for base in bases])
        names = planning.distinct_names(map(_rules_label, bases))
        tables = []
        for (name, base), *values in itertools.product(
            zip(names, bases, strict=True), *map(values_of, self.options.values())
        ):
            options = dict(zip(self.options, values, strict=True))
            labels: dict[str, Cell] = {"rules": name} if isinstance(self.rules, list) else {}
            labels |= {key: value for key, value in options.items() if isinstance(self.options[key], list)}
            with mistakes_in(f"at {settings_text(labels)}" if labels else ""):
                rules = resolve_rules(base, options=options)
                planning.check_length(self.games, self.in_matches, rules)
            tables.append((labels, rules))
        return tables


def _is_preset(rules: object) -> bool:
    return isinstance(rules, str) and not names_a_file(rules)


def _rules_label(rules: Any) -> str:
    if isinstance(rules, Rules):
        # `Rules(**rules.to_dict())` gives every option, and must keep its label when there are more.
        unusual = set_options(rules)
        named = [key for key in rules._given if key in FIRST_OPTIONS or key in unusual]
        return ", ".join([rules.preset, *(f"{key}={str(rules._given[key]).lower()}" for key in named)])
    if isinstance(rules, str | os.PathLike) and not _is_preset(rules):
        return Path(rules).name
    return resolve_rules(rules).preset


def _bot_cells(bots: Sequence[Bot], seats: Sequence[int], swept: Collection[str]) -> list[dict[str, Cell]]:
    """Each bot's own name, and its value of every parameter that any of them was given.

    With `seats`, only the bots of that lineup have a row, under the name that they have in all lineups.
    """
    keys = dict.fromkeys(key for entrant in bots for key in entrant._changed)
    names = planning.distinct_names(entrant.name for entrant in bots)
    rows = []
    for place in dict.fromkeys(seats or range(len(bots))):
        entrant, name = bots[place], names[place]
        values = entrant.parameters
        cells = {column_for(key, swept): _cell(values[key]) for key in keys if key in values}
        rows.append({"bot": entrant._name + name.removeprefix(entrant.name), **cells})
    return rows


def _cell(value: object) -> Cell:
    if value is None or isinstance(value, bool | str):
        return value
    if isinstance(value, numbers.Integral):
        return int(value)
    return float(value) if isinstance(value, numbers.Real) and math.isfinite(value) else value_text(value)
