"""The passes that the engine makes over a batch, each with a table in every lane."""

from cyprus_sim._engine import dealing, moves, scoring, turns
from cyprus_sim._engine.table import (
    AT_REST,
    DUE,
    HAS_CHOSEN,
    TO_CHOOSE,
    Table,
    in_lanes,
    public_part,
    seat_after,
)
from cyprus_sim._native.jit import inline, lane_by_lane
from cyprus_sim._native.machine import lanes_where, pick

_FEW_LANES = 5  # of a group: so many are quicker one by one


@in_lanes
def begin_hands(table: Table) -> None:
    if table.stage == DUE:
        dealing.begin_hand(table)
        table.stage = AT_REST


@in_lanes
def score_hands(table: Table, in_matches: int) -> None:
    """Outside matches, every hand is the last."""
    if table.stage == DUE:
        scoring.score_hand(table)
        table.match_over = not in_matches or scoring.ends_match(table)
        table.stage = AT_REST


@in_lanes
def tick(table: Table, seat: int, counts_moves: int) -> None:
    """`seat` plays the move that it chose, and the next seat draws until it can choose one, or passes.

    A table where it is another's turn waits for the clock to come round. One with an illegal move fails.
    """
    takes_part = (table.stage != AT_REST) & ((table.turn == seat) | (table.turn == seat_after(table, seat)))
    if lanes_where(takes_part) > _FEW_LANES:
        _tick(table, seat, counts_moves)
    elif takes_part:
        _tick_of_few(table, seat, counts_moves)


@lane_by_lane
def _tick_of_few(table: Table, seat: int, counts_moves: int) -> None:
    _tick(table, seat, counts_moves)


@inline
def _tick(table: Table, seat: int, counts_moves: int) -> None:
    has_chosen = (table.stage == HAS_CHOSEN) & (table.turn == seat)
    is_legal = moves.is_legal(public_part(table), table.held[seat], table.move)
    if has_chosen & is_legal:
        turns.play(table, seat, table.move)
        table.stage = pick(table.size[seat] == 0, AT_REST, TO_CHOOSE)
    _start_turn(table, seat_after(table, seat), counts_moves)
    if has_chosen & (not is_legal):
        raise ValueError


@inline
def _start_turn(table: Table, seat: int, counts_moves: int) -> None:
    is_to_play = (table.stage == TO_CHOOSE) & (table.turn == seat)
    if is_to_play & (not turns.can_play(table, seat)):
        _find_a_fit(table, seat)
    is_asked = is_to_play & (table.turn == seat)
    table.stage = pick(is_asked, HAS_CHOSEN, table.stage)
    table.asked = pick(is_asked, 1 + table.entrant[seat], 0)
    if counts_moves:
        _offer_moves(table, seat, is_asked)


@in_lanes
def offer_moves(table: Table, seat: int) -> None:
    """What a tick does for a bot, where one is asked outside the clock."""
    _offer_moves(table, seat, table.asked != 0)


@inline
def _offer_moves(table: Table, seat: int, is_asked: bool) -> None:
    """The first move stands until a bot chooses another, so a forced one needs no bot."""
    public, held = public_part(table), table.held[seat]
    table.choices = pick(is_asked, moves.count_moves(public, held), 0)
    table.move = pick(is_asked, moves.first_move(public, held), table.move)


@inline
def _find_a_fit(table: Table, seat: int) -> None:
    turns.draw_or_pass(table, seat, table.most_draws, are_last=True)
    table.stage = pick((table.turn != seat) & turns.is_blocked(table), AT_REST, TO_CHOOSE)
