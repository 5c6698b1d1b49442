"""The totals that decided a blocked hand, as the engine counted them."""

from cyprus_sim._engine import scoring
from cyprus_sim._engine.table import Table
from cyprus_sim._game.rules import Rules


def block_totals(rules: Rules, table: Table) -> str:
    by_seat = ", ".join(_total_of(table, seat) for seat in range(table.players))
    if not (rules.teams and rules.team_block == "lowest-team"):
        return f"The fewest pips win: {by_seat}."
    by_pair = ", ".join(
        f"{scoring._standing(table, seat)} for seats {seat} and {seat + table.sides}"
        for seat in range(table.sides)
    )
    return f"The pair with the fewest pips wins: {by_pair}. That is {by_seat}."


def _total_of(table: Table, seat: int) -> str:
    total = scoring._total(table, seat)
    held = table.pips_left[seat]
    spinner = f" ({held} + the spinner's {total - held}, as the opener)" if total != held else ""
    return f"{total} for seat {seat}{spinner}"
