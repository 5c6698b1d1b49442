"""How the engine has a bot choose. It calls bots by their addresses, so it is compiled once for all."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from cyprus_sim._engine import passes
from cyprus_sim._engine.table import Numbers, Tables
from cyprus_sim._native.column_types import address_of_batch
from cyprus_sim._native.interrupts import raised_meanwhile
from cyprus_sim._native.jit import inline, kernel
from cyprus_sim._native.lanes.kernels import NONE_FAILED
from cyprus_sim._native.machine import wide
from cyprus_sim._native.pointers import call_kernel, call_raises

# A decider's manner. Each sets `move` at tables where one seat is to play.
IN_PYTHON = 0  # the engine hands the tables back
ONE_BY_ONE = 1  # compiled by Numba: `decide(tables, numbers, seat, parameters, step, failing)`
LISTED = (
    2  # in lanes, filled with tables that have about as many moves: `decide(table, seat, parameters, step)`
)
IN_PLACE = 3  # in the engine's own lanes, for a quick bot: `decide(table, seat, parameters, entrant)`

# `parameters` is flat, and an entrant's start at its number times `step`. So the candidates of a tuning,
# which differ only in their parameters, fill one list. With a step of 0, all tables have the same.


class Decider(NamedTuple):
    manner: int = IN_PYTHON
    address: int = 0
    fewest_moves: int = 1  # with fewer, the first is played and the bot is not asked
    arrays: int = 0  # stands for its array parameters, which all in one list must share

    @property
    def is_listed(self) -> bool:
        return self.manner in (LISTED, ONE_BY_ONE)


def ask(decider: Decider, tables: Tables, numbers: Numbers, values: Sequence[float]) -> int:
    """Has a compiled decider choose, and plays nothing. Gives a table where it raised, or `NONE_FAILED`."""
    seats, parameters, failing = tables["turn"][numbers], np.array([*values, 0.0]), np.zeros(1, np.int64)
    for seat in sorted(set(seats.tolist())):
        asked = numbers[seats == seat]
        tables["asked"][asked] = 1
        passes.offer_moves.run(tables, seat)
        listed = asked[tables["choices"][asked] >= decider.fewest_moves]
        try:
            failed = _ask(decider.manner, decider.address, tables, listed, seat, parameters, failing)
        except SystemError as error:
            raise raised_meanwhile(error) from None
        finally:
            tables["asked"][asked] = tables["choices"][asked] = 0
        if failed != NONE_FAILED:
            return failed
    return NONE_FAILED


@kernel
def _ask(
    manner: int, address: int, tables: Tables, numbers: Numbers, seat: int, parameters: Any, failing: Any
) -> int:
    if manner == IN_PLACE:
        return decide_in_place(address, tables, wide(0), len(tables), seat, parameters, wide(0))
    return decide_listed(manner, address, tables, numbers, seat, parameters, wide(0), failing)


@inline
def decide_in_place(
    address: int,
    tables: Tables,
    start: int,
    stop: int,
    seat: int,
    parameters: NDArray[np.float64],
    entrant: int,
) -> int:
    arguments = address_of_batch(tables), 0, start, stop, seat, parameters.ctypes.data, entrant, 0
    return call_kernel(address, arguments)


@inline
def decide_listed(
    manner: int,
    address: int,
    tables: Tables,
    numbers: Numbers,
    seat: int,
    parameters: Any,
    step: int,
    failing: Any,
) -> int:
    """`failing` is room for one number."""
    if manner == ONE_BY_ONE:
        has_raised = call_raises(address, (tables, numbers, seat, parameters, step, failing))
        return wide(failing[0]) if has_raised else NONE_FAILED
    listed, values = numbers.ctypes.data, parameters.ctypes.data
    return call_kernel(address, (address_of_batch(tables), listed, 0, len(numbers), seat, values, step, 0))
