"""A set of rules, told in plain words."""

from collections.abc import Mapping
from typing import Any

from cyprus_sim._base.words import plural
from cyprus_sim._game.tiles import set_name, tile_set

_OPENING = {
    "any-double": "Whoever holds the highest double opens, and may lead any double: the spinner. "
    "If nobody holds a double, deal again.",
    "highest-double": "Whoever holds the highest double leads it: the spinner. "
    "If nobody holds a double, deal again.",
    "top-double": "Whoever holds {top_pip}-{top_pip} leads it: the spinner. If nobody holds it, deal again.",
    "first-double": "Players look at their tiles in turn, from a first seat that moves on with each hand. "
    "The first who holds a double leads any double: the spinner. If nobody holds one, deal again.",
    "any-tile": "The first seat, which moves on with each hand, leads any tile.",
    "draw-for-double": "Whoever holds {top_pip}-{top_pip} leads it: the spinner. If nobody was dealt it, "
    "the players draw one tile each in turn until it appears, from a first seat that moves on "
    "with each hand.",
    "last-winner": "In a match's first hand, whoever holds the highest double opens. After that, the last "
    "hand's winner does, or else the next player with a double. The opener leads any double: the spinner. "
    "If nobody holds one, deal again.",
}
_DRAW = {
    "until-playable": "A player with no fit draws until a tile fits, and plays it at once. "
    "With nothing to draw, the player passes.",
    "one": "A player with no fit draws one tile, plays it at once if it fits, and otherwise passes.",
    "never": "Nobody draws. A player with no fit passes.",
}
_LIMITED_DRAW = (
    "A player with no fit draws until a tile fits, and plays it at once, but draws at most {draw} tiles. "
    "Without a fit by then, the player passes."
)
_FIVES = {
    "single-end": "A tile that makes its end show a 5 scores 5 at once, and the crosswise 5-5 scores 10.",
    "sum-of-ends": "A tile that makes the started arms' ends add up to a multiple of five scores that sum "
    "at once. Crosswise doubles count in full.",
}


def describe(options: Mapping[str, Any]) -> dict[str, str]:
    """A paragraph for each topic, from resolved options."""
    topics = {
        "Table": _table(options),
        "Teams": _teams(options) if options["teams"] else "",
        "Opening": _opening(options),
        "Layout": _layout(options),
        "Drawing": _drawing(options),
        "Going out": _going_out(options),
        "A block": _block(options),
        "The 0-0": _double_blank(options),
        "Fives": _FIVES.get(options["fives"], ""),
        "A match": _match(options),
    }
    return {topic: text for topic, text in topics.items() if text}


def _boneyard(options: Mapping[str, Any]) -> int:
    return len(tile_set(options["top_pip"])) - int(options["players"] * options["hand_size"])


def _table(options: Mapping[str, Any]) -> str:
    left = _boneyard(options)
    boneyard = f"The boneyard has {plural(left, 'tile')}." if left else "There is no boneyard."
    return (
        f"{options['players']} players take {plural(options['hand_size'], 'tile')} each "
        f"from a {set_name(options['top_pip'])} set. {boneyard}"
    )


def _opening(options: Mapping[str, Any]) -> str:
    text = _OPENING[options["opening"]].format(**options)
    if options["opening"] == "draw-for-double" and options["reserve"] and _boneyard(options):
        return f"{text} If it lies among the tiles that the boneyard keeps, deal again."
    return text


def _teams(options: Mapping[str, Any]) -> str:
    if options["tally"] == "penalty":
        return "Partners sit opposite, pool their points and win together. A winning pair adds nothing."
    partner = "count" if options["partner_pips"] == "count" else "do not count"
    return f"Partners sit opposite, pool their points and win together. A winner's partner's pips {partner}."


def _layout(options: Mapping[str, Any]) -> str:
    order = "Any may be extended at any time."
    if options["arms_first"]:
        order = "Each gets its first tile before any gets a second."
    text = f"There are {options['arms']} arms. {order} A turn is one tile; a double lies crosswise."
    if options["double_again"]:
        return f"{text} Whoever lays a double, other than the lead, takes another turn at once."
    return text


def _drawing(options: Mapping[str, Any]) -> str:
    if _boneyard(options) <= options["reserve"]:
        return "There is nothing to draw. A player with no fit passes."
    text = _DRAW.get(options["draw"], _LIMITED_DRAW).format(**options)
    if options["draw"] == "never":
        return (
            text.replace("draws", "draws after the lead") if options["opening"] == "draw-for-double" else text
        )
    if options["reserve"]:
        return f"{text} The boneyard always keeps {plural(options['reserve'], 'tile')}."
    return text


def _going_out(options: Mapping[str, Any]) -> str:
    if options["tally"] == "penalty":
        return "Whoever places their last tile wins the hand. The losers add their own pips to their scores."
    return "Whoever places their last tile wins the hand, and scores the pips in all other hands."


def _double_blank(options: Mapping[str, Any]) -> str:
    cost = options["double_blank"]
    return f"Left in hand, it counts as {plural(cost, 'pip')}, in a block too." if cost else ""


def _block(options: Mapping[str, Any]) -> str:
    by_pair = options["teams"] and options["team_block"] == "lowest-team"
    winner = "the pair with the fewest pips" if by_pair else "the player with the fewest pips"
    less = ", less their own" if options["block_points"] == "others-minus-own" else ""
    spinner = " The spinner's pips are added to the opener's." if options["spinner_pips"] == "opener" else ""
    if options["tally"] == "penalty":
        return (
            f"When nobody can play or draw, {winner} wins, and the rest add their own pips to their scores."
            f"{spinner} A tie splits the win, and its winners add nothing."
        )
    tie = "shares the points, rounded down" if options["block_tie"] == "share" else "scores nothing"
    return (
        f"When nobody can play or draw, {winner} wins, and scores the pips of the rest{less}.{spinner} "
        f"A tie splits the win and {tie}."
    )


def _match(options: Mapping[str, Any]) -> str:
    if options["rounds"]:
        length = f"It lasts {plural(options['rounds'], 'hand')}."
    else:
        length = f"It ends after the hand in which a score reaches {options['target']:,}."
    best = "lowest" if options["tally"] == "penalty" else "highest"
    return f"{length} The {best} score wins; while the leaders are level, everybody plays on."
