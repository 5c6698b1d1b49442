"""Why the tiles that are known to be on the table are part of no layout with its ends."""

from cyprus_sim._advice.standing.bounds import possible_plays, possible_spinners
from cyprus_sim._advice.standing.layout_kernels import connected_part, halves_of
from cyprus_sim._advice.standing.particles import UNKNOWN
from cyprus_sim._base.errors import InputError
from cyprus_sim._base.words import listed, plural
from cyprus_sim._engine import masks
from cyprus_sim._game.standing_table import StandingTable
from cyprus_sim._game.tiles import Tile


def check_layout(table: StandingTable) -> None:
    spinners = possible_spinners(table)
    spinner = spinners[0] if len(spinners) == 1 else UNKNOWN
    known = masks.mask_of([*table.played, *([] if spinner == UNKNOWN else [Tile(spinner, spinner)])])
    ends = [*table.ends, *[spinner] * table.idle_arms]
    room = possible_plays(table)[-1] - known.bit_count()  # for tiles that are not known
    if table.rules.arms_first:
        _check_cross(table, spinners, known)
    _check_ends(table, spinners)
    _check_pairs(known, ends, room)
    if room <= 0:
        start = masks.mask_of([table.lead]) if table.lead else known & -known
        if apart := masks.tiles_in(known & ~connected_part(known, start)):
            raise InputError(
                f"no chain of tiles joins {listed(apart, 'and')} to {masks.tiles_in(start)[0]}, and by the "
                "counts the table has no others; correct a tile or a count"
            )


def _off_hand(table: StandingTable, suit: int) -> int:
    """How many tiles of the suit, its double apart, are not the viewer's."""
    return table.rules.top_pip - halves_of(masks.mask_of(table.held), suit)


def _check_ends(table: StandingTable, spinners: list[int]) -> None:
    for suit in set(table.ends) - set(spinners):
        is_led_double = spinners == [UNKNOWN] and possible_plays(table)[0] == 1
        if table.ends.count(suit) > _off_hand(table, suit) and not is_led_double:
            raise InputError(
                f"{plural(table.ends.count(suit), 'end')} cannot show {suit}: each needs a tile of its "
                f"own that is no double, and outside your hand there are {_off_hand(table, suit)}"
            )


def _check_cross(table: StandingTable, spinners: list[int], known: int) -> None:
    """Every arm is started before any is extended."""
    arms, plays = table.rules.arms, possible_plays(table)
    rule = f"all {arms} arms are started before any is extended"
    started = [suit for suit in table.ends if suit != spinners[0] or len(spinners) > 1]
    if table.idle_arms and 1 + len(started) not in plays:
        by_counts = f"at least {plays[0]}" if plays[0] > 1 + len(started) else f"at most {plays[-1]}"
        raise InputError(
            f"{rule}, so with {len(started)} started the table has {plural(1 + len(started), 'tile')}, and "
            f"by the counts {by_counts}; give every end, also those of one suit, or count again"
        )
    if len(spinners) > 1:
        return
    (spinner,) = spinners
    if table.idle_arms or plays[-1] <= arms + 1:
        cross = [Tile(spinner, suit) for suit in (spinner, *started)]
        for tile in cross:
            if tile in table.held or cross.count(tile) > 1:
                where = "you hold it" if tile in table.held else "a set has only one"
                raise InputError(f"{rule}, so the end {tile.pips - spinner} is that of {tile}, and {where}")
        if stray := masks.tiles_in(known & ~masks.mask_of(cross)):
            raise InputError(f"{rule}, so {listed(stray, 'and')} cannot be on the table yet")
    elif plays[0] > arms:
        room = plays[-1] - known.bit_count()
        most = min(_off_hand(table, spinner), halves_of(known, spinner) + max(room, 0))
        if most < (needed := arms + table.ends.count(spinner)):
            raise InputError(
                f"{rule}, which with these ends takes {needed} tiles with a {spinner} beside the spinner, "
                f"and the table can have only {most}; correct the spinner, or a tile"
            )


def _check_pairs(known: int, ends: list[int], room: int) -> None:
    odd = [suit for suit in range(masks.SUITS) if (halves_of(known, suit) + ends.count(suit)) % 2]
    if len(odd) > 2 * max(room, 0):
        others = f"room for only {plural(room, 'other tile')}" if room > 0 else "no other tile"
        raise InputError(
            f"the tiles on the table do not lead to these ends: halves of one suit meet in pairs, but at an "
            f"end, which leaves a {listed(odd, 'and a')} over, and by the counts the table has {others}; "
            "correct an end, a tile or a count"
        )
