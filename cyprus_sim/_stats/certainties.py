"""The figures that the rules or the seating fix, which alone may have no error."""

from cyprus_sim._game.rules import Rules, set_size
from cyprus_sim._stats.design import Design


def fixed_by_rules(rules: Rules) -> set[str]:
    """The figures, of the game and of any bot, that these rules keep at zero."""
    boneyard = set_size(rules.top_pip) - rules.players * rules.hand_size
    no_draws = rules.draw == "never" or boneyard <= rules.reserve
    return {*(["draws", "draws_per_hand"] * no_draws), *(["fives_per_hand"] * (rules.fives == "off"))}


def fixed_by_seating(design: Design, bot: int, field: int | None = None) -> set[str]:
    """A bot among copies of itself is at par, as long as somebody wins. `field` is one of a league's."""
    everyone = range(len(design.names))
    rivals = [field] if field is not None else everyone if design.field is None else [len(everyone)]
    if not all(design.are_twins(bot, rival) for rival in rivals):
        return set()
    if design.rules.block_tie == "nobody":
        return {"win_rate"} if design.in_matches else set()
    return {"win_rate", "hand_win_rate"}
