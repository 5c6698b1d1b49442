"""Which bots a sweep's parameter belongs to: "weight", "echo.weight" or "field.weight"."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from cyprus_sim._base.errors import InputError
from cyprus_sim._base.words import listed, one_of, quoted, slug, unknown
from cyprus_sim._bots.contract import Bot
from cyprus_sim._game import presets

_FIELD = "field"


@dataclass(frozen=True)
class Parameter:
    column: str  # as it was typed, in its one spelling
    key: str
    places: tuple[int, ...]  # of the bots that take it; none for the field's


def find_parameters(typed: Iterable[str], bots: Sequence[Bot], fields: Sequence[Bot]) -> list[Parameter]:
    found = [_find(text, bots, fields) for text in typed]
    taken = [(parameter.key, place) for parameter in found for place in parameter.places or (None,)]
    if twice := next((pair for pair in taken if taken.count(pair) > 1), None):
        raise InputError(f"the parameter {twice[0]} is given twice; keep one")
    return found


def with_parameters(bot: Bot, place: int, values: Mapping[Parameter, Any]) -> Bot:
    """The bot at that place, with those of the values that are its own."""
    own = {swept.key: value for swept, value in values.items() if place in swept.places}
    return bot(**own) if own else bot


def field_with_parameters(members: Sequence[Bot], values: Mapping[Parameter, Any]) -> list[Bot]:
    """Each of the field's parameters goes to those of its bots that have it. One must."""
    changed = list(members)
    for swept, value in values.items():
        if not swept.places:
            owners = [place for place, bot in enumerate(members) if swept.key in bot._parameter_names]
            for place in owners or [0]:  # which refuses it, by name
                changed[place] = changed[place](**{swept.key: value})
    return changed


def _find(typed: str, bots: Sequence[Bot], fields: Sequence[Bot]) -> Parameter:
    owner, _, name = typed.rpartition(".")
    if not owner:
        return _shared(name, bots)
    names = [bot._name for bot in bots]
    owner = one_of("bot", owner, [*names, _FIELD] if fields else names)
    places = tuple(place for place, bot in enumerate(bots) if bot._name == owner)
    owners = [bots[places[0]]] if places else fields
    owner_names = listed(dict.fromkeys(bot._name for bot in owners))
    key = one_of(f"parameter of {owner_names}", name, [key for bot in owners for key in bot._parameter_names])
    return Parameter(f"{owner}.{key}", key, places)


def _shared(name: str, bots: Sequence[Bot]) -> Parameter:
    """A parameter with no owner is of every reported bot that has it. A weights bot has every feature."""
    known = [key for bot in bots for key in bot._parameter_names]
    if slug(name) not in map(slug, known):
        if slug(name) in map(slug, presets.OPTIONS):
            raise InputError(f"{quoted(name)} is an option of the rules, not a parameter: give it in options")
        names = [*known, *presets.OPTIONS, _FIELD, "lineup", "rules", "preset"]
        way_out = "it is no option of the rules, and none of the bots has such a parameter"
        raise unknown("setting to sweep", name, names, way_out)
    key = one_of("parameter", name, known)
    places = tuple(place for place, bot in enumerate(bots) if key in bot._parameter_names)
    return Parameter(key, key, places)
