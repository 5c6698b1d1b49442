"""The faults of a table that counting shows, each with its cause. The search finds any others."""

from cyprus_sim._advice.standing.bounds import (
    boneyard_sizes,
    first_seat_of,
    possible_plays,
    possible_spinners,
    unheld,
)
from cyprus_sim._advice.standing.layout_checks import check_layout
from cyprus_sim._advice.standing.particles import UNKNOWN
from cyprus_sim._base.errors import InputError
from cyprus_sim._base.words import listed, plural
from cyprus_sim._engine import scoring
from cyprus_sim._game.rules import has_draws, set_size
from cyprus_sim._game.standing_table import Knock, StandingTable
from cyprus_sim._game.tiles import Tile, set_name, tile_set
from cyprus_sim._hand import one_table
from cyprus_sim._hand.recorded_opening import OPENING_RULES
from cyprus_sim._hand.refusals import MUST_PLAY


def check_table(table: StandingTable) -> None:
    with table.at("scores"):
        _check_scores(table)
    with table.at("ends"):
        _check_suits(table, table.ends)
        if table.idle_arms < 0:
            raise InputError(f"{len(table.ends)} ends are given, and the rules have {table.rules.arms} arms")
    with table.at():
        _check_sizes(table)
        _check_total(table)
    with table.at("lead"):
        _check_lead(table)
    with table.at("ends"):
        _check_idle_arms(table)
    with table.at("opener"):
        _check_opener(table)
    with table.at():
        check_layout(table)
        _check_fit(table)
    for knock in table.knocks:
        with table.at(knock.line):
            _check_suits(table, knock.suits)
            _check_draws(table, knock)
    for seat, line in {knock.seat: knock.line for knock in table.knocks}.items():
        with table.at(line):
            _check_lacks(table, seat)


def lasting_lacks(table: StandingTable, seat: int) -> set[int]:
    """The suits on which the seat knocked, if no later draw can have brought it one."""
    if has_draws(table.rules):
        return set()
    return {suit for knock in table.knocks if knock.seat == seat for suit in knock.suits}


def unseen_tiles(table: StandingTable) -> list[Tile]:
    return [tile for tile in tile_set(table.rules.top_pip) if tile not in {*table.held, *table.played}]


def _check_scores(table: StandingTable) -> None:
    before = one_table.new_table(table.rules, hand=(table.hand or 0) - 1)
    before["score"][0, : table.rules.players] = table.scores
    if scoring.ends_match(one_table.fields_of(before)):
        ending = "target" if table.rules.target else "rounds"
        raise InputError(
            f"with these scores the match was over before this hand: change them, or raise {ending}"
        )


def _check_suits(table: StandingTable, suits: tuple[int, ...]) -> None:
    if max(suits, default=0) > table.rules.top_pip:
        raise InputError(
            f"a {set_name(table.rules.top_pip)} set has no {max(suits)}; change the suit, or the rules "
            f"({table.rules})"
        )


def _check_sizes(table: StandingTable) -> None:
    most = table.rules.hand_size + len(boneyard_sizes(table)) - 1
    for seat, size in enumerate(table.sizes):
        if not size:
            raise InputError(
                f"the hand is over, as seat {seat} has no tile; for advice, give an earlier table"
            )
        if size > most:
            raise InputError(
                f"seat {seat} cannot have {size} tiles: the rules ({table.rules}) deal "
                f"{table.rules.hand_size}, and {most - table.rules.hand_size or 'none'} can be drawn"
            )


