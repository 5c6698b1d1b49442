"""The options of the rules, and the named sets of them."""

from collections.abc import Mapping
from typing import Any

from cyprus_sim._base import limits
from cyprus_sim._base.errors import InputError
from cyprus_sim._base.words import one_of, quoted, truth, whole_number

# The standard value of each comes first. The engine stores a choice as its position here.
CHOICES = {
    "opening": ("any-double", "highest-double", "top-double", "first-double", "any-tile"),
    "draw": ("until-playable", "one", "never"),
    "spinner_pips": ("opener", "zero"),
    "block_points": ("others", "others-minus-own"),
    "block_tie": ("share", "nobody"),
    "partner_pips": ("count", "exclude"),
    "team_block": ("lowest-player", "lowest-team"),
    "fives": ("off", "single-end", "sum-of-ends"),
}
SWITCHES = ("arms_first", "teams")
COUNTS = {
    "players": (2, 10),
    "top_pip": (6, 9),
    "hand_size": (1, 55),
    "target": (1, limits.TARGET),
    "rounds": (1, limits.ROUNDS),
    "arms": (2, 8),
    "reserve": (0, 2),
}
OPTIONS = (*COUNTS, *SWITCHES, *CHOICES)

# A dict as a value gives the option by table size.
STANDARD: dict[str, Any] = {
    "top_pip": {players: 6 if players <= 4 else 9 for players in range(2, 11)},
    "hand_size": {players: 7 if players <= 6 else 5 for players in range(2, 11)},
    "target": 100,
    "rounds": None,
    "arms": 4,
    "reserve": 0,
    "arms_first": True,
    "teams": False,
    **{option: values[0] for option, values in CHOICES.items()},
}

PRESETS: dict[str, dict[str, Any]] = {
    "standard": {},
    "double-nine": {"top_pip": 9, "hand_size": 5},
    "blind": {"opening": "first-double"},
    "team": {"teams": True},
    "scoring": {"fives": "single-end"},
    "star": {
        "top_pip": 9,
        "hand_size": dict(zip(range(4, 11), (9, 8, 7, 7, 6, 6, 5), strict=True)),
        "opening": "top-double",
        "arms": 8,
        "arms_first": True,
        "draw": "one",
        "reserve": 1,
        "spinner_pips": "zero",
    },
    "sebastopol": {
        "top_pip": 6,
        "players": 4,
        "hand_size": 7,
        "opening": "top-double",
        "arms": 4,
        "arms_first": True,
        "draw": "never",
        "block_points": "others-minus-own",
        "block_tie": "nobody",
        "target": 60,
        "spinner_pips": "zero",
    },
    "block": {
        "top_pip": 6,
        "hand_size": 7,
        "opening": "any-tile",
        "arms": 2,
        "arms_first": False,
        "draw": "never",
        "spinner_pips": "zero",
    },
}


def preset_names(preset: object) -> list[str]:
    """The presets that a text such as "team+scoring" combines, in their one order."""
    if not isinstance(preset, str):
        raise InputError(f'a preset is a name such as "team+scoring", not {quoted(preset)}')
    names = {one_of("preset", name, PRESETS) for name in preset.split("+")} - {"standard"}
    return [name for name in PRESETS if name in names] or ["standard"]


def combine(names: list[str]) -> dict[str, Any]:
    """Everything that the presets name, unless two of them disagree."""
    options: dict[str, Any] = {}
    for name in names:
        for option, value in PRESETS[name].items():
            if options.setdefault(option, value) != value:
                other = next(each for each in names if option in PRESETS[each])
                raise InputError(
                    f'the presets "{other}" and "{name}" disagree on {option}: use one, and set options on it'
                )
    return options


def read_options(given: Mapping[str, object]) -> dict[str, Any]:
    """Options as a user typed them, in their one spelling and type. `None` leaves one unset."""
    options: dict[str, Any] = {}
    for name, value in given.items():
        option = one_of("option", name, OPTIONS)
        if option in options:
            raise InputError(f"the option {option} is given twice; keep one")
        if value is not None:
            options[option] = _read_value(option, value)
    return options


def _read_value(option: str, value: object) -> object:
    if option in COUNTS:
        return whole_number(option, value, *COUNTS[option])
    if option in SWITCHES:
        return truth(option, value)
    return one_of(f"value for {option}", value, CHOICES[option])
