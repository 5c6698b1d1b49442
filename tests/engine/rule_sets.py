"""The rules that the engine is tried under, as (preset, options), so that each side resolves them itself."""

from cyprus_sim._base.errors import InputError
from cyprus_sim._game.presets import CHOICES, PRESETS
from cyprus_sim._game.rules import Rules

TWO_ENDED = {"arms": 2, "arms_first": False, "spinner_pips": "zero"}
NOT_WITH_PENALTY = ("fives", "block_points", "block_tie", "partner_pips")
VALUES = {
    **CHOICES,
    "top_pip": (6, 7, 8, 9),
    "hand_size": (1, 2, 3, 5, 7, 9),
    "arms": (2, 4, 8),
    "arms_first": (True, False),
    "reserve": (0, 1, 2),
    "teams": (False, True),
    "double_again": (False, True),
    "double_blank": (0, 1, 25, 100),
}


def is_playable(preset, options):
    try:
        Rules(preset, **options)
    except InputError:
        return False
    return True


def at_every_table(preset):
    tables = [{"players": players} for players in range(2, 11)]
    return [(preset, options) for options in tables if is_playable(preset, options)]


def with_option(option, value):
    """One option's value, at a table where it matters: in teams, with a boneyard, and with many blocks."""
    options = {"players": 6, "hand_size": 7, "teams": option in ("partner_pips", "team_block"), option: value}
    if value == "any-tile":
        options.update(TWO_ENDED)
    if value == "draw-for-double":
        options["hand_size"] = 3
    if option == "top_pip":
        options["hand_size"] = 4
    if option in ("block_points", "block_tie", "partner_pips", "team_block", "spinner_pips", "double_blank"):
        options.update(top_pip=6, hand_size=3, draw="never")
    return "standard", options


def random_rules(chance):
    """A playable combination in which any option may have any value."""
    while True:
        options = {
            option: chance.choice(values) for option, values in VALUES.items() if chance.random() < 0.7
        }
        if chance.random() < 0.4:  # or the eight limits would crowd out the usual ways to draw
            options["draw"] = chance.choice(CHOICES["draw"][:3])
        options["players"] = chance.randint(2, 10)
        options.update(
            chance.choice([{"target": chance.choice([1, 30, 100])}, {"rounds": chance.randint(1, 3)}])
        )
        if options.get("opening") == "any-tile":
            options.update(TWO_ENDED)
        if options.get("tally") == "penalty":
            options = {option: value for option, value in options.items() if option not in NOT_WITH_PENALTY}
        preset = "+".join(chance.sample(list(PRESETS), chance.choice([1, 1, 2, 3])))
        if is_playable(preset, options):
            return preset, options


def name_of(case):
    preset, options = case
    return ",".join([preset, *(f"{option}={value}" for option, value in options.items())])


COMBINED = ["team+scoring+blind", "double-nine+blind+team+scoring", "star+team+scoring", "block+scoring"]
EVERY_TABLE = [case for preset in [*PRESETS, *COMBINED] for case in at_every_table(preset)]
EVERY_OPTION = [with_option(option, value) for option, values in VALUES.items() for value in values]
