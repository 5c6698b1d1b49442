"""A bot's function at the table: compiled where it can be, and as plain Python to explain what goes wrong."""

import contextlib
import dataclasses
import functools
import math
import numbers
import platform
import sys
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, Self, TypeVar

import numpy as np
from numpy.typing import NDArray

from cyprus_sim._base.errors import BotError, InputError
from cyprus_sim._base.running import running
from cyprus_sim._base.words import quoted
from cyprus_sim._bots import faults, inner_bots, parameter_passing
from cyprus_sim._bots.deciding import Compiled, compile_decider
from cyprus_sim._bots.entrant import Entrant
from cyprus_sim._bots.event_arrays import Ints
from cyprus_sim._bots.home import Home, playing_at
from cyprus_sim._bots.move_lists import MoveList, scoring_kernel
from cyprus_sim._engine import deciders
from cyprus_sim._engine.deciders import Decider
from cyprus_sim._engine.masks import encode
from cyprus_sim._engine.table import BELIEFS, HISTORY, PLAYS, Numbers, Tables
from cyprus_sim._engine.view.python_views import view_of
from cyprus_sim._engine.view.view import View
from cyprus_sim._game.rules import Rules
from cyprus_sim._game.tiles import Move
from cyprus_sim._hand.refusals import why_illegal
from cyprus_sim._native.arrays import Array
from cyprus_sim._native.lanes.kernels import NONE_FAILED, Kernel
from cyprus_sim._native.outline import Outline, outline
from cyprus_sim._native.translation import Obstacle
from cyprus_sim._native.watch import Watch

if TYPE_CHECKING:
    from cyprus_sim._bots.views import Views

# The names in a view that lead to each of the engine's extras.
_READS = {
    HISTORY: {"history"},
    PLAYS: {"last_play", "suits_played", "_declined"},
    BELIEFS: {"lacks", "may_hold", "chance_to_match"},
}

Answer = TypeVar("Answer")


