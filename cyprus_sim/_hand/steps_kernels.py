"""The engine's turn, a single step at a time, for a replay that checks each against a record."""

from cyprus_sim._engine import turns
from cyprus_sim._engine.table import Tables
from cyprus_sim._native.jit import kernel


@kernel
def lay(tables: Tables, move: int) -> None:
    """Plays a legal move, and none of the draws and passes that follow."""
    table = tables[0]
    table.move = move
    turns.prepare(table, move)
    turns.play(table, move)


@kernel
def draw_or_pass(tables: Tables) -> bool:
    """One step of a seat with no fit. Says whether the hand is then blocked."""
    turns.draw_or_pass(tables[0])
    return turns.is_blocked(tables[0])
