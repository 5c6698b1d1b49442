"""The figures that the rules or the seating fix, which alone may have no error."""

from cyprus_sim._game.rules import Rules, has_draws, spare_tiles
from cyprus_sim._stats.design import Design


def fixed_by_rules(rules: Rules) -> set[str]:
    """The figures, of the game and of any bot, that these rules keep at zero."""
    fixed = {"fives_per_hand"} if rules.fives == "off" else set()
    draws_to_open = rules.opening == "draw-for-double" and spare_tiles(rules) > 0
    if not (has_draws(rules) or draws_to_open):
        fixed |= {"draws", "draws_per_hand"}
    if rules.tally == "penalty":
        fixed.add("points_per_win")
    return fixed


def fixed_by_seating(design: Design, bot: int, field: int | None = None) -> set[str]:
    """A bot among copies of itself is at par, as long as somebody wins. `field` is one of a league's."""
    rivals = range(len(design.names))
    if field is not None:
        rivals = range(field, field + 1)
    elif design.field is not None:
        rivals = range(len(design.names), len(design.entrant_names))
    if not all(design.are_twins(bot, rival) for rival in rivals):
        return set()
    if design.rules.block_tie == "nobody":
        return {"win_rate"} if design.in_matches else set()
    return {"win_rate", "hand_win_rate"}
