"""A bot's function at the table: compiled where it can be, and as plain Python to explain what goes wrong."""

import contextlib
import math
import numbers
import platform
import sys
from collections.abc import Callable, Sequence
from typing import Any, Self, TypeVar

import numpy as np

from cyprus_sim._base.errors import InputError
from cyprus_sim._base.running import running
from cyprus_sim._base.words import quoted
from cyprus_sim._bots import faults
from cyprus_sim._bots.contract import Entrant
from cyprus_sim._bots.deciding import Compiled, compile_decider, parameter
from cyprus_sim._bots.home import Home
from cyprus_sim._engine import deciders
from cyprus_sim._engine.deciders import Decider
from cyprus_sim._engine.masks import encode
from cyprus_sim._engine.table import BELIEFS, HISTORY, PLAYS, Numbers, Tables
from cyprus_sim._engine.view.python_views import view_of
from cyprus_sim._engine.view.view import View
from cyprus_sim._game.tiles import Move
from cyprus_sim._hand.refusals import why_illegal
from cyprus_sim._native.lanes.kernels import NONE_FAILED
from cyprus_sim._native.outline import Outline, outline
from cyprus_sim._native.translation import Obstacle

# The names in a view that lead to each of the engine's extras.
_READS = {
    HISTORY: {"history"},
    PLAYS: {"last_play", "suits_played"},
    BELIEFS: {"lacks", "may_hold", "chance_to_match"},
}
_EXACT_IN_A_FLOAT = 2**53

Answer = TypeVar("Answer")


class FunctionEntrant(Entrant):
    def __init__(
        self,
        name: str,
        function: Callable[..., Any],
        scores: bool,
        parameters: dict[str, Any],
        home: Home | None,
    ) -> None:
        self.name, self._function, self._scores, self._parameters = name, function, scores, parameters
        self._home = home
        self._compiled: Compiled | None = Compiled(Decider())  # `None` until a worker has loaded the code
        self._as_compiled = ("", "")  # by the first process: its Python, and the fingerprint

    def compiled(self) -> Self:
        self._compiled, found = self._compile()
        self._as_compiled, obstacle = (sys.version, found.fingerprint), self._compiled.obstacle
        if not self.is_compiled:
            assert obstacle is not None
            self.runs_outside_python = True
            self.warning = (
                f"bot {quoted(self.name)} runs as plain Python, hundreds of times slower, because "
                f"{self._place_of(obstacle, found)} cannot be compiled: {obstacle.reason}; "
                "docs/bots.md lists what can"
            )
            return self
        if obstacle:
            self.not_in_lanes = f"{self._place_of(obstacle, found)} {obstacle.reason}"
        if found.is_complete:
            self.extras = sum(extra for extra, names in _READS.items() if names & found.words)
        return self

    def decider(self) -> Decider:
        if self._compiled is None:
            self._compiled = self._compile_again()
        return self._compiled.decider

    def __getstate__(self) -> dict[str, Any]:
        in_python = self._compiled is not None and not self._compiled.owner
        return vars(self) | {"_compiled": self._compiled if in_python else None}

    def _compile(self) -> tuple[Compiled, Outline]:
        ask, self.values = with_parameters(self._function, self._scores, self._parameters)
        found = outline(ask)
        return compile_decider(ask, self._scores, found), found

    def _compile_again(self) -> Compiled:
        """In another process, which takes libraries from its own disk."""
        (compiled, found), (python, fingerprint) = self._compile(), self._as_compiled
        if python == sys.version and found.fingerprint != fingerprint:
            fault = "reads other code or constants from an installed package"
        elif compiled.obstacle and not compiled.owner:
            fault = f"cannot be compiled ({compiled.obstacle.reason})"
        else:
            return compiled
        raise InputError(
            f"in a worker on {platform.node()}, bot {quoted(self.name)} {fault}: install the same packages "
            "everywhere, change none while Python runs, or use workers=1"
        )

    def _place_of(self, obstacle: Obstacle, found: Outline) -> str:
        own = self._function.__code__
        code = next((code for code in found.codes if code.co_filename == obstacle.file), own)
        return faults.line_of(code, obstacle.line or own.co_firstlineno)

    def _at_home(self) -> contextlib.AbstractContextManager[object]:
        return self._home.playing() if self._home else contextlib.nullcontext()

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
        if not isinstance(move, Move) or not all(isinstance(each, numbers.Integral) for each in move._key()):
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
            raise faults.bot_error(self.name, str(wrong), place, moment()) from None
        except (Exception, SystemExit) as error:
            raise faults.raised(self.name, error, moment()) from error

    def choose(self, view: View) -> Move:
        if not view.moves:
            raise InputError(f"seat {view.seat} has no move to make: use the view of the seat to play")
        with self._at_home():
            return self._checked(lambda: self._answer(view._afresh()), lambda: f"in {view!r}")

    def scores(self, view: View, moves: Sequence[Move]) -> list[float]:
        def ask() -> list[float]:
            view._afresh()
            return [self.score(view, move) for move in moves]

        with self._at_home():
            return self._checked(ask, lambda: f"in {view!r}")

    def _choose_at(self, tables: Tables, number: int) -> Move:
        return self._checked(
            lambda: self._answer(view_of(tables, number)), lambda: faults.position(tables, number)
        )

    def decide(self, tables: Tables, numbers: Numbers) -> None:
        if not self.is_compiled:
            with running(self.name), self._at_home():
                moves = [self._choose_at(tables, number) for number in numbers.tolist()]
            tables["move"][numbers] = list(map(encode, moves))
            return
        tables["random_place"][numbers] = 0  # it may have been asked before in this turn
        with running(self.name):
            failed = deciders.ask(self.decider(), tables, numbers, self.values)
        if failed != NONE_FAILED:
            raise self.blame(tables, failed)

    def blame(self, tables: Tables, number: int) -> Exception:
        with running(self.name), self._at_home():
            self._choose_at(tables, number)
        deed = "fails when compiled, but not as plain Python: look for an integer that overflows"
        return faults.bot_error(self.name, deed, "", faults.position(tables, number))


def with_parameters(function: Any, scores: bool, parameters: dict[str, Any]) -> tuple[Any, list[float]]:
    """A caller of `function` that reads numbers from an array, so that new values need no compiling."""
    scope, keywords = {"function": function, "parameter": parameter, "__name__": __name__}, []
    values: list[float] = []
    for place, (key, value) in enumerate(parameters.items()):
        if isinstance(value, float | np.floating):
            source = f"parameter(values, first, {len(values)})"
        elif isinstance(value, bool):
            source = f"parameter(values, first, {len(values)}) != 0"
        elif isinstance(value, numbers.Integral) and abs(int(value)) < _EXACT_IN_A_FLOAT:
            source = f"int(parameter(values, first, {len(values)}))"
        else:
            source = f"constant_{place}"
            scope[source] = value
        if source not in scope:
            values.append(float(value))
        keywords.append(f"{key}={source}")
    given = ["view", "move"] if scores else ["view"]
    text = f"def ask({', '.join(given)}, values, first): return function({', '.join(given + keywords)})"
    exec(compile(text, "<bot>", "exec"), scope)
    return scope["ask"], values
