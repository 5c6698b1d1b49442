"""What the rules and the counts leave open about a table: its size, its spinner, how it was opened."""

from cyprus_sim._advice.standing.particles import UNKNOWN
from cyprus_sim._game.rules import has_draws, set_size, spare_tiles, undealt_tiles
from cyprus_sim._game.standing_table import StandingTable
from cyprus_sim._game.tiles import Tile


def opening_of(table: StandingTable) -> str:
    """How this hand opened, which is never "last-winner"."""
    if table.rules.opening != "last-winner":
        return table.rules.opening
    return "first-double" if table.hand or table.first_seat is not None else "any-double"


def first_seat_of(table: StandingTable) -> int | None:
    """Where an opening that goes round the table started, if that is known."""
    if table.rules.opening == "last-winner":
        return table.first_seat
    return None if table.hand is None else table.hand % table.rules.players


def boneyard_sizes(table: StandingTable) -> range:
    """Those that the rules allow."""
    rules = table.rules
    undealt = undealt_tiles(rules)
    may_shrink = has_draws(rules) or rules.opening == "draw-for-double"
    return range(undealt - (spare_tiles(rules) if may_shrink else 0), undealt + 1)


def unheld(table: StandingTable) -> int:
    """How many tiles are on the table or in the boneyard."""
    return set_size(table.rules.top_pip) - sum(table.sizes)


def possible_plays(table: StandingTable) -> range:
    """How many tiles the table can have, by the counts alone."""
    boneyards = boneyard_sizes(table)
    fewest = max(unheld(table) - boneyards[-1], len(table.played), 1)
    most = unheld(table) - boneyards[0]
    if table.boneyard is not None:
        fewest, most = max(fewest, unheld(table) - table.boneyard), min(most, unheld(table) - table.boneyard)
    if table.played_count is not None:
        fewest, most = max(fewest, table.played_count), min(most, table.played_count)
    return range(fewest, most + 1)


def possible_spinners(table: StandingTable) -> list[int]:
    """Suits; or `UNKNOWN` alone, where any tile may be led and no double is said to be."""
    if table.spinner is not None:
        return [table.spinner]
    if table.rules.opening == "any-tile":
        return [UNKNOWN]
    doubles = [tile.high for tile in table.played if tile.is_double]
    if table.rules.arms_first and table.idle_arms and len(doubles) == 1:
        return doubles
    top = table.rules.top_pip
    suits = [top] if table.rules.opening in ("top-double", "draw-for-double") else range(top + 1)
    return [suit for suit in suits if Tile(suit, suit) not in table.held and suit not in table.crosswise]
