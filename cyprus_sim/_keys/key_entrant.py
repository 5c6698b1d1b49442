"""A key at the tables: compiled as a bot's function is, and in plain Python to explain what goes wrong."""

import contextlib
import functools
from collections.abc import Callable, Iterator
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from cyprus_sim._base.errors import BotError
from cyprus_sim._base.running import running
from cyprus_sim._base.words import quoted
from cyprus_sim._bots import faults, parameter_passing
from cyprus_sim._bots.deciding import Compiled
from cyprus_sim._bots.driver import Watcher
from cyprus_sim._bots.function_entrant import FunctionEntrant
from cyprus_sim._bots.home import playing_at
from cyprus_sim._engine import lockstep
from cyprus_sim._engine.deciders import IN_PLACE, LISTED, Decider
from cyprus_sim._engine.masks import decode
from cyprus_sim._engine.table import EVERYTHING, Numbers, Tables, all_of, new_tables
from cyprus_sim._engine.view.python_views import view_of
from cyprus_sim._engine.view.view import View
from cyprus_sim._game.rules import Rules
from cyprus_sim._game.tiles import Move
from cyprus_sim._keys import answers, calling_kernels, compiling
from cyprus_sim._keys.reading import Key
from cyprus_sim._native.interrupts import raised_meanwhile
from cyprus_sim._native.lanes.kernels import NONE_FAILED, Kernel
from cyprus_sim._native.outline import Outline, outline
from cyprus_sim._native.translation import Obstacle

Floats = NDArray[np.float64]

_RETURNS_TEXT = Obstacle(
    "it returns text, where a number, a truth value, a tile or a move would do", None, None
)


