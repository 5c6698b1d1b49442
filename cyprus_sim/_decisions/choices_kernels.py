"""Reading the choices at many tables, and the plays that led to them."""

from typing import Any

from cyprus_sim._engine import history, moves
from cyprus_sim._engine.table import Numbers, Tables, public_part
from cyprus_sim._native.jit import kernel
from cyprus_sim._native.machine import at, ix, wide

PHASES = ("lead", "cross", "middle", "endgame")
LEAD, CROSS, MIDDLE, ENDGAME = range(len(PHASES))
_ENDGAME_TILES = 2


@kernel
def read_phases(tables: Tables, numbers: Numbers, phases: Any, has_choice: Any) -> None:
    """A table's phase is its place in `PHASES`. It has a choice if it has more than one legal move."""
    for row in range(len(numbers)):
        table = tables[numbers[row]]
        phase = MIDDLE
        for seat in range(table.players):
            if table.size[seat] <= _ENDGAME_TILES:
                phase = ENDGAME
        if moves.arms_are_waiting(public_part(table)):
            phase = CROSS
        if table.tiles_played == 0:
            phase = LEAD
        has_choice[row] = moves.has_choice(public_part(table), at(table.held, wide(table.turn)))
        phases[row] = phase


@kernel
def read_plays(tables: Tables, plays: Any) -> None:  # plays: (tables, tiles); move codes in order of play
    for row in range(len(tables)):
        table = tables[row]
        count = 0
        for place in range(table.events):
            event = at(table.history, place)
            if history.kind_of(event) == history.PLAY:
                plays[row, ix(count)] = history.detail_of(event)
                count += 1
