"""What a set of weights cares for, in the words of the features' docstrings."""

import re
from collections.abc import Mapping

from cyprus_sim import features
from cyprus_sim._base.words import plural
from cyprus_sim._game.rules import Rules

# By feature: the mean gap between its highest and its lowest value among a position's moves. A weight times
# this is that feature's usual say. They are from `decisions` of textbook at six players, and for what is
# zero there, from matches of team+scoring.
SPREADS = {
    "pips": 6.1,
    "end_tracking": 0.65,
    "draw_counting": 0.16,
    "keep_arm": 0.49,
    "least_flexible": 0.46,
    "is_double": 0.27,
    "scarce_double": 0.052,
    "waiting_doubles": 0.33,
    "suits_held": 0.72,
    "suit_supply": 0.081,
    "stranded_tiles": 0.01,
    "ends_matched": 0.97,
    "late_ends_matched": 0.13,
    "held_fitting": 1.3,
    "can_follow": 0.11,
    "follow_chance": 0.28,
    "late_follow_chance": 0.081,
    "last_tiles_chain": 0.048,
    "held_exposed": 1.2,
    "held_covered": 0.71,
    "held_led": 0.028,
    "controls_exposed": 0.026,
    "unseen_exposed": 2.6,
    "unseen_covered": 1.7,
    "unseen_fitting": 3.9,
    "next_can_match": 0.077,
    "second_can_match": 0.081,
    "third_can_match": 0.087,
    "next_threat": 0.029,
    "leader_threat": 0.05,
    "pips_under_threat": 2.1,
    "block_edge": 1.1,
    "pips_when_ahead": 1.3,
    "fives": 1.8,
    "fives_set_up": 0.49,
    "fives_offered": 1.0,
    "partner_can_match": 0.085,
    "partner_shown": 0.97,
    "partner_lacks": 0.13,
}
_MOST_TOLD = 3
_ZERO_IF = "0 if "


def in_words(weights: Mapping[str, float], rules: Rules) -> str:
    """The features that have most say, for a move and against it."""
    ranked = _by_say(weights, rules)
    if not ranked:
        return "None of its weights counts under these rules, so it rates all moves alike."
    sides: dict[bool, list[str]] = {True: [], False: []}
    for name in ranked[:_MOST_TOLD]:
        is_turned = _docstring(name).startswith(_ZERO_IF)
        sides[(weights[name] > 0) != is_turned].append(_phrase(name))
    start = f"It rates each move by {plural(len(ranked), 'measure')}, and plays the best."
    most = " most" if len(ranked) > _MOST_TOLD else ""
    told = [
        f"What counts{most} {side} a move: {'; '.join(phrases)}."
        for side, phrases in (("for", sides[True]), ("against", sides[False]))
        if phrases
    ]
    return " ".join([start, *told])


def in_numbers(weights: Mapping[str, float], rules: Rules) -> str:
    ranked = [f"{name} {weights[name]:.4g}" for name in _by_say(weights, rules)]
    return f"Its weights, from most say to least: {', '.join(ranked)}." if ranked else ""


def _by_say(weights: Mapping[str, float], rules: Rules) -> list[str]:
    idle = (*(() if rules.teams else ("partner_",)), *(("fives",) if rules.fives == "off" else ()))
    names = [name for name, weight in weights.items() if weight and not name.startswith(idle)]
    return sorted(names, key=lambda name: -abs(weights[name]) * SPREADS[name])


def _docstring(name: str) -> str:
    return (getattr(features, name).__doc__ or name).strip().partition("\n")[0]


def _phrase(name: str) -> str:
    """Its docstring as a part of a sentence, with any other feature that it names spelt out."""
    text = _docstring(name).partition(";")[0].removesuffix(".")
    text = re.sub(r"^([01] if |Under `.*?`, )", "", text).replace("` for ", "`, but for ")
    text = re.sub(r"\bover\b", "divided by", text[0].lower() + text[1:])
    return re.sub(r"`(\w+)`", lambda other: _phrase(other[1]), text)