class FunctionEntrant(Entrant):
    noun = "bot"  # what its errors and warnings call it
    _rules: Rules  # once it is compiled: they choose the weights of the bots that it calls
    _takes_chances = True  # whether it may call `view.random()`

    def __init__(
        self,
        name: str,
        function: Callable[..., Any],
        scores: bool,
        parameters: dict[str, Any],
        home: Home | None,
    ) -> None:
        self.name = name
        self._function = function
        self._scores = scores
        self._parameters = parameters
        self._arrays: dict[str, Array] = {}  # this process's copies, which the machine code reads
        self._home = home
        self._compiled: Compiled | None = Compiled(Decider())  # `None` until a worker has loaded the code
        self._as_compiled = ("", "")  # by the first process: its Python, and the fingerprint

    def compiled(self, rules: Rules) -> Self:
        self._rules = rules
        self._compiled, found = self._compile()
        self._as_compiled = sys.version, found.fingerprint
        obstacle = self._compiled.obstacle
        if not self.is_compiled:
            assert obstacle is not None
            self.runs_outside_python = True
            way_out = "docs/reference/compiling.md lists what can"
            reason = obstacle.reason
            if inner_bots.makes_a_bot(self._function):
                reason, way_out = "it makes a bot at every call", "make that once, outside the function"
            self.warning = (
                f"{self.noun} {quoted(self.name)} runs as plain Python, hundreds of times slower, because "
                f"{self._place_of(obstacle, found)} cannot be compiled: {reason}; {way_out}"
            )
            return self
        if obstacle:
            self.not_in_lanes = f"{self._place_of(obstacle, found)} {obstacle.reason}"
        if found.is_complete:
            self.extras = sum(extra for extra, names in _READS.items() if names & found.words)
            self._takes_chances = "random" in found.words
        return self

    def decider(self) -> Decider:
        if self._compiled is None:
            self._compiled = self._compile_again()
        return self._compiled.decider

    @property
    def values(self) -> Sequence[float]:
        return parameter_passing.values_of(self._parameters, self._arrays_in_use())

    def _arrays_in_use(self) -> dict[str, Array]:
        self.decider()
        return self._arrays

    def watch(self) -> Watch:
        ask = parameter_passing.with_parameters(self._function, self._scores, self._parameters)
        ask, originals = inner_bots.bound_and_places(ask, self._rules)
        found = outline(ask)
        found.changeable += [self._function, *originals]  # the outline may have met copies of them
        return Watch(found, [value for value in self._parameters.values() if isinstance(value, np.ndarray)])

    def __getstate__(self) -> dict[str, Any]:
        in_python = self._compiled is not None and not self._compiled.owner
        state: dict[str, Any] = vars(self) | {
            "_compiled": self._compiled if in_python else None,
            "_arrays": {},
        }
        state.pop("_scoring_kernel", None)
        return state

    def _to_compile(self) -> Any:
        ask = parameter_passing.with_parameters(self._function, self._scores, self._parameters)
        return inner_bots.bound(ask, self._rules)

    def _compile(self) -> tuple[Compiled, Outline]:
        ask = self._to_compile()
        found = outline(ask)
        compiled = compile_decider(ask, self._scores, found)
        if compiled.owner:
            self._arrays = parameter_passing.copies_of_arrays(self._parameters)
        if self._arrays:
            decider = compiled.decider._replace(arrays=id(self._arrays))
            compiled = dataclasses.replace(compiled, decider=decider)
        return compiled, found

    def _compile_again(self) -> Compiled:
        """Compiles in another process, which takes libraries from its own disk."""
        compiled, found = self._compile()
        python, fingerprint = self._as_compiled
        if python == sys.version and found.fingerprint != fingerprint:
            fault = "reads other code or constants from an installed package"
        elif compiled.obstacle and not compiled.owner:
            fault = f"cannot be compiled ({compiled.obstacle.reason})"
        else:
            return compiled
        raise InputError(
            f"in a worker on {platform.node()}, {self.noun} {quoted(self.name)} {fault}: "
            "install the same packages everywhere, change none while Python runs, or use workers=1"
        )

    def _place_of(self, obstacle: Obstacle, found: Outline) -> str:
        own = self._function.__code__
        code = next((code for code in found.codes if code.co_filename == obstacle.file), own)
        return faults.line_of(code, obstacle.line or own.co_firstlineno)

    def score(self, view: View, move: Move) -> float:
        score = self._function(view, move, **self._parameters)
        if not isinstance(score, numbers.Real | np.bool_) or math.isnan(score):
            shown = "NaN" if isinstance(score, float | np.floating) else quoted(score)
            hint = ": is a return missing?" if score is None else ""
            raise faults.WrongAnswerError(f"gave {move} the score {shown}, which is not a number{hint}")
        return float(score)

    def _answer(self, view: View) -> Move:
        if self._scores:
            moves = list(view.moves)
            return max(moves, key=lambda move: self.score(view, move)) if len(moves) > 1 else moves[0]
        move = self._function(view, **self._parameters)
        if not isinstance(move, Move) or not all(isinstance(half, numbers.Integral) for half in move._key()):
            raise faults.WrongAnswerError(
                f"returned {quoted(move)}, which is not a move: return one of view.moves"
            )
        if move not in view.moves:
            raise faults.WrongAnswerError(f"chose the illegal move {move}: {why_illegal(view, move)}")
        return move

    def _checked(self, ask: Callable[[], Answer], moment: Callable[[], str]) -> Answer:
        try:
            return ask()
        except faults.WrongAnswerError as wrong:
            place = faults.where_returned(self._function, ask)
            raise faults.bot_error(self.name, str(wrong), place, moment(), self.noun) from None
        except (Exception, SystemExit) as error:
            raise faults.raised(self.name, error, moment(), self.noun) from error

    def choose(self, view: View) -> Move:
        with playing_at(self._home):
            return self._checked(lambda: self._answer(view._afresh()), lambda: f"in {view!r}")

    def scores(self, view: View, moves: Sequence[Move]) -> list[float]:
        def ask() -> list[float]:
            view._afresh()
            return [self.score(view, move) for move in moves]

        with playing_at(self._home):
            return self._checked(ask, lambda: f"in {view!r}")

    def _choose_at(self, tables: Tables, number: int) -> Move:
        position = functools.partial(faults.position, tables, number)
        return self._checked(lambda: self._answer(view_of(tables, number)), position)

    def decide(self, tables: Tables, numbers: Numbers) -> None:
        if not self.is_compiled:
            with running(self.name), playing_at(self._home):
                moves = [self._choose_at(tables, number) for number in numbers.tolist()]
            tables["move"][numbers] = list(map(encode, moves))
            return
        tables["random_place"][numbers] = 0  # it may have been asked before in this turn
        with running(self.name):
            failed = deciders.ask(self.decider(), tables, numbers, self.values)
        if failed != NONE_FAILED:
            raise self.blame(tables, failed)

    @property
    def scores_in_lanes(self) -> bool:
        return self._scores and self.decider().manner == deciders.LISTED

    def score_moves(self, tables: Tables, moves: MoveList) -> NDArray[np.float64]:
        """The score of each move, if it `scores_in_lanes`."""
        scores, parameters = np.empty(len(moves.codes)), np.array([*self.values, 0.0])
        with running(self.name):
            failed = self._scoring_kernel(tables, moves.codes, scores, parameters, numbers=moves.numbers)
        if failed != NONE_FAILED:
            raise self.blame(tables, failed)
        return scores

    def compiled_scores(self, views: "Views", rows: Ints, actions: Ints) -> NDArray[np.float64] | None:
        """In a list, a table's moves are scored side by side, so they would share their random numbers."""
        if self.scores_in_lanes and not self._takes_chances:
            moves = MoveList(rows.astype(np.uint32), views.actions._codes[actions].astype(np.int16))
            with contextlib.suppress(BotError):
                return self.score_moves(views._seen, moves)
        return None

    @functools.cached_property
    def _scoring_kernel(self) -> Kernel:
        return scoring_kernel(self._to_compile())

    def load_array(self, parameter: str, values: Array) -> None:
        """Gives an array parameter of its compiled code new values, in this process."""
        self._parameters = self._parameters | {parameter: values}
        self._arrays_in_use()[parameter][...] = values

    def blame(self, tables: Tables, number: int) -> Exception:
        with running(self.name), playing_at(self._home):
            self._choose_at(tables, number)
        deed = "fails when compiled, but not as plain Python: look for an integer that overflows"
        return faults.bot_error(self.name, deed, "", faults.position(tables, number))


class Twin(FunctionEntrant):
    """Runs its model's machine code on its model's arrays, with numbers of its own."""

    def __init__(self, model: FunctionEntrant, name: str, parameters: dict[str, Any]) -> None:
        super().__init__(name, model._function, model._scores, parameters, model._home)
        self._model = model
        self._rules = model._rules
        self.extras = model.extras
        self.runs_outside_python = model.runs_outside_python

    def decider(self) -> Decider:
        return self._model.decider()

    def _arrays_in_use(self) -> dict[str, Array]:
        return self._model._arrays_in_use()