def _check_total(table: StandingTable) -> None:
    boneyards, total = boneyard_sizes(table), set_size(table.rules.top_pip)
    allowed = f"{boneyards[0]} to {boneyards[-1]}" if len(boneyards) > 1 else boneyards[0]
    if table.boneyard is not None and table.boneyard not in boneyards:
        raise InputError(
            f"the boneyard has {allowed} tiles under the rules ({table.rules}), not {table.boneyard}"
        )
    if table.played_count is not None and table.played_count < len(table.played):
        raise InputError(
            f"{len(table.played)} tiles are named on a table of {table.played_count}; count again"
        )
    if not possible_plays(table):
        on_table = (
            f"at least {max(len(table.played), 1)}" if table.played_count is None else table.played_count
        )
        left = allowed if table.boneyard is None else table.boneyard
        is_unopened = unheld(table) == boneyards[-1] and table.played_count in (None, 0)
        way_out = (
            'for advice on the lead, write only your tiles and "I open"' if is_unopened else "count again"
        )
        raise InputError(
            f"{sum(table.sizes)} tiles in the hands, {on_table} on the table and {left} in the boneyard "
            f"do not make the set's {total}; {way_out}"
        )


def _check_lead(table: StandingTable) -> None:
    rules, lead = table.rules, table.lead
    needs_top = rules.opening in ("top-double", "draw-for-double")
    top = Tile(rules.top_pip, rules.top_pip)
    if lead and rules.opening != "any-tile" and (not lead.is_double or (needs_top and lead != top)):
        raise InputError(f"{lead} cannot have been led: {OPENING_RULES[rules.opening]}")
    spinners = possible_spinners(table)
    if not spinners or (needs_top and top in table.held):
        raise InputError(
            f"no double is left to be the spinner, given your tiles: {OPENING_RULES[rules.opening]}"
        )


def _check_idle_arms(table: StandingTable) -> None:
    rules, spinners = table.rules, possible_spinners(table)
    if table.idle_arms and (len(spinners) > 1 or spinners == [UNKNOWN]):
        raise InputError(
            f"with {plural(len(table.ends), 'end')} of {rules.arms}, the other arms are unstarted: add the "
            'spinner, as in "spinner 6-6", or give every end, also those of one suit'
        )


def _check_opener(table: StandingTable) -> None:
    rules, first = table.rules, first_seat_of(table)
    if table.first_seat is not None and rules.opening != "last-winner":
        raise InputError('the last winner matters only under opening=last-winner; write "seat 2 opened"')
    if rules.opening == "any-tile" and first is not None and table.opener not in (None, first):
        raise InputError(f"seat {table.opener} cannot open hand {table.hand}: {OPENING_RULES[rules.opening]}")


def _check_fit(table: StandingTable) -> None:
    suits = {*table.ends, *(possible_spinners(table) if table.idle_arms else [])}
    if table.rules.arms_first and (table.idle_arms or possible_plays(table)[-1] <= table.rules.arms):
        suits &= set(possible_spinners(table))
    if suits and not any(tile.has(suit) for tile in table.held for suit in suits):
        then = "draw, and add what you drew" if has_draws(table.rules) and table.boneyard != 0 else "pass"
        raise InputError(f"you have no {listed(sorted(suits))}, so there is no move to advise: {then}")


def _check_draws(table: StandingTable, knock: Knock) -> None:
    most = len(boneyard_sizes(table)) - 1
    if knock.draws > most:
        raise InputError(
            f"seat {knock.seat} cannot have drawn {plural(knock.draws, 'tile')}: under the rules "
            f"({table.rules}), {most or 'none'} can be drawn"
        )


def _check_lacks(table: StandingTable, seat: int) -> None:
    lacks = sorted(lasting_lacks(table, seat))
    pool = table.held if seat == table.seat else unseen_tiles(table)
    allowed = [tile for tile in pool if not any(tile.has(suit) for suit in lacks)]
    if lacks and len(allowed) < table.sizes[seat]:
        why = f"it has {plural(table.sizes[seat], 'tile')}, and only {len(allowed)} unseen have none of those"
        if seat == table.seat:
            why = f"it holds {listed((tile for tile in pool if tile not in allowed), 'and')}"
        raise InputError(f"seat {seat} cannot have knocked on {listed(lacks, 'and')}: {MUST_PLAY}, and {why}")
