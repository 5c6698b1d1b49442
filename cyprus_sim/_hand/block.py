"""The totals that decided a blocked hand, as the engine counted them."""

from typing import TYPE_CHECKING

from cyprus_sim._engine import scoring
from cyprus_sim._game.rules import sides
from cyprus_sim._hand.one_table import fields_of

if TYPE_CHECKING:
    from cyprus_sim._hand.game import Game


def block_totals(game: "Game") -> str:
    """A sentence or two; nothing unless the hand is blocked."""
    if not game.blocked:
        return ""
    table, rules, by_seat = fields_of(game._tables), game.rules, []
    for seat in range(rules.players):
        total, held = scoring._total(table, seat), table.pips_left[seat]
        spinner = f" ({held} + the spinner's {total - held}, as the opener)" if total != held else ""
        by_seat.append(f"{total} for seat {seat}{spinner}")
    if not (rules.teams and rules.team_block == "lowest-team"):
        return f"The fewest pips win: {', '.join(by_seat)}."
    pairs = sides(rules)
    by_pair = (
        f"{scoring._standing(table, seat)} for seats {seat} and {seat + pairs}" for seat in range(pairs)
    )
    return f"The pair with the fewest pips wins: {', '.join(by_pair)}. That is {', '.join(by_seat)}."