class KeyEntrant(FunctionEntrant):
    """It measures, and never decides. `form` is the one of `compiling` in which it will mostly run.

    It leaves `random_place` changed, so a bot that is asked later in the same turn needs it set to 0.
    """

    noun = "key"

    def __init__(self, key: Key, form: Callable[..., None] = compiling.in_list) -> None:
        code = key.code
        super().__init__(key.name, code._code, key.takes_move, dict(code.parameters), code._home)
        self.bins = key.bins
        self.kind = answers.NUMBER
        self._form = form
        self._texts: dict[str, int] = {}  # its answers at this batch of tables, if they are texts

    def compiled(self, rules: Rules) -> Self:
        self.kind = answers.kind_of(self._first_answer(rules))
        return super().compiled(rules)

    def __getstate__(self) -> dict[str, Any]:
        state = super().__getstate__()
        state.pop("_list_kernel", None)
        return state

    def begin(self, tables: Tables) -> None:
        self._texts = {}

    @property
    def is_in_lanes(self) -> bool:
        return self.decider().manner == LISTED

    def values_of(self, numbers: Floats) -> list[Any]:
        """The answers that it has measured as these numbers, since `begin`."""
        values = list(map(self.kind.to_value, numbers.tolist()))
        texts = list(self._texts)
        return [texts[value] for value in values] if self.kind == answers.TEXT else values

    def measure(self, tables: Tables, numbers: Numbers, seats: NDArray[Any], codes: NDArray[Any]) -> Floats:
        """Its answer for each seat and move code, at those tables. A table's cases are neighbours."""
        numbers = np.ascontiguousarray(numbers, np.uint32)
        cases = (seats.astype(np.int16) << compiling.SEAT_SHIFT | codes).astype(np.int16)
        if not self.is_compiled:
            return self._in_python(tables, numbers, seats, codes)
        values = np.empty(len(numbers))
        for rows in _one_for_each_table(numbers) if self._takes_chances else [slice(None)]:
            measured = values[rows]
            if (failed := self._run_list(tables, numbers[rows], cases[rows], measured)) != NONE_FAILED:
                there = numbers == failed
                raise self._fault(tables, failed, seats[there], codes[there])
            values[rows] = measured
        return values

    def log_deals(self, tables: Tables, log: Floats, counted: int) -> None:
        """In the form `at_deal`: for the seats whose labels are below `counted`."""
        parameters = np.array([log.ctypes.data, counted, *self.values, 0.0])
        with running(self.name):
            failed = self._kernel(tables, parameters)
        if failed != NONE_FAILED:
            seats = np.flatnonzero(tables["label"][failed, : self._rules.players] < counted)
            raise self._fault(tables, failed, seats, np.zeros_like(seats))

    def watcher(self, log: Floats, counted: int) -> Watcher:
        """In the form `at_move`: it logs the moves of the seats whose labels are below `counted`."""
        decider = Decider(IN_PLACE, self._kernel.address())
        return Watcher(self.name, decider, [log.ctypes.data, counted, *self.values], self.blame)

    def blame(self, tables: Tables, number: int) -> Exception:
        return self._fault(tables, number, tables["turn"][[number]], tables["move"][[number]])

    def _to_compile(self) -> Any:
        return compiling.as_key(super()._to_compile(), self._scores, self.kind.to_number)

    def _compile(self) -> tuple[Compiled, Outline]:
        key = self._to_compile()
        found = outline(key)
        if self.kind == answers.TEXT:
            return Compiled(Decider(), _RETURNS_TEXT), found
        self._arrays = parameter_passing.copies_of_arrays(self._parameters)
        return compiling.compile_key(self._form, key, found), found

    @property
    def _kernel(self) -> Kernel:
        self.decider()
        assert self._compiled is not None
        assert isinstance(self._compiled.owner, Kernel)
        return self._compiled.owner

    @functools.cached_property
    def _list_kernel(self) -> Kernel:
        if self._form is compiling.in_list:
            return self._kernel
        key = self._to_compile()
        return compiling.kernel_for(compiling.in_list, key, outline(key))

    def _run_list(self, tables: Tables, numbers: Numbers, cases: NDArray[np.int16], values: Floats) -> int:
        """Gives a table at which it failed, or `NONE_FAILED`."""
        parameters, failing = np.array([*self.values, 0.0]), np.zeros(1, np.int64)
        if self.is_in_lanes:
            kernel = self._list_kernel
            kernel.address()  # compiling it is no time of the key's
            with running(self.name):
                return kernel(tables, cases, values, parameters, numbers=numbers)
        address = self.decider().address
        try:
            with running(self.name):
                has_raised = calling_kernels.raises(
                    address, tables, numbers, cases, values, parameters, failing
                )
        except SystemError as error:
            raise raised_meanwhile(error) from None
        return int(numbers[failing[0]]) if has_raised else NONE_FAILED

    def _fault(self, tables: Tables, number: int, seats: NDArray[Any], codes: NDArray[Any]) -> Exception:
        """The error for a table at which its compiled code failed, for one of those seats and moves."""
        try:
            self._in_python(tables, np.full(len(seats), number), seats, codes)
        except BotError as error:
            return error
        deed = "fails when compiled, but not as plain Python: look for an integer that overflows"
        return faults.bot_error(self.name, deed, "", faults.position(tables, number), self.noun)

    def _in_python(
        self, tables: Tables, numbers: Numbers, seats: NDArray[Any], codes: NDArray[Any]
    ) -> Floats:
        values = []
        with running(self.name), playing_at(self._home):
            for number, seat, code in zip(numbers.tolist(), seats.tolist(), codes.tolist(), strict=True):
                ask = functools.partial(self._number, view_of(tables, number, seat), decode(code))
                values.append(self._checked(ask, functools.partial(faults.position, tables, number, seat)))
        return np.array(values, np.float64)

    def _call(self, view: View, move: Move) -> Any:
        view._table.random_place = view._table.tiles_played << 32 | compiling.OWN_STREAM
        arguments = (view, move) if self._scores else (view,)
        return self._function(*arguments, **self._parameters)

    def _number(self, view: View, move: Move) -> float:
        answer = self._call(view, move)
        if not self.kind.includes(answer):
            way_out = "return one number, truth value, tile, move or text, and always of the same kind"
            if answer is None:
                way_out = "is a return missing?"
            raise faults.WrongAnswerError(
                f"returned {quoted(answer)}, which is no {self.kind.noun}: {way_out}"
            )
        if self.kind.to_number is None:
            return self._texts.setdefault(str(answer), len(self._texts))
        if self.kind.is_numeric and not abs(answer) < answers.LARGEST:
            raise faults.WrongAnswerError(
                f"returned {quoted(answer)}: return a finite number, below 2**53 in size"
            )
        return float(self.kind.to_number(answer))

    def _first_answer(self, rules: Rules) -> object:
        """That for the lead of one fixed deal, which shows its kind. An error is left for the run to find."""
        tables = new_tables(rules, 1, EVERYTHING)
        lockstep.deal_hands(tables, all_of(tables), True)
        view = view_of(tables, 0)
        with contextlib.suppress(Exception, SystemExit), running(self.name), playing_at(self._home):
            return self._call(view, view.heaviest_move)
        return None


def _one_for_each_table(numbers: Numbers) -> Iterator[Any]:
    """The rows in turns. Side by side in lanes, a table's cases would share their random numbers."""
    rows = np.flatnonzero(np.diff(numbers.astype(np.int64), prepend=-1))
    while len(rows):
        yield rows
        rows = rows[rows + 1 < len(numbers)]
        rows = rows[numbers[rows + 1] == numbers[rows]] + 1
