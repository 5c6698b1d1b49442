"""From a sweep's settings to its points, each checked before any is played."""

import itertools
import math
import numbers
import os
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from cyprus_sim._base.errors import InputError
from cyprus_sim._bots.contract import Bot, value_text
from cyprus_sim._bots.finding import bot
from cyprus_sim._game.rules import Rules, set_options
from cyprus_sim._game.rules_file import names_a_file, resolve_rules
from cyprus_sim._stats.design import Design
from cyprus_sim._sweep.axes import check_distinct, values_of
from cyprus_sim._sweep.parameters import find_parameters, with_parameters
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
        """The last setting changes fastest: rules, options, the field, then parameters."""
        tables, (found, seats) = self._tables(), self._reported()
        fields = [] if self.field is None else [bot(each) for each in values_of(self.field)]
        parameters = find_parameters(self.parameters, found, fields)
        field_labels = _numbered([each.name for each in fields])
        points = []
        for (labels, rules), place, *values in itertools.product(
            tables, range(len(fields) or 1), *map(values_of, self.parameters.values())
        ):
            given = dict(zip(parameters, values, strict=True))
            bots = [with_parameters(each, number, given) for number, each in enumerate(found)]
            field = with_parameters(fields[place], None, given) if fields else None
            settings = labels | ({"field": field_labels[place]} if isinstance(self.field, list) else {})
            for each, setting in zip(parameters, self.parameters.values(), strict=True):
                if isinstance(setting, list):
                    taker = bots[each.places[0]] if each.places else field
                    assert taker is not None
                    settings[column_for(each.column, labels)] = _cell(taker.parameters[each.key])
            design, entrants = self._design(bots, seats, field, rules, seed)
            cells = _bot_cells(entrants[: len(design.names)], design, labels)
            points.append(Point(Labels(settings=settings, bots=cells), design, entrants))
        check_distinct("the sweep", [settings_text(each.labels.settings) for each in points])
        return points

    def _tables(self) -> list[tuple[dict[str, Cell], Rules]]:
        """Every set of rules, with the settings that tell it from the others."""
        bases, tables = values_of(self.rules), []
        names = list(map(_rules_label, bases))
        check_distinct(
            "rules", [name if _is_preset(each) else each for name, each in zip(names, bases, strict=True)]
        )
        for (name, base), *values in itertools.product(
            zip(_numbered(names), bases, strict=True), *map(values_of, self.options.values())
        ):
            options = dict(zip(self.options, values, strict=True))
            labels: dict[str, Cell] = {"rules": name} if isinstance(self.rules, list) else {}
            labels |= {key: value for key, value in options.items() if isinstance(self.options[key], list)}
            try:
                rules = resolve_rules(base, options=options)
                planning.check_length(self.games, self.in_matches, rules)
            except InputError as error:
                raise InputError(f"at {settings_text(labels)}: {error}" if labels else str(error)) from None
            tables.append((labels, rules))
        return tables

    def _reported(self) -> tuple[list[Bot], tuple[int, ...] | None]:
        """The bots, loaded once for all points; and in a lineup, which of them each seat has."""
        given, seats = planning.as_list(planning.DEFAULT_BOTS if self.bots is None else self.bots), None
        if self.lineup is not None:
            if self.bots is not None:
                raise InputError("a lineup names every seat: give it without other bots or a field")
            given, seats = planning._read_lineup(self.lineup)
        return [bot(each) for each in given], seats

    def _design(
        self, bots: list[Bot], seats: tuple[int, ...] | None, field: Bot | None, rules: Rules, seed: int
    ) -> tuple[Design, list[Bot]]:
        listed, lineup = (bots, None) if seats is None else (None, [bots[each] for each in seats])
        return planning.design_for(listed, field, lineup, rules, None, seed, self.in_matches, self.league)


def _is_preset(rules: object) -> bool:
    return isinstance(rules, str) and not names_a_file(rules)


def _rules_label(rules: Any) -> str:
    if isinstance(rules, Rules):
        # `Rules(**rules.to_dict())` gives every option, and must keep its label when there are more.
        unusual = set_options(rules)
        named = {key: each for key, each in rules._given.items() if key in FIRST_OPTIONS or key in unusual}
        return ", ".join([rules.preset, *(f"{key}={str(each).lower()}" for key, each in named.items())])
    if isinstance(rules, str | os.PathLike) and not _is_preset(rules):
        return Path(rules).name
    return resolve_rules(rules).preset


def _numbered(names: Sequence[str]) -> list[str]:
    """A second "mine" becomes "mine #2"."""
    before = [names[:place].count(name) for place, name in enumerate(names)]
    return [f"{name} #{count + 1}" if count else name for name, count in zip(names, before, strict=True)]


def _bot_cells(bots: Sequence[Bot], design: Design, swept: Collection[str]) -> list[dict[str, Cell]]:
    """Each bot's own name, and its value of every parameter that any of them was given."""
    keys = dict.fromkeys(key for each in bots for key in each._changed)
    return [
        {"bot": each._name + name.removeprefix(each.name), **_cells(each.parameters, keys, swept)}
        for each, name in zip(bots, design.names, strict=True)
    ]


def _cells(
    parameters: Mapping[str, Any], keys: Mapping[str, None], swept: Collection[str]
) -> dict[str, Cell]:
    return {column_for(key, swept): _cell(parameters[key]) for key in keys if key in parameters}


def _cell(value: object) -> Cell:
    if value is None or isinstance(value, bool | str):
        return value
    if isinstance(value, numbers.Integral):
        return int(value)
    return float(value) if isinstance(value, numbers.Real) and math.isfinite(value) else value_text(value)
