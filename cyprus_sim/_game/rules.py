"""`Rules`: one playable combination of the options."""

from dataclasses import dataclass, field
from typing import Any

from cyprus_sim._base.errors import InputError
from cyprus_sim._base.words import listed
from cyprus_sim._game import presets
from cyprus_sim._game.plain_words import describe
from cyprus_sim._game.rules_html import rules_html
from cyprus_sim._game.tiles import TOP_PIP, set_name


@dataclass(frozen=True, init=False, repr=False)
class Rules:
    """The rules of one game: a preset such as `"team+scoring"`, and options that override it.

    Every option is an attribute, with its final value. Two `Rules` are equal if they play the same game.
    """

    preset: str = field(compare=False)
    players: int
    top_pip: int
    hand_size: int
    target: int | None
    rounds: int | None
    arms: int
    arms_first: bool
    opening: str
    draw: str | int
    reserve: int
    spinner_pips: str
    block_points: str
    block_tie: str
    teams: bool
    partner_pips: str
    team_block: str
    fives: str
    _given: dict[str, Any] = field(compare=False)
    # A pickle from before these options has them at their standard values.
    double_again: bool = False
    double_blank: int = 0
    tally: str = "winner"

    def __init__(self, preset: str = "standard", **options: object) -> None:
        names = presets.preset_names(preset)
        given = presets.read_options(options)
        if "target" in given and "rounds" in given:
            raise InputError("a match has either a target or a number of rounds: give only one of them")
        chosen = {**presets.STANDARD, **presets.combine(names), **given}
        if "rounds" in given:
            chosen["target"] = None
        resolved = _smallest_table(chosen, fewest=2 if "block" in names else 4)
        vars(self).update(resolved, preset="+".join(names), _given=given)

    def replace(self, **options: object) -> "Rules":
        """These rules with some options changed. What follows from the table size is worked out anew."""
        return Rules(self.preset, **presets.overridden(self._given, presets.read_options(options)))

    def to_dict(self) -> dict[str, Any]:
        """The preset and every option. `Rules(**rules.to_dict())` equals `rules`."""
        return {"preset": self.preset, **{option: getattr(self, option) for option in presets.OPTIONS}}

    def describe(self) -> str:
        """What will be played, in plain words."""
        return "\n".join(f"{topic}: {text}" for topic, text in describe(self.to_dict()).items())

    def __repr__(self) -> str:
        options = ", ".join(f"{option}={value!r}" for option, value in set_options(self).items())
        return f"Rules({self.preset!r}, {options})"

    def _repr_html_(self) -> str:
        return rules_html(str(self), self.to_dict())

    def __str__(self) -> str:
        return ", ".join(title_parts(self))


def title_parts(rules: Rules) -> list[str]:
    """The preset, the table size and each unusual option: `["team", "6 players", "draw=one"]`."""
    options = set_options(rules)
    table = f"{options.pop('players')} players"
    return [rules.preset, table, *(f"{option}={str(value).lower()}" for option, value in options.items())]


def set_options(rules: Rules) -> dict[str, Any]:
    """The table size, and the options in which `rules` differs from its preset."""
    preset = {**presets.STANDARD, **presets.combine(presets.preset_names(rules.preset))}
    usual = _at_table(preset, rules.players)
    values = {option: getattr(rules, option) for option in presets.OPTIONS}
    unusual = {option: value for option, value in values.items() if value not in (usual[option], None)}
    return {"players": rules.players, **unusual}


def sides(rules: Rules) -> int:
    """How many compete: the pairs in a team game, or else the players."""
    return rules.players // 2 if rules.teams else rules.players


def scorers(rules: Rules) -> int:
    """How many sides usually get points in a hand: its winner, or under a penalty all the others."""
    return sides(rules) - 1 if rules.tally == "penalty" else 1


def _at_table(chosen: dict[str, Any], players: int) -> dict[str, Any]:
    options = {key: value.get(players) if isinstance(value, dict) else value for key, value in chosen.items()}
    return {**options, "players": players}


def _smallest_table(chosen: dict[str, Any], fewest: int) -> dict[str, Any]:
    usual_sizes = (6, 8, 10) if chosen["teams"] else range(4, 11)
    sizes = [chosen["players"]] if chosen["players"] else usual_sizes
    tables = [_at_table(chosen, size) for size in sizes]
    for options in tables:
        if not _obstacle(options, fewest):
            return options
    raise InputError(_obstacle(tables[0], fewest))


def _obstacle(options: dict[str, Any], fewest: int) -> str:
    """Why these options cannot be played, and a way out; or nothing."""
    players, top_pip, hand_size, arms = (options[key] for key in ("players", "top_pip", "hand_size", "arms"))
    if players < fewest:
        return f'Cyprus is for 4 to 10 players, not {players}: only the preset "block" seats 2 or 3'
    if options["teams"] and players not in (6, 8, 10):
        return f"teams need 6, 8 or 10 players, not {players}: change players, or play without teams"
    if players * hand_size > set_size(top_pip):
        larger_set = f"top_pip={TOP_PIP} or " if players * hand_size <= set_size(TOP_PIP) else ""
        return (
            f"{players} players x {hand_size} tiles need {players * hand_size}, "
            f"and a {set_name(top_pip)} set has {set_size(top_pip)}: "
            f"use {larger_set}hand_size={set_size(top_pip) // players}"
        )
    for option, count in presets.COUNTS.items():
        if count.only and options[option] not in count.only:
            return f"{option} must be {listed(count.only)}, not {options[option]}"
    if arms > top_pip:
        return f"a suit of a {set_name(top_pip)} set is too short to start 8 arms: use top_pip=9 or arms=4"
    two_ended = arms == 2 and not options["arms_first"] and options["spinner_pips"] == "zero"
    if options["opening"] == "any-tile" and not two_ended:
        return "opening=any-tile leaves no spinner: also set arms=2, arms_first=false and spinner_pips=zero"
    if options["tally"] == "penalty":
        for option in ("fives", "block_points", "block_tie", "partner_pips"):
            if options[option] != presets.STANDARD[option]:
                return (
                    f"under tally=penalty points count against you, which {option}={options[option]} does "
                    f"not allow for: set {option}={presets.STANDARD[option]}, or tally=winner"
                )
    return ""


def set_size(top_pip: int) -> int:
    return (top_pip + 1) * (top_pip + 2) // 2


def has_draws(rules: Any) -> bool:
    """Whether a player with no fit may draw, under `Rules` or a view's."""
    return rules.draw != "never" and spare_tiles(rules) > 0


def undealt_tiles(rules: Any) -> int:
    """The boneyard's size before any draw."""
    return int(set_size(rules.top_pip) - rules.players * rules.hand_size)


def spare_tiles(rules: Any) -> int:
    """Those that are neither dealt nor kept in reserve."""
    return int(max(undealt_tiles(rules) - rules.reserve, 0))


def most_draws(rules: Rules) -> int:
    """The most tiles that a player with no fit may draw in a turn."""
    if isinstance(rules.draw, int):
        return rules.draw
    return {"never": 0, "one": 1, "until-playable": set_size(rules.top_pip)}[rules.draw]
