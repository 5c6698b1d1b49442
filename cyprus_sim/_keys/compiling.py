"""The code that a key is compiled into, as `ask(view, move, parameters, first) -> float`.

Any key can measure a list of cases. One in lanes can also run in the engine's own, and write to a *log*.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cyprus_sim._bots.deciding import Compiled
from cyprus_sim._engine.deciders import LISTED, ONE_BY_ONE, Decider
from cyprus_sim._engine.masks import TILES, decode
from cyprus_sim._engine.table import LAYOUT, SEATS, Numbers, Tables
from cyprus_sim._engine.view.view import view_from
from cyprus_sim._keys.answers import LARGEST
from cyprus_sim._native.array_parameters import array_at
from cyprus_sim._native.jit import inline
from cyprus_sim._native.lanes.kernels import Kernel
from cyprus_sim._native.lanes.values import NotInLanesError
from cyprus_sim._native.machine import at, wide
from cyprus_sim._native.outline import Outline
from cyprus_sim._native.translation import Obstacle, compile_loop

ask: Any = None

# A log is (a seat's plays, seats, tables), flat. The odd width spreads a table's entries over the cache.
LOG_WIDTH = 4096 + 8
LOG_SIZE = len(TILES) * SEATS * LOG_WIDTH
# In the engine's lanes, `parameters` starts with the log's address and the number of labels that count.
_LOG, _COUNTED, _FIRST = range(3)
SEAT_SHIFT = 10  # a case in a list is `seat << SEAT_SHIFT | move`
OWN_STREAM = 1 << 31  # where a key's random numbers start in each turn, far from those of the bots

_LIKE_A_LOG = np.zeros(1)
_ONE_BY_ONE_ARGUMENTS = (
    *(Tables(1), np.zeros(0, np.uint32), np.zeros(0, np.int16)),
    *(np.zeros(0), np.zeros(0), np.zeros(0, np.int64)),
)


@inline
def log_place(play: Any, seat: Any, number: Any) -> Any:
    """Of numbers, or of arrays. `play` counts the seat's earlier plays in this hand."""
    return (play * SEATS + seat) * LOG_WIDTH + number


@inline
def plays_by(table: Any, seat: int) -> int:
    return table.hand_size + at(table.draws, seat) - at(table.size, seat)  # type: ignore[no-any-return]


@inline
def _value(table: Any, ask: Any, seat: int, move: int, parameters: Any, first: int) -> float:
    table.random_place = wide(table.tiles_played) << 32 | OWN_STREAM
    value: float = ask(view_from(table, seat), decode(move), parameters, first)
    if not abs(value) < LARGEST:
        raise ValueError
    return value


@inline
def _log(parameters: Any, place: int, value: float) -> None:
    array_at(parameters[_LOG], _LIKE_A_LOG, (LOG_SIZE,))[place] = value


@inline
def at_deal(table: Any, ask: Any, parameters: NDArray[np.float64]) -> None:
    """At the tables that await their lead. Those that pad the batch hold no tiles."""
    is_dealt = (table.hand_over == 0) & (table.size[0] > 0)
    for seat in range(table.players):
        if is_dealt & (table.label[seat] < parameters[_COUNTED]):
            _log(parameters, log_place(0, seat, table.place), _value(table, ask, seat, 0, parameters, _FIRST))


@inline
def at_move(table: Any, ask: Any, seat: int, parameters: NDArray[np.float64], entrant: int) -> None:
    """A decider in place that decides nothing: a `Watcher`."""
    if (table.asked != 0) & (table.label[seat] < parameters[_COUNTED]):
        place = log_place(plays_by(table, seat), seat, table.place)
        _log(parameters, place, _value(table, ask, seat, table.move, parameters, _FIRST))


@inline
def in_list(
    table: Any,
    ask: Any,
    cases: NDArray[np.int16],
    values: NDArray[np.float64],
    parameters: NDArray[np.float64],
) -> None:
    values[table.place] = _of_case(table, ask, cases[table.place], parameters)


@inline
def _of_case(table: Any, ask: Any, case: int, parameters: Any) -> float:
    return _value(table, ask, case >> SEAT_SHIFT & 15, case & (1 << SEAT_SHIFT) - 1, parameters, 0)


def one_by_one(
    tables: Tables, numbers: Numbers, cases: Any, values: Any, parameters: Any, failing: Any
) -> None:
    for place in range(len(numbers)):
        failing[0] = place
        values[place] = _of_case(tables[numbers[place]], ask, wide(cases[place]), parameters)


def as_key(asked: Any, takes_move: bool, to_number: Any) -> Callable[..., float]:
    """`asked` is from `with_parameters`."""
    if takes_move:
        return lambda view, move, values, first: to_number(asked(view, move, values, first))
    return lambda view, move, values, first: to_number(asked(view, values, first))


def kernel_for(form: Any, key: Any, found: Outline) -> Kernel:
    """`form` is `at_deal`, `at_move` or `in_list`."""
    mark = found.fingerprint if found.is_complete else None
    return Kernel(form, LAYOUT, ["random_place"], form is in_list, [key], mark)


def compile_key(form: Any, key: Any, found: Outline) -> Compiled:
    """In lanes, its `owner` is the kernel of that form. Otherwise the address is that of `one_by_one`."""
    try:
        kernel = kernel_for(form, key, found)
        return Compiled(Decider(LISTED, kernel.address()), None, kernel)
    except NotInLanesError as error:
        in_the_way = Obstacle(str(error), error.file, error.line)
    loop = compile_loop(one_by_one, key, found, _ONE_BY_ONE_ARGUMENTS)
    if isinstance(loop, Obstacle):
        return Compiled(Decider(), loop)
    return Compiled(Decider(ONE_BY_ONE, loop.address), in_the_way, loop)
