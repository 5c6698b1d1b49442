"""The engine's turn at one table, in parts, so that each can be checked against a record."""

from cyprus_sim._engine import turns
from cyprus_sim._engine.table import AT_REST, DUE, Table, Tables, in_lanes
from cyprus_sim._hand.one_table import fields_of
from cyprus_sim._native.lanes.kernels import Kernel


def lay(tables: Tables, move: int) -> None:
    """Plays a legal move, and none of the draws and passes that follow."""
    _take_step(_lay, tables, move)


def draw_or_pass(tables: Tables) -> bool:
    """One step of a seat with no fit. Says whether the hand is then blocked."""
    _take_step(_draw_or_pass, tables)
    return turns.is_blocked(fields_of(tables))


def _take_step(step: Kernel, tables: Tables, *arguments: int) -> None:
    tables["stage"] = DUE
    step.run(tables, int(tables["turn"][0]), *arguments)
    tables["stage"] = AT_REST


@in_lanes
def _lay(table: Table, seat: int, move: int) -> None:
    if table.stage == DUE:
        turns.play(table, seat, move)


@in_lanes
def _draw_or_pass(table: Table, seat: int) -> None:
    if table.stage == DUE:
        turns.draw_or_pass(table, seat, is_one_step=True)
