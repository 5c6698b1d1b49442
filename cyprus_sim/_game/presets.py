"""The options of the rules, and the named sets of them."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from cyprus_sim._base import limits
from cyprus_sim._base.errors import InputError
from cyprus_sim._base.words import by_name, one_of, quoted, slug, truth, unknown, whole_number


class Count(NamedTuple):
    """An option that is a whole number."""

    least: int
    most: int
    standard: int | dict[int, int] | None  # here and in a preset, a dict gives the value by table size
    only: tuple[int, ...] = ()  # its values, if it does not take all from `least` to `most`


# The most tiles that a player draws in a turn. `Rules` keeps each as a number, but for "one".
DRAW_WORDS = dict(enumerate(("one", "two", "three", "four", "five", "six", "seven", "eight", "nine"), 1))

# An option's first choice is its standard one. The engine stores a choice as its position here.
CHOICES: dict[str, tuple[str | int, ...]] = {
    "opening": (
        *("any-double", "highest-double", "top-double", "first-double", "any-tile"),
        *("draw-for-double", "last-winner"),
    ),
    "draw": ("until-playable", "one", "never", *range(2, 10)),
    "spinner_pips": ("opener", "zero"),
    "block_points": ("others", "others-minus-own"),
    "block_tie": ("share", "nobody"),
    "partner_pips": ("count", "exclude"),
    "team_block": ("lowest-player", "lowest-team"),
    "fives": ("off", "single-end", "sum-of-ends"),
    "tally": ("winner", "penalty"),
}
SWITCHES = {"arms_first": True, "teams": False, "double_again": False}  # with their standard values
COUNTS = {
    "players": Count(2, 10, None),
    "top_pip": Count(6, 9, {players: 6 if players <= 4 else 9 for players in range(2, 11)}),
    "hand_size": Count(1, 55, {players: 7 if players <= 6 else 5 for players in range(2, 11)}),
    "target": Count(1, limits.TARGET, 100),
    "rounds": Count(1, limits.ROUNDS, None),
    "arms": Count(2, 8, 4, only=(2, 4, 8)),
    "reserve": Count(0, 2, 0),
    "double_blank": Count(0, 100, 0),
}
STANDARD: dict[str, Any] = {
    **{option: count.standard for option, count in COUNTS.items()},
    **SWITCHES,
    **{option: choices[0] for option, choices in CHOICES.items()},
}
OPTIONS = tuple(STANDARD)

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
                other = next(earlier for earlier in names if option in PRESETS[earlier])
                raise InputError(
                    f'the presets "{other}" and "{name}" disagree on {option}: use one, and set options on it'
                )
    return options


def overridden(options: Mapping[str, Any], changes: Mapping[str, Any]) -> dict[str, Any]:
    """The options with some changed. A new target or number of rounds replaces both of the old ones."""
    lengths = {"target", "rounds"}
    if changes.keys() & lengths:
        options = {option: value for option, value in options.items() if option not in lengths}
    return {**options, **changes}


def read_options(given: Mapping[str, object]) -> dict[str, Any]:
    """Options as a user typed them, in their one spelling and type. `None` leaves one unset."""
    options = by_name("option", given.items(), OPTIONS)
    return {option: _read_value(option, value) for option, value in options.items() if value is not None}


def _read_value(option: str, value: object) -> object:
    if option in COUNTS:
        return whole_number(option, value, COUNTS[option].least, COUNTS[option].most)
    if option in SWITCHES:
        return truth(option, value)
    if option == "draw":
        return _read_draw(value)
    return one_of(f"value for {option}", value, words_of(option))


def _read_draw(value: object) -> object:
    if isinstance(value, str) and any(letter.isalpha() for letter in value):
        words = words_of("draw")
        if slug(value) not in words:
            raise unknown(
                "value for draw", value, words, "use until-playable, never, or a number from 1 to 9"
            )
        return CHOICES["draw"][words.index(slug(value))]
    most = whole_number("draw, if not until-playable or never,", value, 1, max(DRAW_WORDS))
    return "one" if most == 1 else most


def as_word(choice: str | int) -> str:
    """Compiled bots and OpenSpiel need one type for an option, so they get 3 as "three"."""
    return DRAW_WORDS[choice] if isinstance(choice, int) else choice


def words_of(option: str) -> tuple[str, ...]:
    return tuple(map(as_word, CHOICES[option]))
