"""The end of a hand, and of a match."""

from cyprus_sim._engine.masks import DOUBLE_BLANK, has_bit, pip_total
from cyprus_sim._engine.table import (
    EXCLUDE_PARTNER,
    LAST_WINNER,
    LOWEST_TEAM,
    MINUS_OWN,
    PENALTY,
    SEATS,
    SPINNER_TO_OPENER,
    TIE_SCORES_NOTHING,
    WHOLE_WIN,
    Table,
    partner_of,
    turns_from,
)
from cyprus_sim._native.jit import inline
from cyprus_sim._native.machine import count_bits, pick, wide


@inline
def credit(table: Table, seat: int, points: int) -> None:
    """Partners pool their points, so both show the same."""
    partner = partner_of(table, seat)
    table.points[seat] = table.points[partner] = table.points[seat] + points
    table.score[seat] = table.score[partner] = table.score[seat] + points


@inline
def _award(table: Table, seat: int, points: int, share_of_win: int) -> None:
    if table.tally != PENALTY:
        credit(table, seat, points)
    table.wins[seat] = table.wins[partner_of(table, seat)] = share_of_win


@inline
def score_hand(table: Table) -> None:
    """Scores a hand in which someone went out or nobody can play."""
    out, all_pips = -1, 0
    for seat in range(table.players):
        has_double_blank = table.held[seat] & DOUBLE_BLANK != 0
        pips = table.pips_left[seat] = pip_total(table.held[seat]) + pick(
            has_double_blank, table.double_blank, 0
        )
        all_pips += pips
        out = pick(table.held[seat] == 0, seat, out)
        table.wins[seat] = 0
    if out < 0:
        _score_block(table)
    else:
        if table.partner_pips == EXCLUDE_PARTNER:
            all_pips -= table.pips_left[partner_of(table, out)]
        for side in range(table.sides):
            if (out == side) | (out == partner_of(table, side)):
                _award(table, side, all_pips, WHOLE_WIN)
    table.out, table.hand_over = out, True
    if table.tally == PENALTY:
        _charge_losers(table)
    if table.opening == LAST_WINNER:
        table.winner = out if out >= 0 else _first_of_lowest(table)


@inline
def _charge_losers(table: Table) -> None:
    for seat in range(table.players):
        total = pick(table.out < 0, _total(table, seat), table.pips_left[seat])
        credit(table, seat, pick(table.wins[seat] == 0, total, 0))


@inline
def _first_of_lowest(table: Table) -> int:
    """Of the seats that won a block, the first clockwise from the opener, who is included."""
    winner, best = 0, 1 << 30
    for seat in range(table.players):
        rank = _standing(table, seat) * SEATS + turns_from(table, table.opener, seat)
        winner, best = pick(rank < best, seat, winner), min(rank, best)
    return winner


@inline
def _total(table: Table, seat: int) -> int:
    """A seat's pips in a blocked hand."""
    has_spinner = seat == table.opener and table.spinner_pips == SPINNER_TO_OPENER
    return table.pips_left[seat] + (2 * table.spinner if has_spinner else 0)


@inline
def _standing(table: Table, seat: int) -> int:
    """The total of which the lowest wins a block."""
    partner = partner_of(table, seat)
    pooled = table.team_block == LOWEST_TEAM and partner != seat
    return _total(table, seat) + (_total(table, partner) if pooled else 0)


@inline
def _score_block(table: Table) -> None:
    lowest = _standing(table, 0)
    for seat in range(1, table.players):
        lowest = min(lowest, _standing(table, seat))

    winning_sides, rest = 0, 0
    for seat in range(table.players):
        partner = partner_of(table, seat)
        if _standing(table, seat) == lowest:
            winning_sides |= 1 << min(seat, partner)
        elif not (table.partner_pips == EXCLUDE_PARTNER and _standing(table, partner) == lowest):
            rest += _total(table, seat)

    winners = count_bits(winning_sides)
    points = rest // winners
    if table.block_points == MINUS_OWN:
        points = max(points - lowest, 0)
    if table.block_tie == TIE_SCORES_NOTHING and winners > 1:
        points = 0
    share_of_win = WHOLE_WIN // winners
    for side in range(table.sides):
        if has_bit(winning_sides, side):
            _award(table, side, points, share_of_win)


@inline
def top_score(table: Table) -> int:
    best = 0
    for side in range(table.sides):
        best = max(best, wide(table.score[side]))
    return best


@inline
def best_score(table: Table) -> int:
    """That of whoever leads the match."""
    if table.tally != PENALTY:
        return top_score(table)
    lowest = wide(table.score[0])
    for side in range(1, table.sides):
        lowest = min(lowest, wide(table.score[side]))
    return lowest


@inline
def ends_match(table: Table) -> bool:
    """Whether the hand just scored was the last. While the leaders are level, everybody plays on."""
    best, leaders = best_score(table), 0
    for side in range(table.sides):
        leaders += table.score[side] == best
    is_due = table.hand + 1 >= table.rounds if table.rounds else top_score(table) >= table.target
    return is_due & (leaders == 1)
