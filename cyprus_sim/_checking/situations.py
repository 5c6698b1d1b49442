"""The rules that a bot is checked under."""

import contextlib
from collections.abc import Iterable
from typing import Any

from cyprus_sim._base.errors import InputError
from cyprus_sim._game.presets import PRESETS
from cyprus_sim._game.rules import Rules
from cyprus_sim._game.rules_file import RulesLike, resolve_rules

# A slow bot's moves are compared under the first few only, so those differ most. Every preset follows.
_CHOSEN: list[tuple[str, dict[str, Any], bool]] = [
    ("standard", {"players": 4}, False),
    ("team+scoring", {"players": 6}, True),
    ("standard", {"players": 5, "fives": "sum-of-ends"}, False),
    ("standard", {"players": 6, "target": 50}, True),
    ("standard", {"players": 7, "opening": "highest-double", "arms_first": False}, False),
    ("standard", {"players": 10}, False),
    ("team", {"players": 8}, False),
    ("block", {"players": 2, "fives": "sum-of-ends"}, False),
]


def situations(rules: RulesLike | Iterable[RulesLike], players: object) -> list[tuple[Rules, bool]]:
    """Rules, each with whether it is played in matches. Those that a user names are played both ways."""
    if rules is None:
        return _usual(players)
    given: list[Any] = list(rules) if isinstance(rules, Iterable) and not isinstance(rules, str) else [rules]
    if not given:
        raise InputError("the list of rules is empty: name some, or leave it out for every preset")
    named = dict.fromkeys(resolve_rules(name, players) for name in given)
    return [(resolved, in_matches) for resolved in named for in_matches in (False, True)]


def _usual(players: object) -> list[tuple[Rules, bool]]:
    found = []
    for preset, options, in_matches in [*_CHOSEN, *((preset, {}, False) for preset in PRESETS)]:
        if players is None:
            found.append((Rules(preset, **options), in_matches))
        else:
            with contextlib.suppress(InputError):  # not every preset seats that many
                found.append((Rules(preset, **options | {"players": players}), in_matches))
    return list(dict.fromkeys(found)) or [(resolve_rules(None, players), False)]  # which says why not
