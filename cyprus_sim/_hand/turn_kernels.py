"""The engine's turn at one table, in parts, so that each can be checked against a record."""

import itertools

from cyprus_sim._engine import history, turns
from cyprus_sim._engine.table import AT_REST, DUE, Table, Tables, in_lanes
from cyprus_sim._hand.one_table import fields_of
from cyprus_sim._native.lanes.kernels import Kernel


def lay(tables: Tables, move: int) -> None:
    """Plays a legal move, and none of the draws and passes that follow."""
    _take_step(_lay, tables, move)


def draw_or_pass(tables: Tables) -> bool:
    """One step of a seat with no fit. Says whether the hand is then blocked."""
    is_last = _draws_in_turn(tables) + 1 == tables["most_draws"][0]
    _take_step(_draw_or_pass, tables, int(is_last))
    return turns.is_blocked(fields_of(tables))


def _draws_in_turn(tables: Tables) -> int:
    newest_first = tables["history"][0, : tables["events"][0]].tolist()[::-1]
    return len(list(itertools.takewhile(lambda event: history.kind_of(event) == history.DRAW, newest_first)))


def _take_step(step: Kernel, tables: Tables, *arguments: int) -> None:
    tables["stage"] = DUE
    step.run(tables, int(tables["turn"][0]), *arguments)
    tables["stage"] = AT_REST


@in_lanes
def _lay(table: Table, seat: int, move: int) -> None:
    if table.stage == DUE:
        turns.play(table, seat, move)


@in_lanes
def _draw_or_pass(table: Table, seat: int, is_last: int) -> None:
    if table.stage == DUE:
        turns.draw_or_pass(table, seat, 1, is_last != 0)
